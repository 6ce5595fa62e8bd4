//! CIF's game flags, as far as they apply to shogi.

use std::fmt;

use cif_game_common::{Flag, Flags, LineId};

use super::{Game, Item};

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
    pub fn flags(&self) -> Flags {
        let has = |flag| Flags::when(self.cause(flag).is_some(), flag);
        let of_tree = has(Flag::Annotated) | has(Flag::Recursive);
        (self.main_line()).fold(of_tree, |flags, ply| flags | ply.flags())
    }

    /// The first move that earns the game `flag`; `None` if the game lacks the flag.
    pub fn cause(&self, flag: Flag) -> Option<Cause> {
        let has_variation = |id| self.tree.variations(id).next().is_some();
        let index = match flag {
            Flag::Annotated => return self.first_annotation().map(Cause),
            Flag::Recursive => self.tree.moves(LineId::MAIN).position(has_variation),
            _ => self.main_line().position(|ply| ply.flags().contains(flag)),
        };
        index.map(|index| Cause(index + 1))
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
