//! All that is wrong with one game, and how a reader hands that over.

use cif_game_common::{Attachment, Place};

use crate::{Error, Game};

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
        (self.warnings.iter_mut()).for_each(|warning| warning.fault.game = Some(number));
        std::mem::take(&mut self.warnings)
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

    /// The game if it had no fault, and otherwise the first fault holding the game and the rest.
    pub fn into_item(mut self, number: u64, record: Option<Game>) -> Option<Result<Game, Error>> {
        if self.errors.is_empty() {
            return record.map(Ok);
        }
        for error in &mut self.errors {
            error.fault.game = Some(number);
        }
        let mut first = self.errors.remove(0);
        first.record = record.map(Attachment::new).unwrap_or_default();
        first.further = self.errors;
        Some(Err(first))
    }
}

impl Error {
    /// The game as far as it could be read: each line of play stops before its bad move.
    /// `None` if not even the start position is known.
    pub fn record(&self) -> Option<&Game> {
        self.record.get()
    }

    /// Takes the [`record`](Self::record) out of the error.
    pub fn into_record(self) -> Option<Game> {
        self.record().cloned()
    }

    /// Later faults in the same game, such as in other variations. At most 19 are kept.
    pub fn further(&self) -> &[Error] {
        &self.further
    }
}
