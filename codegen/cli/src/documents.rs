//! How the commands that take documents open and read them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use flate2::read::MultiGzDecoder;
use indicatif::{ProgressBar, ProgressStyle};
use xsdc_engine::xml;
use xsdc_runtime::{Limits, ReadOptions};

pub const STANDARD_INPUT: &str = "-";

/// Runs with fewer bytes than this are over before a progress bar could be read.
const WORTH_A_BAR: u64 = 16 << 20;

const LARGEST_DTD: u64 = 64 << 20;

#[derive(clap::Args)]
pub struct ReadFlags {
    /// Report every error in a document, not only the first
    #[arg(short, long)]
    all_errors: bool,
    /// Skip undeclared parts, and mend a missing namespace, invalid values, the order of children
    /// and careless text. Each is a warning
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
    /// Read XML in this encoding, whatever it declares
    #[arg(long, value_name = "NAME", value_parser = known_encoding)]
    encoding: Option<String>,
    /// Let documents use the entities that this DTD declares; may repeat
    #[arg(long, value_name = "FILE", value_parser = dtd_text)]
    entities: Vec<String>,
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
            .mend_order(self.lenient)
            .mend_text(self.lenient);
        let options = self.encoding.iter().fold(options, ReadOptions::encoding);
        let options =
            (self.entities.iter().map(String::as_str)).fold(options, ReadOptions::entities);
        let namespaces = self.mend_namespace.iter().map(String::as_str);
        let options = namespaces
            .chain(self.lenient.then_some(""))
            .fold(options, ReadOptions::mend_namespace);
        let names = self.mend_name.as_chunks().0.iter();
        names.fold(options, |options, [old, new]| options.mend_name(old, new))
    }
}

fn known_encoding(name: &str) -> Result<String, String> {
    let known = xml::decode_as(b"", name).map(|_| name.to_owned());
    known.map_err(|error| error.message())
}

fn dtd_text(path: &str) -> Result<String, String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(LARGEST_DTD + 1).read_to_end(&mut bytes));
    match read.map_err(|error| error.to_string())? as u64 {
        0..=LARGEST_DTD => xml::decode(&bytes).map_err(|error| error.to_string()),
        _ => Err(format!("a DTD may have at most {LARGEST_DTD} bytes")),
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
