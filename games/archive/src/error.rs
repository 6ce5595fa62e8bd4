//! What went wrong, and where.

use std::{fmt, io};

use cif_game_common::Fault;

/// Takes the place of the schema's hint, which speaks only of `chess-cif`.
pub(crate) const RELAXED_HINT: &str = "as published, a style has one property at most; \
    `cif --relaxed`, `Parts::relaxed` and `Writer::relaxed` allow several";

/// Why an archive or a game was refused. Warnings have the same form.
///
/// For a prose rule or a move, the line and column are those of the game or entry that holds the
/// fault.
pub struct Error {
    fault: Box<Fault<ErrorKind>>,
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

cif_game_common::error_type!();

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display, place: Place) -> Self {
        let mut fault = Box::new(Fault::new(kind, message.to_string()));
        fault.game = place.game;
        fault.place =
            (place.position).map(|(line, column)| cif_game_common::Place { line, column });
        Self { fault }
    }

    /// An error that is at no place in an archive.
    pub(crate) fn unplaced(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self::new(kind, message, Place::default())
    }

    /// Describes one error of the XML reader or writer.
    pub(crate) fn describing(error: &chess_cif::Error, game: Option<u64>) -> Self {
        let kind = match error.kind() {
            chess_cif::ErrorKind::Io => return Self::unplaced(ErrorKind::Io, format!("{error:#}")),
            chess_cif::ErrorKind::Invalid => ErrorKind::Schema,
            _ => ErrorKind::Xml,
        };
        let (mut message, path) = (error.message(), error.path());
        if let Some(hint) = error.hint().filter(|hint| hint.contains("relaxed")) {
            message = message.replace(hint, RELAXED_HINT);
        }
        let path = path.map(|path| format!("{path}: ")).unwrap_or_default();
        let position = error.line().zip(error.column());
        let message = format!("{path}{message} [{}]", error.rule());
        Self::new(kind, message, Place { position, game })
    }

    /// Like [`Self::describing`], and keeps an I/O error as the source.
    pub(crate) fn caused_by(error: chess_cif::Error) -> Self {
        if error.kind() != chess_cif::ErrorKind::Io {
            return Self::describing(&error, None);
        }
        let fault = Box::new(Fault::io(ErrorKind::Io, error));
        Self { fault }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fault.fmt(f)
    }
}

/// A failed write keeps its [`io::ErrorKind`] and its text.
impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        match error.fault.io_error() {
            Some(cause) => Self::new(cause.kind(), error.message()),
            None => Self::new(io::ErrorKind::InvalidData, error),
        }
    }
}
