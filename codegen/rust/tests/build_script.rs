//! `Config::compile`, run in a process of its own as Cargo would run it.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use xsdc_codegen::Config;

/// Tells this test binary to act as the build script, with the settings it names.
const SETTINGS: &str = "XSDC_TEST_SETTINGS";

fn script(folder: &Path) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command
        .args(["--nocapture", "--quiet"])
        .current_dir(folder)
        .env(SETTINGS, "schema/xsdc.toml")
        .env("OUT_DIR", folder.join("out"));
    command
}

fn run_script(folder: &Path) -> String {
    let output = script(folder).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap().replace('\\', "/")
}

#[test]
fn a_build_script_writes_to_out_dir_alone_and_tells_cargo_what_it_read() {
    if let Some(settings) = env::var_os(SETTINGS) {
        return Config::from_file(settings).unwrap().compile().unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let page = "Prose.\n<xs:simpleType name='Side'><xs:enumeration value='left'/></xs:simpleType>";
    let settings = "fragments = 'pages'\nout = '../generated/side.rs'\nlock = 'names.lock'";
    fs::create_dir_all(path("schema/pages")).unwrap();
    fs::write(path("schema/pages/side.txt"), page).unwrap();
    fs::write(path("schema/xsdc.toml"), settings).unwrap();

    let said = run_script(folder.path());
    // `schema` stands for the lock, which does not exist yet.
    for read in [
        "schema",
        "schema/pages",
        "schema/pages/side.txt",
        "schema/xsdc.toml",
    ] {
        assert!(
            said.contains(&format!("\ncargo::rerun-if-changed={read}\n")),
            "{said}"
        );
    }
    assert!(
        said.contains("\ncargo::warning=schema/pages/side.txt:2:1: `Side`"),
        "{said}"
    );
    assert!(!path("generated").exists() && !path("schema/names.lock").exists());

    let config = Config::from_file(path("schema/xsdc.toml")).unwrap();
    let by_command = config.outputs().unwrap().1.remove(0).text;
    assert_eq!(fs::read_to_string(path("out/side.rs")).unwrap(), by_command);

    let written = || {
        fs::metadata(path("out/side.rs"))
            .unwrap()
            .modified()
            .unwrap()
    };
    let first = written();
    let quiet = format!("{settings}\nacknowledge = 'missing-restriction'");
    fs::write(path("schema/xsdc.toml"), quiet).unwrap();
    assert!(!run_script(folder.path()).contains("cargo::warning"));
    assert_eq!(written(), first);

    fs::write(path("out/side.rs"), "// by another generator").unwrap();
    assert!(!script(folder.path()).output().unwrap().status.success());
    assert_eq!(
        fs::read(path("out/side.rs")).unwrap(),
        b"// by another generator"
    );
}
