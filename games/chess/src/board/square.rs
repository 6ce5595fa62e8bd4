//! Squares, and sets of them as the bits of a `u64`.

use std::fmt;

/// A square of the board. It displays as its name, such as `e4`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Square(u8);

impl Square {
    /// The square on a file and rank that both count from 0, if it is on the board.
    pub fn new(file: u8, rank: u8) -> Option<Self> {
        (file < 8 && rank < 8).then(|| Self::at(file, rank))
    }

    /// The file: 0 for a, 7 for h.
    pub fn file(self) -> u8 {
        self.0 & 7
    }

    /// The rank: 0 for the first, 7 for the eighth.
    pub fn rank(self) -> u8 {
        self.0 >> 3
    }

    pub(crate) fn at(file: u8, rank: u8) -> Self {
        Self(rank * 8 + file)
    }

    /// The square whose name `text` starts with.
    pub(crate) fn parse(text: &[u8]) -> Option<Self> {
        match *text {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8', ..] => {
                Some(Self::at(file - b'a', rank - b'1'))
            }
            _ => None,
        }
    }

    pub(crate) fn file_letter(self) -> char {
        char::from(b'a' + self.file())
    }

    pub(crate) fn rank_digit(self) -> char {
        char::from(b'1' + self.rank())
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0 & 63)
    }

    pub(crate) fn bit(self) -> u64 {
        1 << self.0
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank_digit())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

pub(crate) fn file_mask(file: u8) -> u64 {
    0x0101_0101_0101_0101 << file
}

pub(crate) fn rank_mask(rank: u8) -> u64 {
    0xFF << (rank * 8)
}

/// The squares of one rank from `a` to `b`, both included.
pub(super) fn span(a: Square, b: Square) -> u64 {
    let (low, high) = (a.bit().min(b.bit()), a.bit().max(b.bit()));
    (high - low) | high
}

/// The members of a set, from a1 along the ranks to h8.
pub(crate) fn squares(mut set: u64) -> impl Iterator<Item = Square> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| Square(set.trailing_zeros() as u8));
        set &= set.wrapping_sub(1);
        lowest
    })
}
