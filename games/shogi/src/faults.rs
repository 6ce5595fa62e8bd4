//! All that is wrong with one game, and how a reader hands that over.

use cif_game_common::Attachment;

use crate::{Error, Game};

/// The faults of one game.
#[derive(Default)]
pub(crate) struct Faults(Vec<Error>);

impl Faults {
    const KEPT: usize = 20;

    pub fn add(&mut self, error: Error) {
        if self.0.len() < Self::KEPT {
            self.0.push(error);
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Puts `causes` first: a fault of the input explains the faults that follow from it.
    pub fn caused_by(&mut self, mut causes: Self) {
        causes.0.append(&mut self.0);
        causes.0.truncate(Self::KEPT);
        *self = causes;
    }

    /// The game if it had no fault, and otherwise the first fault holding the game and the rest.
    pub fn into_item(mut self, number: u64, record: Option<Game>) -> Option<Result<Game, Error>> {
        if self.0.is_empty() {
            return record.map(Ok);
        }
        for error in &mut self.0 {
            error.fault.game = Some(number);
        }
        let mut first = self.0.remove(0);
        first.record = record.map(Attachment::new).unwrap_or_default();
        first.further = self.0;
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
