//! Where the pieces stand, and what they attack.

use super::attacks::attacks;
use super::rights::Rights;
use super::{CastlingStyle, Color, Role, Square, rank_mask, squares};

/// The pieces, the side to move, the castling rights and the clocks.
///
/// It may be a position that no legal game reaches: a king can be missing or left in check. It is
/// parsed from and displayed as FEN, and its default is the usual start.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) by_role: [u64; 6],
    pub(super) by_color: [u64; 2],
    pub(super) turn: Color,
    pub(super) style: CastlingStyle,
    pub(super) rights: Rights,
    /// The square that a pawn has just stepped over.
    pub(super) en_passant: Option<Square>,
    pub(super) halfmove_clock: u32,
    pub(super) move_number: u32,
}

impl Default for Position {
    fn default() -> Self {
        let both_home_ranks = |files: u64| files | files << 56;
        Self {
            by_role: [
                rank_mask(1) | rank_mask(6),
                both_home_ranks(0b0100_0010),
                both_home_ranks(0b0010_0100),
                both_home_ranks(0b1000_0001),
                both_home_ranks(0b0000_1000),
                both_home_ranks(0b0001_0000),
            ],
            by_color: [rank_mask(0) | rank_mask(1), rank_mask(6) | rank_mask(7)],
            turn: Color::White,
            style: CastlingStyle::Standard,
            rights: Rights::CORNERS,
            en_passant: None,
            halfmove_clock: 0,
            move_number: 1,
        }
    }
}

impl Position {
    /// The side to move.
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The number of the move about to be played. It goes up after Black moves.
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<(Color, Role)> {
        let is_white = self.side(Color::White) & square.bit() != 0;
        let color = if is_white { Color::White } else { Color::Black };
        self.role_at(square).map(|role| (color, role))
    }

    /// Whether a king of the side to move is attacked.
    pub fn is_check(&self) -> bool {
        self.king_attacked(self.turn)
    }

    pub(crate) fn role_at(&self, square: Square) -> Option<Role> {
        let holds = |&role: &Role| self.by_role[role as usize] & square.bit() != 0;
        Role::ALL.into_iter().find(holds)
    }

    pub(crate) fn side(&self, color: Color) -> u64 {
        self.by_color[color as usize]
    }

    pub(crate) fn pieces(&self, color: Color, role: Role) -> u64 {
        self.side(color) & self.by_role[role as usize]
    }

    pub(crate) fn occupied(&self) -> u64 {
        self.by_color[0] | self.by_color[1]
    }

    pub(super) fn clear(&mut self, set: u64) {
        self.by_role = self.by_role.map(|pieces| pieces & !set);
        self.by_color = self.by_color.map(|pieces| pieces & !set);
    }

    /// Puts a piece on a square, in place of whatever stood there.
    pub(super) fn put(&mut self, square: Square, color: Color, role: Role) {
        self.clear(square.bit());
        self.by_role[role as usize] |= square.bit();
        self.by_color[color as usize] |= square.bit();
    }

    pub(super) fn king_attacked(&self, color: Color) -> bool {
        squares(self.pieces(color, Role::King)).any(|king| self.attacked(king, !color))
    }

    pub(super) fn attacked(&self, square: Square, by: Color) -> bool {
        let queens = self.pieces(by, Role::Queen);
        let sees = |role, others: u64| {
            attacks(!by, role, square, self.occupied()) & (self.pieces(by, role) | others) != 0
        };
        sees(Role::Bishop, queens)
            || sees(Role::Rook, queens)
            || sees(Role::Knight, 0)
            || sees(Role::Pawn, 0)
            || sees(Role::King, 0)
    }

    /// The mover's pieces of one kind whose way of moving takes them to `to`, check aside.
    pub(crate) fn reaching(&self, role: Role, to: Square) -> u64 {
        if self.side(self.turn) & to.bit() != 0 {
            return 0;
        }
        let own = self.pieces(self.turn, role);
        let attackers = attacks(!self.turn, role, to, self.occupied()) & own;
        if role != Role::Pawn || self.occupied() & to.bit() != 0 {
            return attackers;
        }
        let one_back = (!self.turn).advance(to.bit());
        let two_back = (!self.turn).advance(one_back & !self.occupied());
        let pushers = own & (one_back | (two_back & rank_mask(self.turn.rank(1))));
        match self.en_passant_victim(to) {
            0 => pushers,
            _ => attackers,
        }
    }

    /// The pawn that a pawn's capture on `to` would take in passing, as a set.
    pub(super) fn en_passant_victim(&self, to: Square) -> u64 {
        if self.en_passant != Some(to) || self.occupied() & to.bit() != 0 {
            return 0;
        }
        (!self.turn).advance(to.bit()) & self.pieces(!self.turn, Role::Pawn)
    }
}
