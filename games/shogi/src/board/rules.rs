//! Which moves are allowed, and why not the others.
//!
//! `shogi_legality_lite` knows how pieces move and what check is. Drops are judged here, because
//! it calls any pawn drop a mate when a side has no king, as in most problems.

use shogi_core::{Color, Hand, Move as CoreMove, PartialPosition, Piece, PieceKind, Square};
use shogi_legality_lite::prelegality::{is_valid, will_king_be_captured};
use shogi_legality_lite::{is_in_check_partial_lite, normal_from_candidates};

use super::names::kind_name;
use super::{Action, Position, SquareName, side_name};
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
    pub fn explain(self, position: &Position, action: Action) -> Error {
        let side = side_name(position.side());
        let kind = match action {
            Action::Board { from, .. } => position.kind_at(from),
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

pub(crate) fn check(board: &PartialPosition, action: Action) -> Result<(), BrokenRule> {
    match board_after(board, action)? {
        _ if takes_king(board, action) => Err(BrokenRule::TakesKing),
        Some(next) if can_take_king(&next) => Err(BrokenRule::KingInCheck),
        _ => Ok(()),
    }
}

/// Whether the player who has just moved has left their king in check.
pub(super) fn can_take_king(board: &PartialPosition) -> bool {
    will_king_be_captured(board) == Some(true)
}

/// Checks every rule except that a king may be neither left in check nor captured. There is no
/// board to give after a pass, an ending or the capture of a king.
pub(super) fn board_after(
    board: &PartialPosition,
    action: Action,
) -> Result<Option<PartialPosition>, BrokenRule> {
    // The library still remembers the square on which a king was captured.
    let side = board.side_to_move();
    let is_king_gone = (board.king_position(side)).is_some_and(|at| !is_king_on(board, at, side));
    let played = match action {
        Action::End(_) => return Ok(None),
        _ if is_king_gone => return Err(BrokenRule::KingIsGone),
        Action::Board { from, to, promote } => check_board_move(board, from, to, promote)?,
        Action::Drop { kind, to } => check_drop(board, kind, to)?,
        Action::Pass => return Ok(None),
    };
    if takes_king(board, action) {
        return Ok(None);
    }
    let mut next = board.clone();
    next.make_move(played).expect("the move was checked");
    match action {
        Action::Drop {
            kind: PieceKind::Pawn,
            to,
        } if is_mated_by_pawn(&next, to) => Err(BrokenRule::PawnDropMate),
        _ => Ok(Some(next)),
    }
}

fn check_board_move(
    board: &PartialPosition,
    from: Square,
    to: Square,
    promote: bool,
) -> Result<CoreMove, BrokenRule> {
    let side = board.side_to_move();
    let piece = board.piece_at(from).filter(|piece| piece.color() == side);
    let piece = piece.ok_or(BrokenRule::NotOwnPiece(from))?;
    match board.piece_at(to).map(Piece::to_parts) {
        Some((_, owner)) if owner == side => Err(BrokenRule::Occupied(to)),
        _ if !reaches(board, from, to) => Err(BrokenRule::OutOfReach(from, to)),
        _ if promote && !can_promote(piece.piece_kind(), side, from, to) => {
            Err(BrokenRule::CannotPromote)
        }
        _ if !promote && is_stuck(piece, to) => Err(BrokenRule::MustPromote),
        _ => Ok(CoreMove::Normal { from, to, promote }),
    }
}

fn check_drop(
    board: &PartialPosition,
    kind: PieceKind,
    to: Square,
) -> Result<CoreMove, BrokenRule> {
    let piece = Piece::new(kind, board.side_to_move());
    let on_same_file = |square: Square| square.file() == to.file();
    if board.hand(piece).unwrap_or(0) == 0 {
        Err(BrokenRule::NotInHand)
    } else if board.piece_at(to).is_some() {
        Err(BrokenRule::Occupied(to))
    } else if is_stuck(piece, to) {
        Err(BrokenRule::DropStuck)
    } else if kind == PieceKind::Pawn && board.piece_bitboard(piece).any(on_same_file) {
        Err(BrokenRule::SecondPawn)
    } else {
        Ok(CoreMove::Drop { piece, to })
    }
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
