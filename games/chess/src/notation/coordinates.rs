//! This project's coordinate spelling of moves. Archives store it, so it must never change.

use std::fmt::{self, Write};

use super::resolve::refusal;
use crate::board::{Action, Move, Position, Wing};
use cif_game_common::Error;
use cif_game_common::{Flag, Flags};

/// What follows a move that earns a flag, in this order.
const MARKS: [(Flag, &str); 4] = [
    (Flag::HandicapCastling, ":handicap"),
    (Flag::IllegalMove, ":illegal"),
    (Flag::InvalidMove, ":invalid"),
    (Flag::MirroredCastling, ":mirrored"),
];

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((from, to)) = self.squares() else {
            return f.write_str("--");
        };
        write!(f, "{from}{to}")?;
        if let Some(role) = self.promotion() {
            f.write_char(role.letter().to_ascii_lowercase())?;
        }
        match self.0 {
            Action::Castle(castling) => match castling.rook {
                Some((from, to)) => write!(f, ",{from}{to}"),
                None => f.write_str(",-"),
            },
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

pub(crate) fn write_marks(flags: Flags, out: &mut impl Write) -> fmt::Result {
    let mut earned = MARKS.iter().filter(|(flag, _)| flags.contains(*flag));
    earned.try_for_each(|(_, mark)| out.write_str(mark))
}

impl Position {
    pub(super) fn castling_by_spelling(&self, text: &str) -> Result<Move, Error> {
        let mut castlings = Wing::BOTH
            .into_iter()
            .filter_map(|wing| self.castling(wing));
        castlings
            .find(|mv| mv.to_string() == text)
            .ok_or_else(|| refusal(format!("there is no such castling in {self}")))
    }

    /// Reads a move in the coordinate spelling, whose marks must be the ones it earns.
    pub(crate) fn parse_marked_move(&self, word: &str) -> Result<Move, Error> {
        let (text, marks) = word.split_at(word.find(':').unwrap_or(word.len()));
        let mv = self.parse_move(text)?;
        let mut earned = String::new();
        // Writing to a string cannot fail.
        _ = write_marks(self.clone().apply(mv), &mut earned);
        if marks == earned {
            return Ok(mv);
        }
        let reason = format!("its marks are wrong; on this board it is `{mv}{earned}`");
        Err(self.about_move(word, refusal(reason)))
    }
}
