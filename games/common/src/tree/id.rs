//! Handles to the parts of a tree.

use std::num::NonZeroU32;

/// A move of one [`Tree`](crate::Tree) and of its clones.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct MoveId(NonZeroU32);

/// A line of one [`Tree`](crate::Tree) and of its clones: the main line or a variation.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct LineId(NonZeroU32);

impl MoveId {
    pub(crate) fn at(index: usize) -> Self {
        Self(one_based(index))
    }

    pub(crate) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

impl LineId {
    /// The main line, which every tree has.
    pub const MAIN: Self = Self(NonZeroU32::MIN);

    pub(crate) fn at(index: usize) -> Self {
        Self(one_based(index))
    }

    pub(crate) fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

fn one_based(index: usize) -> NonZeroU32 {
    u32::try_from(index + 1)
        .ok()
        .and_then(NonZeroU32::new)
        .expect("a tree holds fewer than 2^32 moves and lines")
}
