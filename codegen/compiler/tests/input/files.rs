//! Folders, and files that cannot be used.

use xsdc_compiler::{Compiler, Failure, Limits};

use crate::{Folder, accepts, place, rules, schema};

#[test]
fn a_folder_stands_for_its_schemas_and_each_counts_once() {
    let folder = Folder::new();
    let main = folder.write(
        "a.xsd",
        schema(
            "",
            "<xs:include schemaLocation='sub/../sub/B.XSD'/><xs:element name='a'/>",
        ),
    );
    folder.write("sub/B.XSD", schema("", "<xs:element name='b'/>"));
    folder.write(".hidden.xsd", "not XML");
    folder.write("notes.txt", "not XML");
    let compiled = Compiler::new()
        .schema(folder.path())
        .schema(main)
        .compile()
        .unwrap();
    assert!(accepts(&compiled, "<a/>") && accepts(&compiled, "<b/>"));
}

#[test]
fn a_file_that_another_in_the_folder_includes_counts_only_through_it() {
    let folder = Folder::new();
    let include = |name: &str| format!("<xs:include schemaLocation='{name}.xsd'/>");
    folder.write("chameleon.xsd", schema("", "<xs:element name='c'/>"));
    folder.write(
        "main.xsd",
        schema("targetNamespace='urn:a'", &include("chameleon")),
    );
    folder.write("ring1.xsd", schema("", &include("ring2")));
    folder.write(
        "ring2.xsd",
        schema("", &(include("ring1") + "<xs:element name='r'/>")),
    );
    let compiled = Compiler::new().schema(folder.path()).compile().unwrap();
    assert!(accepts(&compiled, "<c xmlns='urn:a'/>") && accepts(&compiled, "<r/>"));
    assert!(!accepts(&compiled, "<c/>"));
}

#[test]
fn failures_of_files_and_of_usage_differ_from_invalid_schemas() {
    let folder = Folder::new();
    let failure = |compiler: Compiler| compiler.compile().unwrap_err().failure().unwrap();
    assert_eq!(failure(Compiler::new()), Failure::Usage);
    assert_eq!(
        failure(Compiler::new().schema(folder.path())),
        Failure::Usage
    );
    assert_eq!(
        failure(Compiler::new().schema(folder.path().join("gone.xsd"))),
        Failure::Io
    );
    assert_eq!(
        failure(Compiler::new().schema(folder.write("a.xsd", "<a"))),
        Failure::Schema
    );
}

#[test]
fn bytes_that_cannot_be_decoded_are_pointed_at() {
    let folder = Folder::new();
    let errors = Compiler::new()
        .schema(folder.write("a.xsd", b"<a>\n  \xE9</a>"))
        .compile()
        .unwrap_err();
    assert_eq!((rules(&errors), place(&errors)), (vec!["encoding"], (2, 3)));
}

#[test]
fn limits_refuse_before_the_parser_can_run_away() {
    let deep = schema("", &"<xs:annotation>".repeat(100_000));
    let errors = Compiler::new()
        .schema_text("deep.xsd", deep)
        .compile()
        .unwrap_err();
    assert_eq!(rules(&errors), ["limit"]);
    let folder = Folder::new();
    let small = Compiler::new().limits(Limits::new().schema_size(10));
    let errors = small
        .schema(folder.write("a.xsd", schema("", "")))
        .compile()
        .unwrap_err();
    assert_eq!(rules(&errors), ["limit"]);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_folder_is_followed_once() {
    let folder = Folder::new();
    folder.write("main/a.xsd", schema("", "<xs:element name='a'/>"));
    folder.write("vendor/b.xsd", schema("", "<xs:element name='b'/>"));
    folder.write("above.xsd", "not XML");
    for (link, target) in [
        ("main/vendor", "../vendor"),
        ("main/again", "."),
        ("vendor/up", ".."),
    ] {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    let compiled = Compiler::new()
        .schema(folder.path().join("main"))
        .compile()
        .unwrap();
    assert!(accepts(&compiled, "<a/>") && accepts(&compiled, "<b/>"));
}
