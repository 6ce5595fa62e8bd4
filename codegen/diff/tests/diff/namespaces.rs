//! A schema that moves to another namespace.

use serde_json::Value;
use xsdc_codegen::Config;

use crate::{changes, report, whole};

/// Names its own namespace in a wildcard, a key and a value.
fn version(namespace: &str, longest: u32) -> Config {
    let (target, own) = match namespace {
        "" => (String::new(), ""),
        _ => (
            format!("targetNamespace='{namespace}' xmlns='{namespace}' xmlns:t='{namespace}'"),
            "t:",
        ),
    };
    whole(format!(
        "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' {target} elementFormDefault='qualified'>
           <xs:element name='r'>
             <xs:complexType>
               <xs:sequence>
                 <xs:element name='a' type='{own}S' maxOccurs='9'/>
                 <xs:any namespace='##other' minOccurs='0'/>
               </xs:sequence>
               <xs:attribute name='q' type='xs:QName' fixed='r'/>
             </xs:complexType>
             <xs:key name='k'><xs:selector xpath='{own}a'/><xs:field xpath='.'/></xs:key>
           </xs:element>
           <xs:simpleType name='S'>
             <xs:restriction base='xs:string'><xs:maxLength value='{longest}'/></xs:restriction>
           </xs:simpleType>
         </xs:schema>"
    ))
}

fn rules(report: &Value) -> Vec<&str> {
    let rules = changes(report)
        .iter()
        .map(|it| it["rule"].as_str().unwrap());
    rules.collect()
}

#[test]
fn a_move_is_one_change() {
    for [old, new] in [["urn:v1", "urn:v2"], ["", "urn:v2"], ["urn:v1", ""]] {
        let report = report(&version(old, 3), &version(new, 3));
        assert_eq!(rules(&report), ["target-namespace-changed"], "{report:#}");
        let verdicts = ["old_documents_valid", "new_documents_valid", "bump"];
        assert_eq!(verdicts.map(|key| &report[key]), ["no", "no", "patch"]);
    }
}

#[test]
fn other_changes_are_found_beside_it_and_shown_in_the_old_namespace() {
    let (old, new) = (version("urn:v1", 3), version("urn:v2", 2));
    let report = report(&old, &new);
    assert_eq!(
        rules(&report),
        ["length-changed", "target-namespace-changed"]
    );
    let schema = old.compiler().compile().unwrap();
    for change in changes(&report) {
        let document = change["old_witness"]["document"].as_str().unwrap();
        schema.validate(document.as_bytes()).unwrap();
    }
    let text = xsdc_diff::diff(&old, &new).unwrap().to_string();
    let first = text.split("\n\n").nth(1).unwrap();
    assert!(first.contains("from `urn:v1` to `urn:v2`"), "{text}");
}

#[test]
fn a_module_that_is_named_after_the_namespace_is_part_of_that_change() {
    let other = "<schema xmlns='http://www.w3.org/2001/XMLSchema' targetNamespace='urn:other'>
        <complexType name='Other'/></schema>";
    let [old, new] = ["urn:first", "urn:second"].map(|namespace| {
        version(namespace, 3).with_compiler(|compiler| compiler.schema_text("other.xsd", other))
    });
    let report = report(&old, &new);
    let change = changes(&report).last().unwrap();
    assert_eq!(change["rust"][0]["message"], "the module is now `second`");
    assert_eq!(change["bump"], "major");
    assert!(!report.to_string().contains("the type is"), "{report:#}");
}

#[test]
fn an_unrelated_namespace_is_no_move() {
    let other = "<schema xmlns='http://www.w3.org/2001/XMLSchema' targetNamespace='urn:v2'>
        <complexType name='Other'/></schema>";
    let report = report(&version("urn:v1", 3), &whole(other.into()));
    assert!(rules(&report).contains(&"global-element-removed"));
    assert!(!rules(&report).contains(&"target-namespace-changed"));
}

#[test]
fn assertions_and_alternatives_move_too() {
    let [old, new] = ["urn:v1", "urn:v2"].map(|namespace| {
        let schema = format!(
            "<schema xmlns='http://www.w3.org/2001/XMLSchema' targetNamespace='{namespace}' xmlns:t='{namespace}'>
               <element name='r'><alternative test='@t:k' type='t:T'/></element>
               <complexType name='T'><assert test='not(t:a)'/></complexType>
             </schema>"
        );
        whole(schema).xsd_version(xsdc_codegen::XsdVersion::V1_1)
    });
    assert_eq!(rules(&report(&old, &new)), ["target-namespace-changed"]);
}
