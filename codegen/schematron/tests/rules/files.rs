//! Rules in several files, and the code lists beside them.

use xsdc_schematron::RuleCompiler;

use crate::{NAMESPACES, check, compile_with, schema, showing, texts_of};

#[test]
fn includes_and_code_lists_are_found_from_the_file_that_names_them() {
    let pattern = format!(
        "<pattern {NAMESPACES}><rule context='r'><extends href='more.sch#base'/></rule></pattern>"
    );
    let more = schema(
        "<pattern><rule id='base'><report test='1'><value-of select=\"document('codes.xml'), f:one()\"/></report></rule></pattern>",
    );
    let library = format!(
        "<xsl:stylesheet {NAMESPACES}><xsl:function name='f:one'><xsl:sequence select='1'/></xsl:function></xsl:stylesheet>"
    );
    let files = [
        (
            "main.sch",
            &*schema("<include href='parts/pattern.sch'/><xsl:include href='library.xsl'/>"),
        ),
        ("parts/pattern.sch", &pattern),
        ("parts/more.sch", &more),
        (
            "parts/codes.xml",
            "<!DOCTYPE c [<!ENTITY e 'near'>]><c>&e;</c>",
        ),
        ("codes.xml", "<c>far</c>"),
        ("library.xsl", &library),
    ];
    assert_eq!(
        texts_of(
            &compile_with(&files, RuleCompiler::default()).unwrap(),
            "<r/>"
        ),
        ["near 1"]
    );
}

#[test]
fn a_document_can_choose_only_among_the_files_that_the_rules_or_the_user_name() {
    let rules = schema(
        &(showing("r", "document(concat('lists/', .))")
            + "<let name='names' value=\"'a.xml', '../secret.xml'\"/>"
            + &showing("s", "document(.)")),
    );
    let files = [
        ("rules/main.sch", &*rules),
        ("rules/lists/a.xml", "<c>a</c>"),
        ("rules/lists/b.xml", "<c>b</c>"),
        ("secret.xml", "<c>secret</c>"),
        ("elsewhere/named.xml", "<c>named</c>"),
    ];
    let rules = compile_with(
        &files,
        RuleCompiler {
            code_lists: &["elsewhere/named.xml".into()],
            ..RuleCompiler::default()
        },
    )
    .unwrap();
    assert_eq!(
        texts_of(&rules, "<x><r>a.xml</r><s>./named.xml</s></x>"),
        ["a", "named"]
    );
    for document in ["<r>b.xml</r>", "<s>../secret.xml</s>"] {
        assert!(
            check(&rules, document).errors[0]
                .message()
                .contains("is not among the code lists")
        );
    }
}

#[test]
fn a_missing_code_list_is_a_warning_until_it_is_needed() {
    let rules =
        schema(&(showing("r", "doc('gone.xml')") + &showing("s", "doc-available('absent.xml')")));
    let rules = compile_with(&[("main.sch", &rules)], RuleCompiler::default()).unwrap();
    assert_eq!(rules.warnings.iter().count(), 1);
    assert_eq!(texts_of(&rules, "<s/>"), ["false"]);
    assert!(!check(&rules, "<r/>").is_valid());
}

#[test]
fn rules_stand_in_the_annotations_of_an_xsd_and_of_its_includes() {
    let xsd = |content: &str| {
        format!(
            "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' {NAMESPACES}>{content}</xs:schema>"
        )
    };
    let annotation = |content: &str| {
        format!("<xs:annotation><xs:appinfo>{content}</xs:appinfo></xs:annotation>")
    };
    let element = format!(
        "<xs:element name='r'>{}</xs:element>",
        annotation(&showing("p:r", "'10' < '9'"))
    );
    let main = xsd(&format!(
        "<xs:include schemaLocation='part.xsd'/>{}",
        annotation("<ns prefix='p' uri='urn:p'/>")
    ));
    let rules = compile_with(
        &[("main.xsd", &main), ("part.xsd", &xsd(&element))],
        RuleCompiler::default(),
    );
    assert_eq!(texts_of(&rules.unwrap(), "<r xmlns='urn:p'/>"), ["true"]);
    let without = compile_with(&[("main.xsd", &xsd(""))], RuleCompiler::default());
    assert!(
        without
            .unwrap_err()
            .to_string()
            .contains("has no Schematron")
    );
}
