//! Reads a file game by game.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use cif_game_common::{Decoding, TagLayout, encoding_for_label};

use crate::faults::{Faults, ReadError};
use crate::input::Lines;
use crate::{Encoding, Error, ErrorKind, Game, ki2, psn};

const DEFAULT_MAX_GAME_BYTES: usize = 8 << 20;

/// The format of the input.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Portable Shogi Notation, in any style.
    Psn,
    /// KI2, or its numbered sibling KIF.
    Ki2,
}

/// An iterator over the games of a file, which holds one game in memory at a time.
///
/// A game with a fault comes as a [`ReadError`], and the games after it follow as usual. The input
/// needs no buffering.
pub struct Reader<R> {
    parser: Parser<R>,
    games: u64,
    warnings: Vec<Error>,
    has_warned_of_prose: bool,
}

enum Parser<R> {
    Psn(psn::Parser<R>),
    Ki2(ki2::Parser<R>),
}

impl<R: Read> Reader<R> {
    /// A reader that guesses the encoding, and warns unless it finds UTF-8, or Shift_JIS in KI2.
    pub fn new(input: R, format: Format) -> Self {
        let mut lines = Lines::new(input, DEFAULT_MAX_GAME_BYTES);
        // PSN gets no hint: most of it is European, and with one its accents are read as kanji.
        lines.input.is_japanese = format == Format::Ki2;
        let parser = match format {
            Format::Psn => Parser::Psn(psn::Parser::new(lines)),
            Format::Ki2 => Parser::Ki2(ki2::Parser::new(lines)),
        };
        Self {
            parser,
            games: 0,
            warnings: Vec::new(),
            has_warned_of_prose: false,
        }
    }

    /// Overrides the guess. A byte order mark still wins.
    #[must_use]
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.lines().input.encoding = Some(encoding.codec());
        self
    }

    /// Like [`Self::encoding`], for any encoding that has a name, such as `windows-1250`.
    ///
    /// # Errors
    /// If `label` is not one of the WHATWG Encoding Standard's.
    pub fn encoding_named(mut self, label: &str) -> Result<Self, Error> {
        self.lines().input.encoding = Some(encoding_for_label(label)?);
        Ok(self)
    }

    /// Sets how large one game may be as UTF-8, which bounds the memory used. The default is 8 MiB.
    #[must_use]
    pub fn max_game_bytes(mut self, limit: usize) -> Self {
        self.lines().max_game_bytes = limit;
        self
    }

    /// What the latest call of `next` guessed or found doubtful.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// The number of the latest game, from 1. Games that could not be read count too.
    pub fn game_number(&self) -> u64 {
        self.games
    }

    /// Where the latest game's tags stand, for `cif mark`.
    #[doc(hidden)]
    pub fn tag_layout(&mut self) -> &TagLayout {
        &self.lines().layout
    }

    /// How the bytes have been read so far, for `cif mark`.
    #[doc(hidden)]
    pub fn decoding(&mut self) -> Decoding {
        self.lines().input.decoding()
    }

    fn lines(&mut self) -> &mut Lines<R> {
        match &mut self.parser {
            Parser::Psn(parser) => parser.lines(),
            Parser::Ki2(parser) => parser.lines(),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Game, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut faults = Faults::default();
        let record = match &mut self.parser {
            Parser::Psn(parser) => parser.next_game(&mut faults),
            Parser::Ki2(parser) => parser.next_game(&mut faults),
        };
        faults.caused_by(self.lines().take_faults());
        let guess = self.lines().input.take_guess_warning();
        self.warnings = Vec::from_iter(guess);
        self.warnings.extend(faults.take_warnings(self.games + 1));
        let item = faults.into_item(self.games + 1, record);
        if let Some(place) = self.lines().first_prose
            && !std::mem::replace(&mut self.has_warned_of_prose, true)
        {
            let message = "text that belongs to no game is skipped, here and wherever it follows";
            self.warnings
                .push(Error::new(ErrorKind::OutsideText, message).at(place));
        }
        self.games += u64::from(item.is_some());
        if self.games == 0 {
            self.warnings.push(Error::syntax("the file is empty"));
        }
        item
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
