//! The chess programs that the schema's comments name.

use std::fmt;

/// A chess program that knows a game flag or a predefined move style.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Application {
    /// Rybka Aquarium, `A`.
    Aquarium,
    /// Scidb, `B`.
    Scidb,
    /// ChessBase, `C`.
    ChessBase,
    /// Scid or Scid vs PC, `S`.
    Scid,
    /// A code that the specification does not explain, such as the `Q` on `queenSide`.
    Unknown(&'static str),
}

impl Application {
    /// The program's name, or the code that is not explained.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Aquarium => "Aquarium",
            Self::Scidb => "Scidb",
            Self::ChessBase => "ChessBase",
            Self::Scid => "Scid",
            Self::Unknown(code) => code,
        }
    }

    /// Styles are marked with names, as in `Aquarium/Scidb`, and flags with codes, as in `A/B/S`.
    pub(crate) fn listed_in(comment: Option<&'static str>) -> impl Iterator<Item = Self> {
        let words = comment.into_iter().flat_map(|list| list.split('/'));
        words.map(|word| match word.trim() {
            "A" | "Aquarium" => Self::Aquarium,
            "B" | "Scidb" => Self::Scidb,
            "C" | "ChessBase" => Self::ChessBase,
            "S" | "Scid" => Self::Scid,
            code => Self::Unknown(code),
        })
    }
}

impl fmt::Display for Application {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}
