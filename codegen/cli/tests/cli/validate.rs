//! `validate`.

use std::fs::File;

use crate::{Project, SCHEMA};

const VALID: &str = "<counts><n>1</n></counts>";

#[test]
fn verdicts_and_statuses() {
    let project = Project::new();
    project.write("good.xml", VALID);
    project.write("bad.xml", "<counts>\n<n>300</n>\n<n>x</n></counts>");
    let validate = |rest: &str, status, words| {
        project.expect(
            &format!("validate --schema counts.xsd {rest}"),
            status,
            words,
        )
    };
    assert_eq!(validate("good.xml", 0, "").out, "good.xml: valid\n");
    assert_eq!(validate("--quiet good.xml", 0, "").out, "");
    assert_eq!(
        validate("bad.xml good.xml", 1, "bad.xml:2:")
            .err
            .lines()
            .count(),
        1
    );
    assert_eq!(
        validate("--all-errors bad.xml", 1, "bad.xml:3:")
            .err
            .lines()
            .count(),
        2
    );
    assert_eq!(
        validate("gone.xml bad.xml good.xml", 2, "gone.xml: ").out,
        "good.xml: valid\n"
    );
    validate("--limit depth=1 good.xml", 1, "depth");
    validate("- -", 2, "only once");
    project.expect("validate --schema good.xml good.xml", 3, "error");
}

#[test]
fn a_type_stands_for_any_root() {
    let project = Project::new();
    project.write("part.xml", "<other><n>1</n></other>");
    project.expect("validate -s counts.xsd part.xml", 1, "other");
    project.expect("validate -s counts.xsd --type Counts part.xml", 0, "");
    project.expect("validate -s counts.xsd --type {}Counts part.xml", 0, "");
    project.expect(
        "validate -s counts.xsd --type Count part.xml",
        2,
        "did you mean `Counts`",
    );
}

#[test]
fn standard_input_and_other_encodings_are_read() {
    let project = Project::new();
    let declaration = b"<?xml version='1.0' encoding='Shift_JIS'?><!-- \x8F\xAB -->";
    project.write("in.xml", [declaration, VALID.as_bytes()].concat());
    let mut command = project.command("validate -s counts.xsd -");
    let output = command
        .stdin(File::open(project.path("in.xml")).unwrap())
        .output()
        .unwrap();
    assert_eq!(output.stdout, b"-: valid\n");
}

#[test]
fn results_come_in_the_order_given() {
    let project = Project::new();
    let names: Vec<_> = (0..40).map(|number| format!("{number}.xml")).collect();
    for (number, name) in names.iter().enumerate() {
        let count = if number % 10 == 0 { 5000 } else { 1 };
        project.write(
            name,
            format!("<counts>{}</counts>", "<n>1</n>".repeat(count)),
        );
    }
    let outcome = project.expect(
        &format!("validate -j 4 -s counts.xsd {}", names.join(" ")),
        0,
        "",
    );
    assert_eq!(outcome.out, names.join(": valid\n") + ": valid\n");
}

#[test]
fn a_closed_pipe_leaves_the_verdict() {
    let project = Project::new();
    project.write("good.xml", VALID);
    for (line, status) in [
        ("print counts.xsd", 0),
        ("validate -s counts.xsd good.xml counts.xsd", 1),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = project.command(line);
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(command.status().unwrap().code(), Some(status));
    }
}

#[test]
fn a_lenient_run_warns_of_each_mend() {
    let project = Project::new();
    project.write("new.xml", "<counts><n>1</n>\n<total/></counts>");
    project.write("bad.xml", "<counts><total/></counts>");
    let outcome = project.expect(
        "validate -s counts.xsd --lenient new.xml",
        0,
        "warning: new.xml:2:1: ",
    );
    assert_eq!(outcome.out, "new.xml: valid once mended\n");
    project.expect("validate -s counts.xsd new.xml", 1, "new.xml:2:1: ");
    project.expect("validate -s counts.xsd --lenient bad.xml", 1, "bad.xml:1:");
    project.write(
        "wrapped.xml",
        "<a xmlns='urn:a'><counts><n>1</n></counts></a>",
    );
    project.expect(
        "validate -s counts.xsd --in-envelope --mend-namespace urn:a wrapped.xml",
        0,
        "warning",
    );
}

#[test]
fn json_has_one_record_for_each_document() {
    let project = Project::new();
    project.write("good.xml", VALID);
    project.write("bad.xml", "<counts><n>1</n>\n<n>300</n></counts>");
    let outcome = project.expect(
        "validate -s counts.xsd --json good.xml bad.xml gone.xml",
        2,
        "",
    );
    let records: Vec<serde_json::Value> = outcome
        .out
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();
    let verdicts: Vec<_> = records
        .iter()
        .map(|record| record["valid"] == true)
        .collect();
    assert_eq!(verdicts, [true, false, false]);
    let error = &records[1]["errors"][0];
    assert!(
        error["line"] == 2 && error["path"] == "/counts/n[2]" && error["value"] == "300",
        "{error}"
    );
    assert_eq!(records[2]["errors"][0]["rule"], "io");
}

#[test]
fn a_mend_keeps_together_what_belongs_together() {
    let int = |name: &str, most: &str| {
        format!("<xs:element name='{name}' type='xs:int' maxOccurs='{most}'/>")
    };
    let [a, b, z, k] = ["a", "b", "z", "k"].map(|name| int(name, "1"));
    let values = int("v", "unbounded");
    let pairs = format!("<xs:sequence maxOccurs='unbounded'>{k}{values}</xs:sequence>");
    let branches = format!(
        "<xs:choice><xs:sequence>{a}{z}</xs:sequence><xs:sequence>{b}{z}</xs:sequence></xs:choice>"
    );
    let items = format!("<xs:choice maxOccurs='unbounded'>{a}{b}</xs:choice>");
    for (model, content, status, words) in [
        (&pairs, "<k>1</k><v>1</v><k>x</k><v>2</v>", 1, "/r/k[2]"),
        (&pairs, "<k>1</k><v>1</v><v>x</v>", 0, "warning"),
        (&items, "<a>1</a><b>x</b><a>1</a>", 0, "warning"),
        (&branches, "<z>1</z><b>1</b>", 0, "warning"),
        (&branches, "<z>1</z><a>1</a>", 0, "warning"),
    ] {
        let project = Project::new();
        let root =
            format!("<xs:element name='r'><xs:complexType>{model}</xs:complexType></xs:element>");
        project.write(
            "r.xsd",
            format!("<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>{root}</xs:schema>"),
        );
        project.write("r.xml", format!("<r>{content}</r>"));
        project.expect("validate -s r.xsd --lenient r.xml", status, words);
    }
}

#[test]
fn stray_text_is_not_blamed_on_the_element_after_it() {
    let project = Project::new();
    project.write(
        "r.xsd",
        SCHEMA.replace("type=\"xs:byte\"", "type='xs:string'"),
    );
    project.write("r.xml", "<counts><n/>text<n/></counts>");
    let outcome = project.expect(
        "validate -s r.xsd --lenient r.xml",
        1,
        "text is not allowed",
    );
    assert!(!outcome.err.contains("warning"), "{}", outcome.err);
}

#[test]
fn the_caller_says_what_a_document_does_not() {
    let project = Project::new();
    project.write("counts.dtd", "<!ENTITY one '1'>");
    project.write(
        "label.xml",
        "<?xml version='1.0' encoding='utf-16'?><counts><n>1</n></counts>",
    );
    project.write(
        "entity.xml",
        "<!DOCTYPE counts SYSTEM 'counts.dtd'><counts><n>&one;</n></counts>",
    );
    project.write(
        "late.xml",
        "\n<?xml version='1.0'?><counts><n>1</n></counts>",
    );
    for (file, option) in [
        ("label", "--encoding utf-8"),
        ("entity", "--entities counts.dtd"),
        ("late", "--lenient"),
    ] {
        project.expect(
            &format!("validate -s counts.xsd {file}.xml"),
            1,
            "well-formed",
        );
        project.expect(
            &format!("validate -s counts.xsd {option} {file}.xml"),
            0,
            "",
        );
    }
    project.expect(
        "validate -s counts.xsd --encoding klingon label.xml",
        2,
        "not supported",
    );
}
