//! The warnings about one game, before their places are known.

use cif_game_common::Error;

/// An error and its offset in the text.
pub(super) type ErrorAt = (usize, Error);

/// The warnings about one game.
#[derive(Default)]
pub(super) struct Warnings {
    pub(super) kept: Vec<ErrorAt>,
}

impl Warnings {
    const MOST: usize = 20;

    pub(super) fn warn(&mut self, offset: usize, warning: impl FnOnce() -> Error) {
        if self.kept.len() < Self::MOST {
            self.kept.push((offset, warning()));
        } else if self.kept.len() == Self::MOST {
            let last = Error::syntax("further warnings about this game are left out");
            self.kept.push((offset, last));
        }
    }
}
