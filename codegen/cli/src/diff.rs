//! `xsdc diff`, and the report that `xsdc generate` gives when it replaces a snapshot.

use std::path::{Path, PathBuf};

use xsdc_codegen::{Config, Output};
use xsdc_compiler::Diagnostics;

use crate::rust_options::RustOptions;
use crate::schema::SchemaOptions;
use crate::{Status, console};

#[derive(clap::Args)]
pub struct Arguments {
    /// The old schema: a file, a folder, a .snapshot or a settings file (.toml)
    old: PathBuf,
    /// The new schema, likewise
    new: PathBuf,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: SchemaOptions,
    #[command(flatten)]
    rust: RustOptions,
}

pub fn run(arguments: &Arguments) -> Result<Status, Diagnostics> {
    let version = |path: &PathBuf| {
        let config = match path
            .extension()
            .is_some_and(|extension| extension == "toml")
        {
            true => arguments.options.config_in(Some(path), &[]),
            false => arguments.options.config(std::slice::from_ref(path)),
        };
        config.map(|config| arguments.rust.add_to(config))
    };
    let report = xsdc_diff::diff(&version(&arguments.old)?, &version(&arguments.new)?)?;
    let text = if arguments.json {
        report.to_json()
    } else {
        report.to_string()
    };
    console::print(text.as_bytes())?;
    Ok(if report.is_breaking() {
        Status::Refused
    } else {
        Status::Fine
    })
}

/// What has changed since the snapshot on disk, if `outputs` would replace that.
pub fn since_snapshot(config: &Config, outputs: &[Output]) -> Option<String> {
    let path = config.snapshot_path().filter(|path| path.exists())?;
    outputs
        .iter()
        .find(|output| output.path == path && !output.is_fresh())?;
    let old = config
        .clone()
        .with_compiler(|compiler| compiler.replace_inputs(&[path.into()], false));
    match xsdc_diff::diff(&old, config) {
        Ok(report) => Some(report.to_string()),
        Err(faults) => {
            explain_missing_report(path, &faults);
            None
        }
    }
}

/// An option may name something that only the new schema has. That must not stop the refresh.
fn explain_missing_report(snapshot: &Path, faults: &Diagnostics) {
    let name = console::shown(snapshot);
    console::note(&format!(
        "no report of changes, because {name} cannot be used with these settings:"
    ));
    console::report(faults);
}
