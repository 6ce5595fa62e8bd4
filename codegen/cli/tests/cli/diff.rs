//! `xsdc diff`, and the report of `xsdc generate`.

use crate::{Project, SCHEMA};

#[test]
fn the_status_says_whether_anything_breaks() {
    let project = Project::new();
    project.write(
        "more.xsd",
        SCHEMA.replace(
            "</xs:schema>",
            "<xs:element name='a' type='xs:int'/></xs:schema>",
        ),
    );
    project.write("invalid.xsd", SCHEMA.replace("xs:byte", "xs:bite"));
    assert_eq!(
        project.expect("diff counts.xsd counts.xsd", 0, "").out,
        "no changes\n"
    );
    assert!(
        project
            .expect("diff counts.xsd more.xsd", 0, "")
            .out
            .contains("1 change, not breaking")
    );
    project.expect("diff counts.xsd more.xsd --exhaustive", 1, "");
    let text = project.expect("diff more.xsd counts.xsd", 1, "").out;
    assert!(
        text.contains("old: more.xsd:6:") && text.contains("<a>1</a>"),
        "{text}"
    );
    let json = project.expect("diff more.xsd counts.xsd --json", 1, "").out;
    assert!(
        json.contains("\"rule\": \"global-element-removed\""),
        "{json}"
    );
    project.expect("diff counts.xsd absent.xsd", 2, "absent.xsd");
    project.expect("diff counts.xsd invalid.xsd", 3, "bite");
}

#[test]
fn a_lock_keeps_a_name_that_a_new_type_would_take() {
    let project = Project::new();
    project.write("old.xsd", SCHEMA.replace("Counts", "count-list"));
    let clash = "<xs:complexType name='CountList'/></xs:schema>";
    project.write(
        "new.xsd",
        project.read("old.xsd").replace("</xs:schema>", clash),
    );
    project.expect("diff old.xsd new.xsd", 1, "");
    project.expect("diff old.xsd new.xsd --lock names.lock", 0, "");
}

#[test]
fn each_version_may_have_its_own_settings() {
    let project = Project::new();
    project.write("old.toml", "schemas = 'counts.xsd'");
    project.write(
        "new.toml",
        "schemas = 'counts.xsd'\nrename = { Counts = 'Tally' }",
    );
    assert!(
        project
            .expect("diff old.toml new.toml", 1, "")
            .out
            .contains("Counts: the type is gone")
    );
}

#[test]
fn generate_reports_a_change_in_an_imported_file() {
    let project = Project::new();
    let units = "<schema xmlns='http://www.w3.org/2001/XMLSchema' targetNamespace='urn:u'>
        <annotation><documentation>\n#root not-a-heading</documentation></annotation>
        <simpleType name='Unit'><restriction base='token'><maxLength value='3'/></restriction></simpleType></schema>";
    project.write("vendor/counts.xsd", units);
    let import = "><xs:import namespace='urn:u' schemaLocation='vendor/counts.xsd'/>";
    project.write("counts.xsd", SCHEMA.replacen('>', import, 1));
    project.write(
        "xsdc.toml",
        "schemas = 'counts.xsd'\nout = 'out.rs'\nsnapshot = 'last.snapshot'",
    );
    let generate = |options: &str, status| {
        project
            .expect(
                &format!("generate --config xsdc.toml {options}"),
                status,
                "",
            )
            .out
    };
    assert_eq!(generate("", 0), "");

    project.write("vendor/counts.xsd", units.replace("'3'", "'2'"));
    let report = generate("--check", 1);
    let line = 1 + project
        .read("last.snapshot")
        .lines()
        .position(|line| line.contains("maxLength"))
        .unwrap();
    assert!(
        report.contains("Unit: the length changed from 0..3 to 0..2"),
        "{report}"
    );
    assert!(
        report.contains(&format!("old: last.snapshot:{line}:")),
        "{report}"
    );
    assert_eq!(
        project.expect("diff last.snapshot xsdc.toml", 1, "").out,
        report
    );
    assert_eq!(generate("", 0), report);
    assert_eq!(generate("--check", 0), "");

    let conflict = project
        .read("last.snapshot")
        .replacen('\n', "\n<<<<<<< HEAD\n", 1);
    project.write("last.snapshot", conflict);
    project.expect("generate --config xsdc.toml", 0, "no report of changes");
    assert_eq!(generate("--check", 0), "");
}

#[test]
fn the_manual_shows_a_real_report() {
    let project = Project::new();
    let schema = r#"<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
  <xs:element name="unit" type="Unit"/>
  <xs:simpleType name="Unit">
    <xs:restriction base="xs:token">
      <xs:enumeration value="kg"/>
      <xs:enumeration value="lb"/>
    </xs:restriction>
  </xs:simpleType>
</xs:schema>"#;
    project.write("v1.xsd", schema);
    project.write("v2.xsd", schema.replace("lb", "g"));
    let report = project.expect("diff v1.xsd v2.xsd", 1, "").out;
    let manual = include_str!("../../../../docs/updating.md").replace("\r\n", "\n");
    assert!(manual.contains(&format!("v2.xsd\n{report}```")), "{report}");
}

#[test]
fn schemas_that_conditions_leave_empty_are_not_called_equal() {
    let project = Project::new();
    let condition =
        "<xs:schema xmlns:vc='http://www.w3.org/2007/XMLSchema-versioning' vc:minVersion='1.1'";
    project.write("later.xsd", crate::SCHEMA.replace("<xs:schema", condition));
    project.expect("diff later.xsd later.xsd", 3, "empty-schema");
    project.expect("diff --xsd-version 1.1 later.xsd later.xsd", 0, "");
}
