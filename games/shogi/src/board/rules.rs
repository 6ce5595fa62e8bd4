//! Which moves are allowed, and why not the others.
//!
//! `shogi_legality_lite` knows how pieces move and what check is. Drops are judged here, because
//! it calls any pawn drop a mate when a side has no king, as in most problems.

use shogi_core::{Color, Hand, Move as CoreMove, PartialPosition, Piece, PieceKind, Square};
use shogi_legality_lite::prelegality::{is_valid, will_king_be_captured};
use shogi_legality_lite::{is_in_check_partial_lite, normal_from_candidates};

use super::names::kind_name;
use super::{Action, SquareName, side_name};
use crate::{Error, ErrorKind};

/// The rule that a move breaks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum BrokenRule {
    NotOwnPiece(Square),
    Occupied(Square),
    TakesKing,
    KingIsGone,
    OutOfReach(Square, Square),
    CannotPromote,
    MustPromote,
    NotInHand,
    DropStuck,
    SecondPawn,
    PawnDropMate,
    KingInCheck,
}

impl BrokenRule {
    pub fn explain(self, board: &PartialPosition, action: Action) -> Error {
        let side = side_name(board.side_to_move());
        let kind = match action {
            Action::Board { from, .. } => board.piece_at(from).map(|piece| piece.piece_kind()),
            Action::Drop { kind, .. } => Some(kind),
            Action::Pass | Action::End(_) => None,
        };
        let piece = kind.map_or("piece", kind_name);
        Error::invalid(match self {
            Self::NotOwnPiece(at) => {
                format!("{side} is to move and has no piece on {}", SquareName(at))
            }
            Self::Occupied(at) => format!("{} is occupied", SquareName(at)),
            Self::TakesKing => "a king cannot be captured".into(),
            Self::KingIsGone => format!("{side}'s king has been captured"),
            Self::OutOfReach(from, to) => {
                format!(
                    "the {piece} on {} cannot reach {}",
                    SquareName(from),
                    SquareName(to)
                )
            }
            Self::CannotPromote => format!("the {piece} cannot promote on this move"),
            Self::MustPromote => format!("the {piece} must promote, or it could never move again"),
            Self::NotInHand => format!("{side} has no {piece} in hand"),
            Self::DropStuck => format!("a {piece} dropped there could never move"),
            Self::SecondPawn => format!("{side} already has an unpromoted pawn on that file"),
            Self::PawnDropMate => "a pawn may not be dropped to give mate".into(),
            Self::KingInCheck => {
                let reason = format!("it leaves {side}'s king in check");
                return Error::new(ErrorKind::IllegalMove, reason);
            }
        })
    }
}

pub(crate) fn unpromoted(kind: PieceKind) -> PieceKind {
    kind.unpromote().unwrap_or(kind)
}

pub(crate) fn can_promote(kind: PieceKind, side: Color, from: Square, to: Square) -> bool {
    kind.promote().is_some() && (from.relative_rank(side) <= 3 || to.relative_rank(side) <= 3)
}

/// Whether the piece could never move from the square.
fn is_stuck(piece: Piece, square: Square) -> bool {
    let rank = square.relative_rank(piece.color());
    match piece.piece_kind() {
        PieceKind::Pawn | PieceKind::Lance => rank == 1,
        PieceKind::Knight => rank <= 2,
        _ => false,
    }
}

fn is_king_on(board: &PartialPosition, square: Square, side: Color) -> bool {
    board.piece_at(square) == Some(Piece::new(PieceKind::King, side))
}

/// Whether the action captures the opponent's king.
pub(super) fn takes_king(board: &PartialPosition, action: Action) -> bool {
    let opponent = board.side_to_move().flip();
    (action.destination()).is_some_and(|to| is_king_on(board, to, opponent))
}

/// Whether the mover's piece on `from` could go to `to`, were it not for check.
pub(super) fn reaches(board: &PartialPosition, from: Square, to: Square) -> bool {
    if is_king_on(board, to, board.side_to_move().flip()) {
        // The library lets no piece reach a king, so a pawn stands in for it.
        let mut board = board.clone();
        board.piece_set(
            to,
            Some(Piece::new(PieceKind::Pawn, board.side_to_move().flip())),
        );
        return reaches(&board, from, to);
    }
    let is_stuck_on = |square| board.piece_at(from).is_some_and(|it| is_stuck(it, square));
    let promote = is_stuck_on(to);
    // A composed position may have a pawn on the last rank, which the library lets wrap around.
    !is_stuck_on(from) && is_valid(board, CoreMove::Normal { from, to, promote })
}

/// Checks every rule.
pub(crate) fn check(board: &PartialPosition, action: Action) -> Result<(), BrokenRule> {
    check_playable(board, action)?;
    check_fair(board, action)?;
    if takes_king(board, action) {
        return Err(BrokenRule::TakesKing);
    }
    match board_after(board, action) {
        Some(next) if can_take_king(&next) => Err(BrokenRule::KingInCheck),
        _ => Ok(()),
    }
}

/// Whether the player who has just moved has left their king in check.
pub(super) fn can_take_king(board: &PartialPosition) -> bool {
    will_king_be_captured(board) == Some(true)
}

/// Checks that a player could make the move on a real board, fairly or not.
pub(super) fn check_playable(board: &PartialPosition, action: Action) -> Result<(), BrokenRule> {
    // The library still remembers the square on which a king was captured.
    let side = board.side_to_move();
    let is_king_gone = (board.king_position(side)).is_some_and(|at| !is_king_on(board, at, side));
    let own = |square| board.piece_at(square).filter(|piece| piece.color() == side);
    Err(match action {
        Action::End(_) => return Ok(()),
        _ if is_king_gone => BrokenRule::KingIsGone,
        Action::Board { from, to, promote } => match own(from) {
            None => BrokenRule::NotOwnPiece(from),
            Some(_) if own(to).is_some() => BrokenRule::Occupied(to),
            Some(_) if takes_king(board, action) && !reaches(board, from, to) => {
                BrokenRule::OutOfReach(from, to)
            }
            Some(piece) if promote && piece.promote().is_none() => BrokenRule::CannotPromote,
            Some(_) => return Ok(()),
        },
        Action::Drop { kind, .. } if board.hand(Piece::new(kind, side)).unwrap_or(0) == 0 => {
            BrokenRule::NotInHand
        }
        Action::Drop { to, .. } if board.piece_at(to).is_some() => BrokenRule::Occupied(to),
        Action::Drop { .. } | Action::Pass => return Ok(()),
    })
}

/// Checks a playable move for the fouls that have nothing to do with leaving a king in check.
pub(super) fn check_fair(board: &PartialPosition, action: Action) -> Result<(), BrokenRule> {
    let side = board.side_to_move();
    Err(match action {
        Action::Board { from, to, promote } => match board.piece_at(from) {
            _ if !reaches(board, from, to) => BrokenRule::OutOfReach(from, to),
            Some(piece) if promote && !can_promote(piece.piece_kind(), side, from, to) => {
                BrokenRule::CannotPromote
            }
            Some(piece) if !promote && is_stuck(piece, to) => BrokenRule::MustPromote,
            _ => return Ok(()),
        },
        Action::Drop { kind, to } if is_stuck(Piece::new(kind, side), to) => BrokenRule::DropStuck,
        Action::Drop {
            kind: PieceKind::Pawn,
            to,
        } => {
            let mut pawns = board.piece_bitboard(Piece::new(PieceKind::Pawn, side));
            if pawns.any(|pawn| pawn.file() == to.file()) {
                BrokenRule::SecondPawn
            } else if board_after(board, action).is_some_and(|next| is_mated_by_pawn(&next, to)) {
                BrokenRule::PawnDropMate
            } else {
                return Ok(());
            }
        }
        Action::Drop { .. } | Action::Pass | Action::End(_) => return Ok(()),
    })
}

/// `None` after a pass or an ending.
fn board_after(board: &PartialPosition, action: Action) -> Option<PartialPosition> {
    let played = match action {
        Action::Board { from, to, promote } => CoreMove::Normal { from, to, promote },
        Action::Drop { kind, to } => CoreMove::Drop {
            piece: Piece::new(kind, board.side_to_move()),
            to,
        },
        Action::Pass | Action::End(_) => return None,
    };
    let mut next = board.clone();
    next.make_move(played).map(|()| next)
}

/// No drop can block a pawn's check, so only board moves can answer it.
fn is_mated_by_pawn(board: &PartialPosition, pawn: Square) -> bool {
    let side = board.side_to_move();
    let faces_pawn = |king: Square| king.file() == pawn.file();
    board.king_position(side).is_some_and(faces_pawn)
        && is_in_check_partial_lite(board)
        && (board.player_bitboard(side)).all(|from| normal_from_candidates(board, from).is_empty())
}

pub(super) fn legal_moves(board: &PartialPosition) -> impl Iterator<Item = Action> {
    let side = board.side_to_move();
    let board_moves = board.player_bitboard(side).flat_map(move |from| {
        normal_from_candidates(board, from)
            .flat_map(move |to| [false, true].map(|promote| Action::Board { from, to, promote }))
    });
    let drops = Hand::all_hand_pieces()
        .filter(move |&kind| board.hand(Piece::new(kind, side)) != Some(0))
        .flat_map(|kind| Square::all().map(move |to| Action::Drop { kind, to }));
    board_moves
        .chain(drops)
        .filter(|&action| check(board, action).is_ok())
}
