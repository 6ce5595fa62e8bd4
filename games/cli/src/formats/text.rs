//! Chess games in PGN, and shogi games in PSN, KI2 and KIF.

use std::io::{Read, Write};

use cif_archive::Record;
use cif_chess::{PgnReader, PgnWriter};

use super::{LIMIT_HINT, Sink, Source, Unwritten};
use crate::arguments::Reading;
use crate::entry::Entry;
use crate::report::{Finding, Reporter, Stop, finding};

const ENCODING_HINT: &str = "; --encoding NAME overrides the encoding";

pub fn chess(input: Box<dyn Read>, reading: &Reading) -> Result<Box<dyn Source>, Stop> {
    let mut reader = PgnReader::new(input).small_castling(reading.small_castling);
    if let Some(label) = &reading.encoding {
        reader = reader.encoding(label).map_err(Stop::usage)?;
    }
    Ok(Box::new(
        reading
            .max_game_bytes
            .into_iter()
            .fold(reader, PgnReader::max_game_bytes),
    ))
}

pub fn shogi(
    input: Box<dyn Read>,
    format: cif_shogi::Format,
    reading: &Reading,
) -> Result<Box<dyn Source>, Stop> {
    let mut reader = cif_shogi::Reader::new(input, format);
    if let Some(label) = &reading.encoding {
        reader = reader.encoding_named(label).map_err(Stop::usage)?;
    }
    Ok(Box::new(
        reading
            .max_game_bytes
            .into_iter()
            .fold(reader, cif_shogi::Reader::max_game_bytes),
    ))
}

/// The two readers have methods of the same names, but types of their own.
macro_rules! source {
    ($reader:ty, $kind:ty, $finding:ident, $report_error:ident $(, $has_lost_bytes:ident)?) => {
        impl Source for $reader {
            fn next(&mut self, reporter: &mut Reporter) -> Result<Option<Entry>, Stop> {
                loop {
                    let item = Iterator::next(self);
                    (self.warnings().iter()).for_each(|it| reporter.warning(&$finding(it)));
                    let record = match item {
                        None => return Ok(None),
                        Some(Ok(game)) => Some(game.into()),
                        Some(Err(error)) if error.kind() == <$kind>::Io => {
                            return Err(Stop::reading(reporter.file(), error.message()));
                        }
                        Some(Err(error)) => $report_error(error, reporter),
                    };
                    if let Some(record) = record {
                        return Ok(Some(entry(self.game_number(), record, reporter)));
                    }
                }
            }

            fn count(&self) -> u64 {
                self.game_number()
            }

            $(fn has_lost_bytes(&self) -> bool {
                self.$has_lost_bytes()
            })?
        }
    };
}

source!(
    PgnReader<Box<dyn Read>>,
    cif_chess::ErrorKind,
    chess_finding,
    report_chess_error,
    has_replaced_bytes
);
source!(
    cif_shogi::Reader<Box<dyn Read>>,
    cif_shogi::ErrorKind,
    shogi_finding,
    report_shogi_error
);

fn entry(number: u64, record: Record, reporter: &Reporter) -> Entry {
    if let Err(error) = record.user_flags() {
        let message = format!("{}; it stays an ordinary tag", error.message());
        reporter.warning(&Finding::about(Some(number), message));
    }
    Entry::Text(number, record)
}

fn chess_finding(error: &cif_chess::Error) -> Finding {
    let hint = match error.kind() {
        cif_chess::ErrorKind::Limit => LIMIT_HINT,
        cif_chess::ErrorKind::Encoding => ENCODING_HINT,
        cif_chess::ErrorKind::SmallCastling => "; --small-castling accepts it",
        _ => "",
    };
    finding!(error, hint, false)
}

fn shogi_finding(error: &cif_shogi::Error) -> Finding {
    match error.kind() {
        cif_shogi::ErrorKind::Limit => finding!(error, LIMIT_HINT, true),
        cif_shogi::ErrorKind::Encoding => finding!(error, ENCODING_HINT, false),
        _ => finding!(error, "", false),
    }
}

/// Nothing is left of a chess game with an error.
fn report_chess_error(error: cif_chess::Error, reporter: &mut Reporter) -> Option<Record> {
    reporter.error(&chess_finding(&error));
    None
}

/// Gives the game up to its faults.
fn report_shogi_error(error: cif_shogi::Error, reporter: &mut Reporter) -> Option<Record> {
    for fault in [&error].into_iter().chain(error.further()) {
        reporter.error(&shogi_finding(fault));
    }
    // Where not even the first move is notation, a record would pass off other text as a game.
    let is_notation = error.kind() != cif_shogi::ErrorKind::Syntax;
    let game = (error.into_record()).filter(|game| is_notation || game.plies() > 0);
    game.map(Record::from)
}

impl<W: Write> Sink for PgnWriter<W> {
    fn write(&mut self, entry: &Entry) -> Result<(), Unwritten> {
        match entry.replayed().map_err(Unwritten::Refused)? {
            Record::Chess(game) => Ok(PgnWriter::write(self, game)?),
            _ => Err(Unwritten::Refused("PGN holds only chess games".into())),
        }
    }

    fn finish(self: Box<Self>) -> Result<(), Unwritten> {
        Ok(PgnWriter::finish(*self).map(drop)?)
    }
}

impl<W: Write> Sink for cif_shogi::Writer<W> {
    fn write(&mut self, entry: &Entry) -> Result<(), Unwritten> {
        let Record::Shogi(game) = entry.replayed().map_err(Unwritten::Refused)? else {
            return Err(Unwritten::Refused(
                "PSN and KI2 hold only shogi games".into(),
            ));
        };
        Ok(Self::write(self, game)?)
    }

    fn finish(self: Box<Self>) -> Result<(), Unwritten> {
        Ok(Self::finish(*self).map(drop)?)
    }
}
