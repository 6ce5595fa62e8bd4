//! The game flags that CIF defines by what happens in a game.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;
use crate::quote::quoted;

/// One of CIF's flags that follow from the moves of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Flag {
    /// A comment or NAG, anywhere in the game.
    Annotated,
    /// A castling whose rook was given as odds.
    HandicapCastling,
    /// A move that leaves the mover's king in check, or a castling out of check, across an attacked
    /// square or without the right.
    IllegalMove,
    /// A move that breaks the rules in any other way.
    InvalidMove,
    /// A castling from the d file in wild/0 or wild/1.
    MirroredCastling,
    /// A move that only passes the turn.
    NullMove,
    /// A variation.
    Recursive,
}

impl Flag {
    /// Every flag, sorted by name.
    pub const ALL: &[Self] = &[
        Self::Annotated,
        Self::HandicapCastling,
        Self::IllegalMove,
        Self::InvalidMove,
        Self::MirroredCastling,
        Self::NullMove,
        Self::Recursive,
    ];

    /// The name of the flag's element in CIF.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Annotated => "annotated",
            Self::HandicapCastling => "handicapCastling",
            Self::IllegalMove => "illegalMove",
            Self::InvalidMove => "invalidMove",
            Self::MirroredCastling => "mirroredCastling",
            Self::NullMove => "nullMove",
            Self::Recursive => "recursive",
        }
    }
}

impl fmt::Display for Flag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Flag {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().find(|flag| flag.as_str() == name);
        found.copied().ok_or_else(|| {
            let all: Flags = Self::ALL.iter().copied().collect();
            Error::syntax(format!("{} is not one of {all}", quoted(name)))
        })
    }
}

#[cfg(feature = "chess-cif")]
impl From<Flag> for chess_cif::GameFlag {
    fn from(flag: Flag) -> Self {
        match flag {
            Flag::Annotated => Self::Annotated,
            Flag::HandicapCastling => Self::HandicapCastling,
            Flag::IllegalMove => Self::IllegalMove,
            Flag::InvalidMove => Self::InvalidMove,
            Flag::MirroredCastling => Self::MirroredCastling,
            Flag::NullMove => Self::NullMove,
            Flag::Recursive => Self::Recursive,
        }
    }
}

/// A set of flags. It displays as the sorted names with commas between, or `-` when empty.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Flags(u16);

impl Flags {
    /// The set of `flag` if `condition` holds, and otherwise the empty one.
    #[inline]
    pub fn when(condition: bool, flag: Flag) -> Self {
        Self(u16::from(condition) << flag as u16)
    }

    /// Whether `flag` is in the set.
    #[inline]
    pub fn contains(self, flag: Flag) -> bool {
        self.0 & Self::from(flag).0 != 0
    }

    /// Whether the set has `illegalMove` or `invalidMove`.
    #[inline]
    pub fn breaks_rules(self) -> bool {
        self.contains(Flag::IllegalMove) || self.contains(Flag::InvalidMove)
    }

    /// Whether the set has no flag.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The flags, sorted by name.
    pub fn iter(self) -> impl Iterator<Item = Flag> {
        (Flag::ALL.iter().copied()).filter(move |&flag| self.contains(flag))
    }
}

impl From<Flag> for Flags {
    #[inline]
    fn from(flag: Flag) -> Self {
        Self::when(true, flag)
    }
}

impl std::ops::BitOr for Flags {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Flag> for Flags {
    fn from_iter<I: IntoIterator<Item = Flag>>(flags: I) -> Self {
        (flags.into_iter()).fold(Self::default(), |set, flag| set | flag.into())
    }
}

impl fmt::Display for Flags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = Vec::from_iter(self.iter().map(Flag::as_str)).join(",");
        f.write_str(if names.is_empty() { "-" } else { &names })
    }
}

impl fmt::Debug for Flags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
