//! The spelling of a number at four bits a character.
//!
//! A struct has room for each number that it may hold, and filling that room is much of the time
//! that a typed read takes.

use std::ops::Deref;

use super::tidy::as_word;

/// The most characters that need no allocation.
const SHORT: usize = 24;
const ONES: u64 = u64::from_ne_bytes([0x01; 8]);

/// Digits, `-` and `.`.
#[derive(Clone)]
pub(super) enum Numeral {
    /// The first sixteen characters and the next eight, each folded in half.
    Short(u64, u32),
    #[expect(
        clippy::box_collection,
        reason = "a wide pointer would add half to the size"
    )]
    Long(Box<String>),
}

/// A numeral, unpacked.
pub(super) enum Spelling<'n> {
    Short([u8; SHORT], usize),
    Long(&'n str),
}

/// For each of the first eight characters its low four bits plus one, so that 0 is left for none.
#[cfg_attr(not(debug_assertions), inline(always))]
fn codes(bytes: &[u8]) -> u64 {
    let word = as_word(bytes);
    (word & (ONES * 0x0F)) + (word >> 5 & ONES)
}

impl Numeral {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        match bytes.len() {
            ..=8 => Self::Short(codes(bytes), 0),
            9..=16 => Self::Short(codes(bytes) | codes(&bytes[8..]) << 4, 0),
            _ => Self::unusually_long(text),
        }
    }

    fn unusually_long(text: &str) -> Self {
        if text.len() > SHORT {
            return Self::Long(Box::new(text.to_owned()));
        }
        let [first, second, third] = [0, 8, 16].map(|start| codes(&text.as_bytes()[start..]));
        Self::Short(
            first | second << 4,
            third as u32 | ((third >> 32) as u32) << 4,
        )
    }

    pub(super) fn spelling(&self) -> Spelling<'_> {
        let (head, tail) = match self {
            Self::Short(head, tail) => (*head, *tail),
            Self::Long(text) => return Spelling::Long(text),
        };
        let mut bytes = [0; SHORT];
        bytes[..8].copy_from_slice(&head.to_le_bytes());
        bytes[8..16].copy_from_slice(&(head >> 4).to_le_bytes());
        bytes[16..20].copy_from_slice(&tail.to_le_bytes());
        bytes[20..].copy_from_slice(&(tail >> 4).to_le_bytes());
        let mut length = 0;
        while let Some(byte) = bytes.get_mut(length).filter(|byte| **byte & 0x0F != 0) {
            *byte = b"?0123456789???-."[usize::from(*byte & 0x0F)];
            length += 1;
        }
        Spelling::Short(bytes, length)
    }
}

impl Deref for Spelling<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        match self {
            Self::Short(bytes, length) => str::from_utf8(&bytes[..*length]).unwrap_or_default(),
            Self::Long(text) => text,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_every_character_at_every_length() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in (0..30).cycle().take(3000) {
            let characters = (0..length).filter_map(|_| random.choice(b"0123456789-."));
            let text: String = characters.map(|&byte| char::from(byte)).collect();
            assert_eq!(*Numeral::new(&text).spelling(), text);
        }
        assert!(size_of::<Option<Numeral>>() <= 16);
    }
}
