//! Real schemas.

use std::path::Path;

use xsdc_codegen::Config;

#[test]
#[ignore = "needs ../shared"]
fn each_family_equals_itself_and_its_snapshot() {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    let folder = tempfile::tempdir().unwrap();
    let families = corpus
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let families: Vec<_> = families.filter(|path| path.is_dir()).collect();
    assert!(!families.is_empty());
    for family in families {
        let case: serde_json::Value =
            serde_json::from_slice(&std::fs::read(family.join("case.json")).unwrap()).unwrap();
        let path = |key: &str| case[key].as_str().map(|name| family.join(name));
        let config = path("catalog").into_iter().fold(
            Config::new().schema(path("schema").unwrap()),
            Config::catalog,
        );
        let snapshot = folder.path().join("schema.snapshot");
        std::fs::write(
            &snapshot,
            config.compiler().compile_and_snapshot().unwrap().1,
        )
        .unwrap();
        for old in [&config, &Config::new().schema(&snapshot)] {
            let report = xsdc_diff::diff(old, &config).unwrap();
            assert!(report.is_empty(), "{}: {report}", family.display());
        }
    }
}
