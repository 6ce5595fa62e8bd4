//! The game flags that CIF defines by what happens in a game.

use crate::error::Error;

cif_game_common::game_flags! {
    /// A comment or NAG, anywhere in the game.
    Annotated = "annotated",
    /// A castling whose rook was given as odds.
    HandicapCastling = "handicapCastling",
    /// A move that leaves the mover's king in check, or a castling out of check, across an
    /// attacked square or without the right.
    IllegalMove = "illegalMove",
    /// A move that breaks the rules in any other way.
    InvalidMove = "invalidMove",
    /// A castling from the d file in wild/0 or wild/1.
    MirroredCastling = "mirroredCastling",
    /// A move that only passes the turn.
    NullMove = "nullMove",
    /// A variation.
    Recursive = "recursive",
}

impl Flags {
    pub(crate) fn when(condition: bool, flag: Flag) -> Self {
        Self(u16::from(condition) << flag as u16)
    }

    pub(crate) fn breaks_rules(self) -> bool {
        self.contains(Flag::IllegalMove) || self.contains(Flag::InvalidMove)
    }
}
