//! However a page was saved, the same declarations come out of it.

use xsdc_compiler::Compiler;

use crate::{Folder, accepts, page, place, rules, schema};

const PAGE: &str = r#"HOME  FAQ  ABOUT
An <xs:choice> ends at </xs:choice>, and 1 < 2 & 3. A document: <size unit="é">…</size>
<!-- <xs:element name="withdrawn"/> -->
<xs:simpleType name="Size">
  <xs:restriction base="xs:string">
    <xs:enumeration value="très petit"/> <!-- rare -->
    <xs:enumeration value="a&amp;b"/>
  </xs:restriction>
</xs:simpleType> <!-- trailing -->
It's what the "size" element holds.
<xs:element name="size" type="Size"/>
Share this page"#;

const PRINTED: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
  <xs:simpleType name="Size">
    <xs:restriction base="xs:string">
      <xs:enumeration value="très petit"/> <!-- rare -->
      <xs:enumeration value="a&amp;b"/>
    </xs:restriction>
  </xs:simpleType> <!-- trailing -->
  <xs:element name="size" type="Size"/>
</xs:schema>
"#;

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

fn highlighted(text: &str) -> String {
    let body = escaped(text)
        .replace(' ', "&nbsp;")
        .replace('è', "&egrave;")
        .replace('"', "&#34;");
    let body = body
        .replace("xs:", "<span title='a>b'>xs</span>:")
        .replace('\n', "<BR/>");
    format!("<!DOCTYPE html><html><script>a('&lt;xs:element name=\"no\"/&gt;')</script>{body}")
}

#[test]
fn every_way_of_saving_gives_the_same_schema() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let windows_1252 = PAGE
        .chars()
        .map(|character| u8::try_from(character).unwrap_or(0x85));
    let saved: [Vec<u8>; 11] = [
        PAGE.into(),
        PAGE.replace('\n', " ").into(),
        PAGE.replace('\n', "\r\n").into(),
        PAGE.replace('\n', "\r").into(),
        PAGE.replace(' ', "\u{A0}").into(),
        format!("\u{FEFF}{PAGE}").into(),
        utf16(&format!("\u{FEFF}{PAGE}"), u16::to_be_bytes),
        utf16(PAGE, u16::to_le_bytes),
        windows_1252.collect(),
        format!("<pre>{}</pre>", escaped(PAGE)).into(),
        highlighted(PAGE).into(),
    ];
    for (number, bytes) in saved.iter().enumerate() {
        let (compiled, printed) = page(bytes).unwrap();
        assert_eq!(printed, PRINTED, "variant {number}");
        assert!(compiled.warnings().is_empty());
    }
}

#[test]
fn any_prefix_will_do() {
    let unprefixed = PAGE.replace("<xs:", "<").replace("</xs:", "</");
    for text in [
        PAGE.replace("xs:", "xsd:"),
        PAGE.replace("xs:", "s:"),
        unprefixed,
    ] {
        let (compiled, _) = page(text).unwrap();
        assert!(accepts(&compiled, "<size>a&amp;b</size>"));
        assert!(!accepts(&compiled, "<size>a</size>") && !accepts(&compiled, "<withdrawn/>"));
    }
}

#[test]
fn a_schema_tag_among_the_prose_keeps_its_meaning() {
    let xsd = schema("targetNamespace='urn:a'", "prose <xs:element name='e'/>");
    let (compiled, _) = page(format!("Title\n<?xml version='1.0'?>\n{xsd}\nEnd")).unwrap();
    assert!(accepts(&compiled, "<e xmlns='urn:a'/>") && !accepts(&compiled, "<e/>"));
}

#[test]
fn diagnostics_point_into_the_page_as_saved() {
    let html = "<html>\n<p>é</p><b>&lt;xs:simpleType</b> name='T'&gt;&lt;xs:length value='1'/&gt;&lt;/xs:simpleType&gt;";
    assert_eq!(place(page(html).unwrap().0.warnings()), (2, 12));
    let errors = page(PAGE.replace("type=\"Size", "type=\"Sise")).unwrap_err();
    assert_eq!(place(&errors).0, 11);
    assert!(errors.to_string().contains("`Size`"), "{errors}");
}

#[test]
fn a_page_without_declarations_is_never_passed_over_in_silence() {
    assert_eq!(
        rules(&page("Only prose.").unwrap_err()),
        ["no-declarations"]
    );
    let folder = Folder::new();
    folder.write("a.txt", PAGE);
    folder.write("menu.html", "<html>Only prose.</html>");
    let compiled = Compiler::new().fragments(folder.path()).compile().unwrap();
    assert_eq!(rules(compiled.warnings()), ["no-declarations"]);
}

#[test]
fn each_broken_declaration_is_reported() {
    let broken = "<xs:simpleType name='T'><xs:list itemType=x/></xs:simpleType>\n";
    assert_eq!(
        rules(&page(broken.repeat(3)).unwrap_err()),
        ["fragment-syntax"; 3]
    );
}

#[test]
fn damaged_pages_compile_or_point_at_a_place() {
    let mut random = fastrand::Rng::with_seed(7);
    let marks = [
        '<', '>', '/', '"', '\'', '=', '&', ';', ' ', '-', '!', '“', '\u{A0}', '\u{2028}',
    ];
    for round in 0..1000 {
        let whole = if round % 2 == 0 {
            PAGE.into()
        } else {
            highlighted(PAGE)
        };
        let mut text: Vec<char> = whole.chars().collect();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..text.len());
            match random.u8(..8) {
                0 => text.truncate(at + 1),
                1..4 => text.insert(at, marks[random.usize(..marks.len())]),
                _ => text[at] = ' ',
            }
        }
        let text = String::from_iter(text);
        match page(&text) {
            Ok((_, printed)) => drop(
                Compiler::new()
                    .schema_text("p.xsd", printed)
                    .compile()
                    .unwrap(),
            ),
            Err(errors) => assert!(
                errors.iter().all(|error| error.line().is_some()),
                "{text}{errors:?}"
            ),
        }
    }
}
