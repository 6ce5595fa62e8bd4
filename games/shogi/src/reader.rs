//! Reads a file game by game.

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use crate::error::Faults;
use crate::input::Lines;
use crate::{Encoding, Error, Game, ki2, psn};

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
/// A game with a fault comes as an [`Error`], and the games after it follow as usual. The input
/// needs no buffering.
pub struct Reader<R> {
    parser: Parser<R>,
    games: u64,
}

enum Parser<R> {
    Psn(psn::Parser<R>),
    Ki2(ki2::Parser<R>),
}

impl<R: Read> Reader<R> {
    /// Reads `input`, guessing its encoding.
    pub fn new(input: R, format: Format) -> Self {
        let lines = Lines::new(input, DEFAULT_MAX_GAME_BYTES);
        let parser = match format {
            Format::Psn => Parser::Psn(psn::Parser::new(lines)),
            Format::Ki2 => Parser::Ki2(ki2::Parser::new(lines)),
        };
        Self { parser, games: 0 }
    }

    /// Overrides the guess. A byte order mark still wins.
    #[must_use]
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.lines().encoding = Some(encoding);
        self
    }

    /// Sets how large one game may be, which bounds the memory used. The default is 8 MiB.
    #[must_use]
    pub fn max_game_bytes(mut self, limit: usize) -> Self {
        self.lines().max_game_bytes = limit;
        self
    }

    fn lines(&mut self) -> &mut Lines<R> {
        match &mut self.parser {
            Parser::Psn(parser) => parser.lines(),
            Parser::Ki2(parser) => parser.lines(),
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Game, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut faults = Faults::default();
        let record = match &mut self.parser {
            Parser::Psn(parser) => parser.next_game(&mut faults),
            Parser::Ki2(parser) => parser.next_game(&mut faults),
        };
        faults.caused_by(self.lines().take_faults());
        self.games += 1;
        faults.judge(self.games, record)
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
