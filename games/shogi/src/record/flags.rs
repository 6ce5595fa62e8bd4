//! CIF's game flags, as far as they apply to shogi.

use cif_game_common::LineId;

use crate::{Game, Move};

/// A CIF game flag that follows from a game's content.
///
/// Shogi has no castling. Other moves that break a rule never get into a [`Game`]; see
/// [`ErrorKind`](crate::ErrorKind).
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Flag {
    /// There is a comment or a glyph anywhere. A time is no annotation.
    Annotated,
    /// A player in check passes in the main line.
    IllegalMove,
    /// The main line has a pass.
    NullMove,
    /// There is a variation.
    Recursive,
}

impl Flag {
    /// CIF's name for the flag.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Annotated => "annotated",
            Self::IllegalMove => "illegalMove",
            Self::NullMove => "nullMove",
            Self::Recursive => "recursive",
        }
    }
}

impl Game {
    /// The flags that hold, sorted by name.
    pub fn flags(&self) -> Vec<Flag> {
        use Flag::{Annotated, IllegalMove, NullMove, Recursive};
        let all = [Annotated, IllegalMove, NullMove, Recursive].into_iter();
        all.filter(|&flag| self.flag_cause(flag).is_some())
            .collect()
    }

    /// The main-line ply, from 1, at which a flag first holds. The comment before the first move
    /// is at 0, and a variation is at the ply from which it branches.
    pub fn flag_cause(&self, flag: Flag) -> Option<usize> {
        let has_variation = |id| self.tree.variations(id).next().is_some();
        let index = match flag {
            Flag::Annotated => return self.first_annotation(),
            Flag::IllegalMove => self.first_pass_in_check(),
            Flag::NullMove => self.main_line().position(|ply| ply.played() == Move::PASS),
            Flag::Recursive => self.tree.moves(LineId::MAIN).position(has_variation),
        };
        index.map(|index| index + 1)
    }

    fn first_annotation(&self) -> Option<usize> {
        use crate::Event::{EndVariation, Ply, StartVariation};
        let (mut number, mut depth) = (0, 0usize);
        let is_annotation = |event| match event {
            Ply(ply) => {
                number += usize::from(depth == 0);
                ply.comment().is_some() || !ply.glyphs().is_empty()
            }
            StartVariation(comment) => {
                depth += 1;
                comment.is_some()
            }
            EndVariation => {
                depth -= 1;
                false
            }
        };
        (self.comment().is_some() || self.events().any(is_annotation)).then_some(number)
    }

    fn first_pass_in_check(&self) -> Option<usize> {
        let mut position = self.start.clone();
        self.main_line().position(|ply| {
            let is_illegal = ply.played() == Move::PASS && position.is_check();
            position.apply(ply.played());
            is_illegal
        })
    }
}
