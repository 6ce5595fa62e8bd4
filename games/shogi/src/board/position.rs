//! A position, and moving forward and back from it.

use std::fmt;

use cif_game_common::quoted;
use shogi_core::{Color, Hand, PartialPosition, Piece, PieceKind, Square};

use super::{Action, Move, parse_square, rules, unpromoted};
use crate::Error;

/// The board, the hands, the turn, and where the previous move went.
///
/// `Display` and `FromStr` use SFEN. The default is the even start.
#[derive(Clone, PartialEq, Eq)]
pub struct Position {
    /// Its own ply count is only 16 bits wide, so `number` stands in for it.
    pub(crate) board: PartialPosition,
    /// The number of the next ply.
    pub(crate) number: u64,
    pub(crate) last_destination: Option<Square>,
}

/// What taking a move back needs. It is far smaller than a position, which keeps deep trees cheap.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Undo {
    played: Move,
    captured: Option<Piece>,
    last_destination: Option<Square>,
}

impl Position {
    /// Plays a move. An ending changes nothing.
    ///
    /// # Errors
    /// If the move breaks a rule. The position then stays as it was.
    pub fn play(&mut self, played: Move) -> Result<(), Error> {
        self.check(played)?;
        self.apply(played);
        Ok(())
    }

    /// Every legal board move and drop.
    pub fn legal_moves(&self) -> Vec<Move> {
        rules::legal_moves(&self.board).map(Move).collect()
    }

    /// Says where the previous move went, such as `2d`. SFEN leaves that out, but `xP` and `同歩`
    /// refer to it.
    ///
    /// # Errors
    /// If `square` is not a square.
    pub fn with_last_destination(mut self, square: &str) -> Result<Self, Error> {
        let no_square = || Error::syntax(format!("{} is not a square", quoted(square)));
        self.last_destination = Some(parse_square(square.as_bytes()).ok_or_else(no_square)?);
        Ok(self)
    }

    /// Whether it is the turn of sente, who starts an even game.
    pub fn is_sente_to_move(&self) -> bool {
        self.side() == Color::Black
    }

    /// Whether the king of the side to move is attacked.
    pub fn is_check(&self) -> bool {
        shogi_legality_lite::is_in_check_partial_lite(&self.board)
    }

    pub(crate) fn side(&self) -> Color {
        self.board.side_to_move()
    }

    pub(crate) fn kind_at(&self, square: Square) -> Option<PieceKind> {
        self.board.piece_at(square).map(|piece| piece.piece_kind())
    }

    pub(crate) fn check(&self, Move(action): Move) -> Result<(), Error> {
        rules::check(&self.board, action).map_err(|rule| rule.explain(&self.board, action))
    }

    /// Checks only that a player could make the move on a real board.
    pub(crate) fn check_playable(&self, Move(action): Move) -> Result<(), Error> {
        rules::check_playable(&self.board, action).map_err(|rule| rule.explain(&self.board, action))
    }

    /// Checks that a playable move is no foul. Leaving a king in check is judged apart.
    pub(crate) fn check_fair(&self, Move(action): Move) -> Result<(), Error> {
        rules::check_fair(&self.board, action).map_err(|rule| rule.explain(&self.board, action))
    }

    /// The mover's pieces of this kind that reach `to`, pinned ones included.
    pub(crate) fn candidates(&self, kind: PieceKind, to: Square) -> Vec<Square> {
        let pieces = self.board.piece_bitboard(Piece::new(kind, self.side()));
        pieces
            .filter(|&from| rules::reaches(&self.board, from, to))
            .collect()
    }

    pub(crate) fn allows(&self, action: Action) -> bool {
        rules::check(&self.board, action).is_ok()
    }

    /// Whether the player who has just moved has left their king in check.
    pub(crate) fn can_take_king(&self) -> bool {
        rules::can_take_king(&self.board)
    }

    pub(crate) fn takes_king(&self, played: Move) -> bool {
        rules::takes_king(&self.board, played.0)
    }

    /// Plays a move that has passed [`Self::check_playable`].
    pub(crate) fn apply(&mut self, played: Move) -> Undo {
        let (side, destination) = (self.side(), played.0.destination());
        let undo = Undo {
            played,
            captured: destination.and_then(|to| self.board.piece_at(to)),
            last_destination: self.last_destination,
        };
        match played.0 {
            Action::Board { from, to, promote } => {
                let piece = self.board.piece_at(from);
                let piece = piece.and_then(|p| if promote { p.promote() } else { Some(p) });
                self.board.piece_set(from, None);
                self.board.piece_set(to, piece);
            }
            Action::Drop { kind, to } => {
                self.change_hand(kind, Hand::removed);
                self.board.piece_set(to, Some(Piece::new(kind, side)));
            }
            Action::Pass => {}
            Action::End(_) => return undo,
        }
        if let Some(captured) = undo.captured {
            self.change_hand(captured.piece_kind(), Hand::added);
        }
        self.board.side_to_move_set(side.flip());
        self.number += 1;
        self.last_destination = destination;
        undo
    }

    /// Takes back the latest move.
    pub(crate) fn undo(&mut self, undo: Undo) {
        if undo.played.ending().is_some() {
            return;
        }
        self.board.side_to_move_set(self.side().flip());
        self.number -= 1;
        self.last_destination = undo.last_destination;
        if let Some(captured) = undo.captured {
            self.change_hand(captured.piece_kind(), Hand::removed);
        }
        match undo.played.0 {
            Action::Board { from, to, promote } => {
                let piece = self.board.piece_at(to);
                let piece = piece.and_then(|p| if promote { p.unpromote() } else { Some(p) });
                self.board.piece_set(to, undo.captured);
                self.board.piece_set(from, piece);
            }
            Action::Drop { kind, to } => {
                self.change_hand(kind, Hand::added);
                self.board.piece_set(to, None);
            }
            Action::Pass | Action::End(_) => {}
        }
    }

    fn change_hand(&mut self, kind: PieceKind, change: fn(Hand, PieceKind) -> Option<Hand>) {
        // A captured king just leaves the board.
        if kind == PieceKind::King {
            return;
        }
        let hand = self.board.hand_of_a_player_mut(self.side());
        *hand = change(*hand, unpromoted(kind)).expect("the move was checked");
    }
}

impl Undo {
    pub fn played(self) -> Move {
        self.played
    }
}

impl Default for Position {
    fn default() -> Self {
        Self {
            board: PartialPosition::startpos(),
            number: 1,
            last_destination: None,
        }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
