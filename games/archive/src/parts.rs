//! An archive as it is stored, a piece at a time.

use std::collections::VecDeque;
use std::io::Read;

use chess_cif::{Limits, ReadOptions, StreamReader, elements, relaxed};

use crate::byte_limit::ByteLimit;
use crate::error::{Error, ErrorKind, Place, of_xml};
use crate::part::{Part, Section};
use crate::section_entry::SectionEntry;

const DEFAULT_MAX_GAME_BYTES: usize = 2 << 20;

/// Reads an archive part by part, checking it against the schema.
///
/// A part that breaks the schema yields each of its errors, and the later parts follow. After an
/// error of another kind nothing follows.
#[derive(Debug)]
pub struct Parts<'a> {
    /// Absent once the reading has ended.
    stream: Option<StreamReader<'a>>,
    byte_limit: ByteLimit,
    max_game_bytes: usize,
    is_relaxed: bool,
    section: Option<Section>,
    errors: VecDeque<Error>,
    games: u64,
    place: Place,
}

type Reading<T> = Result<T, chess_cif::Error>;

impl<'a> Parts<'a> {
    /// Starts to read. It buffers its input.
    pub fn new(input: impl Read + 'a) -> Self {
        Self::with_limits(input, Limits::new())
    }

    /// Like [`Parts::new`], with other limits on the XML.
    pub fn with_limits(input: impl Read + 'a, limits: Limits) -> Self {
        Self::open(input, limits, false)
    }

    /// Like [`Parts::new`], but a move style may have several properties, which the published
    /// schema does not allow.
    pub fn relaxed(input: impl Read + 'a) -> Self {
        Self::open(input, Limits::new(), true)
    }

    fn open(input: impl Read + 'a, limits: Limits, is_relaxed: bool) -> Self {
        let options = ReadOptions::new().limits(limits).all_errors(true);
        let mut parts = Self {
            stream: None,
            byte_limit: ByteLimit::default(),
            max_game_bytes: DEFAULT_MAX_GAME_BYTES,
            is_relaxed,
            section: None,
            errors: VecDeque::new(),
            games: 0,
            place: Place::default(),
        };
        let input: Box<dyn Read> = Box::new(parts.byte_limit.watch(input));
        let stream = match is_relaxed {
            true => relaxed::elements::CIF.stream(input, &options),
            false => elements::CIF.stream(input, &options),
        };
        match stream {
            Ok(stream) => parts.stream.insert(stream).resume_after_invalid(),
            Err(error) => parts.keep(error, None),
        }
        parts
    }

    /// Sets how large a game, or any other part but a BLOb, may be. The default is 2 MiB. A larger
    /// one ends the reading. Input is counted as it is read ahead, so the bound is not exact.
    #[must_use]
    pub fn max_game_bytes(mut self, limit: usize) -> Self {
        self.max_game_bytes = limit;
        self
    }

    /// The line and column at which the latest part starts.
    pub fn position(&self) -> Option<(u64, u64)> {
        self.place.position
    }

    pub(crate) fn place(&self) -> Place {
        self.place
    }

    /// How many games have started, the invalid ones included.
    pub(crate) fn games(&self) -> u64 {
        self.games
    }

    fn keep(&mut self, error: chess_cif::Error, game: Option<u64>) {
        let described = error.all().map(|error| of_xml(error).in_game(game));
        self.errors.extend(described);
    }

    fn read(&mut self, stream: &mut StreamReader<'_>) -> Reading<Option<Part>> {
        self.place = Place::default();
        let name = loop {
            match stream.peek()? {
                Some(name) => break name.to_owned(),
                None if self.section.take().is_some() => stream.leave()?,
                None => return stream.finish().map(|()| None),
            }
        };
        self.place.position = Some(stream.position());
        // A BLOb is one text, which the limits on XML bound.
        if name != "blob" {
            self.byte_limit.start(self.max_game_bytes);
        }
        Ok(Some(match self.section {
            None => self.read_section(stream, &name)?,
            Some(Section::Data) if self.is_relaxed && name == "movestyle" => {
                Part::of_style(stream.read()?)
            }
            Some(Section::Data) => Part::DataEntry(Box::new(SectionEntry::read(stream, &name)?)),
            Some(Section::Namebase) => {
                Part::NamebaseEntry(Box::new(SectionEntry::read(stream, &name)?))
            }
            Some(Section::Index) => Part::IndexEntry(Box::new(SectionEntry::read(stream, &name)?)),
        }))
    }

    fn read_section(&mut self, stream: &mut StreamReader<'_>, name: &str) -> Reading<Part> {
        let mut enter = |section| {
            stream.enter()?;
            self.section = Some(section);
            Reading::Ok(stream.attributes().to_vec())
        };
        Ok(match name {
            "data" => enter(Section::Data).map(|_| Part::Data)?,
            "namebase" => Part::Namebase(enter(Section::Namebase)?),
            "index" => Part::Index(enter(Section::Index)?),
            "document" => Part::Document(stream.read()?),
            "info" => Part::Info(stream.read()?),
            "game" => {
                self.count_game();
                Part::Game(stream.read()?)
            }
            _ => Part::OtherSection(stream.read()?),
        })
    }

    fn count_game(&mut self) {
        self.games += 1;
        self.place.game = Some(self.games);
    }

    fn too_large(&self) -> Error {
        let what = self.place.game.map_or("this element", |_| "the game");
        let limit = self.max_game_bytes;
        let message = format!("{what} is larger than the limit of {limit} bytes");
        self.place.error(ErrorKind::Limit, message)
    }

    fn failed(&mut self, error: chess_cif::Error) {
        // A game whose start tag is at fault has not been counted.
        let path = error.path().unwrap_or_default();
        if self.place.game.is_none() && path.split('/').take(3).eq(["", "cif", "game"]) {
            self.count_game();
        }
        self.keep(error, self.place.game);
    }
}

impl Iterator for Parts<'_> {
    type Item = Result<Part, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.errors.is_empty() {
            let mut stream = self.stream.take()?;
            let part = self.read(&mut stream).transpose()?;
            if self.byte_limit.stop() {
                return Some(Err(self.too_large()));
            }
            self.stream = (!stream.has_stopped()).then_some(stream);
            match part {
                Ok(part) => return Some(Ok(part)),
                Err(error) => self.failed(error),
            }
        }
        self.errors.pop_front().map(Err)
    }
}
