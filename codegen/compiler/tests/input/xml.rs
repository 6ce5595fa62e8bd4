//! A schema file is read as exactly as a document.

use xsdc_compiler::{Compiled, Compiler, Diagnostics, Limits, Patch};

use crate::{accepts, place, rules, schema};

fn compiler(prolog: &str, body: &str) -> Compiler {
    Compiler::new().schema_text("a.xsd", prolog.to_owned() + &schema("", body))
}

fn with_doctype(declarations: &str, body: &str) -> Result<Compiled, Diagnostics> {
    compiler(&format!("<!DOCTYPE xs:schema [{declarations}]>"), body).compile()
}

fn listing(facets: &str) -> String {
    format!(
        "<xs:element name='a'><xs:simpleType><xs:restriction base='xs:string'>{facets}</xs:restriction></xs:simpleType></xs:element>"
    )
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
fn values_are_what_the_doctype_makes_them() {
    let entity = "<xs:enumeration value='&e;'/>";
    for (declarations, facets, value) in [
        ("<!ENTITY e 'R&#38;#38;D'>", entity, "R&amp;D"),
        ("<!ENTITY e '[^&lt;]'>", entity, "[^&lt;]"),
        ("<!ENTITY e 'a&#13;&#10;b\r\nc'>", entity, "a  b c"),
        ("<!ENTITY e '&#38;#9;\"'>", entity, "\t\""),
        ("<!ENTITY % p \"<!ENTITY e 'x'>\"> %p;", entity, "x"),
        (
            "<!ATTLIST xs:enumeration value NMTOKENS #IMPLIED>",
            "<xs:enumeration value=' x  y '/>",
            "x y",
        ),
        (
            "<!ATTLIST xs:enumeration value CDATA 'given'>",
            "<xs:enumeration/>",
            "given",
        ),
        (
            "<!ATTLIST enumeration xmlns CDATA 'http://www.w3.org/2001/XMLSchema'>",
            "<enumeration value='v'/>",
            "v",
        ),
        (
            "<!ENTITY e 'in'><!ENTITY f \"&#60;xs:enumeration value='&e;'/>\"><!ENTITY g ''>",
            "&g;&f;",
            "in",
        ),
    ] {
        let compiled = with_doctype(declarations, &listing(facets)).unwrap();
        assert!(
            accepts(&compiled, &format!("<a>{value}</a>")),
            "{declarations}"
        );
        assert!(!accepts(&compiled, "<a>other</a>"), "{declarations}");
    }
}

#[test]
fn unusual_but_well_formed_files_are_read() {
    let note = |text| format!("<xs:annotation><xs:appinfo>{text}</xs:appinfo></xs:annotation>");
    for (prolog, body) in [
        ("<?xml\n  version='1.0'\n  encoding='UTF-8'?>", String::new()),
        ("\u{FEFF}<?xml\tversion='1.0'?>", String::new()),
        ("<?xml version='1.1'?>\u{85}", "\u{2028}".into()),
        ("<!DOCTYPE xs:schema [<!ATTLIST other x CDATA '>'>]>", String::new()),
        ("<!DOCTYPE xs:schema [<!ENTITY e '>'>]>", note("]]&e;")),
        ("", note("<xml:foo/><xml:foo></xml:foo>")),
        ("", "<xs:element name='b' type='T' xmlns:p='urn:p' p:xmlns='urn:q'/><xs:complexType name='T'/>".into()),
    ] {
        let compiled = compiler(prolog, &(body + "<xs:element name='a'/>")).compile();
        assert!(accepts(&compiled.unwrap(), "<a/>"), "{prolog}");
    }
}

#[test]
fn errors_point_into_the_file_as_written() {
    let declarations = "\r\n<!ENTITY t 'xs:nope'>\r\n<!ENTITY e '<xs:wrong/>'>\r";
    let errors = with_doctype(declarations, "\r\n<xs:element name='a' type='&t;'/>").unwrap_err();
    assert_eq!(
        (rules(&errors), place(&errors)),
        (vec!["src-resolve"], (5, 22))
    );
    let errors = with_doctype(declarations, "\r  &e;").unwrap_err();
    assert_eq!(place(&errors), (5, 3));
    let errors = with_doctype(declarations, "\r &undeclared;").unwrap_err();
    assert_eq!(
        (rules(&errors), place(&errors)),
        (vec!["xml-syntax"], (5, 2))
    );
}

#[test]
fn a_patch_reaches_a_declaration_that_an_entity_brings() {
    let prolog = "<!DOCTYPE xs:schema [<!ENTITY e \"<xs:element name='a'/>\">]>";
    let patched = compiler(prolog, "&e;").patch(Patch::new("a").set("type", "xs:int"));
    let compiled = patched.compile().unwrap();
    assert!(accepts(&compiled, "<a>1</a>") && !accepts(&compiled, "<a>x</a>"));
}

#[test]
fn entities_count_towards_the_limits() {
    let prolog = format!(
        "<!DOCTYPE a [<!ENTITY e '<a><b>{}</b></a>'>]>",
        "x".repeat(500)
    );
    let body = "<xs:annotation><xs:appinfo>&e;&e;&e;</xs:appinfo></xs:annotation>";
    for (limits, name) in [
        (Limits::new().schema_depth(4), "schema-depth"),
        (Limits::new().schema_size(1000), "schema-size"),
        (Limits::new().schema_expansion(1000), "schema-expansion"),
    ] {
        let errors = compiler(&prolog, body)
            .limits(limits)
            .compile()
            .unwrap_err();
        assert!(errors.to_string().contains(name), "{errors}");
    }
}
