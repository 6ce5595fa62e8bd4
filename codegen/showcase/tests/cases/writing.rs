//! What receivers demand.

use xsdc_runtime::{Document, WriteOptions};

use crate::{case, written};

case!("output-prolog");

fn bare() -> WriteOptions {
    WriteOptions::new().declaration(false)
}

fn memo(to: &str, body: &str, options: WriteOptions) -> String {
    written(
        case::elements::MEMO,
        &case::Memo::new(to, body).into(),
        &options,
    )
    .unwrap()
}

#[test]
fn end_tags_and_cdata() {
    assert_eq!(
        memo("", "x", bare().end_tags(true)),
        "<memo><to></to><body>x</body></memo>\n"
    );
    assert_eq!(
        memo("a", "<b>1 & 2</b>", bare().cdata("body")),
        "<memo><to>a</to><body><![CDATA[<b>1 & 2</b>]]></body></memo>\n"
    );
    let awkward = memo("a", "]]>\r", bare().cdata("body"));
    assert_eq!(
        case::elements::MEMO.from_xml(&awkward).unwrap().body,
        "]]>\r"
    );
}

#[test]
fn the_prolog_and_the_encoding() {
    let options = WriteOptions::new()
        .encoding("ISO-8859-1")
        .standalone(true)
        .instruction("xml-stylesheet", r#"type="text/xsl" href="memo.xsl""#);
    let mut bytes = Vec::new();
    case::elements::MEMO
        .write_with(&case::Memo::new("Zoë", "x").into(), &mut bytes, &options)
        .unwrap();
    assert_eq!(bytes, case::file("valid-1.xml"));
    assert!(memo("€", "x", WriteOptions::new().encoding("US-ASCII")).contains("<to>&#x20AC;</to>"));
    let memo = case::Memo::new("a", "b").into();
    assert!(written(case::elements::MEMO, &memo, &bare().instruction("a", "?>")).is_err());
}

#[test]
fn no_prefixes() {
    case!("output-no-prefixes");
    let file = case::file("valid-1.xml");
    let document = Document::new(case::read(&file[..]).unwrap().root);
    let mut bytes = Vec::new();
    case::write_with(&document, &mut bytes, &bare().no_prefixes(true)).unwrap();
    assert_eq!(String::from_utf8(bytes), String::from_utf8(file));
}

#[test]
fn fixed_attributes() {
    case!("output-fixed-attribute");
    let card = case::Card::new(case::Card::VERSION, "a").into();
    let xml = written(
        case::elements::CARD,
        &card,
        &bare().default_attributes(true),
    )
    .unwrap();
    assert_eq!(xml.as_bytes(), case::file("valid-1.xml"));
    assert!(case::read(&case::file("invalid-1.xml")[..]).is_err());
    assert_eq!(case::Member::new().group(), case::Member::GROUP);
}
