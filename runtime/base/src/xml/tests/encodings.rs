use super::*;
use crate::xml::decode;

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

#[test]
fn unicode_encodings_read_alike() {
    let declared = "<?xml version='1.0' encoding='UTF-16'?><a>é𝄞</a>";
    for bytes in [
        "\u{FEFF}<a>é𝄞</a>".into(),
        utf16("\u{FEFF}<a>é𝄞</a>", u16::to_le_bytes),
        utf16("\u{FEFF}<a>é𝄞</a>", u16::to_be_bytes),
        utf16(declared, u16::to_le_bytes),
        utf16(declared, u16::to_be_bytes),
    ] {
        assert_eq!(outline(&bytes).unwrap(), "(a:é𝄞)");
        assert!(decode(&bytes).unwrap().ends_with("<a>é𝄞</a>"));
    }
}

#[test]
fn latin_1_is_not_read_as_a_windows_code_page() {
    let bytes = b"<?xml version='1.0' encoding='iso-8859-1'?><a>\xE9\x80</a>";
    assert_eq!(outline(bytes).unwrap(), "(a:é\u{80})");
}

#[test]
fn other_encodings_need_their_feature() {
    let outcome = outline(b"<?xml version='1.0' encoding='Shift_JIS'?><a>\x8F\xAB\x8A\xFB</a>");
    match cfg!(feature = "encodings") {
        true => assert_eq!(outcome.unwrap(), "(a:将棋)"),
        false => assert!(
            outcome
                .unwrap_err()
                .to_string()
                .contains("feature `encodings`")
        ),
    }
}

fn declaring(label: &str, text: &[u8]) -> Result<String, crate::Error> {
    let start = format!("<?xml version='1.0' encoding='{label}'?><a>");
    outline([start.as_bytes(), text, b"</a>"].concat())
}

#[test]
fn the_built_in_encodings_have_all_their_registered_names() {
    assert_eq!(declaring("csASCII", b"a").unwrap(), "(a:a)");
    assert!(declaring("csASCII", b"\x80").is_err());
    for label in ["csUnicode", "unicodeFFFE", "unicodeFEFF"] {
        let error = declaring(label, b"a").unwrap_err();
        assert!(error.message().contains("declares the encoding"), "{error}");
    }
}

#[cfg(feature = "encodings")]
#[test]
fn other_encodings_are_read_as_their_standards_have_them() {
    for (label, bytes, text) in [
        ("Shift_JIS", &b"\x81\x60"[..], "(a:\u{301C})"),
        ("Windows-31J", b"\x81\x60", "(a:\u{FF5E})"),
        (
            "EUC-JP",
            b"\xA1\xC1\xB7\xB7\x8F\xA2\xB7",
            "(a:\u{301C}祁\u{FF5E})",
        ),
        ("ISO-8859-9", b"\xFD\x80\xFD", "(a:ı\u{80}ı)"),
        ("windows-1254", b"\x80", "(a:€)"),
        ("KOI8-U", b"\xAE", "(a:\u{255D})"),
        // Other parsers refuse these, and the sender can mean only one thing.
        ("Shift_JIS", b"\x87\x40", "(a:①)"),
        ("GB2312", b"\xE9\x46", "(a:镕)"),
        ("Latin-9", b"\xA4", "(a:€)"),
    ] {
        assert_eq!(declaring(label, bytes).unwrap(), text);
    }
}

#[test]
fn bytes_that_belie_the_encoding_are_named_and_placed() {
    let cases: [(&[u8], &str); 6] = [
        (b"<a>\n x\xE9y</a>", "2:3: these bytes are not UTF-8"),
        (b"<a/>\xE2\x82", "1:5: these bytes are not UTF-8"),
        (
            b"<?xml version='1.0' encoding='US-ASCII'?>\n<a>\xC3\xA9</a>",
            "2:4: these bytes are not US-ASCII",
        ),
        (
            b"\xFF\xFE<\0a\0>\0\x00\xD8x\0",
            "1:4: these bytes are not UTF-16",
        ),
        (
            b"<?xml version='1.0' encoding='UTF-16'?><a/>",
            "1:1: the document declares",
        ),
        (
            b"\xEF\xBB\xBF<?xml version='1.0' encoding='latin1'?><a/>",
            "1:1: the document declares",
        ),
    ];
    for (bytes, message) in cases {
        for error in [outline(bytes).unwrap_err(), decode(bytes).unwrap_err()] {
            assert!(error.to_string().starts_with(message), "{error}");
        }
    }
}

#[test]
fn decoded_text_may_declare_any_encoding() {
    let text = format!(
        "<?xml version='1.0' encoding='UTF-16'?><a>{}</a>",
        "é".repeat(100_000)
    );
    let read = outline_of(Input::text(&text), &Limits::new()).unwrap();
    assert_eq!(read, format!("(a:{})", "é".repeat(100_000)));
}

#[test]
fn utf_16_must_be_announced_and_in_the_byte_order_named() {
    let error = outline(utf16("<a/>", u16::to_le_bytes)).unwrap_err();
    assert!(error.to_string().contains("does not say so"), "{error}");
    let little = "<?xml version='1.0' encoding='UTF-16LE'?><a/>";
    assert!(outline(utf16(little, u16::to_le_bytes)).is_ok());
    let error = outline(utf16(little, u16::to_be_bytes)).unwrap_err();
    assert!(error.to_string().contains("other byte order"), "{error}");
}
