//! `xsdc generate`.

use std::path::PathBuf;

use xsdc_codegen::{Config, Output};
use xsdc_compiler::{Diagnostic, Diagnostics, Span};

use crate::{Schema, Status, console, diff};

const STANDARD_OUTPUT: &str = "-";

#[derive(clap::Args)]
pub struct Arguments {
    /// The Rust file to write, instead of all that --config names; - is standard output
    #[arg(short, long, value_name = "FILE", required_unless_present = "config")]
    out: Option<PathBuf>,
    /// Write nothing, and fail if a file is not up to date
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    schema: Schema,
    #[command(flatten)]
    rust: RustOptions,
}

/// The options that shape the generated code.
#[derive(clap::Args)]
#[command(next_help_heading = "Shaping the Rust")]
pub struct RustOptions {
    /// Keep the Rust names recorded in this file, and record new ones
    #[arg(long, value_name = "FILE")]
    lock: Option<PathBuf>,
    /// Give a type, or Type::member, another Rust name
    #[arg(long, value_name = "FROM=TO", value_parser = pair)]
    rename: Vec<(String, String)>,
    /// Add text to the documentation of a type, or of Type::member
    #[arg(long, num_args = 2, value_names = ["TARGET", "TEXT"])]
    document: Vec<String>,
    /// Keep only what this global element or type reaches
    #[arg(long, value_name = "NAME")]
    root: Vec<String>,
    /// Add a derive macro to every type
    #[arg(long, value_name = "PATH")]
    derive: Vec<String>,
    /// Implement serde's traits
    #[arg(long)]
    serde: bool,
    /// Use your own Rust type for a schema type
    #[arg(long, value_name = "TYPE=PATH", value_parser = pair)]
    map_type: Vec<(String, String)>,
    /// Use the module that another crate generated for a namespace
    #[arg(long, value_name = "NAMESPACE=PATH", value_parser = pair)]
    map_namespace: Vec<(String, String)>,
    /// Leave out #[non_exhaustive]
    #[arg(long)]
    exhaustive: bool,
}

/// A namespace may hold `=`, a Rust path cannot.
fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (from, to) = text
        .rsplit_once('=')
        .ok_or("expected two parts joined by `=`")?;
    Ok((from.into(), to.into()))
}

impl RustOptions {
    pub fn add_to(&self, mut config: Config) -> Config {
        config = self.lock.iter().fold(config, Config::lock);
        config = self.root.iter().fold(config, Config::root);
        config = self.derive.iter().fold(config, Config::derive);
        config = self
            .rename
            .iter()
            .fold(config, |config, (from, to)| config.rename(from, to));
        config = self
            .map_type
            .iter()
            .fold(config, |config, (from, to)| config.map_type(from, to));
        for [target, text] in self.document.as_chunks().0 {
            config = config.document(target, text);
        }
        for (namespace, path) in &self.map_namespace {
            config = config.map_namespace(namespace, path);
        }
        if self.serde {
            config = config.serde(true);
        }
        if self.exhaustive {
            config = config.exhaustive(true);
        }
        config
    }
}

pub fn run(arguments: &Arguments) -> Result<Status, Diagnostics> {
    let Schema { paths, options } = &arguments.schema;
    let configs = match &arguments.out {
        Some(out) if arguments.check && out.as_os_str() == STANDARD_OUTPUT => {
            let message = "`--check` needs a file to compare with, not standard output";
            return Err(Diagnostic::usage(Span::NOWHERE, message).into());
        }
        Some(out) => vec![options.config(paths)?.out(out).snapshot(None)],
        None => options.configs(paths)?,
    };
    // Everything is generated before anything is written, so that a fault changes no file.
    let mut warnings = Diagnostics::default();
    let mut outputs: Vec<Output> = Vec::new();
    let mut reports = String::new();
    for config in configs {
        let config = arguments.rust.add_to(config);
        let (compiled, files) = config.outputs()?;
        reports.extend(diff::since_snapshot(&config, &files));
        warnings.merge(compiled.warnings());
        for file in files {
            // Variants may name one lock. The first then writes it, and the others only read it.
            let is_same_lock = |earlier: &Output| earlier.is_lock() && earlier.path == file.path;
            if !(file.is_lock() && outputs.iter().any(is_same_lock)) {
                file.check_apart_from(&outputs)?;
                outputs.push(file);
            }
        }
    }
    console::report(&warnings);
    console::print(reports.as_bytes())?;
    if arguments.check {
        return Ok(check(&outputs));
    }
    outputs.iter().try_for_each(Output::check_writable)?;
    outputs.iter().try_for_each(write).map(|()| Status::Fine)
}

fn check(outputs: &[Output]) -> Status {
    let mut status = Status::Fine;
    for output in outputs.iter().filter(|output| !output.is_fresh()) {
        let name = console::shown(&output.path);
        console::note(&format!(
            "{name} is not up to date; run this command without --check"
        ));
        status = Status::Refused;
    }
    status
}

fn write(output: &Output) -> Result<(), Diagnostics> {
    if output.path.as_os_str() == STANDARD_OUTPUT {
        return console::print(output.text.as_bytes());
    }
    if output.write()? {
        console::note(&format!("wrote {}", console::shown(&output.path)));
    }
    Ok(())
}
