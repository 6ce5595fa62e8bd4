//! Chess games in PGN, and shogi games in PSN, KI2 and KIF.

use std::io::{Read, Write};

use cif_archive::Record;
use cif_chess::{PgnReader, PgnWriter};

use cif_game_common::{Decoding, Error, ErrorKind, TagLayout};

use super::{Sink, Source, Unwritten};
use crate::arguments::Reading;
use crate::entry::Entry;
use crate::format::Format;
use crate::report::{Finding, Reporter, Stop};

pub struct TextSource {
    reader: TextReader,
    is_incomplete: bool,
}

enum TextReader {
    Chess(Box<PgnReader<Box<dyn Read>>>),
    Shogi(Box<cif_shogi::Reader<Box<dyn Read>>>),
}

impl TextSource {
    pub fn new(input: Box<dyn Read>, format: Format, reading: &Reading) -> Result<Self, Stop> {
        let reader = match format {
            Format::Pgn => chess_reader(input, reading),
            Format::Psn => shogi_reader(input, cif_shogi::Format::Psn, reading),
            _ => shogi_reader(input, cif_shogi::Format::Ki2, reading),
        };
        Ok(Self {
            reader: reader.map_err(Stop::usage)?,
            is_incomplete: false,
        })
    }

    /// Where the latest game's tags stand.
    pub fn tag_layout(&mut self) -> &TagLayout {
        match &mut self.reader {
            TextReader::Chess(reader) => reader.tag_layout(),
            TextReader::Shogi(reader) => reader.tag_layout(),
        }
    }

    pub fn decoding(&mut self) -> Decoding {
        match &mut self.reader {
            TextReader::Chess(reader) => reader.decoding(),
            TextReader::Shogi(reader) => reader.decoding(),
        }
    }
}

fn chess_reader(input: Box<dyn Read>, reading: &Reading) -> Result<TextReader, Error> {
    let mut reader = PgnReader::new(input).small_castling(reading.small_castling);
    if let Some(label) = &reading.encoding {
        reader = reader.encoding(label)?;
    }
    if let Some(limit) = reading.max_game_bytes {
        reader = reader.max_game_bytes(limit);
    }
    Ok(TextReader::Chess(Box::new(reader)))
}

fn shogi_reader(
    input: Box<dyn Read>,
    format: cif_shogi::Format,
    reading: &Reading,
) -> Result<TextReader, Error> {
    let mut reader = cif_shogi::Reader::new(input, format);
    if let Some(label) = &reading.encoding {
        reader = reader.encoding_named(label)?;
    }
    if let Some(limit) = reading.max_game_bytes {
        reader = reader.max_game_bytes(limit);
    }
    Ok(TextReader::Shogi(Box::new(reader)))
}

impl TextReader {
    /// What is left of the next game, and its errors. Both are empty at the end of the file.
    fn next(&mut self) -> (Option<Record>, Vec<Error>) {
        match self {
            Self::Chess(reader) => match reader.next().transpose() {
                Ok(game) => (game.map(Record::from), Vec::new()),
                Err(error) => (None, vec![error]),
            },
            Self::Shogi(reader) => match reader.next().transpose() {
                Ok(game) => (game.map(Record::from), Vec::new()),
                Err(error) => {
                    let errors =
                        Vec::from_iter([&*error].into_iter().chain(error.further()).cloned());
                    // Where not even the first move is notation, a record would pass off other text as a game.
                    let is_notation = error.kind() != ErrorKind::Syntax;
                    let game = error
                        .into_record()
                        .filter(|game| is_notation || game.plies() > 0);
                    (game.map(Record::from), errors)
                }
            },
        }
    }

    fn warnings(&self) -> &[Error] {
        match self {
            Self::Chess(reader) => reader.warnings(),
            Self::Shogi(reader) => reader.warnings(),
        }
    }
}

impl Source for TextSource {
    fn next(&mut self, reporter: &mut Reporter) -> Result<Option<Entry>, Stop> {
        loop {
            let (record, errors) = self.reader.next();
            for warning in self.reader.warnings() {
                self.is_incomplete |=
                    matches!(warning.kind(), ErrorKind::Encoding | ErrorKind::OutsideText);
                reporter.warning(&Finding::of(warning, false));
            }
            for error in &errors {
                if error.kind() == ErrorKind::Io {
                    return Err(Stop::reading(reporter.file(), error.message()));
                }
                let is_shogi = matches!(self.reader, TextReader::Shogi(_));
                reporter.error(&Finding::of(
                    error,
                    is_shogi && error.kind() == ErrorKind::Limit,
                ));
            }
            if record.is_some() || errors.is_empty() {
                return Ok(record.map(|record| entry(self.count(), record, reporter)));
            }
        }
    }

    fn count(&self) -> u64 {
        match &self.reader {
            TextReader::Chess(reader) => reader.game_number(),
            TextReader::Shogi(reader) => reader.game_number(),
        }
    }

    fn is_incomplete(&self) -> bool {
        self.is_incomplete
    }
}

fn entry(number: u64, record: Record, reporter: &Reporter) -> Entry {
    if let Err(error) = record.user_flags() {
        let message = format!("{}; it stays an ordinary tag", error.message());
        reporter.warning(&Finding::about(Some(number), message));
    }
    Entry::Text(number, record)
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
