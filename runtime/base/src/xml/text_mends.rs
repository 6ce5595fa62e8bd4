//! The faults of well-formedness that `mend_text` forgives, and the notes on them.

use crate::Error;
use crate::limits::exceeded;
use crate::position::Position;

#[derive(Default)]
pub struct TextMends {
    /// How many notes are kept. `None` if nothing is forgiven.
    limit: Option<usize>,
    /// Each with its offset in the reader's window.
    unlocated: Vec<(usize, Error)>,
    located: Vec<(Position, Error)>,
}

impl TextMends {
    pub(super) fn new(limit: Option<usize>) -> Self {
        Self {
            limit,
            ..Self::default()
        }
    }

    #[inline]
    pub(super) fn are_on(&self) -> bool {
        self.limit.is_some()
    }

    /// Notes what has been done about a fault, or else gives the fault back.
    #[cold]
    pub(super) fn forgive(&mut self, offset: usize, fault: Error, mend: &str) -> Result<(), Error> {
        let Some(limit) = self.limit else {
            return Err(fault);
        };
        match (self.unlocated.len() + self.located.len()).cmp(&limit) {
            std::cmp::Ordering::Less => self.unlocated.push((offset, fault.with_hint(Some(mend)))),
            std::cmp::Ordering::Equal => {
                let rest = exceeded("errors", limit, "more is mended from here on");
                self.unlocated.push((offset, rest));
            }
            std::cmp::Ordering::Greater => {}
        }
        Ok(())
    }

    /// Must come before the window moves.
    pub(super) fn locate(&mut self, position: impl Fn(usize) -> Position) {
        let located = self
            .unlocated
            .drain(..)
            .map(|(at, note)| (position(at), note));
        self.located.extend(located);
        // A token that the window had cut short is read again, and so are its faults.
        self.located.sort_by_key(|note| note.0);
        self.located.dedup_by_key(|note| note.0);
    }

    /// The notes up to `end`. Characters are checked ahead of the reader, so there may be later ones.
    pub(super) fn take(&mut self, end: Position) -> Vec<Error> {
        let count = self.located.partition_point(|note| note.0 <= end);
        let notes = self.located.drain(..count);
        notes
            .map(|(position, note)| position.locate(note))
            .collect()
    }
}
