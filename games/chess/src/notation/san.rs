//! Writing Standard Algebraic Notation.

use std::fmt;

use super::written::PieceMove;
use crate::board::{Action, Color, Move, Position, Role, Square};
use cif_game_common::Error;

/// A move's number as PGN prints it: `12.` for White and `12...` for Black.
#[derive(Debug, Clone, Copy)]
pub(crate) struct NumberLabel(u32, Color);

impl fmt::Display for NumberLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dots = if self.1 == Color::White { "." } else { "..." };
        write!(f, "{}{dots}", self.0)
    }
}

impl Position {
    /// The move in SAN. One that its piece cannot make is written with its origin: `Nb1-b3`.
    ///
    /// # Errors
    /// If the move belongs to another position.
    pub fn san(&self, mv: Move) -> Result<String, Error> {
        self.check_fits(mv)?;
        let mut text = String::new();
        self.write_san(mv, &mut text);
        Ok(text)
    }

    pub(crate) fn number_label(&self) -> NumberLabel {
        NumberLabel(self.move_number(), self.turn())
    }

    pub(crate) fn write_san(&self, mv: Move, out: &mut String) {
        match mv.0 {
            Action::Null => return out.push_str("--"),
            Action::Castle(castling) if castling.is_short() => out.push_str("O-O"),
            Action::Castle(_) => out.push_str("O-O-O"),
            Action::Piece {
                from,
                to,
                promotion,
            } => write_piece_move(self.shortest_form(from, to, promotion), out),
        }
        let mut after = self.clone();
        after.apply(mv);
        if after.is_check() {
            out.push(if after.is_checkmate() { '#' } else { '+' });
        }
    }

    /// The first form, in SAN's order of preference, that a reader takes for this move alone.
    fn shortest_form(&self, from: Square, to: Square, promotion: Option<Role>) -> Form {
        let role = self.role_at(from).filter(|&role| role != Role::Pawn);
        let pawn_captures = role.is_none() && from.file() != to.file();
        let form = |file: bool, rank: bool| PieceMove {
            role,
            file: (file || pawn_captures).then(|| from.file()),
            rank: rank.then(|| from.rank()),
            captures: pawn_captures || self.occupied() & to.bit() != 0,
            to,
            promotion,
        };
        [(false, false), (true, false), (false, true), (true, true)]
            .into_iter()
            .map(|(file, rank)| form(file, rank))
            .filter(|&form| self.as_bishop_move(form).is_none() || self.has_legal_reading(form))
            .find(|&form| self.candidates(form) == from.bit())
            .map_or(Form::Long(form(true, true)), Form::Standard)
    }
}

enum Form {
    Standard(PieceMove),
    Long(PieceMove),
}

fn write_piece_move(form: Form, out: &mut String) {
    let (mv, hyphen) = match form {
        Form::Standard(mv) => (mv, None),
        Form::Long(mv) => (mv, Some('-')),
    };
    out.extend(mv.role.map(Role::letter));
    out.extend(mv.file.map(|file| char::from(b'a' + file)));
    out.extend(mv.rank.map(|rank| char::from(b'1' + rank)));
    out.extend(if mv.captures { Some('x') } else { hyphen });
    out.extend([mv.to.file_letter(), mv.to.rank_digit()]);
    if let Some(role) = mv.promotion {
        out.extend(['=', role.letter()]);
    }
}
