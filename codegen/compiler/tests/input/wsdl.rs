//! The schemas in WSDL files.

use xsdc_compiler::{Compiled, Compiler, Limits, Patch};

use crate::{Folder, accepts, place, rules, schema};

const PREFIXES: &str = "xmlns:xs='http://www.w3.org/2001/XMLSchema' xmlns:u='urn:u'";
const GRAMS: &str = "<xs:simpleType name='Grams'><xs:restriction base='xs:byte'/></xs:simpleType>";

fn wsdl_1(content: &str) -> String {
    format!(
        "<definitions xmlns='http://schemas.xmlsoap.org/wsdl/' {PREFIXES}>{content}<message name='m'/></definitions>"
    )
}

fn wsdl_2(content: &str) -> String {
    format!(
        "<w:description xmlns:w='http://www.w3.org/ns/wsdl' {PREFIXES}>{content}</w:description>"
    )
}

fn units() -> String {
    format!("<xs:schema id='units' targetNamespace='urn:u'>{GRAMS}</xs:schema>")
}

fn service(import: &str) -> String {
    format!(
        "<xs:schema targetNamespace='urn:s'><xs:import namespace='urn:u' {import}/>\n<xs:element name='weigh' type='u:Grams'/></xs:schema>"
    )
}

fn weighs(compiled: &Compiled) -> bool {
    accepts(compiled, "<weigh xmlns='urn:s'>1</weigh>")
        && !accepts(compiled, "<weigh xmlns='urn:s'>200</weigh>")
}

/// Each way to bring the two schemas together.
fn services(folder: &Folder) -> Vec<String> {
    let (service_alone, units) = (service(""), units());
    folder.write(
        "parts/units.wsdl",
        wsdl_1(&format!(
            "<import location='../service.wsdl'/><types>{units}</types>"
        )),
    );
    folder.write(
        "parts/units2.wsdl",
        wsdl_2(&format!("<w:types>{units}</w:types>")),
    );
    folder.write("parts/units.xsd", schema("targetNamespace='urn:u'", GRAMS));
    folder.write(
        "service.xsd",
        service("schemaLocation='parts/units.xsd'").replacen(' ', &format!(" {PREFIXES} "), 1),
    );
    let hiding = service_alone.replacen(' ', " xmlns:u = 'urn:u' xmlns='urn:s' ", 1);
    vec![
        wsdl_1(&format!(
            "<types><documentation/>{service_alone}{units}</types>"
        )),
        wsdl_1(&format!(
            "<types xmlns:u='urn:other'>{hiding}{units}</types>"
        )),
        wsdl_1(&format!(
            "<types>{}</types>",
            service("schemaLocation='parts/units.xsd'")
        )),
        wsdl_1(&format!(
            "<import namespace='urn:w' location='parts/units.wsdl'/><types>{service_alone}</types>"
        )),
        wsdl_1(&format!(
            "<import location='parts/units.wsdl'/><types>{service_alone}{units}</types>"
        )),
        wsdl_1("<import namespace='urn:s' location='service.xsd'/>"),
        wsdl_1(
            "<types><xs:schema><xs:import namespace='urn:s' schemaLocation='service.xsd'/></xs:schema></types>",
        ),
        wsdl_2(&format!(
            "<w:types>{}{units}</w:types>",
            service("schemaLocation='#units'")
        )),
        wsdl_2(&format!(
            "<w:include location='parts/units2.wsdl'/><w:types>{service_alone}</w:types>"
        )),
        wsdl_2("<w:types><xs:import namespace='urn:s' schemaLocation='service.xsd'/></w:types>"),
    ]
}

#[test]
fn a_wsdl_file_stands_for_its_schemas_and_those_it_imports() {
    let folder = Folder::new();
    for text in services(&folder) {
        let compiler = Compiler::new().schema(folder.write("service.wsdl", &text));
        let compiled = compiler.compile().unwrap();
        assert!(
            weighs(&compiled) && compiled.warnings().is_empty(),
            "{text}"
        );
    }
}

#[test]
fn what_is_printed_and_the_snapshot_mean_the_same() {
    let folder = Folder::new();
    for text in services(&folder) {
        let compiler = Compiler::new().schema(folder.write("service.wsdl", &text));
        let printed = folder.write("printed.xsd", compiler.compile_and_print().unwrap().1);
        let snapshot = folder.write("out/a.snapshot", compiler.compile_and_snapshot().unwrap().1);
        for copy in [printed, snapshot] {
            assert!(
                weighs(&Compiler::new().schema(copy).compile().unwrap()),
                "{text}"
            );
        }
    }
}

#[test]
fn diagnostics_point_into_the_wsdl_and_patches_reach_it() {
    let text = wsdl_1(&format!(
        "<types>\n{}\n{}</types>",
        units(),
        service("").replace("u:Grams", "u:Gram")
    ));
    let compiler = Compiler::new().schema_text("service.wsdl", text);
    let errors = compiler.compile().unwrap_err();
    assert_eq!(
        (rules(&errors), place(&errors)),
        (vec!["src-resolve"], (4, 26))
    );
    assert!(errors.to_string().contains("service.wsdl:4:26"));
    assert!(weighs(
        &compiler
            .patch(Patch::new("weigh").set("type", "u:Grams"))
            .compile()
            .unwrap()
    ));
}

#[test]
fn nothing_in_a_wsdl_file_is_left_out_in_silence() {
    let compile = |content: &str| {
        Compiler::new()
            .schema_text("a.wsdl", wsdl_1(content))
            .compile()
    };
    assert_eq!(rules(&compile("<types/>").unwrap_err()), ["wsdl"]);
    let old = "<types><schema xmlns='http://www.w3.org/1999/XMLSchema'/></types>";
    assert_eq!(rules(&compile(old).unwrap_err()), ["s4s-elt-schema-ns"]);
    let others = format!(
        "<import location='http://example.org/?wsdl'/><types><grammar xmlns='urn:g'/>{}</types>",
        units()
    );
    assert_eq!(
        rules(compile(&others).unwrap().warnings()),
        ["wsdl", "wsdl"]
    );
}

#[test]
fn a_file_that_is_imported_by_address_may_be_named_instead() {
    let compiler = Compiler::new()
        .schema_text(
            "a.wsdl",
            wsdl_1("<import location='http://example.org/?wsdl=wsdl0'/><types/>"),
        )
        .schema_text(
            "b.wsdl",
            wsdl_1(&format!("<types>{}{}</types>", service(""), units())),
        );
    assert!(weighs(&compiler.compile().unwrap()));
}

#[test]
fn other_languages_are_left_out_with_a_warning() {
    let folder = Folder::new();
    folder.write(
        "policy.xml",
        "<Policy xmlns='http://www.w3.org/ns/ws-policy'/>",
    );
    let content = format!(
        "<import location='policy.xml'/><types><schema xmlns='http://purl.oclc.org/dsdl/schematron'/>{}{}</types>",
        service(""),
        units()
    );
    let compiled = Compiler::new()
        .schema(folder.write("a.wsdl", wsdl_1(&content)))
        .compile()
        .unwrap();
    assert_eq!(rules(compiled.warnings()), ["wsdl", "wsdl"]);
    assert!(weighs(&compiled));
}

#[test]
fn a_schema_among_many_copies_only_the_prefixes_that_it_needs() {
    let prefixes: String = (0..1200)
        .map(|n| format!(" xmlns:p{n}='urn:{n}'"))
        .collect();
    let schemas = (0..1200).map(|n| {
        format!("<xs:schema targetNamespace='urn:{n}'>{GRAMS}<xs:element name='e' type='p{n}:Grams'/></xs:schema>")
    });
    let text = wsdl_1(&format!(
        "<types{prefixes}>{}</types>",
        schemas.collect::<String>()
    ));
    // With every prefix, the schemas would take 30 MB.
    let limits = Limits::new().schema_size(1 << 20);
    let compiler = Compiler::new().schema_text("a.wsdl", text);
    let compiled = compiler.clone().limits(limits).compile().unwrap();
    assert!(accepts(&compiled, "<e xmlns='urn:1199'>1</e>"));
    let errors = compiler
        .limits(Limits::new().schema_attributes(1000))
        .compile()
        .unwrap_err();
    assert!(
        errors.to_string().contains("`schema-attributes`"),
        "{errors}"
    );
}
