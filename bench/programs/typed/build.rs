//! Generates the types for each workload that is enabled.

use std::env;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    for name in env::var("CARGO_CFG_FEATURE")?.split_terminator(',') {
        xsdc_codegen::Config::new()
            .schema(env::var(format!("SCHEMA_{}", name.to_uppercase()))?)
            .out(format!("{name}.rs"))
            .compile()?;
    }
    Ok(())
}
