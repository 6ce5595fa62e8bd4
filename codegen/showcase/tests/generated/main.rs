//! Generated code, used from another crate.

mod content;
mod limits;
mod names;
mod options;
mod streams;
mod values;
mod writing;

use xsdc_showcase::shapes;

const XSI: &str = r#"xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance""#;

/// What a document of the `shapes` schema is written back as, without the XML declaration.
fn rewritten(xml: &str) -> String {
    let document = shapes::read(xml.as_bytes()).unwrap();
    let mut written = Vec::new();
    shapes::write(&document, &mut written).unwrap();
    assert_eq!(shapes::read(written.as_slice()).unwrap(), document);
    let written = String::from_utf8(written).unwrap();
    written.split_once('\n').unwrap().1.trim_end().to_owned()
}

#[track_caller]
fn assert_unchanged(xml: &str) {
    assert_eq!(rewritten(xml), xml);
}
