//! Untidy files give the same games as clean ones.

use cif_shogi::{Encoding, ErrorKind, Format, Game, Reader, Style};
use encoding_rs::{EUC_JP, SHIFT_JIS, WINDOWS_1252};

use crate::{only, psn, read_all};

const CLEAN: &str = "[Sente \"羽生\"]\n[Gote \"Ben\"]\nP7f P3d {妙手} (P8d)\nP2f 1-0\n\
                     [Sente \"Ben\"]\n[Gote \"森\"]\nP2f\n";

fn games(input: impl AsRef<[u8]>, format: Format) -> Vec<Game> {
    read_all(input, format)
        .into_iter()
        .map(Result::unwrap)
        .collect()
}

fn untidy_forms(text: &str) -> Vec<Vec<u8>> {
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let marked = format!("\u{feff}{text}");
    let mail = "From: a friend\nP7f is a good move :-}\n[see below]\n2 games\n{x}\n-----\n";
    let mut forms = vec![
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        SHIFT_JIS.encode(text).0.into(),
        marked.into(),
        format!("{mail}{text}\u{1a}").into(),
        text.trim_end().into(),
    ];
    let ends = ["\r\n", "\r", "\r\r\n", "\n\n", " \t\n  "];
    forms.extend(ends.map(|end| text.replace('\n', end).into_bytes()));
    forms
}

#[test]
fn line_ends_encodings_and_leading_text_change_nothing() {
    let ki2 = "先手：羽生\n▲７六歩 △３四歩\n*妙手\n▲２六歩\n先手：森\n▲２六歩\n";
    for (text, format) in [(CLEAN, Format::Psn), (ki2, Format::Ki2)] {
        let clean = games(text, format);
        assert_eq!(clean.len(), 2);
        for form in untidy_forms(text) {
            assert_eq!(
                games(&form, format),
                clean,
                "{}",
                String::from_utf8_lossy(&form)
            );
        }
    }
}

#[test]
fn the_encoding_is_guessed_and_reported() {
    for (encoding, sample) in [
        (WINDOWS_1252, "für Größe"),
        (WINDOWS_1252, "“Black’s”"),
        (SHIFT_JIS, "羽生さんの妙手です"),
        (EUC_JP, "これは妙手です"),
    ] {
        let text = format!("P7f {{{sample}}}");
        let bytes = encoding.encode(&text).0;
        let mut reader = Reader::new(&*bytes, Format::Psn);
        assert_eq!(reader.next().unwrap().unwrap(), psn(&text));
        let warning = &reader.warnings()[0];
        assert_eq!(warning.kind(), ErrorKind::Encoding);
        assert!(warning.message().ends_with(encoding.name()), "{warning}");
    }
}

#[test]
fn the_guess_can_be_overridden() {
    let read = |label: &str| {
        let encoding: Encoding = label.parse().unwrap();
        let reader = Reader::new(&b"P7f {\xb1\xb2}"[..], Format::Psn);
        reader.encoding(encoding).next().unwrap()
    };
    assert_eq!(read("sjis").unwrap().to_text(Style::Minimal), "P7f {ｱｲ}\n");
    assert_eq!(
        read("latin1").unwrap().to_text(Style::Minimal),
        "P7f {±²}\n"
    );
    let error = read("utf-8").unwrap_err();
    assert_eq!(
        (error.kind(), error.column()),
        (ErrorKind::Encoding, Some(6))
    );
}

#[test]
fn a_bad_byte_in_utf_8_is_reported() {
    let bytes = ["\u{feff}P7f {妙手だ".as_bytes(), b"\xff}"].concat();
    let error = only(bytes, Format::Psn).unwrap_err();
    assert_eq!(
        (error.kind(), error.column()),
        (ErrorKind::Encoding, Some(9))
    );
}

#[test]
fn text_may_follow_an_ending() {
    let text = "[Event \"a\"]\nP7f Resigns\n\nGame two follows.\n[Event \"b\"]\nP2f";
    let clean = text.replace("Game two follows.", "");
    assert_eq!(games(text, Format::Psn), games(clean, Format::Psn));
}

#[test]
fn a_zero_byte_in_a_short_file_is_no_sign_of_utf_16() {
    for (text, comment) in [("P2f {n\0c}", "n\0c"), ("P2f {a\0b\0c}", "a\0b\0c")] {
        let game = crate::psn(text);
        assert_eq!(game.main_line().next().unwrap().comment(), Some(comment));
    }
}

#[test]
fn a_file_that_is_not_text_is_named_for_what_it_is() {
    for (bytes, cause) in [
        (&b"\x1F\x8B\x08\0\nP7f\n"[..], "is compressed with gzip"),
        (b"P\x007\0f\0", "like UTF-16 without a byte order mark"),
        (b"PK\x03\x04\nP7f\n", "is a zip archive"),
        (b"\xFF\xFE\0\0P\0\0\0", "is in UTF-32"),
    ] {
        for format in [Format::Psn, Format::Ki2] {
            let items: Vec<_> = Reader::new(bytes, format).collect();
            assert!(
                matches!(&items[..], [Err(error)] if error.message().contains(cause)),
                "{items:?}"
            );
        }
    }
}

#[test]
fn tags_with_curly_quotes_are_tags() {
    let clean = games(CLEAN, Format::Psn);
    for (open, close) in [(" “", "”]"), (" „", "“]"), (" ”", "”]")] {
        let curly = CLEAN.replace(" \"", open).replace("\"]", close);
        assert_eq!(games(&curly, Format::Psn), clean, "{curly}");
    }
}

#[test]
fn a_faulty_first_tag_is_not_passed_over_as_prose() {
    for tag in [
        "[Sente Habu]",
        "[Handicap lance]",
        "[Note 'a']",
        "[Note “a]",
    ] {
        let items = read_all(format!("{tag}\n[Gote \"Ben\"]\nP7f\n"), Format::Psn);
        let error = items[0].as_ref().unwrap_err();
        assert_eq!((error.line(), items.len()), (Some(1), 1), "{tag}");
        assert!(error.message().contains("expected a tag"), "{error}");
    }
}
