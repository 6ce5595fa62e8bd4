//! What each kind of edit to schema/ does: to the generated files, to the diff report, and to the
//! library and the `cif` command. Run it with `--ignored --nocapture` to see the figures.

mod table;

use std::fs;
use std::path::Path;
use std::process::Command;

use xsdc_codegen::Config;
use xsdc_diff::Report;

use super::scratch::{cargo, copy, scratch_target};
use super::{CRATE, manifest_with_siblings};
use crate::{Printed, root, run};
use table::{EDITS, Edit, FLAGS, Outcome, STYLES};

#[test]
#[ignore = "generates the model many times, and needs Git"]
fn every_edit_is_small_and_has_its_verdict() {
    for has_lock in [true, false] {
        let release = Release::new(has_lock);
        for edit in EDITS {
            let (lines, report) = release.measure(|schema| apply(edit, schema));
            let verdict = if edit.is_breaking {
                "breaking"
            } else {
                "compatible"
            };
            println!(
                "{:<42} lock: {has_lock:<5} {verdict:<10} {lines:?}",
                edit.name
            );
            assert_eq!(report.is_breaking(), edit.is_breaking, "{report}");
            assert!(report.to_string().contains(edit.reported), "{report}");
            assert_small(&lines, edit.most_lines);
        }
    }
}

#[test]
#[ignore = "generates the model many times, and needs Git"]
fn every_edit_to_a_list_is_small_wherever_it_is_made() {
    let flag = r#"<xs:element name="NAME" type="Empty" minOccurs="0"/>"#;
    let style = r#"<xs:enumeration value=":NAME"/>"#;
    for has_lock in [true, false] {
        let release = Release::new(has_lock);
        for (file, entry, end) in [
            (FLAGS, flag, "</xs:choice>"),
            (STYLES, style, "</xs:restriction>"),
        ] {
            let text = fs::read_to_string(root().join("schema").join(file)).unwrap();
            let start = entry.split("NAME").next().unwrap();
            let mut places = Vec::from_iter(text.match_indices(start).map(|(at, _)| at));
            let last = places[places.len() - 1];
            places = places.into_iter().step_by(12).collect();
            places.push(last + text[last..].find(end).unwrap());
            for (at, name) in places.into_iter().zip(["aaa", "mmm", "zzz"].iter().cycle()) {
                let edited =
                    [&text[..at], &entry.replace("NAME", name), "\n", &text[at..]].concat();
                let (lines, report) =
                    release.measure(|schema| fs::write(schema.join(file), edited).unwrap());
                println!("{file} at byte {at:<5} lock: {has_lock:<5} {lines:?}");
                assert!(!report.is_breaking(), "{report}");
                assert_small(&lines, 15);
            }
        }
    }
}

#[test]
#[ignore = "builds the library and `cif` several times"]
fn every_edit_is_followed_or_stops_the_build() {
    // A fixed place lets Cargo reuse every dependency from one run to the next.
    let workspace = Path::new(env!("CARGO_TARGET_TMPDIR")).join("edited-workspace");
    copy_workspace(&workspace);
    let (followed, stopped): (Vec<_>, Vec<_>) =
        (EDITS.iter()).partition(|edit| matches!(edit.outcome, Outcome::Followed { .. }));
    check_followed(&followed, &workspace);
    for edit in stopped {
        check_stopped(edit, &workspace);
    }
}

/// A copy of the schema, with all that was generated from it.
struct Release(tempfile::TempDir);

impl Release {
    const GENERATED: [&str; 4] = [
        "generated/cif.rs",
        "generated/relaxed.rs",
        "generated/cif.snapshot",
        "schema/names.lock",
    ];

    fn new(has_lock: bool) -> Self {
        let folder = tempfile::tempdir().unwrap();
        copy(&root().join("schema"), &folder.path().join("schema"));
        if !has_lock {
            let file = folder.path().join("schema/xsdc.toml");
            let text = fs::read_to_string(&file).unwrap();
            fs::write(file, text.replace("\nlock =", "\n# lock =")).unwrap();
        }
        drop(regenerate(folder.path()));
        Self(folder)
    }

    /// Edits a copy of schema/ and follows the manual's routine. Gives the lines that change in
    /// each generated file, and the report.
    fn measure(&self, edit: impl FnOnce(&Path)) -> ([usize; 4], Report) {
        let edited = tempfile::tempdir().unwrap();
        let (old, new) = (self.0.path(), edited.path());
        copy(&old.join("schema"), &new.join("schema"));
        edit(&new.join("schema"));
        let config = regenerate(new);
        let released = config.at_snapshot(old.join("generated/cif.snapshot"));
        let lines = Self::GENERATED.map(|name| changed_lines(&old.join(name), &new.join(name)));
        (lines, xsdc_diff::diff(&released.unwrap(), &config).unwrap())
    }
}

/// The Rust and the snapshot must change. The lock may stay as it is.
fn assert_small(lines: &[usize; 4], most: usize) {
    assert!(!lines[..3].contains(&0) && lines.iter().all(|&count| count <= most));
}

/// Gives the settings of the main output.
fn regenerate(folder: &Path) -> Config {
    let mut configs = Config::all_from_file(&folder.join("schema/xsdc.toml")).unwrap();
    for output in configs
        .iter()
        .flat_map(|config| config.outputs().unwrap().1)
    {
        output.write().unwrap();
    }
    configs.swap_remove(0)
}

fn apply(Edit { file, old, new, .. }: &Edit, schema: &Path) {
    let file = schema.join(file);
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.contains(old), "{file:?} has no {old}");
    fs::write(file, text.replacen(old, &new.replace("{old}", old), 1)).unwrap();
}

/// Puts the schema of the checkout into `folder`, with these edits.
fn edit_schema(folder: &Path, edits: &[&Edit]) {
    let schema = folder.join("schema");
    copy(&root().join("schema"), &schema);
    edits.iter().for_each(|edit| apply(edit, &schema));
}

/// Lines added plus lines removed.
fn changed_lines(old: &Path, new: &Path) -> usize {
    let mut git = Command::new("git");
    let printed = run(git
        .args(["diff", "--no-index", "--numstat"])
        .args([old, new]));
    let counts = printed.out.split_whitespace().take(2);
    counts.map(|count| count.parse::<usize>().unwrap()).sum()
}

fn copy_workspace(to: &Path) {
    if to.exists() {
        fs::remove_dir_all(to).unwrap();
    }
    for name in CRATE.iter().chain(&["Cargo.lock", "games"]) {
        copy(&root().join(name), &to.join(name));
    }
    let manifest = manifest_with_siblings(&["codegen", "runtime"]);
    let manifest = manifest.replace("[workspace]", "[workspace]\nmembers = ['games/*']");
    fs::write(to.join("Cargo.toml"), manifest).unwrap();
}

fn build(workspace: &Path) -> Printed {
    let arguments = "build --config profile.dev.debug=false -p cif-cli --bins --examples";
    cargo(workspace, arguments)
}

/// One build has all these edits, since a build for each would take several minutes.
fn check_followed(edits: &[&Edit], workspace: &Path) {
    edit_schema(workspace, edits);
    let checks = edits.iter().filter_map(|edit| match edit.outcome {
        Outcome::Followed { library, .. } => Some(format!("{{ {library} }}\n")),
        Outcome::StopsTheBuild(_) => None,
    });
    let program = format!(
        "use chess_cif::*;\nfn main() -> Result<(), Error> {{\n{}Ok(()) }}",
        String::from_iter(checks)
    );
    let examples = workspace.join("games/cli/examples");
    fs::create_dir_all(&examples).unwrap();
    fs::write(examples.join("followed.rs"), program).unwrap();
    build(workspace).success();
    let built = scratch_target().join("debug");
    run(&mut Command::new(built.join("examples/followed"))).success();
    fs::remove_dir_all(examples).unwrap();
    for edit in edits {
        check_command(edit, &built.join("cif"));
    }
}

fn check_command(edit: &Edit, cif: &Path) {
    let Outcome::Followed {
        sample: (old, new),
        commands,
        ..
    } = edit.outcome
    else {
        return;
    };
    let folder = tempfile::tempdir().unwrap();
    assert!(crate::ARCHIVE.contains(old), "{old}");
    let archive = crate::ARCHIVE.replacen(old, &new.replace("{old}", old), 1);
    fs::write(folder.path().join("a.cif"), archive).unwrap();
    for (arguments, expected) in commands {
        let mut command = Command::new(cif);
        let printed = run(command
            .args(arguments.split(' '))
            .current_dir(folder.path()));
        // After `cif mark`, the file is what there is to look at.
        let file = fs::read_to_string(folder.path().join("a.cif")).unwrap();
        let marked = if arguments.starts_with("mark") {
            file.as_str()
        } else {
            ""
        };
        let text = [&printed.out, &printed.err, marked].concat();
        assert!(
            text.contains(expected),
            "{}: cif {arguments}: {text}",
            edit.name
        );
        assert_eq!(printed.succeeded, !expected.starts_with("error"), "{text}");
    }
}

fn check_stopped(edit: &Edit, workspace: &Path) {
    edit_schema(workspace, &[edit]);
    let built = build(workspace);
    let is_named = matches!(edit.outcome, Outcome::StopsTheBuild(it) if built.err.contains(it));
    assert!(!built.succeeded && is_named, "{}: {}", edit.name, built.err);
}
