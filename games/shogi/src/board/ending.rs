//! The words that stand in the place of a move when play stops.

use shogi_core::Color;

/// Why a line of play stops. "The mover" is the player whose turn it would be.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The mover resigns.
    Resigns,
    /// The mover is mated.
    Mate,
    /// Play is broken off.
    Interrupt,
    /// The mover has run out of time.
    Timeup,
    /// A position has been repeated four times.
    Sennichite,
    /// An impasse.
    Jishogi,
    /// The mover loses by breaking a rule.
    IllegalMove,
    /// The mover wins because the opponent broke a rule.
    IllegalAction,
    /// The mover wins by declaring an entered king.
    DeclarationWin,
    /// The mover wins because the opponent gave perpetual check.
    RepetitionWin,
    /// The limit on moves has been reached.
    MaxMovesDraw,
    /// Any other draw.
    Draw,
    /// The problem has no mate.
    NoMate,
    /// The next move is sealed.
    Sealed,
    /// The mover wins by default.
    DefaultWin,
    /// The mover loses by default.
    DefaultLoss,
}

/// The first word of each ending is the one that is written.
const WORDS: [(Ending, &[&str]); 16] = [
    (Ending::Resigns, &["Resigns", "Resign", "Resigned"]),
    (Ending::Mate, &["Mate", "Checkmate"]),
    (Ending::Interrupt, &["Interrupt"]),
    (Ending::Timeup, &["Timeup"]),
    (Ending::Sennichite, &["Sennichite", "RepetitionDraw"]),
    (Ending::Jishogi, &["Jishogi"]),
    (Ending::IllegalMove, &["IllegalMove"]),
    (Ending::IllegalAction, &["IllegalAction"]),
    (Ending::DeclarationWin, &["DeclarationWin", "Kachi"]),
    (Ending::RepetitionWin, &["RepetitionWin"]),
    (Ending::MaxMovesDraw, &["MaxMovesDraw"]),
    (Ending::Draw, &["Hikiwake", "Draw"]),
    (Ending::NoMate, &["NoMate"]),
    (Ending::Sealed, &["Sealed"]),
    (Ending::DefaultWin, &["DefaultWin"]),
    (Ending::DefaultLoss, &["DefaultLoss"]),
];

impl Ending {
    /// The word that PSN uses.
    pub fn as_str(self) -> &'static str {
        WORDS[self as usize].1[0]
    }

    /// Who wins when play stops so at the turn of `mover`.
    pub(crate) fn winner(self, mover: Color) -> Option<Color> {
        match self {
            Self::Resigns | Self::Mate | Self::Timeup | Self::IllegalMove | Self::DefaultLoss => {
                Some(mover.flip())
            }
            Self::IllegalAction | Self::DeclarationWin | Self::RepetitionWin | Self::DefaultWin => {
                Some(mover)
            }
            _ => None,
        }
    }

    pub(crate) fn from_word(word: &str) -> Option<Self> {
        let is_word = |known: &&str| known.eq_ignore_ascii_case(word);
        let row = WORDS.iter().find(|row| row.1.iter().any(is_word))?;
        Some(row.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_ending_has_its_own_word() {
        for (ending, _) in WORDS {
            assert_eq!(Ending::from_word(ending.as_str()), Some(ending));
        }
    }
}
