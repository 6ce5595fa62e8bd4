//! Puts a start position together, piece by piece.

use shogi_core::{Color, Hand, PartialPosition, Piece, PieceKind, Square};

use super::names::kind_name;
use super::{Position, SquareName, side_name, unpromoted};
use crate::Error;

/// Composed problems may use more pieces than a set has, but a hand must be able to count them.
const MOST_OF_A_KIND: u32 = 99;

pub(crate) struct Setup {
    board: PartialPosition,
    /// Pieces so far, by unpromoted kind.
    counts: [u32; PieceKind::NUM],
    pub side: Color,
    pub number: u32,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            board: PartialPosition::empty(),
            counts: [0; PieceKind::NUM],
            side: Color::Black,
            number: 1,
        }
    }
}

impl Setup {
    pub fn place(&mut self, piece: Piece, square: Square) -> Result<(), Error> {
        let ((kind, owner), at) = (piece.to_parts(), SquareName(square));
        let reason = if self.board.piece_at(square).is_some() {
            format!("two pieces stand on {at}")
        } else if kind == PieceKind::King && self.board.king_position(owner).is_some() {
            format!("{} has two kings", side_name(owner))
        } else {
            self.board.piece_set(square, Some(piece));
            return self.count(unpromoted(kind), 1);
        };
        Err(Error::position(reason))
    }

    pub fn give(&mut self, owner: Color, kind: PieceKind, count: u32) -> Result<(), Error> {
        if !Hand::is_hand_piece(kind) {
            let reason = format!("a {} cannot be in hand", kind_name(kind));
            return Err(Error::position(reason));
        }
        self.count(kind, count)?;
        let hand = self.board.hand_of_a_player_mut(owner);
        for _ in 0..count {
            *hand = hand.added(kind).unwrap_or(*hand);
        }
        Ok(())
    }

    /// Gives `owner` whatever of a full set is not yet in play.
    pub fn give_rest(&mut self, owner: Color) -> Result<(), Error> {
        for (kind, in_set) in Hand::all_hand_pieces().zip([18u32, 4, 4, 4, 4, 2, 2]) {
            let rest = in_set.saturating_sub(self.counts[kind.array_index()]);
            self.give(owner, kind, rest)?;
        }
        Ok(())
    }

    fn count(&mut self, kind: PieceKind, more: u32) -> Result<(), Error> {
        let count = &mut self.counts[kind.array_index()];
        *count = count.saturating_add(more);
        if *count > MOST_OF_A_KIND {
            let reason = format!("there are more than {MOST_OF_A_KIND} {}s", kind_name(kind));
            return Err(Error::position(reason));
        }
        Ok(())
    }

    pub fn finish(mut self) -> Position {
        self.board.side_to_move_set(self.side);
        Position {
            board: self.board,
            number: self.number.max(1).into(),
            last_destination: None,
        }
    }
}
