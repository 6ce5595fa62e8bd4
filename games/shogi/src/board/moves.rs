//! A move by its coordinates.

use std::fmt;
use std::str::FromStr;

use cif_game_common::quoted;
use shogi_core::{Hand, PieceKind, Square};

use super::{Ending, SquareName, kind_of_letter, letters, parse_square};
use crate::Error;

/// A move, a pass, or an [`Ending`] in the place of a move.
///
/// `Display` and `FromStr` use a spelling that needs no board: USI (`7g7f`, `8h2b+`, `B*4e`),
/// `pass`, or the ending's word (`Resigns`).
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Move(pub(crate) Action);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Board {
        from: Square,
        to: Square,
        promote: bool,
    },
    Drop {
        kind: PieceKind,
        to: Square,
    },
    Pass,
    End(Ending),
}

impl Action {
    pub fn destination(self) -> Option<Square> {
        match self {
            Self::Board { to, .. } | Self::Drop { to, .. } => Some(to),
            Self::Pass | Self::End(_) => None,
        }
    }

    fn from_usi(text: &[u8]) -> Option<Self> {
        let to = parse_square(text.get(2..4)?)?;
        if let [letter, b'*', _, _] = *text {
            let kind = kind_of_letter(letter).filter(|&kind| Hand::is_hand_piece(kind))?;
            return Some(Self::Drop { kind, to });
        }
        let (from, promote) = (parse_square(&text[..2])?, &text[4..] == b"+");
        (promote || text.len() == 4).then_some(Self::Board { from, to, promote })
    }
}

impl Move {
    /// Only the turn changes: CIF's null move.
    pub const PASS: Self = Self(Action::Pass);

    /// The ending, if this is one.
    pub fn ending(self) -> Option<Ending> {
        match self.0 {
            Action::End(ending) => Some(ending),
            _ => None,
        }
    }
}

impl From<Ending> for Move {
    fn from(ending: Ending) -> Self {
        Self(Action::End(ending))
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let action = Action::from_usi(text.as_bytes())
            .or_else(|| (text == "pass").then_some(Action::Pass))
            .or_else(|| Ending::from_word(text).map(Action::End));
        action.map(Self).ok_or_else(|| {
            let found = quoted(text);
            Error::syntax(format!(
                "expected a move such as 7g7f, 8h2b+ or B*4e, found {found}"
            ))
        })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Action::Board { from, to, promote } => {
                let mark = if promote { "+" } else { "" };
                write!(f, "{}{}{mark}", SquareName(from), SquareName(to))
            }
            Action::Drop { kind, to } => write!(f, "{}*{}", letters(kind), SquareName(to)),
            Action::Pass => f.write_str("pass"),
            Action::End(ending) => f.write_str(ending.as_str()),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
