//! Counts the children of each open element by name, so that a path can say which one failed.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::fast::FixedState;

/// Children that match by a wildcard or as substitutes are counted under this many names at most,
/// so that memory stays bounded. Further names go without a number in paths.
const MOST_NAMES: usize = 4096;

/// No count is ever cleared. Each element's counts start from a number above all earlier ones.
#[derive(Default)]
pub(super) struct Siblings {
    /// For each open element, a count for each leaf of its model.
    by_leaf: Vec<u64>,
    /// By the parent's depth and the child's name, as one hash.
    by_name: HashMap<u64, u64>,
    last_zero: u64,
}

/// Where one element's counts are.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    start: u32,
    end: u32,
    zero: u64,
}

impl Tally {
    /// A number that no other element of the document has.
    pub(super) fn serial(self) -> u64 {
        self.zero
    }
}

impl Siblings {
    /// Makes room for an element with so many `leaves`, inside `parent`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn open(&mut self, parent: Tally, leaves: usize) -> Tally {
        let (start, end) = (parent.end, parent.end + leaves as u32);
        if self.by_leaf.len() < end as usize {
            self.grow(end as usize);
        }
        self.last_zero = self.last_zero.wrapping_add(1 << 32);
        Tally {
            start,
            end,
            zero: self.last_zero,
        }
    }

    #[cold]
    fn grow(&mut self, length: usize) {
        self.by_leaf.resize((2 * length).max(128), 0);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn add(&mut self, parent: Tally, leaf: u32) {
        let count = &mut self.by_leaf[(parent.start + leaf) as usize];
        *count = parent.zero.max(*count) + 1;
    }

    pub(super) fn add_by_name(&mut self, parent: Tally, depth: usize, local: &str) {
        let name = FixedState::default().hash_one((depth, local));
        if self.by_name.len() < MOST_NAMES || self.by_name.contains_key(&name) {
            let count = self.by_name.entry(name).or_default();
            *count = parent.zero.max(*count) + 1;
        }
    }

    /// The children so far that have matched one of `leaves`, or were counted under this name.
    pub(super) fn count(&self, parent: Tally, leaves: &[u32], depth: usize, local: &str) -> u64 {
        let by_name = self
            .by_name
            .get(&FixedState::default().hash_one((depth, local)));
        let by_leaf = leaves
            .iter()
            .map(|leaf| &self.by_leaf[(parent.start + leaf) as usize]);
        by_leaf
            .chain(by_name)
            .map(|count| count.saturating_sub(parent.zero))
            .sum()
    }
}
