//! All that is wrong with one game, and how a reader hands that over.

use std::fmt;
use std::ops::Deref;

use cif_game_common::Place;

use crate::{Error, Game};

/// A game with a fault. It dereferences to the first [`Error`], which knows its game, line and
/// column, and `?` turns it into that.
#[derive(Debug, Clone)]
pub struct ReadError {
    /// Never empty.
    errors: Vec<Error>,
    record: Option<Box<Game>>,
}

impl ReadError {
    /// The game as far as it could be read: each line of play stops before its bad move.
    /// `None` if not even the start position is known.
    pub fn record(&self) -> Option<&Game> {
        self.record.as_deref()
    }

    /// Takes the [`record`](Self::record) out of the error.
    pub fn into_record(self) -> Option<Game> {
        self.record.map(|game| *game)
    }

    /// Later faults in the same game, such as in other variations. At most 19 are kept.
    pub fn further(&self) -> &[Error] {
        &self.errors[1..]
    }
}

impl Deref for ReadError {
    type Target = Error;

    fn deref(&self) -> &Error {
        &self.errors[0]
    }
}

impl From<ReadError> for Error {
    fn from(mut error: ReadError) -> Self {
        error.errors.swap_remove(0)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&**self, f)
    }
}

impl std::error::Error for ReadError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        (**self).source()
    }
}

/// The errors and warnings of one game.
#[derive(Default)]
pub(crate) struct Faults {
    errors: Vec<Error>,
    warnings: Vec<Error>,
}

impl Faults {
    const KEPT: usize = 20;

    pub fn add(&mut self, error: Error) {
        if self.errors.len() < Self::KEPT {
            self.errors.push(error);
        }
    }

    pub fn warn(&mut self, warning: Option<Error>, place: Place) {
        if self.warnings.len() < Self::KEPT {
            self.warnings.extend(warning.map(|it| it.at(place)));
        }
    }

    /// Gives the warnings, as those of the game with this number.
    pub fn take_warnings(&mut self, number: u64) -> Vec<Error> {
        let warnings = self.warnings.drain(..);
        warnings.map(|warning| warning.in_game(number)).collect()
    }

    pub fn clear(&mut self) {
        self.errors.clear();
    }

    /// Puts `causes` first: a fault of the input explains the faults that follow from it.
    pub fn caused_by(&mut self, mut causes: Self) {
        causes.errors.append(&mut self.errors);
        causes.errors.truncate(Self::KEPT);
        self.errors = causes.errors;
    }

    /// The game if it had no fault, and otherwise the faults with what is left of it.
    pub fn into_item(self, number: u64, record: Option<Game>) -> Option<Result<Game, ReadError>> {
        if self.errors.is_empty() {
            return record.map(Ok);
        }
        let errors = self.errors.into_iter().map(|error| error.in_game(number));
        Some(Err(ReadError {
            errors: errors.collect(),
            record: record.map(Box::new),
        }))
    }
}
