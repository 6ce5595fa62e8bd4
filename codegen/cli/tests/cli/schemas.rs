//! `check`, `print` and `completions`.

use crate::{Project, SCHEMA};

#[test]
fn the_status_tells_what_went_wrong() {
    let project = Project::new();
    assert_eq!(project.expect("check .", 0, "").err, "");
    project.write("bad.xsd", SCHEMA.replace("xs:byte", "xs:bite"));
    project.expect("check bad.xsd", 3, "--> bad.xsd:4:");
    project.expect("check gone.xsd", 2, "cannot read `gone.xsd`");
    project.expect("check", 2, "Usage");
    project.expect("check counts.xsd --limit deep=1", 2, "schema-depth");
    project.expect("check counts.xsd --limit schema-depth=2", 3, "schema-depth");
}

#[test]
fn fragment_mode_is_opt_in_and_prints_ordinary_xsd() {
    let project = Project::new();
    project.write(
        "page.txt",
        "Prose <xs:simpleType name='T'><xs:length value='1'/></xs:simpleType>",
    );
    project.expect("check page.txt", 3, "not well-formed");
    let printed = project.expect(
        "print --fragments page.txt",
        0,
        "warning[missing-restriction]",
    );
    project.write("printed.xsd", printed.out);
    assert_eq!(project.expect("check printed.xsd", 0, "").err, "");
    let silent = project.run("check --fragments page.txt --acknowledge missing-restriction:T");
    assert_eq!((silent.status, silent.err.as_str()), (0, ""));
}

#[test]
fn a_common_mistake_gets_advice() {
    let project = Project::new();
    project.write("pages/one.txt", "Prose <xs:element name='a'/>");
    project.expect("check pages/one.txt", 3, "the option `fragments`");
    project.expect("check pages", 2, "the option `fragments`");
    project.expect("check https:///a.xsd", 2, "nothing is fetched");
    project.expect(
        "validate -s counts.xsd --type counts a.xml",
        2,
        "that is an element",
    );
}

#[test]
fn patches_can_be_given_as_options() {
    let line =
        "print counts.xsd --set Counts/n type xs:int --unset Counts/n maxOccurs --remove counts";
    let printed = Project::new().expect(line, 0, "").out;
    assert!(
        printed.contains(r#"<xs:element name="n" type="xs:int"/>"#) && !printed.contains("counts")
    );
}

#[test]
fn completions_know_the_options() {
    assert!(
        Project::new()
            .expect("completions bash", 0, "")
            .out
            .contains("--fragments")
    );
}

#[test]
fn every_command_takes_a_wsdl_file_and_repairs_it_on_request() {
    let project = Project::new();
    let open = SCHEMA.replace(
        "</xs:sequence>",
        "<xs:any minOccurs='0' processContents='lax'/></xs:sequence>",
    );
    let wsdl = |schema: &str| {
        format!(
            "<w:definitions xmlns:w='http://schemas.xmlsoap.org/wsdl/'><w:types>{schema}</w:types></w:definitions>"
        )
    };
    project.write("a.wsdl", wsdl(&open));
    project.write("b.wsdl", wsdl(&open.replace("xs:byte", "xs:unsignedByte")));
    project.write("a.xml", "<counts><n>1</n><more/></counts>");
    project.expect("check a.wsdl", 3, "with `--repair`");
    for line in [
        "check a.wsdl",
        "validate -s a.wsdl a.xml",
        "generate a.wsdl --out a.rs",
        "print a.wsdl",
    ] {
        project.expect(
            &format!("{line} --repair"),
            0,
            "warning[competing-wildcard]",
        );
    }
    project.expect("diff a.wsdl b.wsdl --repair", 1, "");

    let settings = "schemas = 'a.wsdl'\nrepair = true\nacknowledge = 'competing-wildcard'\nout = 'a.rs'\nsnapshot = 'a.snapshot'";
    project.write("xsdc.toml", settings);
    assert!(
        !project
            .expect("generate --config xsdc.toml", 0, "wrote")
            .err
            .contains("warning")
    );
    project.expect("diff a.snapshot xsdc.toml", 0, "");
}

#[test]
fn a_schema_that_needs_xsd_1_1_is_not_used_in_silence() {
    let project = Project::new();
    let marks = " xmlns:vc='http://www.w3.org/2007/XMLSchema-versioning' vc:minVersion='1.1'>";
    project.write("a.xsd", SCHEMA.replacen('>', marks, 1));
    project.write("a.xml", "<counts><n>1</n></counts>");
    project.expect("check a.xsd", 0, "warning[empty-schema]");
    project.expect("validate -s a.xsd a.xml", 1, "error[empty-schema]");
    project.expect("generate a.xsd --out a.rs", 3, "error[empty-schema]");
    assert!(!project.path("a.rs").exists());
}

#[test]
fn a_missing_file_fails_and_the_warnings_of_a_schema_are_in_the_json() {
    let project = Project::new();
    let linking =
        |link: &str| project.write("a.xsd", SCHEMA.replacen('>', &format!(">\n{link}"), 1));
    project.write("a.xml", "<counts><n>1</n></counts>");
    linking("<xs:include schemaLocation='gone.xsd'/>");
    project.expect("validate -s a.xsd a.xml", 3, "error[missing-file]");
    project.expect("validate -s a.xsd a.xml --acknowledge missing-file", 0, "");
    linking("<xs:import namespace='urn:u' schemaLocation='http://example.org/u.xsd'/>");
    let record = project.expect("validate -s a.xsd a.xml --json", 0, "").out;
    let record: serde_json::Value = serde_json::from_str(&record).unwrap();
    let warning = &record["warnings"][0];
    assert_eq!(warning["rule"], "schema_reference.4");
    assert_eq!(
        (&warning["schema"], &warning["line"]),
        (&"a.xsd".into(), &2.into())
    );
}
