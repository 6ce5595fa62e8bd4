//! Spells one move in Latin letters, as PSN and the error messages do.

use shogi_core::{PieceKind, Square};

use super::{Action, Move, Position, SquareName, can_promote, letters, rank_letter};

/// GSDB's filler is the only pass that PSN has.
const PASS: &str = "9a-9a";

pub(crate) fn full_move(position: &Position, action: Action) -> String {
    let Action::Board { from, to, promote } = action else {
        return match action {
            Action::Pass => PASS.to_owned(),
            _ => Move(action).to_string(),
        };
    };
    let kind = moved_kind(position, from);
    let joint = position.kind_at(to).map_or('-', |_| 'x');
    let mark = match promote {
        true => "+",
        false if can_promote(kind, position.side(), from, to) => "=",
        false => "",
    };
    let (piece, from, to) = (letters(kind), SquareName(from), SquareName(to));
    format!("{piece}{from}{joint}{to}{mark}")
}

pub(crate) fn minimal_move(position: &Position, action: Action) -> String {
    match action {
        // A shorter form would name a legal move, if there is one.
        _ if !position.allows(action) => full_move(position, action),
        Action::Board { from, to, promote } => {
            let mark = if promote { "+" } else { "" };
            shortest_board_move(position, from, to, promote) + mark
        }
        Action::Drop { kind, to } if position.candidates(kind, to).is_empty() => {
            format!("{}{}", letters(kind), SquareName(to))
        }
        _ => full_move(position, action),
    }
}

fn shortest_board_move(position: &Position, from: Square, to: Square, promote: bool) -> String {
    let kind = moved_kind(position, from);
    let mut others = position.candidates(kind, to);
    others.retain(|&other| other != from);
    others.retain(|&from| position.allows(Action::Board { from, to, promote }));
    let (piece, destination) = (letters(kind), SquareName(to));
    if others.is_empty() && position.last_destination == Some(to) {
        format!("x{piece}")
    } else if others.is_empty() {
        format!("{piece}{destination}")
    } else if piece.len() > 1 {
        // Two squares are shorter than `+R45b`.
        format!("{}{destination}", SquareName(from))
    } else if others.iter().all(|other| other.file() != from.file()) {
        format!("{piece}{}{destination}", from.file())
    } else if others.iter().all(|other| other.rank() != from.rank()) {
        format!("{piece}{}{destination}", rank_letter(from.rank()))
    } else {
        format!("{}{destination}", SquareName(from))
    }
}

fn moved_kind(position: &Position, from: Square) -> PieceKind {
    position.kind_at(from).expect("the move was checked")
}
