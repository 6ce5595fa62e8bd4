//! Reading and writing each format. Each has a [`Source`] and a [`Sink`].

pub mod cif;
mod text;

use std::io::{self, Read, Write};
use std::path::Path;

use cif_archive::Reader;
use cif_shogi::Style;

use crate::arguments::Reading;
use crate::entry::Entry;
use crate::format::Format;
use crate::input;
use crate::report::{Reporter, Stop};
pub use text::TextSource;

/// The games of a file, one at a time.
pub trait Source {
    /// The next game that can be read. Faults on the way there go to `reporter`.
    fn next(&mut self, reporter: &mut Reporter) -> Result<Option<Entry>, Stop>;

    /// How many games have come so far, the faulty ones included.
    fn count(&self) -> u64;

    /// Whether the games may lack something of the file, although there was no error: text
    /// outside them, or characters in an encoding that is in doubt.
    fn is_incomplete(&self) -> bool {
        false
    }

    /// An archive holds more than games.
    fn into_archive(self: Box<Self>) -> Option<Reader<'static>> {
        None
    }
}

/// Takes games one at a time.
pub trait Sink {
    fn write(&mut self, entry: &Entry) -> Result<(), Unwritten>;

    /// Takes what it can of an archive besides its games, and says how many parts it leaves out.
    fn write_rest(&mut self, archive: &Reader<'_>) -> Result<u64, Unwritten> {
        Ok(archive.passed_over())
    }

    /// Writes whatever follows the last game, and flushes.
    fn finish(self: Box<Self>) -> Result<(), Unwritten>;
}

/// Why something is not in the output.
pub enum Unwritten {
    /// The format cannot hold this game. Nothing of it was written, and others may follow.
    Refused(String),
    /// The output would not be a valid archive.
    Invalid(String),
    Io(io::Error),
}

impl From<io::Error> for Unwritten {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl Unwritten {
    pub fn into_stop(self, output: &Path) -> Stop {
        match self {
            Self::Refused(reason) | Self::Invalid(reason) => Stop::not_written(output, reason),
            Self::Io(error) => Stop::writing(output.display(), &error),
        }
    }
}

pub fn source(
    path: &Path,
    reading: &Reading,
    reporter: &mut Reporter,
) -> Result<Box<dyn Source>, Stop> {
    let format = Format::of_input(reading.from, path)?;
    source_of(input::open(path, reporter)?, format, reading)
}

pub fn source_of(
    input: Box<dyn Read>,
    format: Format,
    reading: &Reading,
) -> Result<Box<dyn Source>, Stop> {
    match format {
        Format::Cif => Ok(Box::new(Reader::from(cif::parts(input, reading)?))),
        _ => Ok(Box::new(TextSource::new(input, format, reading)?)),
    }
}

pub fn sink(
    format: Format,
    output: Box<dyn Write>,
    minimal: bool,
    reading: &Reading,
) -> Result<Box<dyn Sink>, Stop> {
    let style = match format {
        Format::Cif => return Ok(Box::new(cif::writer(output, reading))),
        Format::Pgn => return Ok(Box::new(cif_chess::PgnWriter::new(output))),
        Format::Kif => return Err(Stop::usage("KIF is only read; write .ki2, .ki2u or .psn")),
        Format::Psn if minimal => Style::Minimal,
        Format::Psn => Style::Full,
        Format::Ki2 => Style::Ki2ShiftJis,
        Format::Ki2u => Style::Ki2,
    };
    Ok(Box::new(cif_shogi::Writer::new(output, style)))
}
