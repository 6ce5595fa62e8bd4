//! The XML reader and the engine: every way to read gives one verdict, and roxmltree agrees.
#![no_main]

use std::fmt::Write;
use std::io::Read;
use std::sync::LazyLock;

use xsdc_compiler::{Compiled, Compiler};
use xsdc_engine::engine::{Cursor, Event, Root};
use xsdc_engine::xml::Input;
use xsdc_fuzz::{Trickle, assert_printable};
use xsdc_runtime::{Error, ReadOptions};

static SCHEMA: LazyLock<Compiled> = LazyLock::new(|| {
    let compiler = Compiler::new().schema_text("xml.xsd", include_str!("xml.xsd"));
    compiler.compile().unwrap()
});

/// The elements, attributes and text of a document, one event at a time.
fn outline(source: impl Read, root: Root) -> Result<String, Error> {
    let mut cursor = Cursor::new(
        &SCHEMA.tables,
        Input::bytes(source),
        root,
        &ReadOptions::new(),
    );
    let mut out = String::new();
    loop {
        match cursor.next()? {
            Event::Start => {
                let (namespace, _, local) = cursor.name();
                write!(out, "({{{namespace}}}{local}").unwrap();
                for it in (0..cursor.attribute_count()).map(|place| cursor.attribute(place)) {
                    write!(out, " {{{}}}{}={:?}", it.namespace, it.local, it.value).unwrap();
                }
            }
            Event::Text => out.push_str(cursor.text()),
            Event::End => out.push(')'),
            Event::Eof => return Ok(out),
        }
    }
}

fn peer_outline(node: roxmltree::Node, out: &mut String) {
    if node.is_text() {
        out.push_str(node.text().unwrap());
    } else if node.is_element() {
        let (namespace, local) = (node.tag_name().namespace(), node.tag_name().name());
        write!(out, "({{{}}}{local}", namespace.unwrap_or("")).unwrap();
        for it in node.attributes() {
            let namespace = it.namespace().unwrap_or("");
            write!(out, " {{{namespace}}}{}={:?}", it.name(), it.value()).unwrap();
        }
        node.children().for_each(|child| peer_outline(child, out));
        out.push(')');
    }
}

/// roxmltree lets some faults pass, so only what we accept is compared. It knows no declared
/// encoding, XML 1.1, attribute defaults, `xsi:` or an element's prefix `xml`, takes `p:xmlns` for a
/// declaration, and keeps a lone CR beside a reference.
fn compare_with_peer(text: &str) {
    let unknown = [
        "<?xml",
        "<xml:",
        ":xmlns",
        "<!DOCTYPE",
        "XMLSchema-instance",
        "\0",
    ];
    if unknown.iter().any(|part| text.contains(part)) || text.contains('\r') && text.contains('&') {
        return;
    }
    let open = Root::Type(SCHEMA.tables.named_type("urn:f", "Open").unwrap());
    if let Ok(ours) = outline(text.as_bytes(), open) {
        let mut theirs = String::new();
        let tree = roxmltree::Document::parse(text).unwrap();
        peer_outline(tree.root_element(), &mut theirs);
        assert_eq!(ours, theirs);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let validate = |options| SCHEMA.validator().options(options).validate(bytes);
    let step = 1 + bytes.len() % 7;
    let valid = SCHEMA.validate(bytes).is_ok();
    assert_eq!(
        outline(Trickle { bytes, step }, Root::Document).ok(),
        valid.then(|| outline(bytes, Root::Document).unwrap())
    );
    match validate(ReadOptions::new().all_errors(true)) {
        Ok(()) => assert!(valid),
        Err(errors) => {
            assert!(!valid);
            errors.all().for_each(assert_printable);
        }
    }
    assert!(validate(ReadOptions::new().lenient(true)).is_ok() || !valid);
    if let Ok(text) = std::str::from_utf8(bytes) {
        compare_with_peer(text);
    }
});
