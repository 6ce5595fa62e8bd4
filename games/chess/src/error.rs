//! What went wrong, and where.

use std::fmt;

use cif_game_common::{Fault, InputFailure, Place};

/// Why a game, move or position was refused. A reader's warnings have the same form.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    fault: Box<Fault<ErrorKind>>,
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
    /// A warning that the encoding was guessed, or that some bytes do not fit it.
    Encoding,
}

cif_game_common::error_type!();

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let fault = Box::new(Fault::new(kind, message.into()));
        Self { fault }
    }

    pub(crate) fn syntax(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Syntax, message)
    }

    pub(crate) fn of_input(failure: InputFailure) -> Self {
        let fault = Box::new(failure.into_fault(ErrorKind::Io, ErrorKind::Syntax));
        Self { fault }
    }

    pub(crate) fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        self.fault.message = reword(&self.fault.message);
        self
    }

    pub(crate) fn at(mut self, game: Option<u64>, place: Place) -> Self {
        (self.fault.game, self.fault.place) = (game, Some(place));
        self
    }

    pub(crate) fn place(&self) -> Option<Place> {
        self.fault.place
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fault.fmt(f)
    }
}
