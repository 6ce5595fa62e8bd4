//! A game from a file of any format, as the commands see it.

use chess_cif::{GameFlag, GameFlags};
use cif_archive::Record;

/// Follows the flags of a game whose moves cannot be replayed.
pub const UNCHECKED: &str = "unchecked";

pub enum Entry {
    /// A game of PGN, PSN or KI2, and its number.
    Text(u64, Record),
    Archived(cif_archive::Entry),
}

impl Entry {
    /// The game's number in its file, from 1.
    pub fn number(&self) -> u64 {
        match self {
            Self::Text(number, _) => *number,
            Self::Archived(entry) => entry.number(),
        }
    }

    pub fn record(&self) -> Option<&Record> {
        self.replayed().ok()
    }

    /// The game, or why it cannot be replayed.
    pub fn replayed(&self) -> Result<&Record, String> {
        let entry = match self {
            Self::Text(_, record) => return Ok(record),
            Self::Archived(entry) => entry,
        };
        entry.record().ok_or_else(|| {
            let own = match entry.stored().signature.as_deref().unwrap_or_default() {
                "" => "it has no signature".to_owned(),
                signature => format!("its signature is `{signature:.90}`"),
            };
            format!(
                "its moves are in a spelling that this program cannot read: {own}, where `{}` is \
                 needed",
                cif_archive::SIGNATURE
            )
        })
    }

    /// The flags that the moves earn, then those that a user has set. For a game that cannot be
    /// replayed, they are what the archive claims.
    pub fn flags(&self) -> GameFlags {
        let Some(record) = self.record() else {
            return self
                .archived()
                .iter()
                .flat_map(|it| it.stored_flags())
                .cloned()
                .collect();
        };
        let earned = record.flags().iter().map(GameFlag::from);
        earned
            .chain(record.user_flags().unwrap_or_default().items)
            .collect()
    }

    /// A game without a `Result` tag has the result that follows its moves.
    pub fn tag(&self, name: &str) -> Option<String> {
        let value = match self {
            Self::Text(_, record) => record.tag(name).map(str::to_owned),
            Self::Archived(entry) => entry.tag(name),
        };
        let outcome = || {
            self.record()?
                .outcome()
                .filter(|_| name.eq_ignore_ascii_case("Result"))
        };
        value.or_else(|| outcome().map(str::to_owned))
    }

    pub fn archived(&self) -> Option<&cif_archive::Entry> {
        match self {
            Self::Text(..) => None,
            Self::Archived(entry) => Some(entry),
        }
    }
}
