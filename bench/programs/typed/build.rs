//! Generates the types for each workload that is enabled.

use std::env;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let features = env::var("CARGO_CFG_FEATURE")?;
    for name in features
        .split_terminator(',')
        .filter(|&name| name != "json")
    {
        xsdc_codegen::Config::new()
            .schema(env::var(format!("SCHEMA_{}", name.to_uppercase()))?)
            .out(format!("{name}.rs"))
            .compile()?;
    }
    Ok(())
}
