//! The two sides and the six kinds of piece.

use std::fmt;
use std::ops::Not;

/// A side. `!color` is the other one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Color {
    /// The side that starts on the first rank.
    White,
    /// The side that starts on the eighth rank.
    Black,
}

impl Color {
    pub(crate) const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// The board's rank that is number `rank`, from 0, as this side sees it.
    pub(crate) fn rank(self, rank: u8) -> u8 {
        match self {
            Self::White => rank,
            Self::Black => 7 - rank,
        }
    }

    /// A set of squares, one rank further from this side.
    pub(crate) fn advance(self, set: u64) -> u64 {
        match self {
            Self::White => set << 8,
            Self::Black => set >> 8,
        }
    }
}

impl Not for Color {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// A kind of piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// A pawn.
    Pawn,
    /// A knight.
    Knight,
    /// A bishop.
    Bishop,
    /// A rook.
    Rook,
    /// A queen.
    Queen,
    /// A king.
    King,
}

impl Role {
    pub(crate) const ALL: [Self; 6] = [
        Self::Pawn,
        Self::Knight,
        Self::Bishop,
        Self::Rook,
        Self::Queen,
        Self::King,
    ];

    /// The piece with this English initial, in either case.
    pub(crate) fn from_letter(letter: u8) -> Option<Self> {
        Some(match letter.to_ascii_uppercase() {
            b'P' => Self::Pawn,
            b'N' => Self::Knight,
            b'B' => Self::Bishop,
            b'R' => Self::Rook,
            b'Q' => Self::Queen,
            b'K' => Self::King,
            _ => return None,
        })
    }

    pub(crate) fn letter(self) -> char {
        char::from(b"PNBRQK"[self as usize])
    }

    pub(crate) fn name(self) -> &'static str {
        ["pawn", "knight", "bishop", "rook", "queen", "king"][self as usize]
    }
}
