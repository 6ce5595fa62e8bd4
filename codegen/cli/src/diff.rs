//! `xsdc diff`, and the report that `xsdc generate` gives when it replaces a snapshot.

use std::path::{Path, PathBuf};

use clap::builder::Resettable;
use xsdc_codegen::{Config, Output};
use xsdc_compiler::{Diagnostic, Diagnostics, Span, is_snapshot};

use crate::documents::has_extension;
use crate::flags::RustFlags;
use crate::schema::SchemaOptions;
use crate::{Status, console};

#[derive(clap::Args)]
// Here the settings file may also be one of the two versions.
#[command(mut_arg("variant", |variant| variant.requires(Resettable::Reset)))]
pub struct Arguments {
    /// The old schema: a file, a folder, a .snapshot or a settings file (.toml); or else rules (.sch)
    old: PathBuf,
    /// The new schema, likewise
    new: PathBuf,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// List only the changes that break old documents, dependent code or stored values
    #[arg(long)]
    breaking: bool,
    /// With serde, judge only formats with names, such as JSON, and not bincode or postcard
    #[arg(long)]
    stored_with_names: bool,
    #[command(flatten)]
    options: SchemaOptions,
    #[command(flatten, next_help_heading = "Shaping the Rust")]
    rust: RustFlags,
}

impl Arguments {
    /// The old and the new version. One without settings of its own is generated like the other.
    fn versions(&self) -> Result<[Config; 2], Diagnostics> {
        if [&self.old, &self.new]
            .iter()
            .all(|path| has_extension(path, "sch"))
        {
            let config = self.rust.add_to(self.options.config(&[])?);
            return Ok([&self.old, &self.new].map(|path| config.clone().rules(path)));
        }
        let is_bare = |path: &Path| !is_settings(path) && !is_snapshot(path);
        let mut new = self.version(&self.new, None)?;
        let mut old = self.version(&self.old, Some(&new))?;
        if is_bare(&self.old) {
            let lender = if self.options.config.is_some() {
                old.clone()
            } else {
                new.clone()
            };
            old = old.with_options_of(&lender);
        } else if is_bare(&self.new) && self.options.config.is_none() {
            new = self.rust.add_to(new.with_options_of(&old));
        }
        Ok([old, new])
    }

    fn version(&self, path: &PathBuf, later: Option<&Config>) -> Result<Config, Diagnostics> {
        let with_flags = |config| self.rust.add_to(config);
        if is_settings(path) {
            return self.options.config_in(Some(path), &[]).map(with_flags);
        } else if !is_snapshot(path) {
            return self
                .options
                .config(std::slice::from_ref(path))
                .map(with_flags);
        }
        let file = self.settings_file();
        let present = match (file, later) {
            (None, Some(later)) => later.clone(),
            _ => with_flags(self.options.config_in(file, &[])?),
        };
        let recorded = present.at_snapshot(path)?;
        if recorded.borrows_options() {
            let name = console::shown(path);
            console::note(&format!(
                "{name} holds only a schema, so a change of options since then cannot be seen"
            ));
        }
        Ok(recorded)
    }

    /// The arguments with which another command reads the new version.
    fn new_schema(&self) -> Vec<String> {
        if !is_settings(&self.new) {
            return self.options.spelled_with(std::slice::from_ref(&self.new));
        }
        let mut words = self.options.spelled_with(&[]);
        if let Some(place) = words.iter().position(|word| word == "--config") {
            words.drain(place..place + 2);
        }
        [
            vec!["--config".into(), self.new.to_string_lossy().into()],
            words,
        ]
        .concat()
    }

    fn settings_file(&self) -> Option<&PathBuf> {
        let versions = [&self.new, &self.old].into_iter();
        let mut files =
            (self.options.config.iter()).chain(versions.filter(|path| is_settings(path)));
        files.next()
    }
}

fn is_settings(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension == "toml")
}

pub fn run(arguments: &Arguments) -> Result<Status, Diagnostics> {
    if arguments.options.variant.is_some() && arguments.settings_file().is_none() {
        let message =
            "`--variant` needs a settings file, as one of the versions or with `--config`";
        return Err(Diagnostic::usage(Span::NOWHERE, message).into());
    }
    let [old, new] = arguments.versions()?;
    let mut report = xsdc_diff::diff(&old, &new)?.with_schema_arguments(arguments.new_schema());
    if arguments.stored_with_names {
        report = report.stored_with_names();
    }
    if arguments.breaking {
        report = report.only_breaking();
    }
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
    match config
        .at_snapshot(path)
        .and_then(|old| xsdc_diff::diff(&old, config))
    {
        Ok(report) => Some(report.to_string()),
        Err(faults) => {
            explain_missing_report(path, &faults);
            None
        }
    }
}

/// A damaged snapshot, as after a merge conflict, must not stop the refresh.
fn explain_missing_report(snapshot: &Path, faults: &Diagnostics) {
    let name = console::shown(snapshot);
    console::note(&format!(
        "no report of changes, because {name} cannot be used:"
    ));
    console::report(faults);
}
