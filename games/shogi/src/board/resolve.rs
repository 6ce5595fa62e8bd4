//! Finds the one move that a short notation means.

use shogi_core::{Piece, PieceKind, Square};

use super::names::kind_name;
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
    /// Whether a move that gives only its piece and its square means a drop. `origins` are the
    /// candidates. Programs differ on whether a pinned one calls for a mark on the drop.
    pub(crate) fn means_drop(&self, kind: PieceKind, to: Square, origins: &[Square]) -> bool {
        let can_go = |&from: &Square| {
            let go = |promote| self.allows(Action::Board { from, to, promote });
            go(false) || go(true)
        };
        let is_only_legal =
            || self.allows(Action::Drop { kind, to }) && !origins.iter().any(can_go);
        self.holds(kind) && (origins.is_empty() || is_only_legal())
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
        // A missing mark of promotion is more likely a slip of the pen than a foul.
        let as_written = |from| {
            let played = self.checked(action(from))?;
            let could_lack_mark = pattern.promote.is_none() && to.relative_rank(self.side()) <= 2;
            match could_lack_mark {
                true => self.check_fair(played).map(|()| played),
                false => Ok(played),
            }
        };
        if let &[from] = origins {
            return as_written(from);
        }
        let mut fitting = origins.to_vec();
        fitting.retain(|&from| self.allows(action(from)));
        if fitting.is_empty() {
            let is_fair =
                |&&from: &&Square| as_written(from).and_then(|it| self.check_fair(it)).is_ok();
            fitting.extend(origins.iter().filter(is_fair));
        }
        let has_choice = |from: &Square| can_promote(kind, self.side(), *from, to);
        if pattern.promote.is_some() && fitting.iter().any(has_choice) {
            fitting.retain(has_choice);
        }
        match (fitting.as_slice(), origins) {
            (&[from], _) => Ok(Move(action(from))),
            ([], &[from, ..]) => self.check(Move(action(from))).map(|()| Move(action(from))),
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

    fn holds(&self, kind: PieceKind) -> bool {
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
