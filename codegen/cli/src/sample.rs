//! `xsdc sample`.

use std::path::PathBuf;

use xsdc_compiler::Diagnostics;
use xsdc_sample::{Detail, Sampler};

use crate::schema::SchemaOptions;
use crate::{Status, console};

#[derive(clap::Args)]
pub struct Arguments {
    /// Schema files or folders; they replace the inputs of --config
    #[arg(short, long, num_args = 1.., value_name = "SCHEMA", required_unless_present = "config")]
    schema: Vec<PathBuf>,
    /// The global element or type to begin with [default: the element that can hold the most]
    #[arg(long, value_name = "NAME")]
    root: Option<String>,
    /// Another number gives another document
    #[arg(long, value_name = "NUMBER", default_value_t = 0)]
    seed: u64,
    /// Write only what the schema requires
    #[arg(long, conflicts_with = "full")]
    minimal: bool,
    /// Write every optional part once
    #[arg(long)]
    full: bool,
    #[command(flatten)]
    options: SchemaOptions,
}

pub fn run(arguments: &Arguments) -> Result<Status, Diagnostics> {
    let compiled = arguments.options.compile(&arguments.schema)?;
    let mut sampler = Sampler::new(&compiled).detail(match (arguments.minimal, arguments.full) {
        (true, _) => Detail::Minimal,
        (_, true) => Detail::Full,
        _ => Detail::Varied,
    });
    if let Some(name) = &arguments.root {
        sampler = sampler.root(name)?;
    }
    match sampler.sample(arguments.seed) {
        Ok(document) => console::print(document.as_bytes()).map(|()| Status::Fine),
        Err(obstacle) => {
            console::report(&obstacle);
            Ok(Status::Refused)
        }
    }
}
