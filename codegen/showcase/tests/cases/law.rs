//! Any value either fails to be written, or reads back equal from XML and from both forms of JSON.

use xsdc_runtime::Document;

use crate::edits::{edited, for_each_sample};

#[test]
fn an_edited_value_is_refused_or_reads_back_equal() {
    let (mut refused, mut kept) = (0, 0);
    for_each_sample!(25, |xml, random| {
        let mut json = serde_json::to_value(schema::read(xml.as_bytes()).unwrap().root).unwrap();
        for _ in 0..40 {
            let next = edited(&json, random);
            let Ok(root) = serde_json::from_value::<schema::RootElement>(next.clone()) else {
                continue;
            };
            let (document, mut bytes) = (Document::new(root), Vec::new());
            if schema::write(&document, &mut bytes).is_err() {
                refused += 1;
                continue;
            }
            let shown = String::from_utf8_lossy(&bytes);
            assert_eq!(
                schema::read(&bytes[..]).expect(&shown).root,
                document.root,
                "{shown}"
            );
            let text = serde_json::to_string(&document.root).unwrap();
            assert_eq!(
                serde_json::from_str::<schema::RootElement>(&text).unwrap(),
                document.root
            );
            crate::json::reads_back(&shown);
            (json, kept) = (next, kept + 1);
        }
    });
    assert!(
        refused > 50 && kept > 1000,
        "{refused} refused, {kept} kept"
    );
}

#[test]
fn typed_reading_gives_the_engines_verdict() {
    let mut invalid = 0;
    for_each_sample!(25, |xml, random| {
        for _ in 0..10 {
            let mut lines: Vec<&str> = xml.lines().collect();
            let [first, second] = [(); 2].map(|()| random.usize(1..lines.len()));
            match random.bool() {
                true => lines.swap(first, second),
                false => lines[first] = lines[second],
            }
            let xml = lines.join("\n");
            let [typed, engine] = [
                schema::read(xml.as_bytes()).map(drop),
                schema::validate(xml.as_bytes(), &Default::default()),
            ]
            .map(|verdict| verdict.map_err(|error| error.to_string()));
            invalid += usize::from(engine.is_err());
            assert_eq!(typed, engine, "{xml}");
        }
    });
    assert!(invalid > 500, "{invalid}");
}
