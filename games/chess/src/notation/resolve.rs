//! From the text of a move to the move on the board.

use cif_game_common::quoted;

use super::written::{ParsedMove, PieceMove};
use crate::board::{Move, Position, Role, Square, squares};
use cif_game_common::Flags;
use cif_game_common::{Error, ErrorKind};

/// Whether a move with no origin, which no piece can make, goes to the only piece it could mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Guess {
    OnlyPiece,
    Never,
}

impl Position {
    /// Reads one move in SAN, in long algebraic notation or in the coordinate spelling. The move
    /// need not be legal, but the text must single it out.
    ///
    /// # Errors
    /// If the text is no move, or fits no move or several.
    pub fn parse_move(&self, text: &str) -> Result<Move, Error> {
        let resolved = match ParsedMove::scan(text.as_bytes()) {
            Some((written, b"" | b"+" | b"++" | b"#")) => self.resolve(written, Guess::OnlyPiece),
            _ if text.contains(',') => self.castling_by_spelling(text),
            _ => Err(Error::syntax("this is not a move")),
        };
        resolved.map_err(|error| self.about_move(text, error))
    }

    /// Plays a move, legal or not, and returns the flags that it earns.
    ///
    /// # Errors
    /// If the move belongs to another position: the mover has no piece on its first square, say.
    pub fn play(&mut self, mv: Move) -> Result<Flags, Error> {
        self.check_fits(mv)?;
        Ok(self.apply(mv))
    }

    pub(crate) fn check_fits(&self, mv: Move) -> Result<(), Error> {
        let text = mv.to_string();
        if self.parse_move(&text)? == mv {
            return Ok(());
        }
        Err(self.about_move(&text, refusal("here these squares mean a castling")))
    }

    /// Puts the move's number and text in front of an error's message.
    pub(crate) fn about_move(&self, text: &str, error: Error) -> Error {
        let label = quoted(&format!("{} {text}", self.number_label()));
        error.reworded(|reason| format!("move {label}: {reason}"))
    }

    #[inline]
    pub(crate) fn resolve(&self, written: ParsedMove, guess: Guess) -> Result<Move, Error> {
        match written {
            ParsedMove::Null => Ok(Move::NULL),
            ParsedMove::Castle { short } => self
                .castling_by_length(short)
                .ok_or_else(|| refusal(format!("{} has no king", self.turn()))),
            ParsedMove::Piece(mv) => {
                let from = match (mv.origin(), self.as_bishop_move(mv)) {
                    (Some(from), _) => self.check_origin(mv, from)?,
                    (None, Some(bishop)) if !self.has_legal_reading(mv) => {
                        self.find_origin(bishop, guess)?
                    }
                    (None, _) => self.find_origin(mv, guess)?,
                };
                let castling = self.castling_by_squares(from, mv.to);
                Ok(castling.unwrap_or(Move::piece(from, mv.to, mv.promotion)))
            }
        }
    }

    /// The legal bishop's move that the text means if its small `b` is a piece, as in `bc4`.
    #[inline]
    pub(super) fn as_bishop_move(&self, mv: PieceMove) -> Option<PieceMove> {
        const B_FILE: u8 = 1;
        if (mv.role, mv.file, mv.rank, mv.promotion) != (None, Some(B_FILE), None, None) {
            return None;
        }
        let bishop = PieceMove {
            role: Some(Role::Bishop),
            file: None,
            ..mv
        };
        self.has_legal_reading(bishop).then_some(bishop)
    }

    /// Whether the text is legal both for a pawn on the b file and for a bishop.
    pub(crate) fn fits_pawn_and_bishop(&self, written: ParsedMove) -> bool {
        let fits_both = |mv| self.as_bishop_move(mv).is_some() && self.has_legal_reading(mv);
        matches!(written, ParsedMove::Piece(mv) if fits_both(mv))
    }

    pub(super) fn has_legal_reading(&self, mv: PieceMove) -> bool {
        squares(self.candidates(mv)).any(|from| self.allows(Move::piece(from, mv.to, mv.promotion)))
    }

    fn check_origin(&self, mv: PieceMove, from: Square) -> Result<Square, Error> {
        let turn = self.turn();
        Err(refusal(match self.piece_at(from) {
            None => format!("{from} is empty"),
            Some((color, _)) if color != turn => {
                format!("the piece on {from} is {color}'s, and {turn} is to move")
            }
            Some((_, role)) if mv.role.is_some_and(|written| written != role) => {
                format!("the piece on {from} is a {}", role.name())
            }
            Some((_, role)) if role != Role::Pawn && mv.promotion.is_some() => {
                format!("a {} cannot promote", role.name())
            }
            Some(_) if from == mv.to => "the piece stays where it is".to_owned(),
            Some(_) => return Ok(from),
        }))
    }

    #[inline]
    fn find_origin(&self, mv: PieceMove, guess: Guess) -> Result<Square, Error> {
        let candidates = self.candidates(mv);
        only(candidates).map_or_else(|| self.guess_origin(mv, candidates, guess), Ok)
    }

    /// For a move that several pieces can make, or none.
    #[cold]
    fn guess_origin(&self, mv: PieceMove, candidates: u64, guess: Guess) -> Result<Square, Error> {
        let role = mv.role.unwrap_or(Role::Pawn);
        if candidates != 0 {
            let origins: Vec<_> = squares(candidates).map(|from| from.to_string()).collect();
            let (name, origins) = (role.name(), origins.join(" or "));
            return Err(refusal(format!(
                "ambiguous: it could be the {name} on {origins}"
            )));
        }
        let turn = self.turn();
        // With any doubt about what was meant, an impossible move would be invented.
        let is_occupied = |set: u64| set & mv.to.bit() != 0;
        let is_doubtful = is_occupied(self.side(turn))
            || (is_occupied(self.occupied()) && !mv.captures)
            || self.reaching(role, mv.to) != 0;
        only(self.pieces(turn, role) & mv.origins())
            .filter(|&from| {
                let castles = self.castling_by_squares(from, mv.to).is_some();
                from != mv.to && (castles || (guess == Guess::OnlyPiece && !is_doubtful))
            })
            .ok_or_else(|| {
                let (name, to) = (role.name(), mv.to);
                refusal(format!(
                    "{turn} has no such {name} that can go to {to} in {self}"
                ))
            })
    }

    /// The pieces that can make the move: those that do so legally, if any does.
    #[inline]
    pub(super) fn candidates(&self, mv: PieceMove) -> u64 {
        let able = self.reaching(mv.role.unwrap_or(Role::Pawn), mv.to) & mv.origins();
        if able & able.wrapping_sub(1) == 0 {
            return able;
        }
        let legal = squares(able)
            .filter(|&from| self.allows(Move::piece(from, mv.to, mv.promotion)))
            .fold(0, |set, from| set | from.bit());
        if legal == 0 { able } else { legal }
    }
}

fn only(set: u64) -> Option<Square> {
    squares(set).next().filter(|square| square.bit() == set)
}

pub(super) fn refusal(reason: impl Into<String>) -> Error {
    Error::new(ErrorKind::Move, reason)
}
