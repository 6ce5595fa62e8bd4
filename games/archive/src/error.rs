//! Errors at their places in an archive.

use std::error::Error as _;
use std::{fmt, io};

pub use cif_game_common::{Error, ErrorKind};

/// Takes the place of the schema's hint, which speaks only of `chess-cif`.
pub(crate) const RELAXED_HINT: &str = "as published, a style has one property at most; \
    `cif --relaxed`, `Parts::relaxed` and `Writer::relaxed` allow several";

/// Where something stands in an archive, as far as that is known.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub position: Option<(u64, u64)>,
    pub game: Option<u64>,
}

impl Place {
    pub fn error(self, kind: ErrorKind, message: impl fmt::Display) -> Error {
        let place = (self.position).map(|(line, column)| cif_game_common::Place { line, column });
        Error::new(kind, message.to_string())
            .at(place)
            .in_game(self.game)
    }
}

/// Describes one error of the XML reader or writer.
pub(crate) fn of_xml(error: &chess_cif::Error) -> Error {
    let kind = match error.kind() {
        chess_cif::ErrorKind::Io => return Error::io(io_error(error)),
        chess_cif::ErrorKind::Invalid => ErrorKind::Schema,
        _ => ErrorKind::Xml,
    };
    let (mut message, path) = (error.message(), error.path());
    let is_in_style = path.is_some_and(|path| path.split('/').any(|step| step == "movestyle"));
    if let Some(hint) = error.hint().filter(|_| is_in_style) {
        message = message.replace(hint, RELAXED_HINT);
    }
    let path = path.map(|path| format!("{path}: ")).unwrap_or_default();
    let position = error.line().zip(error.column());
    Place {
        position,
        game: None,
    }
    .error(kind, format!("{path}{message} [{}]", error.rule()))
}

fn io_error(error: &chess_cif::Error) -> io::Error {
    match error.source().and_then(|it| it.downcast_ref::<io::Error>()) {
        Some(cause) => io::Error::new(cause.kind(), cause.to_string()),
        None => io::Error::other(error.message()),
    }
}
