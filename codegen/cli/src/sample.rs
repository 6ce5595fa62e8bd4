//! `xsdc sample`.

use std::path::PathBuf;

use xsdc_compiler::Diagnostics;
use xsdc_sample::{Detail, Sampler};

use crate::envelope::Template;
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
    /// Write the envelope of this SOAP operation's request
    #[arg(long, value_name = "NAME", conflicts_with = "root")]
    operation: Option<String>,
    /// Write that of its response instead
    #[arg(long, requires = "operation")]
    response: bool,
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
    let Arguments {
        operation, seed, ..
    } = arguments;
    let compiled =
        (arguments.options).compile_with_operations(&arguments.schema, operation.is_some())?;
    let detail = match (arguments.minimal, arguments.full) {
        (true, _) => Detail::Minimal,
        (_, true) => Detail::Full,
        _ => Detail::Varied,
    };
    let sampler = || Sampler::new(&compiled).detail(detail);
    let sample = match (operation, &arguments.root) {
        (Some(name), _) => Template::of(&compiled, name, arguments.response)?
            .fill(|root| sampler().root(root)?.sample(*seed)),
        (_, Some(root)) => sampler().root(root)?.sample(*seed),
        _ => sampler().sample(*seed),
    };
    match sample {
        Ok(document) => console::print(document.as_bytes()).map(|()| Status::Fine),
        Err(obstacle) => {
            console::report(&obstacle);
            Ok(Status::Refused)
        }
    }
}
