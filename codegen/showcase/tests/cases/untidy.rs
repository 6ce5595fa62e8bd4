//! Mending untidy documents, and editing those whose text is not laid out like their value.

use xsdc_runtime::{Aside, Document, Error, ReadOptions, WriteOptions};
use xsdc_showcase::library::library::{Book, IndexSequence, Library, elements::LIBRARY};

use crate::edits::edited;
use crate::written;

const NAMESPACE: &str = "urn:example:library";
const OLD: &str = "urn:example:library:old";
const PREFIXES: &str = "xmlns:n='urn:example:notes' xmlns:o='urn:example:other' \
    xmlns:s='http://www.w3.org/2001/XMLSchema' xmlns:i='http://www.w3.org/2001/XMLSchema-instance'";

fn library(content: &str) -> String {
    format!("<library xmlns='{NAMESPACE}' {PREFIXES}><name>a</name>{content}</library>")
}

fn every_mend() -> ReadOptions {
    let options = ReadOptions::new().lenient(true).mend_namespace(OLD);
    options.mend_values(true).mend_order(true)
}

fn read(xml: &str) -> Result<Document<Library>, Error> {
    LIBRARY.from_xml_with(xml, &every_mend())
}

/// The library's content after an edit, which must read back as the edited value.
fn after(content: &str, edit: impl FnOnce(&mut Library)) -> Result<String, Error> {
    let keeping = every_mend().keep_source(true);
    let mut document = LIBRARY.read_with(library(content).as_bytes(), &keeping)?;
    edit(&mut document.root);
    let xml = written(LIBRARY, &document, &WriteOptions::new())?;
    assert_eq!(read(&xml)?.root, document.root, "{xml}");
    let (_, content) = xml.split_once("</name>").unwrap();
    Ok(content.strip_suffix("</library>").unwrap().into())
}

#[test]
fn a_mend_never_moves_a_value_to_another_field_or_round() {
    for content in [
        "<loan><day>soon</day><day>2020-01-02</day></loan>",
        "<loan><returned>1</returned><day>soon</day><day>2020-01-02</day></loan>",
        "<index><head/><key>1</key><page>2</page><key>x</key><page>3</page></index>",
    ] {
        let error = read(&library(content)).unwrap_err();
        assert!(error.line().is_some(), "{content}: {error}");
    }
    let loan = "<loan><day>2020-01-02</day><fee/><day>soon</day></loan>";
    let index = "<index><head/><key>1</key><page>x</page><page>3</page><key>4</key></index>";
    let mended = read(&library(&[loan, index].concat())).unwrap();
    let tidy = "<loan><day>2020-01-02</day></loan><index><head/><key>1</key><page>3</page><key>4</key></index>";
    assert_eq!(mended.root, LIBRARY.from_xml(&library(tidy)).unwrap());
    assert_eq!(mended.skipped().len(), 3);
}

#[test]
fn a_default_never_speaks_for_a_dropped_value() {
    let loan = |weeks| {
        library(&format!(
            "<loan weeks='{weeks}'><day>2020-01-02</day></loan>"
        ))
    };
    let error = read(&loan("many")).unwrap_err();
    assert_eq!(error.path(), Some("/library/loan/@weeks"));
    assert_eq!(read(&loan("")).unwrap().root.loan[0].weeks(), 4);
}

#[test]
fn an_attribute_in_a_mended_namespace_never_hides_the_real_one() {
    let options = ReadOptions::new().mend_namespace(OLD);
    for attributes in ["old:floors='2' floors='1'", "floors='1' old:floors='2'"] {
        let xml = library("").replace(
            "><name>",
            &format!(" xmlns:old='{OLD}' {attributes}><name>"),
        );
        assert!(LIBRARY.from_xml_with(&xml, &options).is_err(), "{xml}");
    }
}

#[test]
fn a_document_from_a_mended_namespace_is_written_without_it() {
    let xml = library("<book i:type='Book'><title/></book><extra i:type='Index'><head/></extra>")
        .replace(NAMESPACE, OLD)
        .replace(
            "><name>",
            &format!(" i:schemaLocation='{OLD} old.xsd urn:x x.xsd'><name>"),
        );
    let document = read(&xml).unwrap();
    assert_eq!(document.schema_location.as_deref(), Some("urn:x x.xsd"));
    let new = written(LIBRARY, &document, &WriteOptions::new()).unwrap();
    assert!(
        !new.contains(OLD) && new.contains("<library ") && new.contains("\"Book\""),
        "{new}"
    );
    assert_eq!(LIBRARY.from_xml(&new).unwrap(), document.root);
    assert_eq!(
        LIBRARY
            .from_json(&LIBRARY.to_json(&document.root).unwrap())
            .unwrap(),
        document.root
    );
}

#[test]
fn only_so_many_mends_get_a_note() {
    let loan = "<loan><day>2020-01-02</day><fee/></loan>";
    let document = read(&library(&loan.repeat(5000))).unwrap();
    assert_eq!(
        (document.root.loan.len(), document.skipped().len()),
        (5000, 1001)
    );
    assert_eq!(document.skipped()[1000].rule(), "errors");
}

#[test]
fn what_an_entity_holds_is_mended_too() {
    let doctype = "<!DOCTYPE library [<!ENTITY rest '<fee/><day>2020-01-02</day>'>]>";
    let xml = [
        doctype,
        &library("<loan><day>2020-01-01</day>&rest;</loan>"),
    ]
    .concat();
    assert_eq!(read(&xml).unwrap().root.loan[0].fee, None);
}

#[test]
fn an_edit_finds_its_element_among_namesakes() {
    let book = "<book><n:title>A</n:title><o:title>B</o:title><title>C</title></book>";
    let edited = after(book, |library| library.book[0].library_title = "new".into());
    assert_eq!(edited.unwrap(), book.replace(">C<", ">new<"));
}

#[test]
fn an_item_lands_at_its_index_and_the_order_of_the_text_stays() {
    let book = "<book><year>1</year><author>b</author><title/></book>";
    let edited = after(book, |library| library.book[0].author.insert(0, "a".into()));
    assert_eq!(
        edited.unwrap(),
        book.replace("<author>", "<author>a</author><author>")
    );

    let index = "<index><key>1</key><head/><page>2</page></index>";
    let edited = after(index, |library| {
        library
            .index
            .as_mut()
            .unwrap()
            .sequence
            .insert(0, IndexSequence::new(9));
    });
    assert_eq!(edited.unwrap(), index.replace("<key>", "<key>9</key><key>"));
}

#[test]
fn a_changed_element_keeps_its_comments() {
    let [first, second] = ["a", "b"]
        .map(|own| format!("<book><!--{own}--><title >{own}</title><year>1</year></book>"));
    let edited = after(&[&*first, &second].concat(), |library| {
        library.book.swap(0, 1);
        library.book.iter_mut().for_each(|book| book.year.clear());
    });
    assert_eq!(
        edited.unwrap(),
        [second, first].concat().replace("<year>1</year>", "")
    );

    let edited = after(
        "<book><title/><year><!--about-->1</year></book>",
        |library| {
            library.book[0].year[0] = xsdc_runtime::Nillable::Nil(Vec::new());
        },
    );
    assert_eq!(
        edited.unwrap(),
        "<book><title/><year i:nil=\"true\"><!--about--></year></book>"
    );
}

#[test]
fn an_edit_that_would_let_a_skipped_child_in_is_refused() {
    let loan = "<loan><day>2020-01-02</day><returned>1</returned><o:late/></loan>";
    let error = after(loan, |library| library.loan[0].returned = None).unwrap_err();
    assert_eq!(
        (error.rule(), error.path()),
        ("round-trip", Some("/library/loan"))
    );
}

#[test]
fn an_attribute_that_the_doctype_would_bring_back_cannot_be_absent() {
    let doctype = "<!DOCTYPE library [<!ATTLIST library floors CDATA '2'>]>";
    let xml = doctype.to_owned() + &library("").replace("><name>", " floors='1'><name>");
    let mut document = LIBRARY
        .read_with(xml.as_bytes(), &ReadOptions::new().keep_source(true))
        .unwrap();
    document.root.floors = None;
    let error = written(LIBRARY, &document, &WriteOptions::new()).unwrap_err();
    assert_eq!(error.value(), Some("floors"));
}

#[test]
fn untouched_bytes_are_not_encoded_again() {
    let cases: [(&str, &[u8]); 5] = [
        ("Shift_JIS", b"\xED\x40\x87\x90"),
        ("GBK", b"\xA2\xE3"),
        ("EUC-JP", b"\x8F\xB0\xA1"),
        ("Big5", b"\x87\x40"),
        ("ISO-2022-JP", b"\x1B$@<!\x1B(B"),
    ];
    for (encoding, odd) in cases {
        let file = |title: &[u8]| {
            let declaration = format!("<?xml version='1.0' encoding='{encoding}'?>\r\n");
            let xml = declaration
                + &library("<book><author>@</author>\r\n<title>@</title><author>@</author></book>");
            let parts: Vec<&[u8]> = xml.split('@').map(str::as_bytes).collect();
            [parts[0], odd, parts[1], title, parts[2], odd, parts[3]].concat()
        };
        let mut document = LIBRARY
            .read_with(&file(odd)[..], &ReadOptions::new().keep_source(true))
            .unwrap();
        document.root.book[0].library_title = "new".into();
        let mut bytes = Vec::new();
        LIBRARY
            .write_with(&document, &mut bytes, &WriteOptions::new())
            .unwrap();
        assert_eq!(bytes, file(b"new"), "{encoding}");
    }
}

#[test]
fn an_xsi_type_stays_with_its_element_in_any_order() {
    let content = "<book><year i:type='s:int'>1</year><author i:type='s:token'>a</author><title/><year>1</year></book>\
        <shelf><width i:type='s:byte'>1</width><o:x><o:y/></o:x><label/><width>1</width></shelf>";
    let document = LIBRARY
        .from_xml_with(&library(content), &ReadOptions::new())
        .unwrap();
    let xml = written(LIBRARY, &document, &WriteOptions::new()).unwrap();
    assert!(
        xml.contains(
            r#"<title/><author i:type="s:token">a</author><year i:type="s:int">1</year><year>"#
        ),
        "{xml}"
    );
    assert!(
        xml.contains(r#"</o:x><width i:type="s:byte">1</width><width>"#),
        "{xml}"
    );
}

#[test]
fn comments_and_instructions_come_back() {
    let extra = "<extra>a<!-- b -->c<o:x><?keep this?></o:x></extra>";
    let xml = format!(
        "<?xml-stylesheet href='a.xsl'?>\n<!-- Licence -->\n{}\n<!--end-->\n",
        library(extra)
    );
    let mut document = LIBRARY
        .read_with(xml.as_bytes(), &ReadOptions::new())
        .unwrap();
    let plain = WriteOptions::new().declaration(false);
    assert_eq!(
        written(LIBRARY, &document, &plain)
            .unwrap()
            .replace('"', "'"),
        xml
    );
    let any = LIBRARY.to_any(&document.root).unwrap();
    assert!(
        LIBRARY
            .to_xml(&LIBRARY.from_any(&any).unwrap())
            .unwrap()
            .contains("a<!-- b -->c")
    );

    let restyled = written(
        LIBRARY,
        &document,
        &plain.clone().instruction("xml-stylesheet", "href='b.xsl'"),
    )
    .unwrap();
    assert!(
        restyled.contains("b.xsl") && !restyled.contains("a.xsl"),
        "{restyled}"
    );
    document
        .after_root
        .push(Aside::Comment("--><a/><!--".into()));
    assert!(written(LIBRARY, &document, &plain).is_err());

    let mut kept = LIBRARY
        .read_with(xml.as_bytes(), &ReadOptions::new().keep_source(true))
        .unwrap();
    kept.before_root[1] = Aside::Comment("new".into());
    kept.after_root.clear();
    let expected = xml.replace(" Licence ", "new").replace("\n<!--end-->", "");
    assert_eq!(written(LIBRARY, &kept, &plain).unwrap(), expected);
}

/// Work that grew with the square of the siblings would not end in a test's time.
#[test]
fn ten_thousand_mended_or_skipped_siblings() {
    let item = |number| format!("<year>x</year><gift/><author>{number}</author>");
    let content = format!(
        "<book>{}<title/></book>",
        (0..10_000).map(item).collect::<String>()
    );
    let edited = after(&content, |library| {
        let Book { author, .. } = &mut library.book[0];
        *author = author
            .iter()
            .flat_map(|own| [own.clone(), format!("{own}+")])
            .collect();
    });
    assert_eq!(
        edited.unwrap().matches("<year>x</year><gift/>").count(),
        10_000
    );
}

/// A sample with one fault of each kind that a mend forgives, here and there.
fn untidied(sample: &str, random: &mut fastrand::Rng) -> String {
    let mut lines: Vec<String> = sample.lines().map(str::to_owned).collect();
    for _ in 0..random.usize(..6) {
        let place = random.usize(2..lines.len().max(3)).min(lines.len() - 1);
        let (is_leaf, name) = (
            lines[place].contains("</"),
            lines[place].trim()[1..]
                .split(['>', ' ', '/'])
                .next()
                .unwrap()
                .to_owned(),
        );
        match random.u8(..5) {
            0 | 1 if place + 1 < lines.len() => lines.swap(place, place + 1),
            2 if is_leaf && !name.is_empty() => lines.insert(place, format!("<{name}>?</{name}>")),
            3 => lines.insert(place, "<title xmlns='urn:example:other'>x</title>".into()),
            _ => lines.insert(place, "<gift/><!-- \u{4E9C} -->".into()),
        }
    }
    let text = lines.join(if random.bool() { "\n" } else { "\r\n" });
    text.replace(NAMESPACE, if random.bool() { NAMESPACE } else { OLD })
}

fn encoded(text: &str, random: &mut fastrand::Rng) -> Vec<u8> {
    let (name, kanji): (_, &[u8]) = random
        .choice([
            ("UTF-8", "\u{4E9C}".as_bytes()),
            ("Shift_JIS", b"\x88\x9F"),
            ("ISO-2022-JP", b"\x1B$B0!\x1B(B"),
            ("ISO-8859-1", b"\xE9"),
        ])
        .unwrap();
    let body = text.split_once("?>").map_or(text, |(_, body)| body);
    let text = format!("<?xml version='1.0' encoding='{name}'?>{body}");
    let parts: Vec<_> = text
        .split(|own: char| !own.is_ascii())
        .map(str::as_bytes)
        .collect();
    parts.join(kanji)
}

#[test]
fn a_random_edit_of_an_untidy_file_reads_back() {
    let compiler = xsdc_sample::Compiler::new().xsd_version(xsdc_codegen::XsdVersion::V1_1);
    let compiled = compiler.schema("schemas/library.xsd").compile().unwrap();
    let sampler = xsdc_sample::Sampler::new(&compiled)
        .root("library")
        .unwrap();
    let (mut checked, mut mended, mut refused) = (0, 0, 0);
    for seed in 0..150 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let source = encoded(&untidied(&sampler.sample(seed).unwrap(), random), random);
        let Ok(original) = LIBRARY.read_with(&source[..], &every_mend().keep_source(true)) else {
            continue;
        };
        let mut json = serde_json::to_value(&original.root).unwrap();
        for _ in 0..25 {
            let next = edited(&json, random);
            let root = serde_json::from_value::<Library>(next.clone()).ok();
            let Some(root) = root.filter(|root| LIBRARY.validate(root).is_ok()) else {
                continue;
            };
            let (mut document, mut bytes) = (original.clone(), Vec::new());
            (document.root, json) = (root, next);
            if let Err(error) = LIBRARY.write_with(&document, &mut bytes, &WriteOptions::new()) {
                assert!(error.message().contains("skipped"), "{error}");
                refused += 1;
                continue;
            }
            let shown = format!(
                "{}\n{}",
                String::from_utf8_lossy(&source),
                String::from_utf8_lossy(&bytes)
            );
            let read_back = LIBRARY
                .read_with(&bytes[..], &every_mend())
                .expect(&shown)
                .root;
            // An `OpenElement` counts its place from the front, unless it is last.
            let expected = LIBRARY
                .from_xml(&LIBRARY.to_xml(&document.root).unwrap())
                .unwrap();
            assert_eq!(read_back, expected, "{shown}");
            checked += usize::from(document.root != original.root);
            mended += usize::from(document.root != original.root && !original.skipped().is_empty());
        }
    }
    assert!(
        checked > 500 && mended > 300 && refused < checked / 20,
        "{checked} {mended} {refused}"
    );
}
