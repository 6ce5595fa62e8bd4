//! Generated code as a program uses it.

mod boxes;
mod content;
mod limits;
mod options;
mod rules;
mod schematron;
mod server;
mod shortcuts;
mod soap;
mod stored;
mod streams;
mod values;
mod writing;

use std::io::Read;

use xsdc_showcase::shapes;

const XSI: &str = r#"xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance""#;

/// Never has a whole element at hand, so the reader can take no short cut.
struct ByteByByte<'a>(&'a [u8]);

impl Read for ByteByByte<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

/// What a document of the `shapes` schema is written back as, without the XML declaration.
fn rewritten(xml: &str) -> String {
    // Short cuts look a word ahead.
    let document = shapes::read(format!("{xml}        ").as_bytes()).unwrap();
    assert_eq!(shapes::read(ByteByByte(xml.as_bytes())).unwrap(), document);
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
