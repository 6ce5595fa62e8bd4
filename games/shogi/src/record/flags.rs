//! CIF's game flags, as far as they apply to shogi.

use std::fmt;

use cif_game_common::LineId;

use super::{Game, Item};
use crate::Error;

cif_game_common::game_flags! {
    /// There is a comment or a glyph anywhere. A time is no annotation.
    Annotated = "annotated",
    /// A move or a pass in the main line leaves the mover's king in check.
    IllegalMove = "illegalMove",
    /// The main line has a pass.
    NullMove = "nullMove",
    /// There is a variation.
    Recursive = "recursive",
    /// A move in the main line captures a king that was left in check.
    InvalidMove = "invalidMove",
}

/// Why a game has a flag. It displays as the main line's ply, such as `ply 24`, or as `start` for
/// a comment before the first move.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cause(usize);

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0 => f.pad("start"),
            ply => f.pad(&format!("ply {ply}")),
        }
    }
}

impl Game {
    /// The flags that the game earns.
    pub fn flag_set(&self) -> Flags {
        let all = Flag::ALL.iter().copied();
        all.filter(|&flag| self.cause(flag).is_some()).collect()
    }

    /// The same as [`Self::flag_set`], as a list that is sorted by name.
    pub fn flags(&self) -> Vec<Flag> {
        self.flag_set().iter().collect()
    }

    /// The first move that earns the game `flag`; `None` if the game lacks the flag.
    pub fn cause(&self, flag: Flag) -> Option<Cause> {
        self.flag_cause(flag).map(Cause)
    }

    /// [`Self::cause`] as the number of a ply in the main line, from 1. The comment before the first
    /// move is at 0, and a variation is at the ply from which it branches.
    pub fn flag_cause(&self, flag: Flag) -> Option<usize> {
        let has_variation = |id| self.tree.variations(id).next().is_some();
        let index = match flag {
            Flag::Annotated => return self.first_annotation(),
            Flag::IllegalMove | Flag::InvalidMove | Flag::NullMove => {
                self.main_line().position(|ply| ply.flags().contains(flag))
            }
            Flag::Recursive => self.tree.moves(LineId::MAIN).position(has_variation),
        };
        index.map(|index| index + 1)
    }

    fn first_annotation(&self) -> Option<usize> {
        let (mut number, mut depth) = (0, 0usize);
        for item in self.items() {
            match item {
                Item::Annotation(_) => return Some(number),
                Item::Move(_) => number += usize::from(depth == 0),
                Item::StartVariation => depth += 1,
                Item::EndVariation => depth -= 1,
            }
        }
        None
    }
}
