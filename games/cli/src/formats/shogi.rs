//! Shogi games in PSN and KI2.

use std::io::{self, Read, Write};

use cif_shogi::{Error, ErrorKind, Format, Reader, Style, Writer};

use super::{ENCODING_HINT, LIMIT_HINT, Sink, Source, Unwritten};
use crate::arguments::Reading;
use crate::record::{Entry, Record};
use crate::report::{Finding, Reporter, Stop};

pub fn source(
    input: Box<dyn Read>,
    format: Format,
    reading: &Reading,
) -> Result<Box<dyn Source>, Stop> {
    let mut reader = Reader::new(input, format);
    if let Some(label) = &reading.encoding {
        reader = reader.encoding_named(label).map_err(Stop::usage)?;
    }
    if let Some(bytes) = reading.max_game_bytes {
        reader = reader.max_game_bytes(bytes);
    }
    Ok(Box::new(reader))
}

pub fn sink(output: Box<dyn Write>, style: Style) -> Box<dyn Sink> {
    Box::new(Writer::new(output, style))
}

impl<R: Read> Source for Reader<R> {
    fn next(&mut self, reporter: &mut Reporter) -> Result<Option<Entry>, Stop> {
        loop {
            let item = Iterator::next(self);
            for warning in self.warnings() {
                reporter.warning(&finding(warning));
            }
            let game = match item {
                None => return Ok(None),
                Some(Ok(game)) => Some(game),
                Some(Err(error)) if error.kind() == ErrorKind::Io => {
                    return Err(Stop::reading(reporter.file(), error.message()));
                }
                Some(Err(error)) => readable_part(error, reporter),
            };
            if let Some(game) = game {
                let record = Record::Shogi(Box::new(game));
                return Ok(Some(Entry::replayed(self.game_number(), record)));
            }
        }
    }
}

fn finding(error: &Error) -> Finding {
    let hint = match error.kind() {
        ErrorKind::Limit => LIMIT_HINT,
        ErrorKind::Encoding => ENCODING_HINT,
        _ => "",
    };
    Finding {
        line_and_column: error.line().zip(error.column()),
        game: error.game(),
        message: format!("{}{hint}", error.message()),
    }
}

/// Reports a game's faults and gives the record up to them.
fn readable_part(error: Error, reporter: &mut Reporter) -> Option<cif_shogi::Game> {
    for fault in [&error].into_iter().chain(error.further()) {
        reporter.error(&finding(fault));
    }
    // Where not even the first move is notation, a record would pass off other text as a game.
    let is_notation = error.kind() != ErrorKind::Syntax;
    (error.into_record()).filter(|game| is_notation || game.plies() > 0)
}

impl<W: Write> Sink for Writer<W> {
    fn write(&mut self, record: &Record) -> Result<(), Unwritten> {
        match record {
            Record::Shogi(game) => Ok(Writer::write(self, game)?),
            _ => Err(Unwritten::Refused(
                "PSN and KI2 hold only shogi games".to_owned(),
            )),
        }
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        Writer::finish(*self).map(drop)
    }
}
