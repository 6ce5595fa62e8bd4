//! Overlays and patches.

use xsdc_compiler::{Compiler, Patch};

use crate::{Folder, accepts, rules, schema};

const ORDER: &str = "<xs:element name='order' type='Order'/>
<xs:complexType name='Order'>
  <xs:choice>
    <xs:element name='line' type='xs:int'/> <!-- heading --> <!-- legend -->
    <xs:element name='note' type='xs:int'/> <!-- kept -->
  </xs:choice>
  <xs:attribute name='note' type='xs:int' use='required'/>
</xs:complexType>";

fn patched(patch: Patch) -> Compiler {
    Compiler::new()
        .schema_text("order.xsd", schema("", ORDER))
        .patch(patch)
}

fn alias(name: &str, base: &str) -> String {
    format!("<xs:simpleType name='{name}'><xs:restriction base='xs:{base}'/></xs:simpleType>")
}

#[test]
fn a_published_definition_wins_over_the_overlay() {
    let folder = Folder::new();
    let overlay = folder.write("overlay.xsd", schema("", &alias("T", "int")));
    folder.write("main.xsd", schema("", "<xs:element name='t' type='T'/>"));
    let compiler = Compiler::new().schema(folder.path()).overlay(overlay);
    assert!(accepts(&compiler.compile().unwrap(), "<t>7</t>"));
    folder.write("later.xsd", schema("", &alias("T", "boolean")));
    let compiled = compiler.compile().unwrap();
    assert!(accepts(&compiled, "<t>true</t>") && !accepts(&compiled, "<t>7</t>"));
    let restored = compiler.patch(Patch::new("T").remove()).compile().unwrap();
    assert!(accepts(&restored, "<t>7</t>"));
}

#[test]
fn patches_change_what_is_valid() {
    let strict = Compiler::new()
        .schema_text("order.xsd", schema("", ORDER))
        .compile()
        .unwrap();
    for (patch, document) in [
        (
            Patch::new("Order/choice").set("maxOccurs", "2"),
            "<order note='1'><line>1</line><note>2</note></order>",
        ),
        (
            Patch::new("Order/line").set("type", "xs:string"),
            "<order note='1'><line>x</line></order>",
        ),
        (
            Patch::new("Order/choice/element[2]").unset("type"),
            "<order note='1'><note>x</note></order>",
        ),
        (
            Patch::new("complexType[Order]/@note").remove(),
            "<order><line>1</line></order>",
        ),
        (
            Patch::new("{}Order/choice").append("<xs:element name='new'/>"),
            "<order note='1'><new/></order>",
        ),
    ] {
        assert!(!accepts(&strict, document));
        assert!(
            accepts(&patched(patch).compile().unwrap(), document),
            "{document}"
        );
    }
}

#[test]
fn a_patch_reaches_included_files() {
    let folder = Folder::new();
    folder.write("order.xsd", schema("", ORDER));
    let main = folder.write(
        "main.xsd",
        schema("", "<xs:include schemaLocation='order.xsd'/>"),
    );
    let compiler = Compiler::new()
        .schema(main)
        .patch(Patch::new("Order/@note").unset("use"));
    assert!(accepts(
        &compiler.compile().unwrap(),
        "<order><line>1</line></order>"
    ));
}

#[test]
fn a_detached_comment_is_about_nothing() {
    let compiled = patched(Patch::new("Order/line").detach_comment())
        .compile()
        .unwrap();
    let elements = compiled.schema.elements.iter();
    let comments: Vec<_> = elements
        .filter_map(|element| element.docs.comment.as_deref())
        .collect();
    assert_eq!(comments, ["kept"]);
}

#[test]
fn a_patch_that_does_not_apply_is_an_error() {
    for (patch, reason) in [
        (Patch::new("Ordr").remove(), "did you mean"),
        (Patch::new("{urn:a}Order").remove(), "nothing global"),
        (
            Patch::new("Order/sequence").remove(),
            "there is no `sequence`",
        ),
        (Patch::new("Order/note").remove(), "more than one"),
        (Patch::new("Order/@note").set("use", "required"), "already"),
        (Patch::new("Order/choice").unset("minOccurs"), "to unset"),
        (Patch::new("Order/@note").detach_comment(), "no comment"),
        (
            Patch::new("Order/choice").append("<xs:element"),
            "well-formed",
        ),
        (Patch::new("Order"), "no change"),
    ] {
        let errors = patched(patch).compile().unwrap_err();
        assert_eq!(rules(&errors), ["stale-patch"]);
        assert!(errors.to_string().contains(reason), "{errors}");
    }
}
