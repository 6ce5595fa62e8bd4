//! `cif validate`

use std::io::{self, Write};
use std::path::Path;

use cif_chess::Flag;

use crate::arguments::{Reading, Validate};
use crate::record::Entry;
use crate::report::{Finding, Reporter, Stop, harmless};
use crate::source;

pub fn run(options: &Validate, reporter: &mut Reporter) -> Result<(), Stop> {
    // The exit status speaks for every file, so neither a bad file nor a closed pipe ends the run.
    for path in &options.files {
        if let Err(stop) = validate(path, &options.reading, reporter) {
            reporter.stopped(stop);
        }
    }
    Ok(())
}

fn validate(path: &Path, reading: &Reading, reporter: &mut Reporter) -> Result<(), Stop> {
    let earlier_errors = reporter.errors();
    let mut source = source::open(path, reading, reporter)?;
    let mut games = 0u64;
    while let Some(entry) = source.next(reporter)? {
        games += 1;
        warn_of_broken_rules(&entry, reporter);
    }
    reporter.hide_progress();
    let verdict = match reporter.errors() - earlier_errors {
        0 => format!("valid, {}", counted(games, "game")),
        errors => format!("invalid, {}", counted(errors, "error")),
    };
    writeln!(io::stdout(), "{}: {verdict}", harmless(reporter.file()))
        .map_err(|error| Stop::writing("standard output", &error))
}

/// Such a move may really have been played, so it is no error.
fn warn_of_broken_rules(entry: &Entry, reporter: &Reporter) {
    for (flag, verdict) in [
        (Flag::IllegalMove, "illegal"),
        (Flag::InvalidMove, "invalid"),
    ] {
        if let Some(cause) = entry.cause(flag) {
            reporter.warning(&Finding {
                game: Some(entry.number),
                message: format!("the move at `{cause}` is {verdict}"),
                ..Finding::default()
            });
        }
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
