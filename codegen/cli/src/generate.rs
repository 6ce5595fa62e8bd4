//! `xsdc generate`.

use std::path::PathBuf;

use xsdc_codegen::Output;
use xsdc_compiler::{Diagnostic, Diagnostics, Span};

use crate::rust_options::RustOptions;
use crate::{Schema, Status, console, diff};

const STANDARD_OUTPUT: &str = "-";

#[derive(clap::Args)]
pub struct Arguments {
    /// The Rust file to write, instead of all that --config names; - is standard output. A folder,
    /// such as src/model/, gets a file for each module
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
