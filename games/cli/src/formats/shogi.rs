//! Shogi games in PSN and KI2.

use std::io::{self, Read, Write};

use cif_shogi::{Error, ErrorKind, Format, Reader, Style, Writer};

use super::{LIMIT_HINT, Sink, Source, Unwritten};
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
        reader = reader.encoding(label.parse().map_err(Stop::usage)?);
    }
    if let Some(bytes) = reading.max_game_bytes {
        reader = reader.max_game_bytes(bytes);
    }
    Ok(Box::new(Games { reader, count: 0 }))
}

pub fn sink(output: Box<dyn Write>, style: Style) -> Box<dyn Sink> {
    Box::new(Writer::new(output, style))
}

struct Games<R> {
    reader: Reader<R>,
    count: u64,
}

impl<R: Read> Source for Games<R> {
    fn next(&mut self, reporter: &mut Reporter) -> Result<Option<Entry>, Stop> {
        for item in &mut self.reader {
            self.count += 1;
            let game = match item {
                Ok(game) => Some(game),
                Err(error) if error.kind() == ErrorKind::Io => {
                    return Err(Stop::reading(reporter.file(), error.message()));
                }
                Err(error) => salvage(error, reporter),
            };
            if let Some(game) = game {
                let record = Record::Shogi(Box::new(game));
                return Ok(Some(Entry::replayed(self.count, record)));
            }
        }
        if self.count == 0 {
            reporter.warning(&Finding::about(None, "the file is empty".to_owned()));
        }
        Ok(None)
    }
}

/// Reports a game's faults and gives the record up to them.
fn salvage(error: Error, reporter: &mut Reporter) -> Option<cif_shogi::Game> {
    for fault in [&error].into_iter().chain(error.further()) {
        let hint = match fault.kind() {
            ErrorKind::Limit => LIMIT_HINT,
            _ => "",
        };
        reporter.error(&Finding {
            line_and_column: fault.line().zip(fault.column()),
            game: fault.game(),
            message: format!("{}{hint}", fault.message()),
        });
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
