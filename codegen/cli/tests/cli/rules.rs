//! Schematron rules in `validate`, `check`, `generate` and `diff`.

use serde_json::{Value, json};

use crate::Project;

const SMALL: &str = "<assert id='small' flag='fatal' test='. &lt; 9'><value-of select='.'/> is &lt;large&gt;</assert>";
const ODD: &str = "<report id='odd' role='warning' test='. mod 2'>odd</report>";

fn rules(content: &str) -> String {
    format!(
        "<schema xmlns='http://purl.oclc.org/dsdl/schematron' queryBinding='xslt2'><pattern id='p'>{content}</pattern></schema>"
    )
}

fn on_n(assertions: &str) -> String {
    format!("<rule context='n'>{assertions}</rule>")
}

fn project() -> Project {
    let project = Project::new();
    project.write("counts.sch", rules(&on_n(&[SMALL, ODD].concat())));
    project.write("odd.xml", "<counts><n>1</n></counts>");
    project.write("large.xml", "<counts><n>2</n>\n <n>10</n></counts>");
    project.write("huge.xml", "<counts><n>1000</n></counts>");
    project.write("word.xml", "<counts><n>x</n></counts>");
    project
}

#[test]
fn errors_refuse_a_document_and_warnings_do_not() {
    let project = project();
    let outcome = project.expect(
        "validate --rules counts.sch odd.xml",
        0,
        "warning: odd.xml:1:9: /counts/n: odd [odd]",
    );
    assert_eq!(outcome.out, "odd.xml: valid\n");
    project.expect(
        "validate -s counts.xsd --rules counts.sch large.xml",
        1,
        "large.xml:2:2: /counts/n[2]: 10 is <large> [small]",
    );
    project.expect(
        "validate -s counts.xsd --rules counts.sch huge.xml",
        1,
        "cvc-",
    );
    project.expect(
        "validate --rules counts.sch --severity small=off large.xml",
        0,
        "",
    );
    project.expect(
        "validate --rules counts.sch word.xml",
        1,
        "the rule `small` of counts.sch cannot be evaluated",
    );
    project.expect(
        "validate --rules counts.sch --phase late odd.xml",
        2,
        "no phase `late`",
    );
    project.expect(
        "validate --rules counts.sch --lenient odd.xml",
        2,
        "needs `--schema`",
    );
    project.expect("validate -s counts.xsd --phase late odd.xml", 2, "no rules");
    project.expect("check --rules counts.sch", 0, "");
    project.write("counts.sch", rules(&on_n("<assert test='1 +'/>")));
    project.expect("check counts.xsd --rules counts.sch", 3, "counts.sch:1:");
}

#[test]
fn findings_are_printed_for_programs() {
    let project = project();
    let record: Value = serde_json::from_str(
        &project
            .expect("validate --json --rules counts.sch large.xml", 1, "")
            .out,
    )
    .unwrap();
    let finding = json!({
        "kind": "assert", "severity": "error", "id": "small", "flag": "fatal", "role": null, "test": ". < 9",
        "text": "10 is <large>", "path": "/counts/n[2]", "line": 2, "column": 2, "diagnostics": [], "properties": [],
    });
    assert_eq!(
        record,
        json!({"file": "large.xml", "valid": false, "errors": [], "warnings": [], "findings": [finding]})
    );
    let svrl = project
        .expect("validate --svrl --rules counts.sch large.xml", 1, "")
        .out;
    assert_eq!(
        svrl.matches("<svrl:fired-rule context=\"n\"/>").count(),
        2,
        "{svrl}"
    );
    assert!(svrl.contains("<svrl:text>10 is &lt;large"), "{svrl}");
    assert_eq!(
        project
            .expect("validate --svrl --rules counts.sch word.xml", 1, "")
            .out,
        ""
    );
}

#[test]
fn a_snapshot_holds_the_rules() {
    let project = project();
    project.write("xsdc.toml", "schemas = ['counts.xsd']\nrules = ['counts.sch']\nout = 'counts.rs'\nsnapshot = 'counts.snapshot'\nlock = 'counts.lock'");
    project.expect("generate --config xsdc.toml", 0, "wrote");
    project.expect("validate --config xsdc.toml large.xml", 1, "[small]");
    project.expect(
        "convert --config xsdc.toml --to json large.xml",
        2,
        "--no-rules",
    );
    project.expect(
        "convert --config xsdc.toml --no-rules --to json large.xml",
        0,
        "",
    );
    project.expect("diff counts.snapshot xsdc.toml", 0, "");
    project.write("counts.sch", rules(&on_n(&SMALL.replace('9', "8"))));
    let report = project.expect("diff counts.snapshot xsdc.toml", 1, "").out;
    assert!(
        report.contains("rule small") && report.contains("rule odd"),
        "{report}"
    );
    project.expect(
        "generate --config xsdc.toml --check",
        1,
        "counts.rs is not up to date",
    );
}

#[test]
fn a_change_is_harmless_only_where_that_is_certain() {
    let project = project();
    let old = on_n(&[SMALL, ODD].concat());
    let shield = "<rule context='n[2]'/>";
    for (new, rule, status) in [
        (old.replace("mod 2", "mod\n 2 "), "", 0),
        (old.replace("large", "big"), "schematron-rule-changed", 0),
        (
            old.replace("fatal", "warning"),
            "schematron-rule-changed",
            0,
        ),
        (
            old.replace("warning", "error"),
            "schematron-rule-changed",
            1,
        ),
        (old.replace("'n'", "'*'"), "schematron-rule-changed", 1),
        (on_n(SMALL), "schematron-rule-removed", 0),
        (
            on_n(&[SMALL, ODD, "<assert test='@a'/>"].concat()),
            "schematron-rule-added",
            1,
        ),
        (format!("{shield}{old}"), "schematron-order-changed", 0),
    ] {
        project.write("new.sch", rules(&new));
        let report = project
            .expect("diff --json counts.sch new.sch", status, "")
            .out;
        assert_eq!(
            report.contains("schematron-"),
            !rule.is_empty(),
            "{new}: {report}"
        );
        assert!(report.contains(rule), "{new}: {report}");
    }
    project.expect("diff new.sch counts.sch", 1, "");
    let with_limit = |limit| {
        rules(&on_n(&SMALL.replace('9', "$limit"))).replace(
            "<pattern",
            &format!("<let name='limit' value='{limit}'/><pattern"),
        )
    };
    project.write("old.sch", with_limit(9));
    project.write("new.sch", with_limit(8));
    assert!(
        project
            .expect("diff old.sch new.sch", 1, "")
            .out
            .contains("variable limit")
    );
}
