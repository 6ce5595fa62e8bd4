//! `cif validate`

use std::io::{self, Write};
use std::path::Path;

use crate::arguments::{Reading, Validate};
use crate::format::Format;
use crate::formats::{self, cif};
use crate::input;
use crate::report::{Reporter, Stop, escape_controls};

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
    let games = match Format::of_input(reading.from, path)? {
        Format::Cif => check_archive(path, reading, reporter)?,
        _ => check_games(path, reading, reporter)?,
    };
    reporter.hide_progress();
    let verdict = match reporter.errors() - earlier_errors {
        0 => format!("valid, {games}"),
        errors => format!("invalid, {}", counted(errors, "error")),
    };
    writeln!(
        io::stdout(),
        "{}: {verdict}",
        escape_controls(reporter.file())
    )
    .map_err(|error| Stop::writing("standard output", &error))
}

/// Says how many games there are.
fn check_archive(path: &Path, reading: &Reading, reporter: &mut Reporter) -> Result<String, Stop> {
    let summary = cif::check(input::open(path, reporter)?, reading, reporter)?;
    let games = counted(summary.games, "game");
    Ok(match summary.unchecked_games {
        0 => games,
        unchecked => format!("{games}, {unchecked} with unchecked flags"),
    })
}

/// Says how many games there are.
fn check_games(path: &Path, reading: &Reading, reporter: &mut Reporter) -> Result<String, Stop> {
    let mut source = formats::source(path, reading, reporter)?;
    let mut games = 0u64;
    while let Some(entry) = source.next(reporter)? {
        games += 1;
        entry.warn_of_broken_rules(reporter);
    }
    Ok(counted(games, "game"))
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
