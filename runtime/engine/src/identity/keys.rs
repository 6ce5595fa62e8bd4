//! Stored keys, and the tables of them that pass from an element to its ancestors.

use std::hash::{BuildHasher, RandomState};

use foldhash::HashSet;

/// A 128-bit digest of a value or a tuple of values, so a key takes 16 bytes however long it is.
///
/// The digest is SipHash under a random key: a document cannot aim for a collision, and among a
/// billion keys the chance of one is below 10⁻²⁰.
pub(super) type Key = (u64, u64);

#[derive(Default)]
pub(super) struct Digester {
    secret: RandomState,
    bytes: Vec<u8>,
}

impl Digester {
    pub(super) fn digest(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> Key {
        self.bytes.clear();
        write(&mut self.bytes);
        let half = |which: u8| self.secret.hash_one((&self.bytes, which));
        (half(0), half(1))
    }
}

/// What the children of one element have passed up for one key or unique constraint.
pub(super) struct Inherited {
    pub(super) depth: usize,
    pub(super) constraint: u32,
    pub(super) keys: HashSet<Key>,
    /// Keys that came from two children, and so identify nothing.
    pub(super) conflicts: Vec<Key>,
}

impl Inherited {
    /// The element's own table, given the keys that it selected itself.
    pub(super) fn settle(mut self, own: HashSet<Key>) -> HashSet<Key> {
        for conflict in &self.conflicts {
            self.keys.remove(conflict);
        }
        merge(&mut self.keys, own, |_| {});
        self.keys
    }
}

/// Moves the smaller set into the larger, so that depth does not multiply the work.
pub(super) fn merge(keys: &mut HashSet<Key>, mut more: HashSet<Key>, mut in_both: impl FnMut(Key)) {
    if keys.len() < more.len() {
        std::mem::swap(keys, &mut more);
    }
    for key in more {
        if !keys.insert(key) {
            in_both(key);
        }
    }
}
