//! Schema pairs that cover the kinds of change.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use xsdc_codegen::{Config, XsdVersion};

use crate::{changes, config, report, short};

pub struct Pair {
    pub title: &'static str,
    expected: &'static str,
    pub versions: [Config; 2],
}

pub fn pairs() -> Vec<Pair> {
    pairs_in(include_str!("pairs.txt"), XsdVersion::V1_0)
}

fn pairs_of_both_versions() -> Vec<Pair> {
    let later = pairs_in(include_str!("pairs-1.1.txt"), XsdVersion::V1_1);
    pairs().into_iter().chain(later).collect()
}

fn pairs_in(cases: &'static str, xsd_version: XsdVersion) -> Vec<Pair> {
    let pair = |case: &'static str| {
        let mut parts = case.splitn(3, '\n');
        let mut next = || parts.next().unwrap();
        let (title, expected, schema) = (next().trim(), next().trim(), next());
        Pair {
            title,
            expected,
            versions: short(schema).map(|version| version.xsd_version(xsd_version)),
        }
    };
    cases.split("\n== ").skip(1).map(pair).collect()
}

fn summary(report: &Value) -> String {
    let rules: BTreeSet<_> = changes(report)
        .iter()
        .map(|change| change["rule"].as_str().unwrap())
        .collect();
    let verdicts = ["old_documents_valid", "new_documents_valid", "bump"]
        .map(|key| report[key].as_str().unwrap());
    format!(
        "{}: {}",
        Vec::from_iter(rules).join(" "),
        verdicts.join(" ")
    )
}

#[test]
fn each_pair_gets_its_verdicts() {
    let mut wrong = String::new();
    for Pair {
        title,
        expected,
        versions: [old, new],
    } in pairs_of_both_versions()
    {
        let found = summary(&report(&old, &new));
        if found != expected {
            wrong += &format!(
                "== {title}\nexpected {expected}\nfound    {found}\n{}\n",
                xsdc_diff::diff(&old, &new).unwrap()
            );
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn each_no_has_a_witness() {
    for Pair {
        title, versions, ..
    } in pairs_of_both_versions()
    {
        let schemas = versions
            .each_ref()
            .map(|version| version.compiler().compile().unwrap());
        for change in changes(&report(&versions[0], &versions[1])) {
            for (side, name) in ["old", "new"].into_iter().enumerate() {
                let witness = &change[format!("{name}_witness")];
                assert_eq!(
                    witness.is_object(),
                    change[format!("{name}_documents_valid")] == "no",
                    "{title}"
                );
                let Some(document) = witness["document"].as_str() else {
                    continue;
                };
                let valid = schemas.each_ref().map(|schema| {
                    let validator = witness["type"]
                        .as_str()
                        .map_or(Ok(schema.validator()), |name| {
                            schema.validator().root_type(name)
                        });
                    validator.is_ok_and(|validator| validator.validate(document.as_bytes()).is_ok())
                });
                assert_eq!(valid, [side == 0, side == 1], "{title}: {document}");
            }
        }
    }
}

#[test]
fn a_change_has_both_positions() {
    let old = config("<xs:complexType name='T'>\n  <xs:attribute name='a'/></xs:complexType>");
    let new = config(
        "\n<xs:complexType name='T'>\n <xs:attribute name='a' use='required'/></xs:complexType>",
    );
    let change = &report(&old, &new)["changes"][0];
    assert_eq!(change["subject"], "T/@a");
    assert_eq!(
        change["old"],
        json!({"file": "schema.xsd", "line": 3, "column": 3})
    );
    assert_eq!(
        change["new"],
        json!({"file": "schema.xsd", "line": 4, "column": 2})
    );
}

#[test]
fn the_items_of_a_choice_among_empty_elements_are_followed() {
    let version = |last: &str| {
        config(&format!(
            "<xs:complexType name='T'><xs:choice>
               <xs:element name='a' type='xs:int'/><xs:element name='b' type='xs:int'/>{last}
             </xs:choice></xs:complexType>"
        ))
    };
    let empty = |name| {
        version(&format!(
            "<xs:element name='{name}'><xs:complexType/></xs:element>"
        ))
    };
    for (old, new, expected) in [
        (
            version(""),
            empty("c"),
            "gains `MARKERS` and `element_name`",
        ),
        (
            empty("c"),
            version(""),
            "loses `MARKERS` and `element_name`",
        ),
        (
            empty("no-go"),
            empty("noGo"),
            "`element_name` has another value for the variant `NoGo`",
        ),
    ] {
        let report = xsdc_diff::diff(&old, &new).unwrap().to_string();
        assert!(report.contains(expected), "{report}");
    }
}

#[test]
fn growth_breaks_exhaustive_types() {
    let pair = pairs().swap_remove(0);
    let [old, new] = pair.versions;
    assert_eq!(
        report(&old, &new)["changes"][0]["rust"][0]["breaks_including_crate"],
        true
    );
    assert!(!xsdc_diff::diff(&old, &new).unwrap().is_breaking());
    assert!(
        xsdc_diff::diff(&old.exhaustive(true), &new.exhaustive(true))
            .unwrap()
            .is_breaking()
    );
}

#[test]
fn a_witness_that_would_be_huge_is_not_made() {
    let version = |most: u32| {
        config(&format!(
            "<xs:element name='r'><xs:complexType><xs:sequence>
               <xs:element name='a' type='S' minOccurs='9000' maxOccurs='{most}'/>
             </xs:sequence></xs:complexType></xs:element>
             <xs:simpleType name='S'><xs:restriction base='xs:string'>
               <xs:minLength value='90000'/>
             </xs:restriction></xs:simpleType>"
        ))
    };
    let report = report(&version(9002), &version(9001));
    assert_eq!(summary(&report), "occurrence-changed: unknown yes patch");
}

#[test]
fn the_greatest_count_does_not_overflow() {
    let [old, new] = ["unbounded", "18446744073709551615"].map(|most| {
        config(&format!(
            "<xs:element name='r'><xs:complexType><xs:sequence>
               <xs:element name='a' minOccurs='0' maxOccurs='{most}'/>
             </xs:sequence></xs:complexType></xs:element>"
        ))
    });
    assert_eq!(
        summary(&report(&old, &new)),
        "occurrence-changed: unknown yes patch"
    );
}
