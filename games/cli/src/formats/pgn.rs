//! Chess games in PGN.

use std::io::{self, Read, Write};

use cif_chess::{Error, ErrorKind, PgnReader, PgnWriter};

use super::{ENCODING_HINT, LIMIT_HINT, Sink, Source, Unwritten};
use crate::arguments::Reading;
use crate::record::{Entry, Record};
use crate::report::{Finding, Reporter, Stop};

pub fn source(input: Box<dyn Read>, reading: &Reading) -> Result<Box<dyn Source>, Stop> {
    let mut reader = PgnReader::new(input).small_castling(reading.small_castling);
    if let Some(label) = &reading.encoding {
        reader = reader.encoding(label).map_err(Stop::usage)?;
    }
    if let Some(bytes) = reading.max_game_bytes {
        reader = reader.max_game_bytes(bytes);
    }
    Ok(Box::new(reader))
}

pub fn sink(output: Box<dyn Write>) -> Box<dyn Sink> {
    Box::new(PgnWriter::new(output))
}

impl<R: Read> Source for PgnReader<R> {
    fn next(&mut self, reporter: &mut Reporter) -> Result<Option<Entry>, Stop> {
        loop {
            let item = Iterator::next(self);
            for warning in self.warnings() {
                reporter.warning(&finding(warning));
            }
            match item.transpose() {
                Ok(game) => {
                    let record = game.map(|game| Record::Chess(Box::new(game)));
                    return Ok(record.map(|record| Entry::replayed(self.game_number(), record)));
                }
                Err(error) if error.kind() == ErrorKind::Io => {
                    return Err(Stop::reading(reporter.file(), error.message()));
                }
                Err(error) => reporter.error(&finding(&error)),
            }
        }
    }
}

fn finding(error: &Error) -> Finding {
    let hint = match error.kind() {
        ErrorKind::Limit => LIMIT_HINT,
        ErrorKind::Encoding => ENCODING_HINT,
        ErrorKind::SmallCastling => "; --small-castling accepts it",
        _ => "",
    };
    Finding {
        line_and_column: error.line().zip(error.column()),
        game: error.game(),
        message: format!("{}{hint}", error.message()),
    }
}

impl<W: Write> Sink for PgnWriter<W> {
    fn write(&mut self, record: &Record) -> Result<(), Unwritten> {
        match record {
            Record::Chess(game) => Ok(PgnWriter::write(self, game)?),
            _ => Err(Unwritten::Refused("PGN holds only chess games".to_owned())),
        }
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        PgnWriter::finish(*self).map(drop)
    }
}
