//! Documents in other encodings than UTF-8.

use std::process::Command;

use xsdc_runtime::{Error, ReadOptions, WriteOptions};

use crate::case;

case!("output-prolog");
use case::{Memo, elements::MEMO};

fn written(text: &str, options: WriteOptions) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    MEMO.write_with(&Memo::new("", text).into(), &mut bytes, &options)?;
    assert_eq!(MEMO.read(&bytes[..])?.body, text);
    Ok(bytes)
}

fn encoding(name: &str) -> WriteOptions {
    WriteOptions::new().encoding(name)
}

#[test]
fn what_only_a_larger_code_page_has_is_a_reference() {
    for (name, text) in [
        ("ISO-8859-9", "€“”"),
        ("TIS-620", "€…"),
        ("GB2312", "€镕"),
        ("Shift_JIS", "①～髙\\~"),
        ("EUC-JP", "①髙"),
        ("ISO-2022-JP", "①ｱ"),
        ("EUC-KR", "똠"),
        ("KOI8-U", "ў"),
        ("windows-1252", "\u{81}"),
        ("iso_8859-1:1987", "€"),
    ] {
        let xml = String::from_utf8(written(text, encoding(name)).unwrap()).unwrap();
        assert_eq!(xml.matches("&#x").count(), text.chars().count(), "{xml}");
    }
}

#[test]
fn the_declaration_has_the_registered_name() {
    for (given, declared) in [
        ("iso_8859-1:1987", "ISO-8859-1"),
        ("866", "IBM866"),
        ("latin5", "ISO-8859-9"),
        (" shift_jis ", "shift_jis"),
        ("utf8", "UTF-8"),
    ] {
        let xml = String::from_utf8(written("a", encoding(given)).unwrap()).unwrap();
        assert!(xml.contains(&format!("encoding=\"{declared}\"")), "{xml}");
    }
    written("é", encoding(" utf-16")).unwrap();
    written("é", encoding("unicodeFEFF")).unwrap();
    written("é", encoding("x-user-defined")).unwrap_err();
}

#[test]
fn a_document_without_a_declaration_needs_none() {
    let bare = |name| written("é", encoding(name).declaration(false)).unwrap();
    assert_eq!(
        bare("ISO-8859-1"),
        b"<memo><to/><body>&#xE9;</body></memo>\n"
    );
    assert!(bare("UTF-16LE").starts_with(b"\xFF\xFE"));
}

#[test]
fn a_doubtful_character_is_refused_where_no_reference_can_stand() {
    let error = written("", encoding("ISO-8859-9").instruction("price", "5 €")).unwrap_err();
    assert_eq!(error.value(), Some("€"));
}

#[test]
fn documents_in_a_row_cannot_change_their_encoding() {
    let declaring = |name| format!("<?xml version='1.0' encoding='{name}'?>");
    let second = |first: &str, second: &str, body: &[u8]| {
        let start = format!("{first}<memo><to/><body/></memo>\n{second}<memo><to/><body>");
        let log = [start.as_bytes(), body, b"</body></memo>"].concat();
        let memo = MEMO.read_each(&log[..], &ReadOptions::new()).nth(1);
        memo.unwrap().map(|memo| memo.root.body).ok()
    };
    let (latin, utf8) = (declaring("ISO-8859-1"), declaring("UTF-8"));
    assert_eq!(second(&latin, &utf8, "é".as_bytes()), None);
    assert_eq!(second(&utf8, &latin, "é".as_bytes()), None);
    assert_eq!(second(&latin, &declaring("latin1"), b"\xE9").unwrap(), "é");
    assert_eq!(second(&utf8, "", "é".as_bytes()).unwrap(), "é");
    assert_eq!(second(&utf8, "<?xml version='1.1'?>", b"a"), None);

    // Without a declaration a document is UTF-8, which has ASCII in common with the first.
    let long = "a".repeat(200_000);
    assert_eq!(second(&latin, "", long.as_bytes()).as_ref(), Some(&long));
    assert_eq!(second(&latin, "", "é".as_bytes()), None);
    assert_eq!(second(&latin, "", format!("é{long}").as_bytes()), None);
}

#[test]
#[ignore = "needs xmllint and Java"]
fn other_parsers_read_every_character_as_it_was_meant() {
    let known_to_both = "Big5 Big5-HKSCS EUC-JP EUC-KR windows-949 GB18030 GBK GB2312 IBM866 \
        ISO-2022-JP ISO-8859-1 ISO-8859-2 ISO-8859-3 ISO-8859-4 ISO-8859-5 ISO-8859-6 ISO-8859-7 \
        ISO-8859-8 ISO-8859-8-I ISO-8859-9 ISO-8859-11 ISO-8859-13 ISO-8859-15 ISO-8859-16 KOI8-R \
        KOI8-U Shift_JIS Windows-31J TIS-620 windows-874 windows-1250 windows-1251 windows-1252 \
        windows-1253 windows-1254 windows-1255 windows-1256 windows-1257 windows-1258 US-ASCII \
        UTF-16 UTF-16LE UTF-16BE";
    let unknown_to_java = "ISO-8859-10 ISO-8859-14 KOI8-RU macintosh";
    let mut text: String = (' '..='\u{FFFD}')
        .chain('\u{20000}'..='\u{20FFF}')
        .collect();
    text.push_str("a\u{301}\u{5D1}\u{5BC}");

    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str| {
        let file = folder.path().join(name);
        std::fs::write(&file, written(&text, encoding(name)).unwrap()).unwrap();
        file
    };
    let check = |parser: &str, file: &std::path::Path, read: &str| {
        let pairs = text.chars().zip(read.chars().chain(['\0']));
        let changed: Vec<_> = pairs
            .filter(|(meant, read)| meant != read)
            .take(5)
            .collect();
        assert_eq!(changed, [], "{parser} on {}", file.display());
    };
    let mut files: Vec<_> = known_to_both.split(' ').map(write).collect();
    let mut java = Command::new("java");
    java.arg("tests/cases/RootText.java").args(&files);
    assert!(java.status().unwrap().success());
    for file in &files {
        let read = std::fs::read_to_string(file.with_extension("txt")).unwrap();
        check("Java", file, &read);
    }
    files.extend(unknown_to_java.split(' ').map(write));
    for file in &files {
        let mut xmllint = Command::new("xmllint");
        let output = xmllint.args(["--xpath", "string(/*)"]).arg(file).output();
        check(
            "xmllint",
            file,
            &String::from_utf8_lossy(&output.unwrap().stdout),
        );
    }
}
