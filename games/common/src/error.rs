//! What went wrong, and where.

use std::sync::Arc;
use std::{fmt, io};

/// A place in a text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// The line, from 1.
    pub line: u64,
    /// The column in characters, from 1.
    pub column: u64,
}

impl Place {
    /// Where a text starts.
    pub const START: Self = Self { line: 1, column: 1 };
}

/// The broad cause of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input or output failed. A reader yields nothing after this.
    Io,
    /// A game is larger than the reader's limit.
    Limit,
    /// The encoding is unknown or was guessed, or some bytes do not fit it.
    Encoding,
    /// The text is not what the notation allows.
    Syntax,
    /// A warning that text which belongs to no game was skipped.
    OutsideText,
    /// The start position is malformed, unknown or impossible.
    Position,
    /// Chess: a move names no move on the board, or several.
    Move,
    /// Chess: a castling is spelt `o-o`, and the reader was not told to accept that.
    SmallCastling,
    /// Chess: the game is in a variant that is not supported.
    Variant,
    /// Shogi: several moves fit the text.
    AmbiguousMove,
    /// Shogi: the move leaves the mover's king in check, which is CIF's `illegalMove`.
    IllegalMove,
    /// Shogi: the move breaks any other rule, which is CIF's `invalidMove`.
    InvalidMove,
    /// An archive is not well-formed XML, or goes past one of the limits on XML.
    Xml,
    /// An archive breaks a rule of the schema.
    Schema,
    /// An archive breaks a rule that CIF states only in prose.
    Rule,
    /// An archive's game has our signature, and cannot be replayed.
    Replay,
    /// An archive cannot hold this game. Nothing of it was written, and others may follow.
    Unstorable,
}

/// Why a game, move, position or archive was refused. Warnings have the same form.
///
/// `cif-chess`, `cif-shogi` and `cif-archive` all use this one type.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    message: String,
    game: Option<u64>,
    place: Option<Place>,
    cause: Option<Arc<io::Error>>,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, without the game, line and column. For a failed read or write, this is the
    /// text of the I/O error that `source()` gives.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The number of the game in its file, from 1.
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
}

/// How the game crates make an error.
#[doc(hidden)]
impl Error {
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            game: None,
            place: None,
            cause: None,
        }))
    }

    pub fn syntax(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Syntax, message)
    }

    pub fn position(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Position, message)
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidMove, message)
    }

    pub fn io(cause: io::Error) -> Self {
        let mut error = Self::new(ErrorKind::Io, cause.to_string());
        error.0.cause = Some(Arc::new(cause));
        error
    }

    /// The warning for a game whose `Result` tag is not the result after its moves.
    pub fn result_conflict(tagged: &str, closing: &str) -> Self {
        Self::syntax(format!(
            "the moves end with `{closing}`, but the `Result` tag says `{tagged}`; both are kept"
        ))
    }

    /// An error that has a place already keeps it.
    pub fn at(mut self, place: impl Into<Option<Place>>) -> Self {
        self.0.place = self.0.place.or(place.into());
        self
    }

    pub fn in_game(mut self, number: impl Into<Option<u64>>) -> Self {
        self.0.game = number.into();
        self
    }

    pub fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        self.0.message = reword(&self.0.message);
        self
    }

    pub fn place(&self) -> Option<Place> {
        self.0.place
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(game) = self.0.game {
            let separator = self.0.place.map_or(':', |_| ',');
            write!(f, "game {game}{separator} ")?;
        }
        if let Some(Place { line, column }) = self.0.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        // An I/O error is left to `source()`, so that a report of the whole chain prints it once.
        f.write_str(match self.0.cause {
            Some(_) => "the input or output failed",
            None => &self.0.message,
        })
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.kind())?;
        (self.0.cause.iter()).try_for_each(|cause| write!(f, ": {cause}"))
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        let facts = |error: &Self| (error.kind(), error.game(), error.place());
        facts(self) == facts(other) && self.message() == other.message()
    }
}

impl Eq for Error {}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.cause.as_deref().map(|cause| cause as _)
    }
}

/// A failed read or write keeps its [`io::ErrorKind`] and its text.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        match &error.0.cause {
            Some(cause) => Self::new(cause.kind(), error.message()),
            None => Self::new(io::ErrorKind::InvalidData, error),
        }
    }
}
