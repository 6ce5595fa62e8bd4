//! `xsdc`: checks XML Schemas, validates documents and generates Rust types.

mod checker;
mod console;
mod convert;
mod diff;
mod documents;
mod envelope;
mod flags;
mod generate;
mod sample;
mod schema;
mod validate;
mod verdict;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use xsdc_compiler::{Diagnostics, Failure};

use schema::SchemaOptions;

const STATUSES: &str = "Exit status: 0 fine, 1 invalid document, stale file, breaking change \
    or no sample, 2 usage or I/O, 3 invalid schema or rules.";

/// Checks XML Schemas, validates documents and generates Rust types.
#[derive(Parser)]
#[command(name = "xsdc", version, after_help = STATUSES)]
enum Command {
    /// Check that a schema and its Schematron rules are valid
    Check(Check),
    /// Validate documents against a schema, Schematron rules or both
    Validate(validate::Arguments),
    /// Convert a document between XML and JSON, or tidy or migrate it
    Convert(convert::Arguments),
    /// Print a JSON Schema of the JSON that `convert` writes
    JsonSchema(convert::SchemaArguments),
    /// Generate Rust types that read, validate and write a schema's documents
    Generate(generate::Arguments),
    /// Print the repaired and patched schema as one ordinary XSD document
    Print(Schema),
    /// Say what a change of schema does to documents and to code
    Diff(diff::Arguments),
    /// Print a valid sample document for a schema
    Sample(sample::Arguments),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(clap::Args)]
struct Schema {
    /// Schema files, WSDL files or folders; they replace the inputs of --config
    #[arg(value_name = "SCHEMA", required_unless_present = "config")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    options: SchemaOptions,
}

#[derive(clap::Args)]
#[command(mut_arg("paths", |paths| paths.required_unless_present("rules")))]
struct Check {
    #[command(flatten)]
    schema: Schema,
    #[command(flatten, next_help_heading = "Schematron")]
    rules: flags::RuleFlags,
}

/// How a command ended.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine = 0,
    /// An invalid document, a stale file, a breaking change or a schema without a sample.
    Refused = 1,
    UsageOrIo = 2,
    InvalidSchema = 3,
}

fn main() -> ExitCode {
    let status = run(Command::parse()).unwrap_or_else(|diagnostics| {
        console::report(&diagnostics);
        match diagnostics.failure() {
            Some(Failure::Schema) => Status::InvalidSchema,
            _ => Status::UsageOrIo,
        }
    });
    ExitCode::from(status as u8)
}

fn run(command: Command) -> Result<Status, Diagnostics> {
    match command {
        Command::Validate(arguments) => return validate::run(&arguments),
        Command::Convert(arguments) => return convert::run(&arguments),
        Command::JsonSchema(arguments) => convert::print_json_schema(&arguments)?,
        Command::Generate(arguments) => return generate::run(&arguments),
        Command::Diff(arguments) => return diff::run(&arguments),
        Command::Sample(arguments) => return sample::run(&arguments),
        Command::Check(Check { schema, rules }) => {
            let config = rules.add_to(schema.options.config(&schema.paths)?);
            let compiled = schema::compile_with_rules(&config.operations(true))?;
            console::report(&compiled.1.warnings);
            schema::leave(compiled);
        }
        Command::Print(Schema { paths, options }) => {
            let (compiled, text) = options.config(&paths)?.compiler().compile_and_print()?;
            console::report(compiled.warnings());
            console::print(text.as_bytes())?;
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "xsdc", &mut script);
            console::print(&script)?;
        }
    }
    Ok(Status::Fine)
}
