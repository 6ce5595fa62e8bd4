//! What users stored with a release opens in every later one. Releases wrote the files in
//! `stored/`, so none of them may be edited.

use std::fs;

use xsdc_codegen::Config;
use xsdc_runtime::{Element, ElementContent};
use xsdc_showcase::shapes_with_serde::{self as shapes, RootElement, elements};

const RELEASES: [&str; 2] = ["stored/before-0.1.0", "stored/0.1.0"];
const SCHEMA: &str = "stored/before-0.1.0/shapes.xsd";

/// Each line of the file holds a document, a tab, and the JSON that a release wrote for it.
fn check_each_line(file: &str, check: impl Fn(RootElement, &str)) {
    let lines = fs::read_to_string(file).unwrap();
    assert!(!lines.is_empty());
    for line in lines.lines() {
        let (xml, json) = line.split_once('\t').unwrap();
        check(shapes::read(xml.as_bytes()).unwrap().root, json);
    }
}

#[test]
fn snapshots_hold_their_schema() {
    for release in RELEASES {
        let today = Config::new()
            .schema(SCHEMA)
            .serde(true)
            .lock(format!("{release}/shapes.lock"));
        let stored = today.at_snapshot(format!("{release}/shapes.snapshot"));
        let report = xsdc_diff::diff(&stored.unwrap(), &today).unwrap();
        assert!(report.is_empty(), "{release}: {report}");
    }
}

#[test]
fn locks_keep_their_names() {
    for release in RELEASES {
        // The generator would choose the stored name by itself, so only another one shows anything.
        let lock = fs::read_to_string(format!("{release}/shapes.lock")).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let [lock_file, out] = ["shapes.lock", "shapes.rs"].map(|name| folder.path().join(name));
        fs::write(&lock_file, lock.replace("= second_stop", "= terminus")).unwrap();
        let config = Config::new().schema(SCHEMA).lock(lock_file).out(out);
        let (_, outputs) = config.outputs().unwrap();
        assert!(outputs[0].text.contains("pub terminus:"), "{release}");
    }
}

#[test]
fn settings_apply() {
    let config = Config::variant_from_file("stored/before-0.1.0/order.toml", "customised");
    let (_, outputs) = config.unwrap().outputs().unwrap();
    assert!(outputs[0].text.contains("pub article: crate::Article"));
}

#[test]
fn json_for_storage_reads_as_the_document_that_it_was_made_from() {
    for release in RELEASES {
        check_each_line(&format!("{release}/serde.tsv"), |root, json| {
            assert_eq!(serde_json::from_str::<RootElement>(json).unwrap(), root);
            assert_eq!(serde_json::to_string(&root).unwrap(), json);
        });
    }
}

#[test]
fn json_for_apis_reads_as_the_document_that_it_was_made_from() {
    fn check<T: ElementContent + PartialEq + std::fmt::Debug>(
        root: Element<T>,
        value: T,
        json: &str,
    ) {
        assert_eq!(root.from_json(json).unwrap(), value);
    }
    check_each_line("stored/0.1.0/api.tsv", |root, json| match root {
        RootElement::Note(note) => check(elements::NOTE, note, json),
        RootElement::Route(route) => check(elements::ROUTE, route, json),
        RootElement::Sample(sample) => check(elements::SAMPLE, *sample, json),
        RootElement::Tree(tree) => check(elements::TREE, tree, json),
        RootElement::Yard(yard) => check(elements::YARD, yard, json),
        other => panic!("no such document is stored: {other:?}"),
    });
}
