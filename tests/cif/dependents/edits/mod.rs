//! What each kind of edit to schema/ does: to the generated files, to the diff report, and to the
//! library and the `cif` command. Run it with `--ignored --nocapture` to see the figures.

mod table;

use std::fs;
use std::path::Path;
use std::process::Command;

use xsdc_codegen::Config;

use super::scratch::{cargo, copy, scratch_target};
use super::{CRATE, manifest_with_siblings};
use crate::{Printed, root, run};
use table::{EDITS, Edit, Outcome};

#[test]
#[ignore = "builds the library and `cif` several times"]
fn every_edit_is_small_has_its_verdict_and_is_followed_or_stops_the_build() {
    let unedited = tempfile::tempdir().unwrap();
    copy(&root().join("schema"), &unedited.path().join("schema"));
    regenerate(unedited.path());
    for edit in EDITS {
        measure(edit, unedited.path());
    }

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

fn settings(folder: &Path) -> Vec<Config> {
    Config::all_from_file(&folder.join("schema/xsdc.toml")).unwrap()
}

fn regenerate(folder: &Path) {
    fs::create_dir_all(folder.join("generated")).unwrap();
    for config in settings(folder) {
        for output in config.outputs().unwrap().1 {
            output.write().unwrap();
        }
    }
}

/// Puts the schema of the checkout into `folder`, with these edits.
fn edit_schema(folder: &Path, edits: &[&Edit]) {
    copy(&root().join("schema"), &folder.join("schema"));
    for Edit { file, old, new, .. } in edits {
        let file = folder.join("schema").join(file);
        let text = fs::read_to_string(&file).unwrap();
        assert!(text.contains(old), "{file:?} has no {old}");
        fs::write(file, text.replacen(old, &new.replace("{old}", old), 1)).unwrap();
    }
}

fn measure(edit: &Edit, unedited: &Path) {
    let edited = tempfile::tempdir().unwrap();
    edit_schema(edited.path(), &[edit]);
    let report = xsdc_diff::diff(&settings(unedited)[0], &settings(edited.path())[0]).unwrap();
    regenerate(edited.path());
    let lines = ["cif.rs", "relaxed.rs", "cif.snapshot"].map(|name| {
        let [old, new] = [unedited, edited.path()].map(|it| it.join("generated").join(name));
        changed_lines(&old, &new)
    });
    let verdict = if report.is_breaking() {
        "breaking"
    } else {
        "compatible"
    };
    println!("{:<42} {verdict:<10} {lines:?} lines", edit.name);

    let text = report.to_string();
    assert_eq!(report.is_breaking(), edit.is_breaking, "{text}");
    assert!(text.contains(edit.reported), "{text}");
    let bounds = 1..=edit.most_lines;
    assert!(
        lines.iter().all(|count| bounds.contains(count)),
        "{}",
        edit.name
    );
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
