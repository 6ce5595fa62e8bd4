//! Crates outside the checkout that depend on this one, built with Cargo.

mod edits;
mod scratch;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{root, run};
use scratch::{Dependent, copy, files_in, toml_path};

const PUBLISHED: &str = include_str!("programs/published.rs");
const AMENDED: &str = include_str!("programs/amended.rs");

/// What the crate is made of, apart from its manifest.
const CRATE: &[&str] = &["build.rs", "docs", "examples", "generated", "schema", "src"];

#[test]
fn a_changed_schema_changes_the_types_with_no_rust_edited() {
    let folder = tempfile::tempdir().unwrap();
    let (copied, published) = (folder.path(), folder.path().join("schema/published"));
    copy_crate(copied);
    let source = format!("path = '{}'", toml_path(copied));
    let user = Dependent::new("changed-schema-user");
    user.depend(&source).write(PUBLISHED);
    let first = user.cargo("run --offline").success();
    assert!(!first.err.contains("warning"), "{}", first.err);
    let second = user.cargo("build --offline").success();
    assert!(!second.err.contains("Compiling"), "{}", second.err);

    let (styles, flags) = (
        published.join("move-style.txt"),
        published.join("game-flags.txt"),
    );
    let style = "<xs:enumeration value=\":Trap\"/> <!-- Scidb -->\n";
    insert_before(&styles, "<xs:enumeration value=\":Basic\"", style);
    let flag = r#"<xs:element name="swindle" type="Empty" minOccurs="0"/> <!-- C/S --> "#;
    insert_before(&flags, "<xs:element name=\"tactics\"", flag);
    let edited = files_in(copied);
    user.write(AMENDED).cargo("run --offline").success();
    assert!(
        files_in(copied) == edited,
        "the build wrote outside OUT_DIR"
    );

    let page = published.join("moods.txt");
    fs::write(&page, include_str!("programs/moods.txt")).unwrap();
    user.write("fn main() { assert_eq!(chess_cif::Mood::Calm.as_str(), \"calm\"); }");
    user.cargo("run --offline").success();
    fs::remove_file(&page).unwrap();
    let without = user.cargo("build --offline");
    assert!(
        !without.succeeded && without.err.contains("`Mood`"),
        "{}",
        without.err
    );
}

#[test]
fn a_file_of_another_version_gets_one_error_that_says_to_generate_it_again() {
    let user = Dependent::new("stale-file-user");
    let runtime = format!("path = '{}/runtime'", toml_path(root()));
    user.depend_on("xsdc-runtime", &runtime);
    let read = |file| fs::read_to_string(root().join("codegen/showcase").join(file)).unwrap();
    for stale in [
        read("stored/before-0.1.0/order.rs"),
        read("stored/0.1.0/order.rs"),
        read("golden/order.rs").replace("require_format!(", "require_format!(9"),
    ] {
        user.write(&format!(
            "{stale} fn main() {{ Line::from_xml(\"\").unwrap(); }}"
        ));
        let printed = user.cargo("build --offline").err;
        let says_so = printed.contains("generate it again");
        assert!(
            says_so && printed.contains("due to 1 previous error"),
            "{printed}"
        );
    }
}

/// The copy's siblings stay where they are, so a later run need not compile them again.
fn copy_crate(to: &Path) {
    CRATE
        .iter()
        .for_each(|name| copy(&root().join(name), &to.join(name)));
    let manifest = manifest_with_siblings(&["codegen", "games", "runtime"]);
    fs::write(to.join("Cargo.toml"), manifest).unwrap();
}

/// The root manifest without members, in which the crates in these folders are the checkout's.
fn manifest_with_siblings(folders: &[&str]) -> String {
    let manifest = fs::read_to_string(root().join("Cargo.toml")).unwrap();
    let lines = manifest.lines().filter(|line| !line.starts_with("members"));
    let relocate = |manifest: String, folder: &&str| {
        let absolute = format!("path = \"{}/{folder}", toml_path(root()));
        manifest.replace(&format!("path = \"{folder}"), &absolute)
    };
    folders
        .iter()
        .fold(Vec::from_iter(lines).join("\n"), relocate)
}

fn insert_before(file: &Path, place: &str, addition: &str) {
    let mut text = fs::read_to_string(file).unwrap();
    text.insert_str(text.find(place).expect(place), addition);
    fs::write(file, text).unwrap();
}

#[test]
fn a_git_dependency_works_with_and_without_the_generator() {
    let source = format!("git = '{}'", commit_working_tree());
    let user = Dependent::new("git-user");
    user.write(PUBLISHED);
    let tree = "tree --edges normal,build --prefix none --package chess-cif";

    user.depend(&source);
    assert!(user.cargo(tree).success().out.contains("xsdc-codegen"));
    let generated = user.cargo("run").success();
    assert!(!generated.err.contains("warning"), "{}", generated.err);

    user.depend(&format!("{source}, default-features = false"));
    let crates = user.cargo(tree).success().out;
    let from_others: BTreeSet<_> = crates
        .lines()
        .filter(|line| !line.contains("file:"))
        .collect();
    assert!(
        !crates.contains("xsdc-codegen") && from_others.len() <= 5,
        "{crates}"
    );
    let checked_in = user.cargo("run").success();

    assert_eq!(generated.out, checked_in.out);
    assert!(
        checked_in
            .out
            .contains("<flags><custom>Club</custom><novelty/></flags>")
    );
}

/// The URL of a repository that holds the working tree. The same files give the same URL and
/// commit, so Cargo keeps one clone and reuses what it built.
fn commit_working_tree() -> String {
    let repository = Path::new(env!("CARGO_TARGET_TMPDIR")).join("working-tree");
    if repository.exists() {
        fs::remove_dir_all(&repository).unwrap();
    }
    for name in CRATE
        .iter()
        .chain(&["Cargo.toml", "codegen", "games", "runtime"])
    {
        copy(&root().join(name), &repository.join(name));
    }
    for arguments in [
        "init",
        "add .",
        "commit --no-verify --no-gpg-sign --message Snapshot",
    ] {
        let mut git = Command::new("git");
        // Inside a Git hook these would name the real repository.
        git.env_remove("GIT_DIR")
            .env_remove("GIT_INDEX_FILE")
            .env_remove("GIT_WORK_TREE");
        for role in ["AUTHOR", "COMMITTER"] {
            git.env(format!("GIT_{role}_NAME"), "test")
                .env(format!("GIT_{role}_EMAIL"), "test@example.invalid")
                .env(format!("GIT_{role}_DATE"), "2020-01-01T00:00:00Z");
        }
        run(git.current_dir(&repository).args(arguments.split(' '))).success();
    }
    format!("file:///{}", toml_path(&repository).trim_start_matches('/'))
}
