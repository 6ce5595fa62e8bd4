//! Schemas of several documents.

use xsdc_compiler::{Compiled, Compiler, Diagnostics};

use crate::{VALID, broken_rules, document, schema};

/// Compiles the first of some documents, which are called `0.xsd`, `1.xsd` and so on.
pub fn compile_files(documents: &[String]) -> Result<Compiled, Diagnostics> {
    let folder = tempfile::tempdir().unwrap();
    for (number, text) in documents.iter().enumerate() {
        std::fs::write(folder.path().join(format!("{number}.xsd")), text).unwrap();
    }
    Compiler::new()
        .schema(folder.path().join("0.xsd"))
        .compile()
}

#[test]
#[rustfmt::skip]
fn namespaces_of_documents_must_agree() {
    let other = |body: &str| document("targetNamespace='urn:u'", body);
    let (include, import) = ("<include schemaLocation='1.xsd'/>", "<import namespace='urn:u' schemaLocation='1.xsd'/>");
    let cases = [
        (VALID, include, schema("<include schemaLocation='0.xsd'/>")),
        (VALID, include, document("", "")),
        (VALID, import, other("<import namespace='urn:t' schemaLocation='0.xsd'/>")),
        ("missing-file", "<include schemaLocation='absent.xsd'/>", String::new()),
        ("src-include.2.1", include, other("")),
        ("src-import.3", import, document("", "")),
        ("src-import.1.1", "<import namespace='urn:t'/>", String::new()),
        ("s4s-elt-schema-ns", include, "<html/>".to_owned()),
        ("src-redefine.1", "<redefine schemaLocation='absent.xsd'><attributeGroup name='g'/></redefine>", String::new()),
    ];
    for (rule, body, second) in cases {
        assert_eq!(broken_rules(&compile_files(&[schema(body), second])), rule, "{body}");
    }
}

#[test]
fn an_import_serves_only_its_own_document() {
    let outcome = compile_files(&[
        schema("<include schemaLocation='1.xsd'/><element name='a' type='u:b'/>"),
        schema("<import namespace='urn:u' schemaLocation='2.xsd'/>"),
        document("targetNamespace='urn:u'", "<complexType name='b'/>"),
    ]);
    assert_eq!(broken_rules(&outcome), "src-resolve.4");
}

#[test]
#[rustfmt::skip]
fn a_redefinition_builds_on_or_restricts_its_original() {
    let original = schema(
        "<simpleType name='s'><restriction base='int'/></simpleType>\
         <group name='g'><choice><element name='a'/><element name='b'/></choice></group>\
         <attributeGroup name='g'><attribute name='a'/></attributeGroup>",
    );
    let cases = [
        (VALID, "<simpleType name='s'><restriction base='t:s'/></simpleType>"),
        ("src-redefine.5", "<simpleType name='s'><restriction base='int'/></simpleType>"),
        (VALID, "<group name='g'><sequence><group ref='t:g'/><element name='c'/></sequence></group>"),
        (VALID, "<group name='g'><choice><element name='b'/></choice></group>"),
        ("src-redefine.6.1.1", "<group name='g'><sequence><group ref='t:g'/><group ref='t:g'/></sequence></group>"),
        ("src-redefine.6.1.2", "<group name='g'><sequence><group ref='t:g' minOccurs='0'/></sequence></group>"),
        ("src-redefine.6.2.1", "<group name='h'><all/></group>"),
        ("src-redefine.6.2.2", "<group name='g'><choice><element name='c'/></choice></group>"),
        (VALID, "<attributeGroup name='g'><attributeGroup ref='t:g'/><attribute name='b'/></attributeGroup>"),
        ("derivation-ok-restriction.2.2", "<attributeGroup name='g'><attribute name='b'/></attributeGroup>"),
        ("sch-props-correct.2", "<attributeGroup name='g'/><attributeGroup name='g'/>"),
    ];
    for (rule, body) in cases {
        let redefining = schema(&format!("<redefine schemaLocation='1.xsd'>{body}</redefine>"));
        assert_eq!(broken_rules(&compile_files(&[redefining, original.clone()])), rule, "{body}");
    }
}

#[test]
fn a_document_cannot_redefine_its_own_definition_through_another() {
    let redefine = |other: u8| {
        format!("<redefine schemaLocation='{other}.xsd'><attributeGroup name='g'/></redefine>")
    };
    let outcome = compile_files(&[
        schema(&(redefine(1) + "<attributeGroup name='g'/>")),
        schema(&redefine(0)),
    ]);
    assert_eq!(broken_rules(&outcome), "sch-props-correct.2");
}

#[test]
fn two_copies_of_an_imported_schema_are_one_unless_they_differ() {
    let importing = schema(
        "<import namespace='urn:u' schemaLocation='1.xsd'/><import namespace='urn:u' schemaLocation='2.xsd'/>",
    );
    let other = |body: &str| document("targetNamespace='urn:u'", body);
    let first = other("<element name='a'/>");
    for (rule, second) in [
        (VALID, first.clone()),
        (
            "sch-props-correct.2",
            other("<element name='a' type='int'/>"),
        ),
    ] {
        assert_eq!(
            broken_rules(&compile_files(&[importing.clone(), first.clone(), second])),
            rule
        );
    }
}
