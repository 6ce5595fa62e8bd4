//! What is checked in is what the generator makes.

use xsdc_codegen::Config;

use crate::settings;

const REFRESH: &str = "cargo run -p xsdc -- generate --config schema/xsdc.toml";

#[test]
fn generated_files_and_locks_are_fresh() {
    let configs = Config::all_from_file(&settings()).unwrap();
    let outputs = configs
        .iter()
        .flat_map(|config| config.outputs().unwrap().1);
    let (fresh, stale): (Vec<_>, Vec<_>) = outputs.partition(|output| output.is_fresh());
    let stale: Vec<_> = stale.iter().map(|output| &output.path).collect();
    assert!(
        stale.is_empty(),
        "{stale:#?} must be refreshed. Run:\n\n    {REFRESH}\n"
    );
    for name in ["cif.rs", "relaxed.rs", "names.lock", "relaxed.lock"] {
        assert!(
            fresh.iter().any(|output| output.path.ends_with(name)),
            "{name}"
        );
    }
}

#[test]
#[cfg(feature = "generate")]
fn the_build_script_wrote_the_checked_in_bytes() {
    let built = std::path::Path::new(env!("OUT_DIR"));
    let read =
        |path: std::path::PathBuf| std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let relaxed = cfg!(feature = "relaxed").then_some("relaxed.rs");
    for name in std::iter::once("cif.rs").chain(relaxed) {
        let is_same = read(built.join(name)) == read(crate::root().join("generated").join(name));
        assert!(
            is_same,
            "generated/{name} must be refreshed. Run:\n\n    {REFRESH}\n"
        );
    }
}
