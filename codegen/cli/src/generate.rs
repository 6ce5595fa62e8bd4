//! `xsdc generate`.

use std::path::PathBuf;

use xsdc_codegen::{Config, Output};
use xsdc_compiler::{Diagnostic, Diagnostics, Span};

use crate::flags::RustFlags;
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
    /// Also replace files that xsdc did not generate
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    schema: Schema,
    #[command(flatten, next_help_heading = "Shaping the Rust")]
    rust: RustFlags,
}

pub fn run(arguments: &Arguments) -> Result<Status, Diagnostics> {
    let Schema { paths, options } = &arguments.schema;
    let configs = match &arguments.out {
        Some(out) if arguments.check && out.as_os_str() == STANDARD_OUTPUT => {
            let message = "`--check` needs a file to compare with, not standard output";
            return Err(Diagnostic::usage(Span::NOWHERE, message).into());
        }
        Some(out) => vec![options.config(paths)?.only_out(out)],
        None => options.configs(paths)?,
    };
    // Everything is generated before anything is written, so that a fault changes no file.
    let mut warnings = Diagnostics::default();
    let mut outputs: Vec<Output> = Vec::new();
    let mut reports = String::new();
    let configs = Vec::from_iter(
        configs
            .into_iter()
            .map(|config| arguments.rust.add_to(config)),
    );
    for (config, (compiled, files)) in configs.iter().zip(Config::outputs_of_all(&configs)?) {
        if !arguments.check && !arguments.force {
            let mut on_disk = files.iter().filter(|file| !is_standard_output(file));
            on_disk.try_for_each(|file| file.check_generated("give `--force` to replace it"))?;
        }
        reports.extend(diff::since_snapshot(config, &files));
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
    let (printed, outputs): (Vec<_>, Vec<_>) = outputs.into_iter().partition(is_standard_output);
    let leftovers = Output::leftovers(&outputs);
    if arguments.check {
        return Ok(check(&outputs, &leftovers));
    }
    for path in Output::write_all(&outputs)? {
        console::note(&format!("wrote {}", console::shown(path)));
    }
    for path in leftovers {
        std::fs::remove_file(&path).map_err(|error| Diagnostic::io("remove", &path, &error))?;
        console::note(&format!("removed {}", console::shown(&path)));
    }
    for output in printed {
        console::print(output.text.as_bytes())?;
    }
    Ok(Status::Fine)
}

fn is_standard_output(output: &Output) -> bool {
    output.path.as_os_str() == STANDARD_OUTPUT
}

fn check(outputs: &[Output], leftovers: &[PathBuf]) -> Status {
    let stale = outputs.iter().filter(|output| !output.is_fresh());
    let stale = stale.map(|output| (&output.path, "is not up to date"));
    let mut status = Status::Fine;
    for (path, fault) in stale.chain(
        leftovers
            .iter()
            .map(|path| (path, "is no longer generated")),
    ) {
        let name = console::shown(path);
        console::note(&format!("{name} {fault}; run this command without --check"));
        status = Status::Refused;
    }
    status
}
