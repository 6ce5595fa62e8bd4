//! What careless senders send, and what a transport or a DTD says about it.

use std::io::Read;

use xsdc_runtime::{Document, Error, ReadOptions, WriteOptions};

crate::case!("careless-sender");
use case::{Page, elements::PAGE};

fn mending() -> ReadOptions {
    ReadOptions::new().mend_values(true).mend_text(true)
}

/// Reads a document that a strict read refuses.
fn read(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Document<Page>, Error> {
    assert!(PAGE.read(bytes.as_ref()).is_err());
    PAGE.read_with(bytes.as_ref(), options)
}

fn places(notes: &[Error]) -> Vec<(u64, u64)> {
    notes
        .iter()
        .map(|note| (note.line().unwrap(), note.column().unwrap()))
        .collect()
}

#[test]
fn a_boolean_in_capitals_is_that_boolean() {
    let page = read(
        "<page safe='False'><done> TR<!---->UE </done></page>",
        &mending(),
    )
    .unwrap();
    assert_eq!((page.root.safe(), page.root.done), (false, Some(true)));
    assert_eq!(page.skipped()[0].hint(), Some("read as \"false\""));
    assert_eq!(places(page.skipped()), [(1, 7), (1, 20)]);
    assert!(read("<page safe='No'/>", &mending()).is_err());
}

#[test]
fn a_reference_to_a_missing_id_is_dropped_from_an_attribute_and_else_kept() {
    let page = read("<page id='p' style='bold' tags='p new'/>", &mending()).unwrap();
    assert_eq!(
        PAGE.to_xml(&page.root).unwrap(),
        r#"<page id="p" tags="p"/>"#
    );
    let paths: Vec<_> = page.skipped().iter().map(Error::path).collect();
    assert_eq!(paths, [Some("/page/@style"), Some("/page/@tags")]);

    let page = read("<page><next>q</next></page>", &mending()).unwrap();
    assert_eq!(
        (page.root.next.as_deref(), page.skipped()[0].rule()),
        (Some("q"), "cvc-id.1")
    );
}

/// Gives a byte at a time, so that every token is cut short.
struct Trickle<'b>(&'b [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

#[test]
fn careless_text_is_read_as_it_was_meant() {
    let xml = b"\n<?xml version='1.0' encoding='latin1'?>\n\
        <page link='?a=1&b=2'><text>nuts & caf\xE9&#x1B;8\x0Bmm&amp;</text></page>\x1A";
    for options in [
        mending(),
        ReadOptions::new().mend_text(true),
        mending().keep_source(true),
    ] {
        let page = read(xml, &options).unwrap();
        assert_eq!(page.root.link.as_deref(), Some("?a=1&b=2"));
        assert_eq!(page.root.text, ["nuts & caf\u{E9} 8 mm&"]);
        let expected = [(1, 1), (3, 17), (3, 34), (3, 40), (3, 47), (3, 69)];
        assert_eq!(places(page.skipped()), expected);
        assert_eq!(
            places(PAGE.read_with(Trickle(xml), &options).unwrap().skipped()),
            expected
        );
    }
    for unclear in ["&nbsp;", "&#xD83D;&#xDE00;"] {
        assert!(read(format!("<page><text>{unclear}</text></page>"), &mending()).is_err());
    }
}

#[test]
fn an_edit_leaves_careless_text_as_it_was() {
    let xml =
        " <?xml version='1.0'?>\r\n<page safe='FALSE'><text>a & \x01</text><text>b</text></page>";
    let mut page = read(xml, &mending().keep_source(true)).unwrap();
    page.root.text[1] = "c".into();
    assert_eq!(
        crate::written(PAGE, &page, &WriteOptions::new()).unwrap(),
        xml.replace(">b<", ">c<")
    );
}

#[test]
fn only_so_many_faults_of_the_text_get_a_note() {
    let xml = format!("<page><text>{}</text></page>", "& \x01".repeat(100_000));
    let page = read(xml, &ReadOptions::new().mend_text(true)).unwrap();
    assert_eq!(
        (page.skipped().len(), page.root.text[0].len()),
        (1001, 300_000)
    );
}

#[test]
fn the_caller_names_the_encoding() {
    let xml = "<?xml version='1.0' encoding='utf-16'?><page link='caf\u{E9}'><text/></page>";
    let latin: Vec<u8> = xml.chars().map(|own| own as u8).collect();
    let marked = ["\u{FEFF}", xml].concat().into_bytes();
    for (bytes, name) in [
        (xml.as_bytes(), "utf-8"),
        (&latin, "latin1"),
        (&marked, "latin1"),
    ] {
        let options = ReadOptions::new().encoding(name);
        assert_eq!(
            read(bytes, &options).unwrap().root.link.unwrap(),
            "caf\u{E9}"
        );
        let (mut page, mut written) =
            (read(bytes, &options.keep_source(true)).unwrap(), Vec::new());
        page.root.text.clear();
        PAGE.write_with(&page, &mut written, &WriteOptions::new())
            .unwrap();
        assert_eq!(written, [&bytes[..bytes.len() - 14], b"</page>"].concat());
    }
    assert!(read(&latin, &ReadOptions::new().encoding("utf-8")).is_err());
}

#[test]
fn the_caller_supplies_entities() {
    let dtd = "<?xml encoding='UTF-8'?><!-- <!ENTITY eacute 'no'> --><!ENTITY % old 'IGNORE'>
        <![%old;[<!ENTITY eacute 'no'>]]><!ATTLIST page link CDATA 'a>b' %more;>
        <![ INCLUDE [<!ENTITY eacute '&#233;'>]]><!ENTITY own 'no'><!ENTITY far SYSTEM 'far.xml'>";
    let options = ReadOptions::new().entities(dtd);
    let xml = |text| {
        format!(
            "<!DOCTYPE page SYSTEM 'page.dtd' [<!ENTITY own '!'>]><page><text>{text}</text></page>"
        )
    };
    let page = read(xml("caf&eacute;&own;"), &options).unwrap().root;
    assert_eq!((page.text, page.link), (vec!["caf\u{E9}!".into()], None));
    assert!(read(xml("&far;"), &options).is_err());
    let log = xml("&eacute;").repeat(2);
    assert_eq!(
        PAGE.read_each(log.as_bytes(), &options).flatten().count(),
        2
    );
}

#[test]
fn a_program_reports_its_own_error_at_the_line_of_a_value() {
    let xml = "<mail>\n<page\n link='x'>\n<text>a</text>\n<o:text xmlns:o='urn:o'/>\n<text>b</text></page></mail>";
    let options = ReadOptions::new().in_envelope(true).lenient(true);
    let page = read(xml, &options.keep_source(true)).unwrap();
    let line = |path| page.error_at(path, "own", "no").line().unwrap();
    assert_eq!(
        [
            "/page/@link",
            "/page/text[2]",
            "/page/text[3]",
            "/page/text/@x"
        ]
        .map(line),
        [3, 6, 2, 4]
    );
    assert_eq!(
        page.error_at("/page/text[2]", "own", "no").to_string(),
        "6:1: /page/text[2]: no [own]"
    );
}
