//! What the error types of the game crates have in common.

use std::{fmt, io};

use crate::Attachment;

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// A place in a text. Both numbers count from 1, the column in characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub struct Place {
    pub line: u64,
    pub column: u64,
}

/// The contents of an error whose kinds are `Kind`. [`error_type!`](crate::error_type) documents
/// the fields.
#[derive(Clone, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Fault<Kind> {
    pub kind: Kind,
    pub message: String,
    pub game: Option<u64>,
    pub place: Option<Place>,
    cause: Attachment,
}

impl<Kind> Fault<Kind> {
    /// A fault that has no place yet.
    pub fn new(kind: Kind, message: String) -> Self {
        Self {
            kind,
            message,
            game: None,
            place: None,
            cause: Attachment::default(),
        }
    }

    /// A failed read or write. `error` is an `io::Error`, or has one as its source.
    pub fn io(kind: Kind, error: impl Into<Cause>) -> Self {
        let mut fault = Self::new(kind, String::new());
        fault.cause = Attachment::new(error.into());
        fault.message = fault
            .io_error()
            .map(io::Error::to_string)
            .unwrap_or_default();
        fault
    }

    /// The error of a failed read or write.
    pub fn io_error(&self) -> Option<&io::Error> {
        let cause = self.cause.get::<Cause>()?;
        (cause.downcast_ref()).or_else(|| cause.source()?.downcast_ref())
    }

    /// The message as `Display` shows it. An I/O error is left to `source()`, so that a report
    /// which follows the chain of sources prints it once.
    pub fn shown_message(&self) -> &str {
        (self.io_error()).map_or(&self.message, |_| "the input or output failed")
    }
}

impl<Kind> fmt::Display for Fault<Kind> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { line, column }) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        if let Some(game) = self.game {
            write!(f, "game {game}: ")?;
        }
        f.write_str(self.shown_message())
    }
}

/// Gives the calling module's `Error`, whose field `fault` is a [`Fault`], its accessors, `Debug`
/// and `std::error::Error`.
#[macro_export]
macro_rules! error_type {
    () => {
        impl Error {
            /// The broad cause.
            pub fn kind(&self) -> ErrorKind {
                self.fault.kind
            }

            /// What is wrong, without the game, line and column. For a failed read or write, this
            /// is the text of the I/O error that `source()` gives.
            pub fn message(&self) -> &str {
                &self.fault.message
            }

            /// The number of the game in its file, from 1.
            pub fn game(&self) -> Option<u64> {
                self.fault.game
            }

            /// The line, from 1.
            pub fn line(&self) -> Option<u64> {
                self.fault.place.map(|place| place.line)
            }

            /// The column in characters, from 1.
            pub fn column(&self) -> Option<u64> {
                self.fault.place.map(|place| place.column)
            }
        }

        impl std::fmt::Debug for Error {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{:?}: {self}", self.kind())?;
                (self.fault.io_error()).map_or(Ok(()), |cause| write!(f, ": {cause}"))
            }
        }

        impl std::error::Error for Error {
            fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
                self.fault.io_error().map(|cause| cause as _)
            }
        }
    };
}

/// The warning for a game whose `Result` tag is not the result after its moves.
pub fn result_conflict_message(tagged: &str, closing: &str) -> String {
    format!("the moves end with `{closing}`, but the `Result` tag says `{tagged}`; both are kept")
}
