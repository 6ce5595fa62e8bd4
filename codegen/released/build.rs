//! Generates the stored files again, from the stored settings, with today's generator.

use xsdc_codegen::{Config, Diagnostics};

fn main() -> Result<(), Diagnostics> {
    let settings = |name: &str| format!("stored/{name}.toml");
    for name in ["boxes", "depot", "order", "rules", "shapes"] {
        Config::from_file(settings(name))?.compile()?;
    }
    for (name, variant) in [
        ("depot", "on-frozen"),
        ("depot", "on-regenerated"),
        ("order", "customised"),
        ("shapes", "serde"),
        ("units", "ordered"),
    ] {
        Config::variant_from_file(settings(name), variant)?.compile()?;
    }
    Ok(())
}
