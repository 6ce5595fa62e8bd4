//! Options that map types and namespaces, and what they say when they cannot do what was meant.

use xsdc_codegen::Config;

use crate::{Project, assert_has, record};

const PARTY: &str = r#"<xs:complexType name="Party"/>"#;
const ORDER: &str = r#"<xs:element name="order"><xs:complexType><xs:sequence>
    <xs:element name="buyer" type="Party"/></xs:sequence></xs:complexType></xs:element>"#;

#[test]
fn a_schema_that_maps_its_own_namespace_keeps_its_roots() {
    let project = Project::new();
    project.write_schema("common.xsd", "", PARTY);
    let schema = format!(r#"<xs:include schemaLocation="common.xsd"/>{ORDER}"#);
    let mapped = |config: Config| config.map_namespace("", "::common");
    let source = project.generate_with(&schema, mapped).unwrap();
    assert_has(
        &source,
        &[
            "\n    pub struct Order ",
            "pub buyer: ::common::Party",
            "Order(Order)",
        ],
    );
    assert_eq!(project.warnings(&schema, mapped), "");

    let warnings = project.warnings(&(schema + &record("Note", &[])), mapped);
    assert_has(&warnings, &["the type `Note` is taken from `::common`"]);
}

#[test]
fn a_root_that_is_left_to_another_crate_is_told() {
    let project = Project::new();
    let letter = r#"<xs:element name="letter" type="xs:string"/>"#;
    let schema = project.import("post", "urn:post", &[PARTY, letter].concat()) + PARTY + ORDER;
    let mapped = |config: Config| config.map_namespace("urn:post", "::post");
    assert_has(
        &project.warnings(&schema, mapped),
        &["leaves the root `letter` to `::post`"],
    );
    let warnings = project.warnings(&schema, |config| mapped(config).root("order"));
    assert_has(
        &warnings,
        &["mapping the namespace `urn:post` changes nothing"],
    );
    assert!(!warnings.contains("letter"), "{warnings}");
}

#[test]
fn another_crates_type_has_the_name_that_a_clash_gave_it_there() {
    let project = Project::new();
    let rival = r#"<xs:element name="party"><xs:complexType/></xs:element>"#;
    let schema = project.import("post", "urn:post", &[PARTY, rival].concat())
        + r#"<xs:element name="sender" type="post:Party" xmlns:post="urn:post"/>"#;
    let source =
        project.generate_with(&schema, |config| config.map_namespace("urn:post", "::post"));
    let source = source.unwrap();
    assert!(
        source.contains("::post::PartyType") && !source.contains("PartyElement"),
        "{source}"
    );
}

#[test]
fn a_mapped_type_that_nothing_holds_is_told() {
    let schema = record("Line", &[("price", "Price"), ("count", "xs:int")])
        + r#"<xs:simpleType name="Price"><xs:restriction base="xs:decimal">
            <xs:minInclusive value="0"/></xs:restriction></xs:simpleType>"#;
    let warnings =
        |name| Project::new().warnings(&schema, |config| config.map_type(name, "crate::Own"));
    assert_has(
        &warnings("xs:decimal"),
        &["mapping the type `decimal` changes nothing"],
    );
    assert_eq!(warnings("Price") + &warnings("xs:int"), "");
}

#[test]
fn a_rust_type_that_cannot_stand_for_the_schemas_is_refused() {
    let schema = record("Line", &[("kind", "xs:QName"), ("count", "xs:int")]);
    for (name, path, cause) in [
        (
            "xs:int",
            "::std::net::IpAddr",
            "`::xsdc_runtime::Parsed<::std::net::IpAddr>`",
        ),
        (
            "xs:int",
            "::xsdc_runtime::Money",
            "the runtime has no such type",
        ),
        ("xs:int", "::xsdc_runtime::Parsed", "`Parsed` needs a type"),
        (
            "Line",
            "::xsdc_runtime::Parsed<f64>",
            "it has attributes or children",
        ),
        (
            "xs:QName",
            "::xsdc_runtime::Parsed<String>",
            "lose its namespace",
        ),
    ] {
        let refusal = Project::new().generate_with(&schema, |config| config.map_type(name, path));
        assert_has(&refusal.unwrap_err().to_string(), &[cause]);
    }
}
