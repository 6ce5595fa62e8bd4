//! What went wrong, and where.

use std::{fmt, io};

/// Why an archive or a game was refused. Warnings have the same form.
pub struct Error(Box<Details>);

struct Details {
    kind: ErrorKind,
    message: String,
    place: Place,
    source: Option<chess_cif::Error>,
}

/// The broad cause of an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input or output failed.
    Io,
    /// The input is not well-formed XML, or goes past one of the limits on XML.
    Xml,
    /// A game is larger than [`Parts::max_game_bytes`](crate::Parts::max_game_bytes).
    Limit,
    /// The archive breaks a rule of the schema.
    Schema,
    /// The archive breaks a rule that CIF states only in prose.
    Rule,
    /// A game with our signature cannot be replayed.
    Replay,
    /// An archive cannot hold this game. Nothing of it was written, and others may follow.
    Unstorable,
}

/// Where something stands in an archive, as far as that is known.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub position: Option<(u64, u64)>,
    pub game: Option<u64>,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display, place: Place) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.to_string(),
            place,
            source: None,
        }))
    }

    /// Describes one error of the XML reader or writer.
    pub(crate) fn describing(error: &chess_cif::Error, game: Option<u64>) -> Self {
        let kind = match error.kind() {
            chess_cif::ErrorKind::Io => ErrorKind::Io,
            chess_cif::ErrorKind::Invalid => ErrorKind::Schema,
            _ => ErrorKind::Xml,
        };
        if let Some(cause) = std::error::Error::source(error).filter(|_| kind == ErrorKind::Io) {
            return Self::new(kind, cause, Place::default());
        }
        let (text, position) = (error.to_string(), error.line().zip(error.column()));
        let after_position = position.and(text.split_once(": "));
        let message = after_position.map_or(text.as_str(), |(_, message)| message);
        Self::new(kind, message, Place { position, game })
    }

    pub(crate) fn caused_by(error: chess_cif::Error) -> Self {
        let mut own = Self::describing(&error, None);
        own.0.source = Some(error);
        own
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, without the game and position.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The number of the game in its archive, from 1.
    pub fn game(&self) -> Option<u64> {
        self.0.place.game
    }

    /// The line, from 1. For a prose rule or a move, it is that of the game or entry that holds the
    /// fault.
    pub fn line(&self) -> Option<u64> {
        self.0.place.position.map(|(line, _)| line)
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> Option<u64> {
        self.0.place.position.map(|(_, column)| column)
    }

    fn io_source(&self) -> Option<&io::Error> {
        std::error::Error::source(self.0.source.as_ref()?)?.downcast_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.0.place.position {
            write!(f, "line {line}, column {column}: ")?;
        }
        if let Some(game) = self.game() {
            write!(f, "game {game}: ")?;
        }
        f.write_str(self.message())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.0.kind)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.io_source().map(|source| source as _)
    }
}

/// A failed write keeps its [`io::ErrorKind`].
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        let other = match error.kind() {
            ErrorKind::Io => io::ErrorKind::Other,
            _ => io::ErrorKind::InvalidData,
        };
        Self::new(error.io_source().map_or(other, io::Error::kind), error)
    }
}
