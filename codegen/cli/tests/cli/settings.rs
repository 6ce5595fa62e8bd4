//! `--config`.

use crate::Project;

#[test]
fn faults_in_the_settings_are_pointed_at() {
    let project = Project::new();
    for (settings, words) in [
        ("overlay = 'a'", "did you mean `overlays`"),
        ("serde = 'yes'", "xsdc.toml:2:9"),
        ("roots = ['a', 1]", "xsdc.toml:2:15"),
        ("format = 2", "only format 1"),
        ("limits = { schema-depth = -1 }", "whole number"),
        (
            "limits = { schema_dept = 1 }",
            "did you mean `schema-depth`",
        ),
        ("[[patch]]\nremove = true", "needs a `target`"),
        ("[[patch]]\ntarget = 'a'\nsett = {}", "xsdc.toml:4:1"),
        ("[variant.other]", "needs an `out`"),
        ("acknowledge = 'nothing'", "xsdc.toml:2:15"),
        ("out = ", "xsdc.toml:2:"),
    ] {
        project.write("xsdc.toml", format!("schemas = ['counts.xsd']\n{settings}"));
        project.expect("check --config xsdc.toml", 2, words);
    }
}

#[test]
fn a_stale_patch_points_into_the_settings() {
    let project = Project::new();
    project.write(
        "xsdc.toml",
        "\u{FEFF}schemas = 'counts.xsd'\r\ndetach-comments = ['Counts/n']\r\n",
    );
    project.expect("check --config xsdc.toml", 3, "xsdc.toml:2:20");
}

#[test]
fn a_hint_is_given_for_a_declared_child_that_is_out_of_place() {
    let project = Project::new();
    let once = "[[patch]]\ntarget = 'Counts/n'\nunset = 'maxOccurs'";
    let settings = format!("schemas = 'counts.xsd'\nhints.Counts = 'add them up'\n{once}");
    project.write("xsdc.toml", &settings);
    project.write("twice.xml", "<counts><n>1</n><n>2</n></counts>");
    project.write("other.xml", "<counts><n>1</n><m>2</m></counts>");
    project.expect("validate --config xsdc.toml twice.xml", 1, "; add them up");
    let other = project.expect("validate --config xsdc.toml other.xml", 1, "`m`");
    assert!(!other.err.contains("add them up"), "{}", other.err);

    project.write("xsdc.toml", settings.replace("hints.Counts", "hints.Count"));
    let stale = project.expect("check --config xsdc.toml", 3, "xsdc.toml:2:7");
    assert!(stale.err.contains("did you mean `Counts`"), "{}", stale.err);
}

#[test]
fn variants_add_to_the_settings_and_schemas_replace_their_inputs() {
    let project = Project::new();
    let settings = "schemas = 'gone.xsd'\n[variant.few]\nout = 'few.rs'
        patch = { target = 'Counts/n', set = { minOccurs = 0 } }";
    project.write("xsdc.toml", settings);
    project.write("none.xml", "<counts/>");
    let line = "validate --config xsdc.toml --schema counts.xsd none.xml";
    project.expect(line, 1, "none.xml:1:");
    project.expect(&format!("{line} --variant few"), 0, "");
    project.expect(&format!("{line} --variant fw"), 2, "did you mean `few`");
}

#[cfg(unix)]
#[test]
fn a_file_without_end_is_refused_at_a_stated_size() {
    let project = Project::new();
    project.expect(
        "check --config /dev/zero",
        2,
        "larger than a settings file may be",
    );
    let small = "counts.xsd --limit schema-size=1000";
    project.expect(
        &format!("generate {small} -o a.rs --lock /dev/zero"),
        2,
        "`schema-size`",
    );
    project.expect(
        &format!("check {small} --catalog /dev/zero"),
        3,
        "`schema-size`",
    );
}
