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
            "limits = { schema_depth = 1 }",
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
