//! One schema in two files.

use xsdc_compiler::{Compiler, Patch};

use crate::{Folder, accepts, rules, schema};

const UNITS: &str = "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' xmlns:u='urn:u' targetNamespace='urn:u'>
<xs:include schemaLocation='grams.xsd'/>
<xs:element name='mass' type='u:Grams'>
<xs:unique name='k'><xs:selector xpath='u:a'/><xs:field xpath='.'/></xs:unique>
</xs:element>
</xs:schema>";

const GRAMS: &str = "<xs:simpleType name='Grams'><xs:restriction base='xs:byte'/></xs:simpleType>";

/// Two packages that each ship the schema of units, the second one after `change`.
fn packages(folder: &Folder, change: impl Fn(&str) -> String) -> Compiler {
    for (name, text) in [("units.xsd", UNITS), ("grams.xsd", &schema("", GRAMS))] {
        folder.write(&format!("a/{name}"), text);
        folder.write(&format!("b/{name}"), change(text));
    }
    let import =
        |package| format!("<xs:import namespace='urn:u' schemaLocation='{package}/units.xsd'/>");
    Compiler::new().schema(folder.write("main.xsd", schema("", &(import("a") + &import("b")))))
}

#[test]
fn copies_that_differ_only_in_form_count_as_one() {
    let note =
        "<xs:annotation><xs:documentation>Units</xs:documentation></xs:annotation></xs:schema>";
    for changes in [
        &[("\n", "\r\n")][..],
        &[("</xs:schema>", "<!-- a copy --></xs:schema>")],
        &[("</xs:schema>", note)],
        &[
            ("xs:", ""),
            ("xmlns:xs", "xmlns"),
            ("'u:", "'v:"),
            ("xmlns:u", "xmlns:v"),
        ],
        &[(
            "name='mass' type='u:Grams'",
            "type=\"u:Grams\"  name=\"mass\"",
        )],
    ] {
        let folder = Folder::new();
        let change = |text: &str| {
            changes
                .iter()
                .fold(text.to_owned(), |text, (from, to)| text.replace(from, to))
        };
        for compiler in [
            packages(&folder, change),
            Compiler::new().schema(folder.path()),
        ] {
            let compiled = compiler.compile().unwrap();
            assert!(
                compiled.warnings().is_empty()
                    && accepts(&compiled, "<mass xmlns='urn:u'>1</mass>")
            );
        }
    }
}

#[test]
fn copies_that_really_differ_get_one_error_with_the_first_difference() {
    for (from, to, marked) in [
        ("xs:byte", "xs:int", "base='xs:int'"),
        ("xmlns:u='urn:u'", "xmlns:u='urn:v'", "type='u:Grams'"),
        (
            "</xs:element>",
            "</xs:element><xs:element name='more'/>",
            "<xs:element name='more'/>",
        ),
    ] {
        let folder = Folder::new();
        let errors = packages(&folder, |text| text.replace(from, to))
            .compile()
            .unwrap_err();
        let shown = errors.to_string();
        assert_eq!(shown.matches("the first difference").count(), 1, "{shown}");
        assert!(
            shown.contains(&format!(" {} and this", "-".repeat(marked.len()))),
            "{shown}"
        );
    }
}

#[test]
fn a_patch_changes_every_copy() {
    let folder = Folder::new();
    let wider = Patch::new("Grams/restriction").set("base", "xs:int");
    let compiled = packages(&folder, str::to_owned)
        .patch(wider)
        .compile()
        .unwrap();
    assert!(accepts(&compiled, "<mass xmlns='urn:u'>1000</mass>"));
}

#[test]
fn a_page_saved_twice_is_reported_with_both_names() {
    let folder = Folder::new();
    let page = format!("Units. {GRAMS} And <xs:element name='mass' type='Grams'/>");
    folder.write("units.txt", &page);
    folder.write("units (1).txt", &page);
    let pages = Compiler::new().fragments(folder.path());
    for compiler in [
        pages.clone(),
        pages.patch(Patch::new("mass").set("nillable", "true")),
    ] {
        let errors = compiler.compile().unwrap_err();
        assert_eq!(rules(&errors), ["sch-props-correct.2"]);
        for words in [
            "`Grams` is declared twice",
            "units.txt:1:",
            "units (1).txt:1:",
        ] {
            assert!(errors.to_string().contains(words), "{errors}");
        }
    }
}

#[test]
fn prefixes_count_in_a_value_as_its_type_says() {
    let are_copies = |declarations: &str, [one, other]: [(&str, &str); 2]| {
        let copy = |(bindings, value): (&str, &str)| {
            let attributes = format!("targetNamespace='urn:c' xmlns:c='urn:c' {bindings}");
            schema(&attributes, &declarations.replace("VALUE", value))
        };
        let compiler = Compiler::new()
            .schema_text("a.xsd", copy(one))
            .schema_text("b.xsd", copy(other));
        compiler.compile().is_ok()
    };
    let other_default = [("xmlns='urn:a'", "x"), ("xmlns='urn:b'", "x")];
    let other_prefix = [("xmlns:a='urn:a'", "a:x"), ("xmlns:b='urn:a'", "b:x")];
    for declarations in [
        "<xs:element name='e' type='TYPE' fixed='VALUE'/>",
        "<xs:attribute name='a' type='c:T' default='VALUE'/><xs:simpleType name='T'><xs:list itemType='TYPE'/></xs:simpleType>",
        "<xs:simpleType name='T'><xs:restriction base='TYPE'><xs:enumeration value='VALUE'/></xs:restriction></xs:simpleType>",
    ] {
        let [names, text] = ["xs:QName", "xs:token"].map(|name| declarations.replace("TYPE", name));
        assert!(!are_copies(&names, other_default) && are_copies(&names, other_prefix));
        assert!(are_copies(&text, other_default) && !are_copies(&text, other_prefix));
    }
}

#[test]
fn what_copies_import_must_be_alike_too() {
    let folder = Folder::new();
    let mut compiler = Compiler::new();
    for (package, base) in [("a", "xs:byte"), ("b", "xs:int")] {
        let units = schema("targetNamespace='urn:u'", &GRAMS.replace("xs:byte", base));
        folder.write(&format!("{package}/units.xsd"), units);
        let body = "<xs:import namespace='urn:u' schemaLocation='units.xsd'/><xs:element name='mass' type='u:Grams'/>";
        compiler = compiler.schema(folder.write(
            &format!("{package}/main.xsd"),
            schema("xmlns:u='urn:u'", body),
        ));
    }
    assert_eq!(
        rules(&compiler.compile().unwrap_err()),
        ["sch-props-correct.2"]
    );
}
