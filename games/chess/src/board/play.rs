//! Moves: playing them, judging them, and listing the legal ones.

use cif_game_common::{Flag, Flags};

use super::{Action, Move, Position, Role, Square, Wing, squares};

const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

impl Position {
    /// Every move that is neither null, illegal nor invalid.
    pub fn legal_moves(&self) -> Vec<Move> {
        let candidates = self.piece_moves().chain(self.castlings());
        candidates.filter(|&mv| self.allows(mv)).collect()
    }

    /// Whether the side to move is in check and no piece can move to end it.
    pub fn is_checkmate(&self) -> bool {
        self.is_check() && !self.piece_moves().any(|mv| self.allows(mv))
    }

    pub(crate) fn allows(&self, mv: Move) -> bool {
        !self.clone().apply(mv).breaks_rules()
    }

    fn castlings(&self) -> impl Iterator<Item = Move> {
        let granted = |&wing: &Wing| self.rights.get(self.turn, wing).is_some();
        let wings = Wing::BOTH.into_iter().filter(granted);
        wings.filter_map(|wing| self.castling(wing))
    }

    /// The moves that fit the way each piece moves, check aside.
    fn piece_moves(&self) -> impl Iterator<Item = Move> {
        Role::ALL.into_iter().rev().flat_map(move |role| {
            squares(!self.side(self.turn)).flat_map(move |to| {
                let promotes = role == Role::Pawn && to.rank() == self.turn.rank(7);
                let choices = if promotes { PROMOTIONS.len() } else { 1 };
                squares(self.reaching(role, to)).flat_map(move |from| {
                    let roles = PROMOTIONS.into_iter().take(choices);
                    roles.map(move |new| Move::piece(from, to, promotes.then_some(new)))
                })
            })
        })
    }

    /// Plays a move that was resolved on this position, and says which flags it earns.
    pub(crate) fn apply(&mut self, mv: Move) -> Flags {
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        let flags = match mv.0 {
            Action::Piece {
                from,
                to,
                promotion,
            } => self.move_piece(from, to, promotion),
            Action::Castle(castling) => {
                self.en_passant = None;
                self.castle(castling)
            }
            Action::Null => {
                self.en_passant = None;
                Flags::from(Flag::NullMove) | Flags::when(self.is_check(), Flag::IllegalMove)
            }
        };
        self.move_number = self.move_number.saturating_add(self.turn as u32);
        self.turn = !self.turn;
        flags
    }

    fn move_piece(&mut self, from: Square, to: Square, promotion: Option<Role>) -> Flags {
        let us = self.turn;
        let Some(role) = self.role_at(from) else {
            return Flag::InvalidMove.into();
        };
        let is_pawn = role == Role::Pawn;
        let reaches = self.reaching(role, to) & from.bit() != 0;
        let promotes = is_pawn && to.rank() == us.rank(7);
        let valid = reaches
            && promotion.map_or(!promotes, |new| promotes && PROMOTIONS.contains(&new))
            && self.pieces(!us, Role::King) & to.bit() == 0;

        if is_pawn || self.occupied() & to.bit() != 0 {
            self.halfmove_clock = 0;
        }
        if is_pawn && reaches {
            self.clear(self.en_passant_victim(to));
        }
        let double_step = is_pawn && reaches && from.rank().abs_diff(to.rank()) == 2;
        self.en_passant = double_step.then(|| Square::at(to.file(), us.rank(2)));
        self.revoke_rights(role, from, to);
        self.clear(from.bit());
        self.put(to, us, promotion.unwrap_or(role));

        if self.is_check() {
            Flag::IllegalMove.into()
        } else {
            Flags::when(!valid, Flag::InvalidMove)
        }
    }
}
