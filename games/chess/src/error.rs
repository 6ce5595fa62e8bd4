//! What went wrong, and where.

use std::{fmt, io};

/// Why a game, move or position was refused. A reader's warnings have the same form.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    game: Option<u64>,
    location: Option<Location>,
}

/// The broad cause of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input could not be read. A reader yields nothing after this.
    Io,
    /// The text is not what the notation allows.
    Syntax,
    /// A move names no move on the board, or several.
    Move,
    /// A castling is spelt `o-o`, and the reader was not told to accept that.
    SmallCastling,
    /// A FEN is malformed.
    Position,
    /// The game is in a variant that this crate does not play.
    Variant,
    /// A game is larger than the reader's limit.
    Limit,
}

/// A place in a text. Both numbers count from 1, the column in characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Location {
    pub line: u64,
    pub column: u64,
}

impl Location {
    pub(crate) const START: Self = Self { line: 1, column: 1 };

    /// Where `text` ends if it begins here.
    pub(crate) fn after(self, text: &str) -> Self {
        let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).count() as u64;
        let (column, last_line) = match text.rsplit_once('\n') {
            Some((_, last_line)) => (1, last_line),
            None => (self.column, text),
        };
        Self {
            line: self.line + breaks,
            column: column + last_line.chars().count() as u64,
        }
    }
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            game: None,
            location: None,
        }))
    }

    pub(crate) fn syntax(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Syntax, message)
    }

    pub(crate) fn io(error: &io::Error) -> Self {
        Self::new(ErrorKind::Io, error.to_string())
    }

    pub(crate) fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        self.0.message = reword(&self.0.message);
        self
    }

    pub(crate) fn at(mut self, game: Option<u64>, location: Location) -> Self {
        self.0.game = game;
        self.0.location = Some(location);
        self
    }

    pub(crate) fn location(&self) -> Option<Location> {
        self.0.location
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, naming the move if there is one, without the game and location.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The number of the game in its file, from 1.
    pub fn game(&self) -> Option<u64> {
        self.0.game
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.location.map(|at| at.line)
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> Option<u64> {
        self.0.location.map(|at| at.column)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Location { line, column }) = self.0.location {
            write!(f, "line {line}, column {column}: ")?;
        }
        if let Some(game) = self.0.game {
            write!(f, "game {game}: ")?;
        }
        f.write_str(&self.0.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.0.kind)
    }
}

impl std::error::Error for Error {}
