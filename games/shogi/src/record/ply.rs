//! A move with what the record says about it.

use std::fmt;
use std::str::FromStr;

use cif_game_common::quoted;

use crate::{Error, Flag, Flags, Move};

/// A move with its comment, glyphs and times.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ply {
    played: Move,
    /// The flag of the rule that the move breaks.
    broken: Option<Flag>,
    /// Most moves have none, so they are kept out of line.
    notes: Option<Box<Notes>>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    pub comment: String,
    pub glyphs: Vec<u8>,
    pub minutes: Option<u32>,
    pub clock: Option<Clock>,
}

impl Ply {
    pub(crate) fn new(played: Move, broken: Option<Flag>) -> Self {
        Self {
            played,
            broken,
            notes: None,
        }
    }

    pub(crate) fn notes_mut(&mut self) -> &mut Notes {
        self.notes.get_or_insert_default()
    }

    /// The move, pass or ending.
    pub fn played(&self) -> Move {
        self.played
    }

    /// What the move is: null, illegal or invalid. Empty for most.
    pub fn flags(&self) -> Flags {
        let null = Flags::when(self.played == Move::PASS, Flag::NullMove);
        self.broken.map_or(null, |broken| null | broken.into())
    }

    /// The comment after the move.
    pub fn comment(&self) -> Option<&str> {
        non_empty(&self.notes.as_ref()?.comment)
    }

    /// PGN's numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on.
    pub fn glyphs(&self) -> &[u8] {
        self.notes.as_ref().map_or(&[], |notes| &notes.glyphs)
    }

    /// The minutes used, which MacShogi writes as `{3}`.
    pub fn minutes(&self) -> Option<u32> {
        self.notes.as_ref()?.minutes
    }

    /// The time used, which Shogidokoro writes as `(00:03 / 00:00:03)`.
    pub fn clock(&self) -> Option<Clock> {
        self.notes.as_ref()?.clock
    }
}

pub(super) fn non_empty(text: &str) -> Option<&str> {
    (!text.is_empty()).then_some(text)
}

/// The time that a move took. `Display` and `FromStr` use `00:03 / 00:00:03`, or `00:03` alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Clock {
    seconds: u32,
    total_seconds: Option<u32>,
}

impl Clock {
    /// The seconds for this move, and the player's running total if it is known.
    pub fn new(seconds: u32, total_seconds: Option<u32>) -> Self {
        Self {
            seconds,
            total_seconds,
        }
    }

    /// The seconds for this move.
    pub fn seconds(self) -> u32 {
        self.seconds
    }

    /// The player's seconds for all moves so far.
    pub fn total_seconds(self) -> Option<u32> {
        self.total_seconds
    }

    /// Reads a time in parentheses at the start of `text`, and says how many bytes it took.
    pub(crate) fn in_parentheses(text: &str) -> Option<(Self, usize)> {
        let inside = text.strip_prefix('(')?;
        let length = inside.find(|c| !matches!(c, '0'..='9' | ':' | '/' | ' ' | '\t'))?;
        let clock = inside[length..]
            .strip_prefix(')')
            .and(Self::read(&inside[..length]))?;
        Some((clock, length + 2))
    }

    fn read(text: &str) -> Option<Self> {
        let (used, total) = text.split_once('/').unwrap_or((text, ""));
        let total = match total.trim() {
            "" => None,
            total => Some(read_seconds(total)?),
        };
        Some(Self::new(read_seconds(used)?, total))
    }
}

fn read_seconds(text: &str) -> Option<u32> {
    if !matches!(text.split(':').count(), 2 | 3) {
        return None;
    }
    text.split(':').try_fold(0u32, |sum, part| {
        sum.checked_mul(60)?.checked_add(part.trim().parse().ok()?)
    })
}

impl FromStr for Clock {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text).ok_or_else(|| {
            let found = quoted(text);
            Error::syntax(format!(
                "expected a time such as 00:03 / 00:01:20, found {found}"
            ))
        })
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.seconds / 60, self.seconds % 60)?;
        let Some(total) = self.total_seconds else {
            return Ok(());
        };
        let (hours, minutes, seconds) = (total / 3600, total / 60 % 60, total % 60);
        write!(f, " / {hours:02}:{minutes:02}:{seconds:02}")
    }
}
