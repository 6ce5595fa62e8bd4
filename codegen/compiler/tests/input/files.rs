//! Folders, catalogs, and files that cannot be used.

use xsdc_compiler::{Compiler, Failure, Limits};

use crate::{Folder, accepts, place, rules, schema};

fn catalog(entries: &str) -> String {
    format!("<catalog xmlns='urn:oasis:names:tc:entity:xmlns:xml:catalog'>{entries}</catalog>")
}

/// Whether an import of a remote address finds `lib/a b/parts.xsd` through these entries.
fn resolves(entries: &str) -> bool {
    resolves_at("http://example.org/v1/parts.xsd", entries)
}

fn resolves_at(location: &str, entries: &str) -> bool {
    let folder = Folder::new();
    let import = format!("<xs:import namespace='urn:parts' schemaLocation='{location}'/>");
    let uses = "<xs:complexType name='T'><xs:sequence><xs:element ref='p:part'/></xs:sequence></xs:complexType>";
    let main = folder.write(
        "main/main.xsd",
        schema("xmlns:p='urn:parts'", &format!("{import}{uses}")),
    );
    folder.write(
        "lib/a b/parts.xsd",
        schema("targetNamespace='urn:parts'", "<xs:element name='part'/>"),
    );
    folder.write(
        "lib/next.xml",
        catalog("<uriSuffix uriSuffix='parts.xsd' uri='a%20b/parts.xsd'/>"),
    );
    Compiler::new()
        .schema(main)
        .catalog(folder.write("catalog.xml", catalog(entries)))
        .compile()
        .is_ok()
}

#[test]
fn every_kind_of_catalog_entry_resolves() {
    let (address, file) = ("http://example.org/v1/parts.xsd", "lib/a%20b/parts.xsd");
    for entries in [
        format!("<system systemId='{address}' uri='{file}'/>"),
        format!("<uri name='urn:parts' uri='{file}'/>"),
        format!("<public publicId='urn:parts' uri='{file}'/>"),
        format!("<systemSuffix systemIdSuffix='/parts.xsd' uri='{file}'/>"),
        format!(
            "<group xml:base='lib/'><uri xml:base='a b/' name='{address}' uri='parts.xsd'/></group>"
        ),
        "<rewriteURI uriStartString='http://example.org/' rewritePrefix='nowhere/'/>
         <rewriteSystem systemIdStartString='http://example.org/v1/' rewritePrefix='lib/a b/'/>"
            .into(),
        "<nextCatalog catalog='gone.xml'/><nextCatalog catalog='lib/next.xml'/>".into(),
        "<delegateURI uriStartString='http://example.org/' catalog='lib/next.xml'/>".into(),
    ] {
        assert!(resolves(&entries), "{entries}");
    }
    assert!(!resolves("<nextCatalog catalog='catalog.xml'/>"));
}

#[test]
fn dots_in_a_catalog_name_folders() {
    let location = "http://example.org/parts.xsd";
    for entries in [
        "<rewriteURI xml:base='lib/a b/' uriStartString='http://example.org/' rewritePrefix='.'/>",
        "<uri xml:base='lib/a b/.' name='urn:parts' uri='parts.xsd'/>",
    ] {
        assert!(resolves_at(location, entries), "{entries}");
    }
}

#[test]
fn identifiers_are_compared_as_the_standard_says() {
    let finds = |location, key| {
        let entry = format!("<public publicId='{key}' uri='lib/a%20b/parts.xsd'/>");
        resolves_at(location, &entry)
    };
    assert!(finds(
        "urn:publicid:-:Shop:Parts+1%2B:EN",
        "-//Shop//Parts  1+//EN"
    ));
    assert!(finds("urn:caf%C3%A9", "urn:café"));
    assert!(!finds("urn:a%2Fb", "urn:a/b"));
    let rewrite = "<rewriteURI uriStartString='urn:' rewritePrefix='lib/'/>";
    assert!(resolves_at("urn:a%20b/parts.xsd", rewrite));
    assert!(!resolves_at("urn:a%2520b/parts.xsd", rewrite));
}

#[test]
fn a_schema_is_held_to_all_of_xml() {
    let faults = [
        ("<?xml version='2.0'?>", "", ""),
        ("<?a:b?>", "", ""),
        ("<!DOCTYPE a [<!ELEMENT a (b|c,d)>]>", "", ""),
        ("", "xmlns:p=''", ""),
        (
            "",
            "",
            "<xs:annotation><xs:appinfo>&#xD800;</xs:appinfo></xs:annotation>",
        ),
    ];
    for (prolog, attributes, body) in faults {
        let body = format!("{body}<xs:element name='a'/>");
        let text = prolog.to_owned() + &schema(attributes, &body);
        let errors = Compiler::new().schema_text("a.xsd", &text).compile();
        assert_eq!(rules(&errors.unwrap_err()), ["xml-syntax"], "{text}");
    }
}

#[test]
fn a_folder_stands_for_its_schemas_and_each_counts_once() {
    let folder = Folder::new();
    let main = folder.write(
        "a.xsd",
        schema(
            "",
            "<xs:include schemaLocation='sub/../sub/B.XSD'/><xs:element name='a'/>",
        ),
    );
    folder.write("sub/B.XSD", schema("", "<xs:element name='b'/>"));
    folder.write(".hidden.xsd", "not XML");
    folder.write("notes.txt", "not XML");
    let compiled = Compiler::new()
        .schema(folder.path())
        .schema(main)
        .compile()
        .unwrap();
    assert!(accepts(&compiled, "<a/>") && accepts(&compiled, "<b/>"));
}

#[test]
fn a_file_that_another_in_the_folder_includes_counts_only_through_it() {
    let folder = Folder::new();
    let include = |name: &str| format!("<xs:include schemaLocation='{name}.xsd'/>");
    folder.write("chameleon.xsd", schema("", "<xs:element name='c'/>"));
    folder.write(
        "main.xsd",
        schema("targetNamespace='urn:a'", &include("chameleon")),
    );
    folder.write("ring1.xsd", schema("", &include("ring2")));
    folder.write(
        "ring2.xsd",
        schema("", &(include("ring1") + "<xs:element name='r'/>")),
    );
    let compiled = Compiler::new().schema(folder.path()).compile().unwrap();
    assert!(accepts(&compiled, "<c xmlns='urn:a'/>") && accepts(&compiled, "<r/>"));
    assert!(!accepts(&compiled, "<c/>"));
}

#[test]
fn failures_of_files_and_of_usage_differ_from_invalid_schemas() {
    let folder = Folder::new();
    let failure = |compiler: Compiler| compiler.compile().unwrap_err().failure().unwrap();
    assert_eq!(failure(Compiler::new()), Failure::Usage);
    assert_eq!(
        failure(Compiler::new().schema(folder.path())),
        Failure::Usage
    );
    assert_eq!(
        failure(Compiler::new().schema(folder.path().join("gone.xsd"))),
        Failure::Io
    );
    assert_eq!(
        failure(Compiler::new().schema(folder.write("a.xsd", "<a"))),
        Failure::Schema
    );
}

#[test]
fn bytes_that_cannot_be_decoded_are_pointed_at() {
    let folder = Folder::new();
    let errors = Compiler::new()
        .schema(folder.write("a.xsd", b"<a>\n  \xE9</a>"))
        .compile()
        .unwrap_err();
    assert_eq!((rules(&errors), place(&errors)), (vec!["encoding"], (2, 3)));
}

#[test]
fn limits_refuse_before_the_parser_can_run_away() {
    let deep = schema("", &"<xs:annotation>".repeat(100_000));
    let errors = Compiler::new()
        .schema_text("deep.xsd", deep)
        .compile()
        .unwrap_err();
    assert_eq!(rules(&errors), ["limit"]);
    let folder = Folder::new();
    let small = Compiler::new().limits(Limits::new().schema_size(10));
    let errors = small
        .schema(folder.write("a.xsd", schema("", "")))
        .compile()
        .unwrap_err();
    assert_eq!(rules(&errors), ["limit"]);
}
