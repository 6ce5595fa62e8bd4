//! A crate that makes test data for the schema that its argument names.

use xsdc_sample::{Compiler, Detail, Sampler};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("expected a schema")?;
    let schema = Compiler::new().schema(path).compile()?;
    let document = Sampler::new(&schema).detail(Detail::Full).sample(1)?;
    schema.validate(document.as_bytes())?;
    print!("{document}");
    Ok(())
}
