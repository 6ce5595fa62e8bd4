//! A fixed map from expanded names, namespaces or listed values, made for the validator's inner loop.
//!
//! A name is reduced to its first and last bytes. For names of up to 16 bytes that is the whole
//! name, so the words that are hashed also settle the comparison.

use std::sync::Arc;

use crate::chars::same;

const WHOLE: usize = 16;

#[derive(Debug, Clone)]
pub struct NameMap<T> {
    /// Open addressing: a power of two in length, and at most a third full.
    slots: Box<[u32]>,
    entries: Box<[Entry<T>]>,
}

#[derive(Debug, Clone)]
struct Entry<T> {
    ends: (u64, u64),
    namespace: u32,
    local: Arc<str>,
    value: T,
}

impl<T> Default for NameMap<T> {
    fn default() -> Self {
        Self {
            slots: Box::default(),
            entries: Box::default(),
        }
    }
}

impl<T> NameMap<T> {
    /// Of equal names, the first counts.
    pub(crate) fn new(items: impl Iterator<Item = ((u32, Arc<str>), T)>) -> Self {
        let entry = |((namespace, local), value): ((u32, Arc<str>), T)| Entry {
            ends: ends(local.as_bytes()),
            namespace,
            local,
            value,
        };
        let entries: Box<[Entry<T>]> = items.map(entry).collect();
        if entries.is_empty() {
            return Self::default();
        }
        let mut slots = vec![u32::MAX; (3 * entries.len()).next_power_of_two()];
        let mask = slots.len() - 1;
        for (entry, place) in entries.iter().zip(0..) {
            let mut slot = hash(entry.namespace, entry.local.as_bytes(), entry.ends);
            while slots[slot & mask] != u32::MAX {
                slot += 1;
            }
            slots[slot & mask] = place;
        }
        Self {
            slots: slots.into(),
            entries,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn get(&self, namespace: u32, local: &str) -> Option<&T> {
        let local = local.as_bytes();
        let ends = ends(local);
        let mask = self.slots.len().wrapping_sub(1);
        let mut slot = hash(namespace, local, ends);
        loop {
            let entry = self.entries.get(*self.slots.get(slot & mask)? as usize)?;
            if entry.ends == ends
                && entry.namespace == namespace
                && entry.local.len() == local.len()
                && (local.len() <= WHOLE || same(entry.local.as_bytes(), local))
            {
                return Some(&entry.value);
            }
            slot += 1;
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn ends(name: &[u8]) -> (u64, u64) {
    if let (Some(first), Some(last)) = (name.first_chunk(), name.last_chunk()) {
        (u64::from_le_bytes(*first), u64::from_le_bytes(*last))
    } else if let (Some(first), Some(last)) = (name.first_chunk(), name.last_chunk()) {
        (
            u32::from_le_bytes(*first).into(),
            u32::from_le_bytes(*last).into(),
        )
    } else if let (Some(first), Some(last)) = (name.first_chunk(), name.last()) {
        (u16::from_le_bytes(*first).into(), (*last).into())
    } else {
        (0, name.first().map_or(0, |&only| only.into()))
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn hash(namespace: u32, name: &[u8], (first, last): (u64, u64)) -> usize {
    let mix = |state: u64, word: u64| {
        let product = u128::from(state ^ word) * 0x9E37_79B9_7F4A_7C15;
        (product >> 64) as u64 ^ product as u64
    };
    let mut state = mix(first, u64::from(namespace) << 32);
    if name.len() > WHOLE {
        let words = name[8..].as_chunks().0.iter();
        state = words.fold(state, |state, &word| mix(state, u64::from_le_bytes(word)));
    }
    mix(state, last) as u32 as usize
}
