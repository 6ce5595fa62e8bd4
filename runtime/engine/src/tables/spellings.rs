//! Recognises a name where a text begins with it, among the few that may stand there.
//!
//! Comparing with those is quicker than finding the end of the name and hashing it.

use crate::chars::is_nc_name_byte;
use crate::xml::{NameBytes, starts_alike};

/// A list of names, each with a value. A set of its first 64 places is one number, with a bit for each.
pub(crate) struct Spellings<T> {
    /// One for the first byte, and one for the byte that best tells the names apart after that.
    sieves: [Sieve; 2],
    entries: Box<[Entry<T>]>,
}

struct Entry<T> {
    local: NameBytes,
    length: u8,
    namespace: u32,
    value: T,
}

/// For each value of the low bits of one byte, the places of the names that can have it there.
struct Sieve {
    offset: u8,
    places: [u64; 32],
}

impl Sieve {
    fn new(names: &[(usize, &[u8])], offset: usize) -> Self {
        let (mut places, mut shorter) = ([0; 32], 0);
        for &(place, name) in names {
            match name.get(offset) {
                Some(byte) => places[usize::from(byte % 32)] |= 1 << place,
                None => shorter |= 1 << place,
            }
        }
        Self {
            offset: offset as u8,
            places: places.map(|own| own | shorter),
        }
    }

    /// The one that lets the fewest names through together with those that `other` lets through.
    fn best(names: &[(usize, &[u8])], other: impl Fn(&[u8]) -> u64) -> Self {
        let longest = names.iter().map(|(_, name)| name.len()).max();
        let passing = |sieve: &Self| -> u32 {
            let counts = names
                .iter()
                .map(|(_, name)| other(name) & sieve.passing(name));
            counts.map(u64::count_ones).sum()
        };
        let sieves = (0..longest.unwrap_or(0)).map(|offset| Self::new(names, offset));
        sieves
            .min_by_key(passing)
            .unwrap_or_else(|| Self::new(names, 0))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn passing(&self, bytes: &[u8]) -> u64 {
        match bytes.get(usize::from(self.offset % 32)) {
            Some(byte) => self.places[usize::from(byte % 32)],
            None => u64::MAX,
        }
    }
}

impl<T> Spellings<T> {
    /// A name that is empty or long is never found.
    pub(crate) fn new<'n>(items: impl Iterator<Item = ((u32, &'n str), T)>) -> Self {
        let mut names = Vec::new();
        let entry = |(place, ((namespace, name), value)): (usize, ((u32, &'n str), T))| {
            let mut local = NameBytes::default();
            if place < 64 && (1..local.len()).contains(&name.len()) {
                local[..name.len()].copy_from_slice(name.as_bytes());
                names.push((place, name.as_bytes()));
            }
            Entry {
                local,
                length: name.len() as u8,
                namespace,
                value,
            }
        };
        let entries = items.enumerate().map(entry).collect();
        let first = Sieve::new(&names, 0);
        let second = Sieve::best(&names, |name| first.passing(name));
        let sieves = [first, second];
        Self { sieves, entries }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn at(&self, place: u32) -> &T {
        &self.entries[place as usize].value
    }

    /// The length and the value of the name that `bytes` begin with, if it is at one of the places `among`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn find(
        &self,
        namespace: u32,
        bytes: &NameBytes,
        among: u64,
    ) -> Option<(usize, &T)> {
        let [first, second] = &self.sieves;
        let mut places = among & first.places[usize::from(bytes[0] % 32)] & second.passing(bytes);
        while places != 0 {
            let entry = self.entries.get(places.trailing_zeros() as usize)?;
            let length = usize::from(entry.length) % bytes.len();
            if !is_nc_name_byte(bytes[length])
                && starts_alike(bytes, &entry.local, length)
                && entry.namespace == namespace
            {
                return Some((length, &entry.value));
            }
            places &= places - 1;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_name_in_its_namespace_and_among_the_places_is_found() {
        let longest = "n".repeat(31);
        let names = [
            "a",
            "ab",
            "A",
            "sixteen-letters-",
            "sixteen-letters-x",
            &longest,
        ];
        let spellings = Spellings::new(names.map(|name| (1, name)).into_iter().zip(0..));
        let place = |namespace, name: &str, among| {
            let text = format!("{name}>{:32}", "");
            let (length, &place) =
                spellings.find(namespace, text.as_bytes().first_chunk()?, among)?;
            assert_eq!(length, name.len());
            Some(place)
        };
        for (name, own) in names.into_iter().zip(0..) {
            assert_eq!(place(1, name, u64::MAX), Some(own));
            assert_eq!(place(0, name, u64::MAX), None);
            assert_eq!(place(1, name, !(1 << own)), None);
            assert_eq!(place(1, &format!("{name}z"), u64::MAX), None);
        }
    }
}
