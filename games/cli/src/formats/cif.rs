//! CIF archives.

use std::io::{Read, Write};
use std::time::{Duration, SystemTime};

use cif_archive::{Error, ErrorKind, Parts, Reader, Severity, Summary, Writer};

use super::{Sink, Source, Unwritten};
use crate::arguments::Reading;
use crate::entry::Entry;
use crate::report::{Finding, Reporter, Stop};

pub fn parts<'a>(input: impl Read + 'a, reading: &Reading) -> Result<Parts<'a>, Stop> {
    if reading.encoding.is_some() {
        return Err(Stop::usage(
            "--encoding does not apply to an archive, which declares its own",
        ));
    }
    let parts = match reading.relaxed {
        true => Parts::relaxed(input),
        false => Parts::new(input),
    };
    Ok(reading
        .max_game_bytes
        .into_iter()
        .fold(parts, Parts::max_game_bytes))
}

pub fn writer(output: Box<dyn Write>, reading: &Reading) -> Writer<'static> {
    let writer = match reading.relaxed {
        true => Writer::relaxed(output),
        false => Writer::new(output),
    };
    writer.created(fixed_time().unwrap_or_else(SystemTime::now))
}

/// The convention of reproducible builds.
fn fixed_time() -> Option<SystemTime> {
    let seconds = std::env::var("SOURCE_DATE_EPOCH").ok()?.parse().ok()?;
    SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(seconds))
}

pub fn archive_finding(error: &Error) -> Finding {
    Finding::of(
        error,
        matches!(error.kind(), ErrorKind::Limit | ErrorKind::Xml),
    )
}

/// A failed read ends the run, and any other error is a finding.
pub fn report(error: &Error, reporter: &mut Reporter) -> Result<(), Stop> {
    if error.kind() == ErrorKind::Io {
        return Err(Stop::reading(reporter.file(), error.message()));
    }
    reporter.error(&archive_finding(error));
    Ok(())
}

/// Checks an archive against the schema and the rules in CIF's prose.
pub fn check(
    input: impl Read,
    reading: &Reading,
    reporter: &mut Reporter,
) -> Result<Summary, Stop> {
    let mut outcome = Ok(());
    let summary = cif_archive::validate(parts(input, reading)?, |severity, error| match severity {
        Severity::Warning => reporter.warning(&archive_finding(&error)),
        _ if outcome.is_ok() => outcome = report(&error, reporter),
        _ => {}
    });
    outcome.map(|()| summary)
}

impl Source for Reader<'static> {
    /// A game's true flags stand in for any that are stored wrongly.
    fn next(&mut self, reporter: &mut Reporter) -> Result<Option<Entry>, Stop> {
        for item in self {
            match item {
                Ok(entry) => {
                    let untrue = entry.untrue_flags();
                    (untrue.iter())
                        .for_each(|(_, error)| reporter.warning(&archive_finding(error)));
                    return Ok(Some(Entry::Archived(entry)));
                }
                Err(error) => report(&error, reporter)?,
            }
        }
        Ok(None)
    }

    fn count(&self) -> u64 {
        self.game_number()
    }

    fn into_archive(self: Box<Self>) -> Option<Self> {
        Some(*self)
    }
}

impl From<Error> for Unwritten {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::Io => Self::Io(error.into()),
            ErrorKind::Unstorable => Self::Refused(error.message().to_owned()),
            _ => Self::Invalid(error.message().to_owned()),
        }
    }
}

impl Sink for Writer<'_> {
    fn write(&mut self, entry: &Entry) -> Result<(), Unwritten> {
        match entry {
            Entry::Text(_, record) => Ok(Writer::write(self, record)?),
            Entry::Archived(entry) => Ok(self.write_entry(entry)?),
        }
    }

    fn write_rest(&mut self, archive: &Reader<'_>) -> Result<u64, Unwritten> {
        self.write_styles_of(archive)?;
        Ok(archive.unattached())
    }

    fn finish(self: Box<Self>) -> Result<(), Unwritten> {
        Ok(Writer::finish(*self)?)
    }
}
