//! The programs, on what today's generator makes of the release's schemas and settings.

mod programs;

use xsdc_codegen::Config;
use xsdc_released::regenerated as generated;

#[test]
fn the_stored_snapshot_opens_and_holds_the_stored_schema() {
    let version = |schema: &str| Config::new().schema(schema).lock("stored/shapes.lock");
    let [old, new] = ["stored/shapes.snapshot", "stored/shapes.xsd"].map(version);
    let report = xsdc_diff::diff(&old, &new).unwrap();
    assert!(report.is_empty(), "{report}");
}
