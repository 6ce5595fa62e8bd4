//! Finds the one move that a short notation means.

use shogi_core::{Piece, PieceKind, Square};

use super::names::kind_name;
use super::rules::{check, reaches};
use super::{Action, Move, Position, SquareName, can_promote, full_move, side_name};
use crate::{Error, ErrorKind};

/// What every notation tells of a board move.
#[derive(Clone, Copy)]
pub(crate) struct MovePattern {
    pub kind: PieceKind,
    pub to: Square,
    /// `Some(false)` is a promotion declined in so many words.
    pub promote: Option<bool>,
}

impl Position {
    /// The mover's pieces of this kind that reach `to`, pinned ones included.
    pub(crate) fn candidates(&self, kind: PieceKind, to: Square) -> Vec<Square> {
        let pieces = self.board.piece_bitboard(Piece::new(kind, self.side()));
        pieces
            .filter(|&from| reaches(&self.board, from, to))
            .collect()
    }

    pub(crate) fn allows(&self, action: Action) -> bool {
        check(&self.board, action).is_ok()
    }

    /// The destination that `xP` and `同` stand for.
    pub(crate) fn same_square(&self) -> Result<Square, Error> {
        let reason = "there is no previous move whose square it could mean";
        self.last_destination.ok_or_else(|| Error::invalid(reason))
    }

    /// Picks the only legal move from `origins`, which are candidates that fit the notation. If none
    /// is legal, it picks the only one whose sole fault is to leave the king in check.
    pub(crate) fn resolve(&self, pattern: MovePattern, origins: &[Square]) -> Result<Move, Error> {
        let MovePattern { kind, to, .. } = pattern;
        let promote = pattern.promote == Some(true);
        let action = |from| Action::Board { from, to, promote };
        if let &[from] = origins {
            return self.checked(action(from));
        }
        let mut fitting = origins.to_vec();
        fitting.retain(|&from| self.allows(action(from)));
        if fitting.is_empty() {
            let is_playable = |&&from: &&Square| self.checked(action(from)).is_ok();
            fitting.extend(origins.iter().filter(is_playable));
        }
        let has_choice = |from: &Square| can_promote(kind, self.side(), *from, to);
        if pattern.promote.is_some() && fitting.iter().any(has_choice) {
            fitting.retain(has_choice);
        }
        match (fitting.as_slice(), origins) {
            (&[from], _) => Ok(Move(action(from))),
            ([], &[from, ..]) => self.checked(action(from)),
            ([], []) => Err(self.no_such_piece(pattern)),
            _ => {
                let spell = |&from: &Square| full_move(self, action(from));
                let candidates = fitting.iter().map(spell).collect::<Vec<_>>().join(" or ");
                let reason = format!("it is ambiguous: it could be {candidates}");
                Err(Error::new(ErrorKind::AmbiguousMove, reason))
            }
        }
    }

    /// A board move whose origin is given in full.
    pub(crate) fn resolve_from(&self, pattern: MovePattern, from: Square) -> Result<Move, Error> {
        match self.board.piece_at(from).map(Piece::to_parts) {
            Some((found, owner)) if owner == self.side() && found != pattern.kind => {
                let (at, found, named) =
                    (SquareName(from), kind_name(found), kind_name(pattern.kind));
                let reason = format!("the piece on {at} is a {found}, not a {named}");
                Err(Error::invalid(reason))
            }
            _ => self.checked(Action::Board {
                from,
                to: pattern.to,
                promote: pattern.promote == Some(true),
            }),
        }
    }

    pub(crate) fn holds(&self, kind: PieceKind) -> bool {
        self.board.hand(Piece::new(kind, self.side())).unwrap_or(0) > 0
    }

    pub(crate) fn checked(&self, action: Action) -> Result<Move, Error> {
        self.check_playable(Move(action)).map(|()| Move(action))
    }

    fn no_such_piece(&self, MovePattern { kind, to, .. }: MovePattern) -> Error {
        let (side, piece) = (side_name(self.side()), kind_name(kind));
        let such = if self.candidates(kind, to).is_empty() {
            ""
        } else {
            "such "
        };
        let to = SquareName(to);
        Error::invalid(format!(
            "{side} is to move and has no {such}{piece} that can go to {to}"
        ))
    }
}
