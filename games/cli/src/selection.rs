//! Choosing games by their numbers and flags.

use std::ops::RangeInclusive;
use std::str::FromStr;

use chess_cif::{GameFlag, GameFlags};
use cif_chess::{Flag, Flags};

use crate::entry::{Entry, UNCHECKED};

/// Numbers and ranges, such as `1-10,15`.
#[derive(Debug, Clone)]
pub struct GameNumbers(Vec<RangeInclusive<u64>>);

impl GameNumbers {
    pub fn only(number: u64) -> Self {
        Self(vec![number..=number])
    }

    pub fn contains(&self, number: u64) -> bool {
        self.0.iter().any(|range| range.contains(&number))
    }

    pub fn last(&self) -> u64 {
        self.0.iter().map(|range| *range.end()).max().unwrap_or(0)
    }

    /// The message for numbers that go beyond `count` games.
    pub fn beyond(&self, count: u64) -> Option<String> {
        let last = self.last();
        (last > count).then(|| match count {
            0 => format!("there is no game {last}, nor any other"),
            _ => format!("there is no game {last}; the last is game {count}"),
        })
    }
}

impl FromStr for GameNumbers {
    type Err = &'static str;

    fn from_str(list: &str) -> Result<Self, Self::Err> {
        let range = |text: &str| {
            let (first, last) = text.split_once('-').unwrap_or((text, text));
            let (first, last) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
            (1 <= first && first <= last).then_some(first..=last)
        };
        let ranges: Option<_> = list.split(',').map(range).collect();
        (ranges.map(Self)).ok_or("expected numbers from 1 and rising ranges, such as 1-10,15")
    }
}

/// A flag as it is asked for.
#[derive(Debug, Clone)]
pub enum FlagPattern {
    /// Any flag of this name, whatever its value.
    Named(String),
    Exact(GameFlag),
    Unchecked,
}

impl FlagPattern {
    pub fn matches(&self, flag: &GameFlag) -> bool {
        match self {
            Self::Named(name) => flag.name() == name,
            Self::Exact(exact) => flag == exact,
            Self::Unchecked => false,
        }
    }
}

impl FromStr for FlagPattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim_start() {
            UNCHECKED => Ok(Self::Unchecked),
            name if GameFlag::is_name(name) => Ok(Self::Named(name.to_owned())),
            flag => parse_flag(flag).map(Self::Exact).map_err(|message| {
                let computed: Flags = Flag::ALL.iter().copied().collect();
                format!("{message}; the flags that follow from the moves are {computed}")
            }),
        }
    }
}

/// Reads one item of a list of flags, in which a comma is written as `%2C`.
pub fn parse_flag(text: &str) -> Result<GameFlag, String> {
    let mut flags = (text.parse::<GameFlags>()).map_err(|error| error.message())?;
    (flags.items.pop()).ok_or_else(|| "expected a flag such as novelty".to_owned())
}

/// Whether the game has a flag for every pattern.
pub fn has_all(entry: &Entry, patterns: &[FlagPattern]) -> bool {
    patterns.iter().all(|pattern| match pattern {
        FlagPattern::Unchecked => entry.record().is_none(),
        _ => entry.flags().items.iter().any(|flag| pattern.matches(flag)),
    })
}
