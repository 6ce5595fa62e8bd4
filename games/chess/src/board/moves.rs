//! A move by its squares.

use super::rights::E_FILE;
use super::{Role, Square, Wing};

/// A move, legal or not. It displays in the coordinate spelling, such as `e2e4` or `e1g1,h1f1`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(pub(crate) Action);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    Null,
    Piece {
        from: Square,
        to: Square,
        promotion: Option<Role>,
    },
    Castle(Castling),
}

impl Move {
    /// The move that only passes the turn.
    pub const NULL: Self = Self(Action::Null);

    pub(crate) fn piece(from: Square, to: Square, promotion: Option<Role>) -> Self {
        Self(Action::Piece {
            from,
            to,
            promotion,
        })
    }

    /// Where the piece starts and ends: in a castling, the king. `None` for the null move.
    pub fn squares(self) -> Option<(Square, Square)> {
        match self.0 {
            Action::Null => None,
            Action::Piece { from, to, .. } => Some((from, to)),
            Action::Castle(castling) => Some(castling.king),
        }
    }

    /// What a pawn becomes.
    pub fn promotion(self) -> Option<Role> {
        match self.0 {
            Action::Piece { promotion, .. } => promotion,
            _ => None,
        }
    }

    /// Whether this is a castling of any kind.
    pub fn is_castling(self) -> bool {
        matches!(self.0, Action::Castle(_))
    }
}

/// Where the king and, if there is one, the rook start and end.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Castling {
    pub(crate) king: (Square, Square),
    pub(crate) rook: Option<(Square, Square)>,
}

impl Castling {
    pub(super) fn wing(self) -> Wing {
        if self.king.1.file() > E_FILE {
            Wing::H
        } else {
            Wing::A
        }
    }

    /// Whether PGN writes it `O-O`: the king lands next to a corner.
    pub(crate) fn is_short(self) -> bool {
        matches!(self.king.1.file(), 1 | 6)
    }
}
