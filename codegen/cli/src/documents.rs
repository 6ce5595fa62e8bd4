//! How the commands that take documents open and read them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use flate2::read::MultiGzDecoder;
use indicatif::{ProgressBar, ProgressStyle};
use xsdc_runtime::{Limits, ReadOptions};

pub const STANDARD_INPUT: &str = "-";

/// Runs with fewer bytes than this are over before a progress bar could be read.
const WORTH_A_BAR: u64 = 16 << 20;

#[derive(clap::Args)]
pub struct ReadFlags {
    /// Report every error in a document, not only the first
    #[arg(short, long)]
    all_errors: bool,
    /// Skip undeclared parts, and mend a missing namespace, invalid optional values and the order
    /// of children. Each is a warning
    #[arg(long)]
    lenient: bool,
    /// Take names in this namespace for the schema's names; may repeat
    #[arg(long, value_name = "NAMESPACE")]
    mend_namespace: Vec<String>,
    /// Take an element, attribute or type called OLD for the schema's NEW; may repeat
    #[arg(long, num_args = 2, value_names = ["OLD", "NEW"])]
    mend_name: Vec<String>,
    /// Read the first element that the schema declares, inside an envelope that it does not
    #[arg(long)]
    in_envelope: bool,
}

impl ReadFlags {
    /// Whether any of them means nothing without a schema.
    pub fn need_schema(&self) -> bool {
        self.lenient
            || self.in_envelope
            || !self.mend_namespace.is_empty()
            || !self.mend_name.is_empty()
    }

    pub fn options(&self, limits: Limits) -> ReadOptions {
        let options = ReadOptions::new()
            .limits(limits)
            .all_errors(self.all_errors)
            .in_envelope(self.in_envelope)
            .lenient(self.lenient)
            .mend_values(self.lenient)
            .mend_order(self.lenient);
        let namespaces = self.mend_namespace.iter().map(String::as_str);
        let options = namespaces
            .chain(self.lenient.then_some(""))
            .fold(options, ReadOptions::mend_namespace);
        let names = self.mend_name.as_chunks().0.iter();
        names.fold(options, |options, [old, new]| options.mend_name(old, new))
    }
}

/// Whether the name ends in this extension, in any case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Opens a document, which is unpacked as it is read if its name ends in `.gz`.
pub fn open(path: &Path, progress: &ProgressBar) -> io::Result<Box<dyn Read>> {
    if path.as_os_str() == STANDARD_INPUT {
        return Ok(Box::new(io::stdin().lock()));
    }
    let file: Box<dyn Read> = match File::open(path)? {
        file if progress.is_hidden() => Box::new(file),
        file => Box::new(progress.wrap_read(file)),
    };
    Ok(match has_extension(path, "gz") {
        true => Box::new(MultiGzDecoder::new(file)),
        false => file,
    })
}

pub fn progress_bar(documents: &[PathBuf]) -> ProgressBar {
    if !io::IsTerminal::is_terminal(&io::stderr()) {
        return ProgressBar::hidden();
    }
    let bytes = documents
        .iter()
        .filter_map(|path| fs::metadata(path).ok())
        .map(|file| file.len())
        .sum();
    if bytes < WORTH_A_BAR {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}, {eta} left");
    let bar =
        ProgressBar::new(bytes).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}
