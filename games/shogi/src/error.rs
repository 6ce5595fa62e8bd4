//! What went wrong, and where.

use std::{fmt, io};

use cif_game_common::quoted;

use crate::Game;

/// The kind of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input could not be read. No further games follow.
    Io,
    /// A game is larger than [`Reader::max_game_bytes`](crate::Reader::max_game_bytes). No
    /// further games follow.
    Limit,
    /// Some bytes are not text in the encoding that was chosen or guessed.
    Encoding,
    /// The text is not in the format.
    Syntax,
    /// The start position is unknown or impossible.
    Position,
    /// Several moves fit the text.
    AmbiguousMove,
    /// The move leaves the mover's king in check: CIF's `illegalMove`.
    IllegalMove,
    /// The move breaks any other rule: CIF's `invalidMove`.
    InvalidMove,
}

/// A place in the input. Both count from 1, the column in characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub line: u64,
    pub column: u64,
}

/// A fault in a record, a position or a move.
///
/// An error from a [`Reader`](crate::Reader) knows its game, line and column, and holds
/// [what could be read](Self::record) of the game.
pub struct Error(Box<Details>);

struct Details {
    kind: ErrorKind,
    reason: String,
    place: Option<Place>,
    game: Option<u64>,
    record: Option<Game>,
    further: Vec<Error>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, reason: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            reason: reason.into(),
            place: None,
            game: None,
            record: None,
            further: Vec::new(),
        }))
    }

    pub(crate) fn syntax(reason: impl Into<String>) -> Self {
        Self::new(ErrorKind::Syntax, reason)
    }

    pub(crate) fn position(reason: impl Into<String>) -> Self {
        Self::new(ErrorKind::Position, reason)
    }

    pub(crate) fn invalid(reason: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidMove, reason)
    }

    pub(crate) fn io(error: &io::Error) -> Self {
        Self::new(ErrorKind::Io, error.to_string())
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    /// Puts the move's number and text before the reason.
    pub(crate) fn in_move(mut self, ply: usize, text: &str) -> Self {
        self.0.reason = format!("ply {ply}, {}: {}", quoted(text), self.0.reason);
        self
    }

    /// The kind of fault.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The message without game, line and column.
    pub fn message(&self) -> &str {
        &self.0.reason
    }

    /// The game's number in the input, from 1.
    pub fn game(&self) -> Option<u64> {
        self.0.game
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.place.map(|place| place.line)
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> Option<u64> {
        self.0.place.map(|place| place.column)
    }

    /// The game as far as it could be read: each line of play stops before its bad move.
    /// `None` if not even the start position is known.
    pub fn record(&self) -> Option<&Game> {
        self.0.record.as_ref()
    }

    /// Takes the [`record`](Self::record) out of the error.
    pub fn into_record(self) -> Option<Game> {
        self.0.record
    }

    /// Later faults in the same game, such as in other variations. At most 19 are kept.
    pub fn further(&self) -> &[Error] {
        &self.0.further
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(game) = self.0.game {
            write!(f, "game {game}, ")?;
        }
        if let Some(Place { line, column }) = self.0.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.0.reason)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.0.kind)
    }
}

impl std::error::Error for Error {}

/// The faults of one game.
#[derive(Default)]
pub(crate) struct Faults(Vec<Error>);

impl Faults {
    const KEPT: usize = 20;

    pub fn add(&mut self, error: Error) {
        if self.0.len() < Self::KEPT {
            self.0.push(error);
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Puts `causes` first: a fault of the input explains the faults that follow from it.
    pub fn caused_by(&mut self, mut causes: Self) {
        causes.0.append(&mut self.0);
        causes.0.truncate(Self::KEPT);
        *self = causes;
    }

    /// The game if it had no fault, and otherwise the first fault holding the game and the rest.
    pub fn judge(mut self, number: u64, record: Option<Game>) -> Option<Result<Game, Error>> {
        if self.0.is_empty() {
            return record.map(Ok);
        }
        for error in &mut self.0 {
            error.0.game = Some(number);
        }
        let mut first = self.0.remove(0);
        first.0.record = record;
        first.0.further = self.0;
        Some(Err(first))
    }
}
