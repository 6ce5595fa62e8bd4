//! Editing a document that has kept its source.

use std::collections::HashMap;

use xsdc_runtime::{Document, ReadOptions, WriteOptions};
use xsdc_showcase::order::{Line, Order, elements::ORDER};
use xsdc_showcase::payment::elements::PAYMENT;

use crate::edits::{edited, for_each_sample};
use crate::written;

const FILE: &str = "\u{FEFF}<?xml version='1.0'?>\r\n<!DOCTYPE order [<!ENTITY two '2'>]>\r\n<?note a?>\r\n\
<order placed = '2025-03-01'>\r\n\
\t<line sku='A-100' amount='&two;'/>\r\n\
\t<!-- coffee -->\r\n\
\t<line amount='+01.50' sku='B-200' ></line>\r\n\
</order><!-- end -->";

fn keeping() -> ReadOptions {
    ReadOptions::new().keep_source(true)
}

fn after(edit: impl FnOnce(&mut Order)) -> String {
    let mut order = ORDER.read_with(FILE.as_bytes(), &keeping()).unwrap();
    edit(&mut order.root);
    written(ORDER, &order, &WriteOptions::new()).unwrap()
}

#[test]
fn only_the_edit_changes() {
    assert_eq!(after(|_| {}), FILE);
    assert_eq!(
        after(|order| order.line[1].sku = "C-300".parse().unwrap()),
        FILE.replace("B-200", "C-300")
    );
    assert_eq!(
        after(|order| drop(order.line.remove(0))),
        FILE.replace("\t<line sku='A-100' amount='&two;'/>\r\n", "")
    );
    let added = after(|order| {
        order
            .line
            .push(Line::new("D-400".parse().unwrap(), 4.into()))
    });
    assert_eq!(
        added,
        FILE.replace(
            "</order>",
            "\t<line sku=\"D-400\" amount=\"4\"/>\r\n</order>"
        )
    );
}

#[test]
fn the_encoding_stays() {
    let utf16 = |text: &str| {
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>()
    };
    let mut order = ORDER.read_with(&utf16(FILE)[..], &keeping()).unwrap();
    order.root.placed = "2026-01-01".parse().unwrap();
    let mut bytes = Vec::new();
    ORDER
        .write_with(&order, &mut bytes, &WriteOptions::new())
        .unwrap();
    assert_eq!(bytes, utf16(&FILE.replace("2025-03-01", "2026-01-01")));
}

#[test]
fn what_was_skipped_or_mended_stays_in_the_file() {
    let xml = "<payment version='2' x='y'><amount currency='EUR'>1</amount><new/><to><other><![CDATA[a]]></other></to><due/></payment>";
    let options = keeping()
        .lenient(true)
        .mend_namespace("")
        .mend_values(true)
        .mend_order(true);
    let mut payment = PAYMENT.read_with(xml.as_bytes(), &options).unwrap();
    payment.root.amount.value = 7.into();
    assert_eq!(
        written(PAYMENT, &payment, &WriteOptions::new()).unwrap(),
        xml.replace(">1<", ">7<")
    );
}

#[test]
fn an_xsi_type_stays_if_it_is_the_declared_type() {
    let xml = |ty: &str, text: &str| {
        format!(
            "<payment xmlns='urn:example:payment' xmlns:i='http://www.w3.org/2001/XMLSchema-instance' \
             xmlns:s='http://www.w3.org/2001/XMLSchema' version='2'><to><other>a</other></to>\
             <amount currency='EUR'>1</amount><remark{ty}>{text}</remark></payment>"
        )
    };
    for (before, after) in [
        (" i:type='s:string'", " i:type='s:string'"),
        (" i:type='s:NCName'", ""),
    ] {
        let mut payment = PAYMENT
            .read_with(xml(before, "a").as_bytes(), &keeping())
            .unwrap();
        payment.root.remark[0] = "b c".into();
        assert_eq!(
            written(PAYMENT, &payment, &WriteOptions::new()).unwrap(),
            xml(after, "b c")
        );
    }
}

#[test]
fn an_invalid_edit_writes_nothing() {
    let mut order = ORDER.read_with(FILE.as_bytes(), &keeping()).unwrap();
    order.root.line.clear();
    let mut bytes = Vec::new();
    assert!(
        ORDER
            .write_with(&order, &mut bytes, &WriteOptions::new())
            .is_err()
    );
    assert_eq!(bytes, b"");
}

/// Work that grew with the square of the siblings would not end in a test's time.
#[test]
fn a_hundred_thousand_siblings() {
    let line = |amount: usize| format!("\n  <line sku='A-100' amount='{amount}'/>");
    let file = |amounts: &mut dyn Iterator<Item = usize>| {
        format!(
            "<order placed='2025-03-01'>{}\n</order>",
            amounts.map(line).collect::<String>()
        )
    };
    let mut order = ORDER
        .read_with(file(&mut (0..100_000)).as_bytes(), &keeping())
        .unwrap();
    order.root.line = order.root.line.drain(..).rev().step_by(2).collect();
    assert!(
        written(ORDER, &order, &WriteOptions::new()).unwrap()
            == file(&mut (0..100_000).rev().step_by(2))
    );
}

/// How many lines of `old` are not in `new`, counting repeats.
fn lost_lines(old: &str, new: &str) -> usize {
    let mut surplus = HashMap::<&str, isize>::new();
    old.lines()
        .for_each(|line| *surplus.entry(line).or_default() += 1);
    new.lines()
        .for_each(|line| *surplus.entry(line).or_default() -= 1);
    surplus
        .into_values()
        .filter_map(|count| usize::try_from(count).ok())
        .sum()
}

#[test]
fn a_random_edit_is_valid_reads_back_and_leaves_the_rest_alone() {
    let mut checked = 0;
    for_each_sample!(15, |xml, random| {
        // Our writer never spells a tag so, so each line that it rewrites shows.
        let source = xml
            .replace(">\n", " >\n")
            .replace("/ >", " />")
            .replace("? >", "?><!-- kept -->");
        let original = schema::read_with(source.as_bytes(), &keeping()).unwrap();
        let write = |document: &Document<schema::RootElement>| {
            let mut bytes = Vec::new();
            schema::write_with(document, &mut bytes, &WriteOptions::new().indent(2))
                .map(|()| String::from_utf8(bytes).unwrap())
        };
        assert_eq!(write(&original).unwrap(), source);
        let (json, before) = (
            serde_json::to_value(&original.root).unwrap(),
            write(&original.root.clone().into()).unwrap(),
        );
        for _ in 0..30 {
            let Ok(root) = serde_json::from_value::<schema::RootElement>(edited(&json, random))
            else {
                continue;
            };
            let Ok(after) = write(&root.clone().into()) else {
                continue;
            };
            let mut document = original.clone();
            document.root = root;
            let merged = write(&document).unwrap();
            assert_eq!(
                schema::read(merged.as_bytes()).expect(&merged).root,
                document.root,
                "{source}{merged}"
            );
            assert!(merged.contains("<!-- kept -->"));
            assert!(
                lost_lines(&source, &merged) <= lost_lines(&before, &after) + 1,
                "{source}{merged}"
            );
            checked += usize::from(before != after);
        }
    });
    assert!(checked > 300, "{checked}");
}
