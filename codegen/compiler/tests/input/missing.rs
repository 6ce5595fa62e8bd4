//! Includes and imports whose file is not there.

use xsdc_compiler::{Compiler, Failure};

use crate::{Folder, place, rules, schema};

fn import(location: &str) -> String {
    format!("<xs:import namespace='urn:u' schemaLocation='{location}'/>")
}

#[test]
fn a_missing_file_is_an_error_until_it_is_acknowledged() {
    let folder = Folder::new();
    let wsdl = format!(
        "<definitions xmlns='http://schemas.xmlsoap.org/wsdl/'>\n<import location='gone.xsd'/><types>{}</types></definitions>",
        schema("", "")
    );
    let remote = "http://example.org/gone.xsd";
    for (text, location) in [
        (
            schema("", "\n<xs:include schemaLocation='gone.xsd'/>"),
            "gone.xsd",
        ),
        (
            schema("", "\n<xs:redefine schemaLocation='gone.xsd'/>"),
            "gone.xsd",
        ),
        (
            schema("", &format!("\n<xs:include schemaLocation='{remote}'/>")),
            remote,
        ),
        (schema("", &format!("\n{}", import("gone.xsd"))), "gone.xsd"),
        (wsdl, "gone.xsd"),
    ] {
        let compiler = Compiler::new().schema(folder.write("a.xsd", text));
        for refusing in [
            compiler.clone().repair(true),
            compiler.clone().acknowledge("missing-file:other.xsd"),
        ] {
            let errors = refusing.compile().unwrap_err();
            assert_eq!(
                (rules(&errors), place(&errors).0),
                (vec!["missing-file"], 2)
            );
            assert_eq!(errors.failure(), Some(Failure::Schema));
        }
        for rule in ["missing-file".into(), format!("missing-file:{location}")] {
            let (compiled, snapshot) = compiler
                .clone()
                .acknowledge(rule)
                .compile_and_snapshot()
                .unwrap();
            assert!(compiled.warnings().is_empty());
            Compiler::new()
                .schema(folder.write("a.snapshot", snapshot))
                .compile()
                .unwrap();
        }
    }
}

#[test]
fn only_a_file_that_is_meant_to_stands_in_for_a_missing_import() {
    let folder = Folder::new();
    let units = folder.write("lib/units.xsd", schema("targetNamespace='urn:u'", ""));
    let main = |locations: &[&str]| {
        let imports: String = locations.iter().map(|location| import(location)).collect();
        Compiler::new().schema(folder.write("a.xsd", schema("", &imports)))
    };
    main(&["gone.xsd"]).schema(&units).compile().unwrap();
    main(&["lib/units.xsd", "old/units.xsd"]).compile().unwrap();
    let partial = main(&["lib/units.xsd", "lib/more-units.xsd"]).schema(&units);
    assert_eq!(rules(&partial.compile().unwrap_err()), ["missing-file"]);
    let built_in =
        "<xs:import namespace='http://www.w3.org/XML/1998/namespace' schemaLocation='xml.xsd'/>";
    Compiler::new()
        .schema_text("a.xsd", schema("", built_in))
        .compile()
        .unwrap();
}

#[test]
fn a_snapshot_of_the_first_release_opens_without_its_missing_file() {
    let body = schema(
        "",
        r#"<xs:include schemaLocation="missing:"/><xs:element name='a'/>"#,
    );
    let folder = Folder::new();
    let snapshot = folder.write(
        "a.snapshot",
        format!("# xsdc schema snapshot, format 2.\n#root a.xsd\n{body}"),
    );
    assert!(crate::accepts(
        &Compiler::new().schema(snapshot).compile().unwrap(),
        "<a/>"
    ));
}
