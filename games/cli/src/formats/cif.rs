//! CIF archives.

use std::io::{self, Read, Write};
use std::time::{Duration, SystemTime};

use cif_archive::{Error, ErrorKind, Parts, Reader, Writer};

use super::{LIMIT_HINT, Sink, Source, Unwritten};
use crate::arguments::Reading;
use crate::record::{Entry, Record};
use crate::report::{Finding, Reporter, Stop};

pub fn parts<'a>(input: impl Read + 'a, reading: &Reading) -> Result<Parts<'a>, Stop> {
    if reading.encoding.is_some() {
        return Err(Stop::usage(
            "--encoding does not apply to an archive, which declares its own",
        ));
    }
    let mut parts = Parts::new(input);
    if let Some(bytes) = reading.max_game_bytes {
        parts = parts.max_game_bytes(bytes);
    }
    Ok(parts)
}

pub fn source(input: Box<dyn Read>, reading: &Reading) -> Result<Box<dyn Source>, Stop> {
    Ok(Box::new(Reader::from(parts(input, reading)?)))
}

pub fn sink(output: Box<dyn Write>) -> Box<dyn Sink> {
    let created = fixed_time().unwrap_or_else(SystemTime::now);
    Box::new(Writer::new(output).created(created))
}

/// The convention of reproducible builds.
fn fixed_time() -> Option<SystemTime> {
    let seconds = std::env::var("SOURCE_DATE_EPOCH").ok()?.parse().ok()?;
    SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(seconds))
}

pub fn finding(error: &Error) -> Finding {
    let hint = match error.kind() {
        ErrorKind::Limit => LIMIT_HINT,
        _ => "",
    };
    Finding {
        line_and_column: error.line().zip(error.column()),
        game: error.game(),
        message: format!("{}{hint}", error.message()),
    }
}

/// The next game that can be read. Its true flags stand in for any that are stored wrongly.
pub fn next_game(
    reader: &mut Reader<'_>,
    reporter: &mut Reporter,
) -> Result<Option<cif_archive::Entry>, Stop> {
    for item in reader {
        match item {
            Ok(entry) => {
                let untrue = entry.untrue_flags();
                (untrue.iter()).for_each(|(_, error)| reporter.warning(&finding(error)));
                return Ok(Some(entry));
            }
            Err(error) if error.kind() == ErrorKind::Io => {
                return Err(Stop::reading(reporter.file(), error.message()));
            }
            Err(error) => reporter.error(&finding(&error)),
        }
    }
    Ok(None)
}

impl Source for Reader<'_> {
    fn next(&mut self, reporter: &mut Reporter) -> Result<Option<Entry>, Stop> {
        Ok(next_game(self, reporter)?.map(Entry::from))
    }

    fn passed_over(&self) -> u64 {
        Reader::passed_over(self)
    }
}

impl Sink for Writer<'_> {
    fn write(&mut self, record: &Record) -> Result<(), Unwritten> {
        Writer::write(self, record).map_err(|error| match error.kind() {
            ErrorKind::Unstorable => Unwritten::Refused(error.message().to_owned()),
            _ => Unwritten::Io(error.into()),
        })
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        Ok(Writer::finish(*self)?)
    }
}
