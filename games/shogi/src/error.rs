//! What went wrong, and where.

use std::fmt;

use cif_game_common::{Attachment, Fault, InputFailure, Place, quoted};

/// The kind of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input could not be read. No further games follow.
    Io,
    /// A game is larger than [`Reader::max_game_bytes`](crate::Reader::max_game_bytes). No
    /// further games follow.
    Limit,
    /// Some bytes are not text in the encoding that was chosen or guessed. As a warning, it says
    /// that an encoding other than UTF-8 was guessed.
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

/// A fault in a record, a position or a move.
///
/// An error from a [`Reader`](crate::Reader) knows its game, line and column, and holds
/// [what could be read](Self::record) of the game.
pub struct Error {
    pub(crate) fault: Box<Fault<ErrorKind>>,
    /// A `Game`. Games are built on errors, so only the module `faults` knows the type.
    pub(crate) record: Attachment,
    pub(crate) further: Vec<Error>,
}

cif_game_common::error_type!();

impl Error {
    pub(crate) fn new(kind: ErrorKind, reason: impl Into<String>) -> Self {
        Self::of(Fault::new(kind, reason.into()))
    }

    pub(crate) fn of_input(failure: InputFailure) -> Self {
        Self::of(failure.into_fault(ErrorKind::Io, ErrorKind::Encoding))
    }

    fn of(fault: Fault<ErrorKind>) -> Self {
        Self {
            fault: Box::new(fault),
            record: Attachment::default(),
            further: Vec::new(),
        }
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

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.fault.place = Some(place);
        self
    }

    /// Puts the move's number and text before the reason.
    pub(crate) fn in_move(mut self, ply: usize, text: &str) -> Self {
        self.fault.message = format!("ply {ply}, {}: {}", quoted(text), self.fault.message);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(game) = self.fault.game {
            write!(f, "game {game}, ")?;
        }
        if let Some(Place { line, column }) = self.fault.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(self.fault.shown_message())
    }
}
