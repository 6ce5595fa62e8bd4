//! Schemas as they are published: slightly invalid, or valid in a way that can hardly be meant.

use super::*;

fn compiler(body: &str) -> Compiler {
    Compiler::new().schema_text("a.xsd", schema(body))
}

fn rules(diagnostics: &Diagnostics) -> Vec<&str> {
    diagnostics.iter().map(|found| found.rule()).collect()
}

/// Whether the element `r` may hold this.
fn accepts(compiled: &Compiled, content: &str) -> bool {
    let document = format!("<t:r xmlns:t='urn:t'>{content}</t:r>");
    compiled.validate(document.as_bytes()).is_ok()
}

fn root(model: &str) -> String {
    format!("<element name='r'><complexType>{model}</complexType></element>")
}

fn restricted(base: &str, own: &str) -> String {
    let content =
        format!("<complexContent><restriction base='t:B'>{own}</restriction></complexContent>");
    format!(
        "<complexType name='B'>{base}</complexType>{}",
        root(&content)
    )
}

fn pattern(text: &str) -> String {
    format!(
        "<element name='r'><simpleType><restriction base='string'><pattern value='{text}'/></restriction></simpleType></element>"
    )
}

const GROUP: &str = "<element name='head'/><element name='other' substitutionGroup='t:head'/>
    <element name='middle' substitutionGroup='t:head' abstract='true'/>
    <element name='lower' substitutionGroup='t:middle' abstract='true'/>
    <element name='unused' substitutionGroup='t:lower' abstract='true'/>
    <element name='leaf' substitutionGroup='t:lower'/>";

#[test]
fn each_fault_is_an_error_then_a_warning_then_acknowledged() {
    let (a, b) = ("<element name='a'/>", "<element name='b'/>");
    let optional = "<element name='a' type='int' minOccurs='0'/>";
    let cases = [
        (
            "invalid-restriction",
            restricted(
                &format!("<sequence>{a}{b}</sequence>"),
                &format!("<sequence>{b}{a}</sequence>"),
            ),
            "<b/><a/>",
            "<a/><b/>",
        ),
        (
            "invalid-restriction",
            restricted("", &format!("<all>{a}</all>")),
            "<a/>",
            "",
        ),
        (
            "invalid-restriction",
            restricted(&format!("<all>{a}</all>"), ""),
            "",
            "<a/>",
        ),
        (
            "competing-wildcard",
            root(&format!(
                "<sequence>{optional}<any processContents='skip' minOccurs='0'/></sequence>"
            )),
            "<a>1</a><a>x</a>",
            "<a>x</a>",
        ),
        (
            "competing-wildcard",
            root(&format!(
                "<choice><any processContents='skip'/>{optional}</choice>"
            )),
            "<b>x</b>",
            "<a>x</a>",
        ),
        (
            "ambiguous-element",
            root(&format!("<sequence>{optional}{optional}</sequence>")),
            "<a>1</a><a>2</a>",
            "<a>1</a><a>2</a><a>3</a>",
        ),
        (
            "ambiguous-element",
            root("<all><element name='a'/><element name='a' minOccurs='0'/></all>"),
            "<a/>",
            "",
        ),
        (
            "ambiguous-element",
            root(
                "<sequence><element ref='t:head' minOccurs='0' maxOccurs='2'/><element ref='t:leaf' minOccurs='0'/></sequence>",
            ) + GROUP,
            "<t:leaf/><t:other/><t:leaf/>",
            "<t:leaf/><t:leaf/><t:other/>",
        ),
        (
            "two-types",
            root(
                "<sequence><element name='a' type='int'/><element name='a' type='boolean'/></sequence>",
            ),
            "<a>7</a><a>true</a>",
            "<a>7</a><a>7</a>",
        ),
        (
            "needless-escape",
            pattern(r"\d\/[\:\_]\$"),
            "1/_$",
            r"1\/_$",
        ),
        (
            "non-capturing-group",
            pattern(r"(?:at|(?:id))\d+"),
            "id12",
            "?:at12",
        ),
        (
            "embedded-schema",
            root("<sequence><element ref='schema'/><any/></sequence>"),
            "<schema xmlns='http://www.w3.org/2001/XMLSchema' id='a'><element/></schema><rows/>",
            "<rows/><rows/>",
        ),
    ];
    for (rule, body, valid, invalid) in cases {
        let errors = compiler(&body).compile().unwrap_err();
        assert!(errors.to_string().contains("with `--repair`"), "{errors}");
        let repairing = compiler(&body).repair(true);
        let compiled = repairing.compile().unwrap();
        assert_eq!(rules(compiled.warnings()), [rule], "{body}");
        assert!(
            accepts(&compiled, valid) && !accepts(&compiled, invalid),
            "{body}"
        );
        for acknowledgement in [rule.to_owned(), format!("{rule}:r")] {
            let quiet = repairing.clone().acknowledge(acknowledgement).compile();
            assert!(quiet.unwrap().warnings().is_empty(), "{body}");
        }

        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.snapshot");
        std::fs::write(&path, repairing.compile_and_snapshot().unwrap().1).unwrap();
        let stored = Compiler::new().schema(path).compile().unwrap();
        assert!(stored.warnings().is_empty() && accepts(&stored, valid));
    }
}

#[test]
fn each_kind_of_foreign_syntax_in_a_pattern_is_reported() {
    let both = compiler(&pattern(r"(?:a\/)+"))
        .repair(true)
        .compile()
        .unwrap();
    assert_eq!(
        rules(both.warnings()),
        ["needless-escape", "non-capturing-group"]
    );
    assert!(accepts(&both, "a/a/"));

    // An optional bracket before a colon, and a class, are ordinary XSD.
    let plain = compiler(&pattern(r"\(?:[(?:]")).compile().unwrap();
    assert!(plain.warnings().is_empty() && accepts(&plain, "(:?") && accepts(&plain, "::"));
}

#[test]
fn a_missing_import_is_repaired_only_if_the_namespace_is_there() {
    let main = compiler("<element name='r' type='u:N'/>").repair(true);
    assert_eq!(broken_rules(&main.compile()), "src-resolve.4");
    let other = document(
        "targetNamespace='urn:u'",
        "<simpleType name='N'><restriction base='int'/></simpleType>",
    );
    let compiled = main.schema_text("u.xsd", other).compile().unwrap();
    assert_eq!(rules(compiled.warnings()), ["missing-import"]);
    assert!(accepts(&compiled, "1") && !accepts(&compiled, "x"));
}

#[test]
fn what_would_lose_documents_or_has_no_evident_meaning_is_not_repaired() {
    let (a, b, c) = (
        "<element name='a'/>",
        "<element name='b'/>",
        "<element name='c'/>",
    );
    for (body, words) in [
        (
            root(&format!(
                "<sequence><element name='a' minOccurs='0' maxOccurs='900'/>{a}</sequence>"
            )),
            "type: `a`",
        ),
        (
            root(&format!(
                "<choice><sequence>{a}{b}</sequence><sequence>{a}{c}</sequence></choice>"
            )),
            "type: `a`, `c`",
        ),
        (
            root(&format!("<all><element name='a' minOccurs='0'/>{a}</all>")),
            "type: `a`",
        ),
        (
            root(
                "<choice><element name='a' maxOccurs='500'/><element name='a' maxOccurs='501'/></choice>",
            ),
            "would refuse",
        ),
        (
            root("<sequence><any minOccurs='0'/><any/></sequence>"),
            "type: (any)",
        ),
        (pattern(r"\bword"), "XSD has no escape"),
        (pattern("(?!00)[0-9]+"), "XSD has no lookahead"),
        (pattern(".(?&lt;=a)b"), "XSD has no lookbehind"),
        (pattern("(?&lt;year>[0-9]+)"), "XSD has no named groups"),
        (pattern("(?i)yes"), "XSD has no flags"),
        (pattern("a.*?b"), "XSD has no lazy repeats"),
    ] {
        for repair in [false, true] {
            let errors = compiler(&body)
                .repair(repair)
                .compile()
                .unwrap_err()
                .to_string();
            assert!(
                errors.contains(words) && !errors.contains("--repair"),
                "{errors}"
            );
        }
    }
}

#[test]
fn a_large_model_with_one_name_twice_is_repaired() {
    let optional = |n: usize| format!("<element name='e{}' minOccurs='0'/>", n % 2000);
    let members: String = (0..=2000).map(optional).collect();
    for (group, most) in [("sequence", "1"), ("choice", "unbounded"), ("all", "1")] {
        let model = root(&format!("<{group} maxOccurs='{most}'>{members}</{group}>"));
        let compiled = compiler(&model).repair(true).compile().unwrap();
        assert!(accepts(&compiled, "<e0/><e1999/><e0/>"));
    }
}

#[test]
fn many_warnings_of_one_rule_are_summed_up() {
    let model = "<sequence><element name='a' minOccurs='0'/><any minOccurs='0'/></sequence>";
    let types: String = (0..50)
        .map(|n| format!("<complexType name='T{n}'>{model}</complexType>"))
        .collect();
    let repairing = compiler(&types)
        .repair(true)
        .acknowledge("competing-wildcard:T0");
    let compiled = repairing.acknowledge("two-types:T1").compile().unwrap();
    let messages: Vec<_> = compiled
        .warnings()
        .iter()
        .map(|one| one.message())
        .collect();
    assert_eq!(messages.len(), 5, "{messages:?}");
    assert!(
        messages[0].starts_with("in `T1`") && messages[3].contains("46 more places, in `T4`, `T5`")
    );
    assert!(messages[4].contains("no longer needed"));
}

#[test]
fn a_head_may_be_restricted_to_an_abstract_member_at_any_depth() {
    let list =
        |name| format!("<sequence maxOccurs='unbounded'><element ref='t:{name}'/></sequence>");
    for (base, own, is_valid) in [
        ("head", "middle", true),
        ("head", "lower", true),
        ("head", "unused", true),
        ("middle", "lower", true),
        ("lower", "middle", false),
        ("middle", "other", false),
    ] {
        let outcome = compile(&(restricted(&list(base), &list(own)) + GROUP));
        assert_eq!(outcome.is_ok(), is_valid, "{base} to {own}");
    }
}

#[test]
fn anchors_keep_their_meaning_with_a_warning() {
    for text in ["^a$", "(^a$)|(^b$)"] {
        let compiled = compile(&pattern(text)).unwrap();
        assert_eq!(rules(compiled.warnings()), ["pattern-anchors"]);
        assert!(accepts(&compiled, "^a$"));
        let refusal = compiled.validate("<r xmlns='urn:t'>a</r>".as_bytes());
        assert!(refusal.unwrap_err().message().contains("literal"));
    }
    for quiet in [
        compiler(&pattern("[0-9]+$")),
        compiler(&pattern("^a$")).acknowledge("pattern-anchors"),
    ] {
        assert!(quiet.compile().unwrap().warnings().is_empty());
    }
}

#[test]
fn a_schema_that_conditions_leave_empty_is_reported() {
    let later = "vc:minVersion='1.1'";
    let (plain, marked) = (
        "<element name='a'/>",
        &format!("<element name='a' {later}/>"),
    );
    let own = |attributes: &str, body: &str| {
        document(&format!("targetNamespace='urn:t' {attributes}"), body)
    };
    let other = |body: &str| document("targetNamespace='urn:u'", body);
    let import = "<import namespace='urn:u'/>";
    for (files, expected) in [
        (vec![own(later, plain)], &["empty-schema"][..]),
        (vec![own("", marked)], &["empty-schema"]),
        (
            vec![own("", &(import.to_owned() + plain)), other(marked)],
            &["empty-namespace"],
        ),
        (vec![own(later, plain), own("", plain)], &[]),
        (vec![own("", "")], &[]),
    ] {
        let add = |compiler: Compiler, (number, text)| {
            compiler.schema_text(format!("{number}.xsd"), text)
        };
        let compiled = (0..)
            .zip(files)
            .fold(Compiler::new(), add)
            .compile()
            .unwrap();
        assert_eq!(rules(compiled.warnings()), expected);
        assert_eq!(
            compiled.require_declarations().is_err(),
            expected == ["empty-schema"]
        );
    }
}
