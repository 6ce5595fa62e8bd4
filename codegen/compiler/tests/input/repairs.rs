//! Each repair gives the verdicts that the author meant, as does the XSD printed for it.

use xsdc_compiler::{Compiler, Failure};

use crate::{Folder, accepts, page, place, rules};

/// What the defective declarations of `T` build on.
const OTHERS: &str = r#"
    <xs:element name="t" type="T"/>
    <xs:complexType name="B"><xs:sequence><xs:element name="b" type="xs:int"/></xs:sequence></xs:complexType>
    <xs:group name="G"><xs:sequence><xs:element name="g" type="xs:int"/></xs:sequence></xs:group>"#;

#[track_caller]
fn repairs(defective: &str, expected: &[&str], valid: &str, invalid: &[&str]) {
    let folder = Folder::new();
    folder.write(
        "defective.txt",
        format!("Some prose.\n{defective}\nMore prose."),
    );
    folder.write("others.txt", OTHERS);
    let (repaired, printed) = Compiler::new()
        .fragments(folder.path())
        .compile_and_print()
        .unwrap();
    assert_eq!(rules(repaired.warnings()), expected);
    assert_eq!(place(repaired.warnings()).0, 2);
    let strict = Compiler::new()
        .schema_text("printed.xsd", printed)
        .compile()
        .unwrap();
    for schema in [repaired, strict] {
        schema.validate(valid.as_bytes()).unwrap();
        for document in invalid {
            assert!(!accepts(&schema, document), "{document}");
        }
    }
    let strictly =
        Compiler::new().schema_text("t.xsd", crate::schema("", &format!("{defective}{OTHERS}")));
    assert!(
        strictly.compile().is_err(),
        "ordinary XSD is never repaired"
    );
}

fn complex(body: &str) -> String {
    format!("<xs:complexType name='T'>{body}</xs:complexType>")
}

fn simple(body: &str) -> String {
    format!("<xs:simpleType name='T'>{body}</xs:simpleType>")
}

const A: &str = "<xs:attribute name='a' type='xs:int'/>";
const TWO_LONG: &str = "<xs:restriction base='xs:string'><xs:length value='2'/>";

#[test]
fn slips_in_attributes() {
    for (written, rules) in [
        (r#"type"xs:int" default"1""#, &["missing-equals"; 2][..]),
        (r#"type="xs:int"default="1""#, &["missing-space"]),
        ("type=“xs:int”", &["curly-quotes"]),
    ] {
        let defective = complex(&format!("<xs:attribute name='a' {written}/>"));
        repairs(&defective, rules, "<t a='1'/>", &["<t a='x'/>"]);
    }
    let bare =
        simple("<xs:restriction base='xs:string'><xs:pattern value='[<&]&amp;'/></xs:restriction>");
    repairs(
        &bare,
        &["unescaped-character"],
        "<t>&lt;&amp;</t>",
        &["<t>a&amp;</t>"],
    );
}

#[test]
fn empty_tags_without_their_slash() {
    let two = complex("<xs:attribute name='a' type='xs:int'> <xs:attribute name='z'>");
    repairs(
        &two,
        &["missing-slash"; 2],
        "<t a='1' z=''/>",
        &["<t a='x'/>"],
    );
    let group = complex("<xs:choice><xs:group ref='G'><xs:element name='e'/></xs:choice>");
    repairs(
        &group,
        &["missing-slash"],
        "<t><e/></t>",
        &["<t><g>x</g></t>"],
    );
    let union = simple("<xs:union memberTypes='xs:int xs:date'>");
    repairs(&union, &["missing-slash"], "<t>1</t>", &["<t>x</t>"]);
}

#[test]
fn a_tag_closed_twice() {
    let twice = complex(&format!(
        "<xs:complexContent><xs:extension base='B'/>{A}</xs:extension></xs:complexContent>"
    ));
    repairs(
        &twice,
        &["closed-twice"],
        "<t a='1'><b>1</b></t>",
        &["<t a='1'/>"],
    );
}

#[test]
fn facets_without_a_restriction() {
    let bare = simple("<xs:enumeration value='x'/><xs:enumeration value='y'/>");
    repairs(
        &bare,
        &["missing-restriction"],
        "<t>y</t>",
        &["<t>z</t>", "<t> x</t>"],
    );
}

#[test]
fn facets_together_with_attributes() {
    let invalid = [
        "<t>x</t>",
        "<t a='x'>xy</t>",
        "<t z='1'>xy</t>",
        "<t>xy<e/></t>",
    ];
    for body in [
        format!("{TWO_LONG}</xs:restriction>{A}"),
        format!("{TWO_LONG}{A}</xs:restriction>"),
    ] {
        repairs(
            &complex(&body),
            &["restriction-in-complex-type"],
            "<t a='1'>xy</t>",
            &invalid,
        );
        repairs(
            &simple(&body),
            &["attribute-in-simple-type"],
            "<t a='1'>xy</t>",
            &invalid,
        );
    }
}

#[test]
fn simple_content_that_restricts_a_simple_type() {
    let body = format!("<xs:simpleContent>{TWO_LONG}{A}</xs:restriction></xs:simpleContent>");
    repairs(
        &complex(&body),
        &["restriction-in-complex-type"],
        "<t a='1'>xy</t>",
        &["<t>x</t>"],
    );
}

#[test]
fn an_error_elsewhere_does_not_turn_a_repair_into_another() {
    let body = "<xs:attribute name='a' type='xs:int' default=''/><xs:attribute name='z' type='Gone' default=''/>";
    assert_eq!(
        rules(&page(complex(body)).unwrap_err()),
        ["empty-default", "src-resolve"]
    );
}

#[test]
fn derivations_without_their_wrapper() {
    let of_complex = complex(&format!("<xs:extension base='B'/>{A}"));
    repairs(
        &of_complex,
        &["missing-content"],
        "<t a='1'><b>1</b></t>",
        &["<t/>"],
    );
    let of_simple = complex(&format!("<xs:extension base='xs:int'>{A}</xs:extension>"));
    repairs(
        &of_simple,
        &["missing-content"],
        "<t a='1'>2</t>",
        &["<t>x</t>"],
    );
}

#[test]
fn wrappers_out_of_place() {
    let content = "<xs:simpleContent><xs:extension base='xs:int'/></xs:simpleContent>";
    let in_sequence = complex(&format!(
        "<xs:sequence maxOccurs='unbounded'>{content}</xs:sequence>{A}"
    ));
    let rules = ["content-in-group", "attribute-after-content"];
    repairs(&in_sequence, &rules, "<t a='1'>2</t>", &["<t>x</t>"]);
    let in_simple = simple("<xs:simpleContent><xs:restriction base='xs:int'/></xs:simpleContent>");
    repairs(
        &in_simple,
        &["content-in-simple-type"],
        "<t>2</t>",
        &["<t>x</t>"],
    );
}

#[test]
fn groups_and_types_mistaken_for_each_other() {
    let by_base = complex("<xs:sequence><xs:group base='G'/></xs:sequence>");
    repairs(&by_base, &["base-for-ref"], "<t><g>1</g></t>", &["<t/>"]);
    let extends = complex(&format!(
        "<xs:complexContent><xs:extension base='G'>{A}</xs:extension></xs:complexContent>"
    ));
    repairs(
        &extends,
        &["group-as-type"],
        "<t a='1'><g>1</g></t>",
        &["<t/>"],
    );
    let refers = complex(
        "<xs:sequence><xs:group ref='B'/><xs:element name='e' type='B'/><xs:group ref='B'/></xs:sequence>",
    );
    repairs(
        &refers,
        &["type-as-group"; 2],
        "<t><b>1</b><e><b>2</b></e><b>3</b></t>",
        &["<t><b>1</b></t>"],
    );
}

#[test]
fn a_repeat_in_all() {
    let all = complex(
        "<xs:all><xs:element name='e' maxOccurs='unbounded'/><xs:element name='f'/></xs:all>",
    );
    repairs(
        &all,
        &["repeat-in-all"],
        "<t><e/><f/><e/></t>",
        &["<t><z/></t>"],
    );
}

#[test]
fn an_empty_default_goes_only_where_it_is_refused() {
    let both = "<xs:attribute name='a' type='xs:int' default=''/><xs:attribute name='s' type='xs:string' default=''/>";
    repairs(&complex(both), &["empty-default"], "<t/>", &["<t a=''/>"]);
}

#[test]
fn defects_without_an_evident_intent_are_errors() {
    let in_two_groups = "<xs:choice><xs:group ref='G'/><xs:sequence><xs:element name='g' type='xs:int'/><xs:element name='h'/></xs:sequence></xs:choice>";
    for (defective, rule) in [
        (simple("<xs:minInclusive value='1'/>"), "missing-base"),
        (
            simple("<xs:union memberTypes='xs:int B'/>"),
            "union-of-complex-types",
        ),
        (simple("<xs:restriction base='Elsewhere'/>"), "src-resolve"),
        (
            complex(&format!("<xs:group ref='T'/>{A}")),
            "type-is-no-group",
        ),
        (
            complex(
                "<xs:choice><xs:element name='e' type='xs:int'/><xs:element name='e' type='xs:date'/></xs:choice>",
            ),
            "cos-element-consistent",
        ),
        (complex(in_two_groups), "cos-nonambig"),
        (
            complex("<xs:attribute name='a' type='xs:int' default='x'/>"),
            "a-props-correct",
        ),
        (
            complex("<xs:sequence><xs:element name='e'/>"),
            "fragment-syntax",
        ),
        (complex("<xs:attribute name=a/>"), "fragment-syntax"),
        (
            complex("<xs:attribute name='a/> <xs:attribute name='b'/>"),
            "fragment-syntax",
        ),
        (
            complex("<xs:sequence> ... </xs:sequence>"),
            "fragment-syntax",
        ),
        ("<xs:enumeration value='x'/>".into(), "fragment-syntax"),
    ] {
        let errors = page(format!("Prose.\n{defective}{OTHERS}")).unwrap_err();
        assert_eq!(errors.failure(), Some(Failure::Schema));
        assert!(
            rules(&errors).iter().any(|found| found.starts_with(rule)),
            "{rule}: {errors}"
        );
        assert_eq!(place(&errors).0, 2, "{errors}");
    }
}

#[test]
fn acknowledged_repairs_are_silent() {
    let folder = Folder::new();
    let bare = simple("<xs:length value='1'/>");
    let both = format!("{bare}\n{}", bare.replace("'T'", "'U'"));
    let compiler = Compiler::new().fragments(folder.write("page.txt", both));
    let warnings = |repair: &str| {
        let compiled = compiler.clone().acknowledge(repair).compile().unwrap();
        rules(compiled.warnings()).join(" ")
    };
    assert_eq!(warnings("missing-restriction"), "");
    assert_eq!(warnings("missing-restriction:U"), "missing-restriction");
    assert!(warnings("missing-slash:U").ends_with("unused-acknowledgement"));
    let misspelt = compiler
        .acknowledge("missing-restrictoin")
        .compile()
        .unwrap_err();
    assert_eq!(misspelt.failure(), Some(Failure::Usage));
    assert!(
        misspelt
            .to_string()
            .contains("did you mean `missing-restriction`")
    );
}
