//! How a report is laid out.

use serde_json::{Value, json};
use xsdc_diff::Report;

use crate::{changes, config};

/// One change that breaks, and three that bring four new Rust types between them.
fn report() -> Report {
    let version = |elements: &str, types: &str, longest: u32| {
        config(&format!(
            "<xs:complexType name='A'><xs:sequence>
               <xs:element name='kept' type='Z'/>{elements}
             </xs:sequence></xs:complexType>{types}
             <xs:simpleType name='Z'>
               <xs:restriction base='xs:string'><xs:maxLength value='{longest}'/></xs:restriction>
             </xs:simpleType>"
        ))
    };
    let inner = "<xs:complexType><xs:attribute name='x'/></xs:complexType>";
    let sequence =
        format!("<xs:sequence><xs:element name='inner'>{inner}</xs:element></xs:sequence>");
    let elements = format!(
        "<xs:element name='named' type='N' minOccurs='0'/>
         <xs:element name='outer' minOccurs='0'><xs:complexType>{sequence}</xs:complexType></xs:element>"
    );
    let types = format!("<xs:complexType name='N'>{sequence}</xs:complexType>");
    xsdc_diff::diff(&version("", "", 3), &version(&elements, &types, 2)).unwrap()
}

fn as_json(report: &Report) -> Value {
    serde_json::from_str(&report.to_json()).unwrap()
}

#[test]
fn it_opens_with_counts_and_then_what_breaks() {
    let text = report().to_string();
    let expected = "4 changes, breaking
     1 length-changed (1 breaking)
     2 particle-added
     1 type-added
  old documents still valid:           no
";
    assert!(text.starts_with(expected), "{text}");
    assert!(text.split("\n\n").nth(1).unwrap().starts_with("Z: "));
}

#[test]
fn it_can_list_only_what_breaks() {
    let (all, breaking) = (report(), report().only_breaking());
    assert!(all.to_string().contains("[type-added]"));
    assert_eq!(breaking.to_string().split("\n\n").count(), 2);
    let (all, breaking) = (as_json(&all), as_json(&breaking));
    assert_eq!(changes(&breaking), &changes(&all)[3..]);
    assert_eq!(breaking["counts"], all["counts"]);
    assert_eq!(
        all["counts"]["particle-added"],
        json!({"all": 2, "breaking": 0})
    );
}

#[test]
fn a_new_type_is_listed_once_with_its_cause() {
    let report = as_json(&report());
    for (item, cause, needed_by) in [
        ("N", "the type `N`", json!("A::named")),
        ("NInner", "the type `N`", json!("A::named")),
        ("AOuter", "element `outer`", Value::Null),
        ("AOuterInner", "element `outer`", Value::Null),
    ] {
        let lists = |change: &&Value| {
            (change["rust"].as_array().unwrap().iter()).any(|api| api["item"] == item)
        };
        let found: Vec<_> = changes(&report).iter().filter(lists).collect();
        assert_eq!(found.len(), 1, "{item}");
        assert!(found[0]["message"].as_str().unwrap().contains(cause));
        assert_eq!(found[0]["needed_by"], needed_by);
    }
}

#[test]
fn a_field_whose_type_changes_is_blamed_on_that_type() {
    let version = |element: &str, facet: &str| {
        config(&format!(
            "<xs:complexType name='A'>
               <xs:sequence>{element}</xs:sequence><xs:attribute name='z' type='Z'/>
             </xs:complexType>
             <xs:simpleType name='Z'><xs:restriction base='xs:string'>{facet}</xs:restriction></xs:simpleType>"
        ))
    };
    let new = version(
        "<xs:element name='e' type='xs:int' minOccurs='0'/>",
        "<xs:minLength value='1'/>",
    );
    let report = crate::report(&version("", ""), &new);
    assert_eq!(report["counts"]["particle-added"]["breaking"], 0);
    assert!(
        changes(&report).last().unwrap()["rust"]
            .to_string()
            .contains("the field `z` was")
    );
}
