//! Castling: ordinary, Chess960, mirrored and without a rook.

use super::moves::Castling;
use super::rights::{D_FILE, E_FILE};
use super::square::span;
use super::{Action, CastlingStyle, Color, Move, Position, Role, Square, Wing, rank_mask, squares};
use cif_game_common::{Flag, Flags};

impl Position {
    pub(super) fn home_king(&self, color: Color) -> Option<Square> {
        squares(self.pieces(color, Role::King) & rank_mask(color.rank(0))).next()
    }

    /// The rook nearest the corner among those on one side of a king on its first rank.
    pub(super) fn outer_rook(&self, color: Color, wing: Wing) -> Option<Square> {
        let king = self.home_king(color)?;
        let corner = Square::at(wing.corner_file(), king.rank());
        let rooks = squares(self.pieces(color, Role::Rook) & span(king, corner));
        rooks.min_by_key(|rook| rook.file().abs_diff(corner.file()))
    }

    fn is_mirrored(&self, king: Square) -> bool {
        self.style == CastlingStyle::Wild && king == Square::at(D_FILE, self.turn.rank(0))
    }

    /// What castling on `wing` would move, allowed or not. `None` if the mover has no king.
    pub(crate) fn castling(&self, wing: Wing) -> Option<Move> {
        let us = self.turn;
        let home = |file| Square::at(file, us.rank(0));
        let any_king = || squares(self.pieces(us, Role::King)).next();
        let king = self.home_king(us).or_else(any_king)?;
        let (king_file, rook_file) = match (wing, self.is_mirrored(king)) {
            (Wing::H, false) => (6, 5),
            (Wing::A, false) => (2, 3),
            (Wing::H, true) => (5, 4),
            (Wing::A, true) => (1, 2),
        };
        let rook = self.rights.get(us, wing).or_else(|| match self.style {
            CastlingStyle::Chess960 => self.outer_rook(us, wing),
            _ => Some(home(wing.corner_file())),
        });
        let rook = rook.filter(|rook| self.pieces(us, Role::Rook) & rook.bit() != 0);
        Some(Move(Action::Castle(Castling {
            king: (king, home(king_file)),
            rook: rook.map(|rook| (rook, home(rook_file))),
        })))
    }

    /// The castling that `O-O` (short) or `O-O-O` stands for.
    pub(crate) fn castling_by_length(&self, short: bool) -> Option<Move> {
        let king = self.home_king(self.turn);
        let mirrored = king.is_some_and(|king| self.is_mirrored(king));
        self.castling(if short == mirrored { Wing::A } else { Wing::H })
    }

    /// The castling that a king's move stands for: onto its rook, or a leap to where it lands.
    pub(crate) fn castling_by_squares(&self, from: Square, to: Square) -> Option<Move> {
        if self.home_king(self.turn) != Some(from) || from.rank() != to.rank() {
            return None;
        }
        let mv = self.castling(Wing::toward(from, to.file()))?;
        let Action::Castle(Castling { king, rook }) = mv.0 else {
            return None;
        };
        let onto_rook = rook.is_some_and(|(rook, _)| rook == to);
        let leaps = king.1 == to && from.file().abs_diff(to.file()) > 1;
        let from_start = self.style == CastlingStyle::Chess960
            || from.file() == E_FILE
            || self.is_mirrored(from);
        (from_start && (onto_rook || leaps)).then_some(mv)
    }

    /// Ends the rights that a piece's move takes away. Call it before the piece moves.
    pub(super) fn revoke_rights(&mut self, role: Role, from: Square, to: Square) {
        let touched = from.bit() | to.bit();
        if touched & (rank_mask(0) | rank_mask(7)) == 0 {
            return;
        }
        for color in Color::BOTH {
            if self.pieces(color, Role::King) & touched != 0 {
                self.rights.revoke(color);
            }
            // The right to castle without a rook outlasts visits to the empty corner, unless the
            // visitor is that side's other rook.
            let arrives = role == Role::Rook && color == self.turn;
            let rooks = if arrives {
                touched
            } else {
                touched & self.pieces(color, Role::Rook)
            };
            for wing in Wing::BOTH {
                let rook = self.rights.get(color, wing);
                if rook.is_some_and(|rook| rook.bit() & rooks != 0) {
                    self.rights.set(color, wing, None);
                }
            }
        }
    }

    pub(super) fn castle(&mut self, castling: Castling) -> Flags {
        let (us, Castling { king, rook }) = (self.turn, castling);
        let has_right = self.rights.get(us, castling.wing()).is_some();
        let mirrored = self.is_mirrored(king.0) && (has_right || rook.is_some());
        let special = Flags::when(has_right && rook.is_none(), Flag::HandicapCastling)
            | Flags::when(mirrored, Flag::MirroredCastling);

        let kings_way = span(king.0, king.1);
        let threatened = squares(kings_way & !king.1.bit() | king.0.bit())
            .any(|square| self.attacked(square, !us));
        self.clear(king.0.bit() | rook.map_or(0, |(from, _)| from.bit()));
        let rooks_way = rook.map_or(0, |(from, to)| span(from, to));
        let blocked = self.occupied() & (kings_way | rooks_way) != 0;

        self.rights.revoke(us);
        for (to, role) in [
            (Some(king.1), Role::King),
            (rook.map(|leg| leg.1), Role::Rook),
        ] {
            if let Some(to) = to {
                self.revoke_rights(role, to, to);
                self.put(to, us, role);
            }
        }

        if !special.is_empty() {
            special
        } else if !has_right || threatened || self.is_check() {
            Flag::IllegalMove.into()
        } else {
            Flags::when(blocked, Flag::InvalidMove)
        }
    }
}
