//! Generates a reader and a writer, facets on, for each workload that is enabled.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use xsd_parser::config::{GeneratorFlags, OptimizerFlags, ParserFlags, Schema};
use xsd_parser::{Config, generate};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for name in env::var("CARGO_CFG_FEATURE")?.split_terminator(',') {
        let schema = env::var(format!("SCHEMA_{}", name.to_uppercase()))?;
        let config = Config::default()
            .with_schema(Schema::File(schema.into()))
            .with_parser_flags(ParserFlags::RESOLVE_INCLUDES | ParserFlags::DEFAULT_NAMESPACES)
            .with_optimizer_flags(
                OptimizerFlags::all()
                    - OptimizerFlags::REMOVE_DUPLICATES
                    - OptimizerFlags::USE_UNRESTRICTED_BASE_TYPE_SIMPLE,
            )
            .with_generator_flags(GeneratorFlags::all() - GeneratorFlags::ADVANCED_ENUMS)
            .with_type_postfix("XType")
            .with_quick_xml();
        fs::write(
            out.join(format!("{name}.rs")),
            generate(config)?.to_string(),
        )?;
    }
    Ok(())
}
