//! The routine of docs/updating.md: a released snapshot against today's settings.

use crate::Project;

const SCHEMA: &str = "<schema xmlns='http://www.w3.org/2001/XMLSchema' xmlns:t='urn:t' targetNamespace='urn:t'>
    <complexType name='Tree'><sequence><element name='leaf' type='t:leaf-node' minOccurs='0'/></sequence></complexType>
    <complexType name='leaf-node'><sequence><!-- more --></sequence></complexType>
</schema>";

const SETTINGS: &str = r#"schemas = 'tree.xsd'
out = 'tree.rs'
lock = 'names.lock'
snapshot = 'tree.snapshot'
derives = 'PartialOrd'
[rename]
'{urn:t}Tree' = 'Oak'
[variant.wide]
out = 'wide.rs'
rename = { 'leaf-node' = 'Needle' }
patch = { target = 'Tree/sequence', append = '<element name="bark" type="int"/>' }
"#;

const ROUTINE: &str = "diff released.snapshot xsdc.toml";

fn released(settings: &str) -> Project {
    let project = Project::new();
    project.write("tree.xsd", SCHEMA);
    project.write("xsdc.toml", settings);
    project.expect("generate --config xsdc.toml", 0, "");
    project.write("released.snapshot", project.read("tree.snapshot"));
    project
}

fn assert_unchanged(project: &Project, command: &str) {
    assert_eq!(
        project.expect(command, 0, "").out,
        "no changes\n",
        "{command}"
    );
}

fn assert_breaks(project: &Project, command: &str, cause: &str) {
    let report = project.expect(command, 1, "").out;
    assert!(report.contains(cause), "{report}");
}

#[test]
fn an_unchanged_project_has_no_changes() {
    let project = released(SETTINGS);
    for command in [
        ROUTINE,
        "diff released.snapshot xsdc.toml --variant wide",
        "diff released.snapshot tree.xsd --config xsdc.toml --variant wide",
        "diff released.snapshot tree.xsd",
        "diff released.snapshot tree.snapshot",
        "diff xsdc.toml released.snapshot",
        "diff tree.xsd xsdc.toml",
    ] {
        assert_unchanged(&project, command);
    }
    project.expect(
        "diff tree.xsd tree.xsd --variant wide",
        2,
        "needs a settings file",
    );
}

#[test]
fn a_change_of_options_is_a_change() {
    let project = released(SETTINGS);
    project.write("xsdc.toml", SETTINGS.replace("Oak", "Elm"));
    assert_breaks(&project, ROUTINE, "Oak: the type is gone");
    project.write("xsdc.toml", SETTINGS.replace("derives", "# "));
    assert_breaks(&project, ROUTINE, "loses `PartialOrd`");
}

#[test]
fn the_lock_of_the_release_counts() {
    let project = released(SETTINGS);
    let rival = "<complexType name='LeafNode'/></schema>";
    project.write("tree.xsd", SCHEMA.replace("</schema>", rival));
    project.expect("generate --config xsdc.toml", 0, "");
    project.expect(ROUTINE, 0, "");
    project.write("names.lock", "");
    assert_breaks(&project, ROUTINE, "the field `leaf` was `Option<LeafNode>`");
}

#[test]
fn the_verdict_is_the_same_before_and_after_the_lock_is_refreshed() {
    let project = released(SETTINGS);
    let cycle = "<element name='tree' type='t:Tree' minOccurs='0'/>";
    project.write("tree.xsd", SCHEMA.replace("<!-- more -->", cycle));
    let at_once = project.expect("generate --config xsdc.toml", 0, "").out;
    let later = project.run(ROUTINE).out;
    assert_eq!(later.replace("released.snapshot", "tree.snapshot"), at_once);
}

#[test]
fn a_changed_table_of_a_variant_is_a_change() {
    let project = released(SETTINGS);
    let command = format!("{ROUTINE} --variant wide");
    let snapshot = project.read("released.snapshot");
    let line = 1 + snapshot
        .lines()
        .position(|line| line.contains("bark"))
        .unwrap();
    project.write("xsdc.toml", SETTINGS.replace("bark", "moss"));
    project.expect("generate --config xsdc.toml", 0, "");
    assert_breaks(&project, &command, "`bark` was removed");
    assert_breaks(
        &project,
        &command,
        &format!("old: released.snapshot:{line}:"),
    );
    project.write("xsdc.toml", SETTINGS.replace("Needle", "Thorn"));
    assert_breaks(&project, &command, "Needle: the type is gone");
    assert_unchanged(&project, ROUTINE);
}

#[test]
fn a_variant_that_shares_the_lock_is_fresh_after_one_run() {
    let rival = "target = 'Tree', append = '<attribute name=\"leaf\"/>'";
    let (start, _) = SETTINGS.split_once("target =").unwrap();
    let project = released(&format!("{start}{rival} }}"));
    assert!(project.read("wide.rs").contains("pub leaf:"));
    project.expect("generate --config xsdc.toml --check", 0, "");
}

#[test]
fn a_variant_with_a_snapshot_of_its_own_follows_its_patches() {
    let settings = format!("{SETTINGS}snapshot = 'wide.snapshot'");
    let project = released(&settings);
    let command = "diff wide.snapshot xsdc.toml --variant wide";
    assert_unchanged(&project, command);
    project.write("xsdc.toml", settings.replace("bark", "moss"));
    assert_breaks(&project, command, "`bark` was removed");
    assert_unchanged(&project, ROUTINE);
}

#[test]
fn a_snapshot_of_format_1_is_generated_with_todays_options() {
    let project = released(SETTINGS);
    let snapshot = project
        .read("tree.snapshot")
        .replace("format 2", "format 1");
    project.write(
        "released.snapshot",
        snapshot.split("#settings").next().unwrap(),
    );
    assert_unchanged(&project, ROUTINE);
    project.expect(ROUTINE, 0, "a change of options since then cannot be seen");
    let of_variant = format!("{ROUTINE} --variant wide");
    project.expect(&of_variant, 2, "does not hold the variant \"wide\"");

    let added = "<complexType name='Root'/></schema>";
    project.write("tree.xsd", SCHEMA.replace("</schema>", added));
    project.write(
        "xsdc.toml",
        SETTINGS.replace("[rename]", "[rename]\nRoot = 'Base'"),
    );
    let report = project.expect(ROUTINE, 0, "").out;
    assert!(report.starts_with("1 change, not breaking"), "{report}");
    let report = project.expect(&format!("{ROUTINE} --breaking"), 0, "").out;
    assert!(!report.contains("Base"), "{report}");
}

#[test]
fn damaged_settings_in_a_snapshot_are_refused() {
    let project = released(SETTINGS);
    let snapshot = project.read("tree.snapshot");
    project.write("released.snapshot", snapshot.replace("derives =", "<<<<"));
    project.expect(ROUTINE, 2, "has no setting on line 8");
}
