//! When Cargo runs a build script again. Cargo itself is asked, with a script that repeats what
//! `Config::compile` told it, so that the generator need not be built.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use xsdc_codegen::Config;

/// Tells this test binary to act as the generator, on the schema that it names.
const SCHEMA: &str = "XSDC_TEST_SCHEMA";

const SCRIPT: &str = r#"fn main() {
    let schema = std::fs::read_to_string("name.txt").unwrap().replace("OUT_DIR", &std::env::var("OUT_DIR").unwrap());
    std::fs::copy("a.xsd", std::env::var("OUT_DIR").unwrap() + "/made.xsd").unwrap();
    println!("cargo::rerun-if-changed=build.rs");
    let mut generator = std::process::Command::new(env!("GENERATOR"));
    assert!(generator.args(["--nocapture", "--quiet"]).env("XSDC_TEST_SCHEMA", schema).status().unwrap().success());
}"#;

fn schema(content: &str) -> String {
    format!("<schema xmlns='http://www.w3.org/2001/XMLSchema'>{content}</schema>")
}

fn script_runs(package: &Path) -> bool {
    let output = Command::new(env!("CARGO"))
        .args(["check", "--verbose", "--offline", "--target-dir", "target"])
        .current_dir(package)
        .env("GENERATOR", env::current_exe().unwrap())
        .output()
        .unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{log}");
    log.contains("build-script-build`")
}

#[test]
#[cfg_attr(
    not(unix),
    ignore = "elsewhere a missing file makes every build run the script"
)]
fn a_build_runs_again_when_a_missing_file_appears_and_only_then() {
    if let Some(schema) = env::var_os(SCHEMA) {
        return Config::new()
            .schema(schema)
            .acknowledge("missing-file")
            .lock("names.lock")
            .compile()
            .unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    let runs = || script_runs(folder.path());
    write(
        "Cargo.toml",
        "[package]\nname = 'user'\nedition = '2024'\n[workspace]",
    );
    write("src/lib.rs", "");
    write("build.rs", SCRIPT);
    write("name.txt", "a.xsd");
    let includes = "<include schemaLocation='b.xsd'/><include schemaLocation='new/deep/c.xsd'/>";
    write("a.xsd", &schema(&format!("{includes}<element name='a'/>")));
    assert!(runs() && !runs());
    for (name, text) in [
        ("b.xsd", schema("")),
        ("new/deep/c.xsd", schema("")),
        ("names.lock", String::new()),
    ] {
        write(name, &text);
        assert!(runs() && !runs(), "{name}");
    }

    write("name.txt", "OUT_DIR/made.xsd");
    write("a.xsd", &schema("<element name='a'/>"));
    assert!(runs() && !runs());

    // The copy in the target folder would declare `a` again.
    write("name.txt", ".");
    write("a.xsd", &schema("<element name='a' type='int'/>"));
    write("build.rs", SCRIPT);
    assert!(runs() && !runs());
    write("new/d.xsd", &schema(""));
    assert!(runs() && !runs());
}
