//! `xsdc sample`.

use crate::{Project, SCHEMA};

#[test]
fn a_sample_is_valid_and_follows_its_seed() {
    let project = Project::new();
    let sample = |options| {
        project
            .expect(&format!("sample --schema counts.xsd {options}"), 0, "")
            .out
    };
    project.write("sample.xml", sample("--root counts"));
    project.expect("validate --schema counts.xsd sample.xml", 0, "");
    assert_eq!(sample(""), sample("--seed 0"));
    assert_ne!(sample("--seed 1"), sample("--seed 2"));
    for detail in ["--minimal", "--full"] {
        assert_eq!(sample(detail).matches("<n>").count(), 1);
    }
}

#[test]
fn the_status_says_why_there_is_no_sample() {
    let project = Project::new();
    project.write("endless.xsd", SCHEMA.replace("xs:byte", "Counts"));
    project.write("invalid.xsd", SCHEMA.replace("xs:byte", "xs:bite"));
    let endless = project.expect("sample -s endless.xsd", 1, "must contain itself");
    assert!(endless.out.is_empty() && endless.err.contains("endless.xsd:4:"));
    project.expect("sample -s counts.xsd --root count", 2, "did you mean");
    project.expect("sample -s counts.xsd --minimal --full", 2, "--full");
    project.expect("sample -s invalid.xsd", 3, "bite");
}

#[test]
fn the_manual_shows_real_samples() {
    let manual = include_str!("../../../../docs/samples.md").replace("\r\n", "\n");
    let after = |start| manual.split(start).skip(1);
    let project = Project::new();
    let schema = after("```xml\n").next().unwrap();
    project.write("order.xsd", schema.split("```").next().unwrap());
    assert_eq!(after("$ xsdc ").count(), 3);
    for example in after("$ xsdc ") {
        let (command, rest) = example.split_once('\n').unwrap();
        let printed = project.expect(command, 0, "").out;
        assert_eq!(printed, rest.split("```").next().unwrap());
    }
}

#[test]
fn a_full_sample_loses_only_what_an_assertion_forbids() {
    let project = crate::Project::new();
    let optional = ["a", "b", "c"]
        .map(|name| format!("<xs:element name='{name}' minOccurs='0'/>"))
        .concat();
    let content = format!("{optional}</xs:sequence><xs:assert test='not(a and b)'/>");
    project.write(
        "counts.xsd",
        crate::SCHEMA.replace("</xs:sequence>", &content),
    );
    let sample = project
        .expect("sample --xsd-version 1.1 -s counts.xsd --full", 0, "")
        .out;
    assert_eq!(
        ["<a", "<b", "<c/", "<c>"]
            .map(|tag| sample.contains(tag))
            .iter()
            .filter(|&&has| has)
            .count(),
        2,
        "{sample}"
    );
    assert!(sample.contains("<a"), "{sample}");
}

#[test]
fn a_minimum_beyond_all_memory_is_an_error() {
    let project = crate::Project::new();
    let many = format!(
        "<xs:element name='a' minOccurs='{}' maxOccurs='unbounded'/></xs:sequence>",
        u64::MAX
    );
    project.write("counts.xsd", crate::SCHEMA.replace("</xs:sequence>", &many));
    project.expect("sample -s counts.xsd", 1, "error");
}
