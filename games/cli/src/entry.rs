//! A game from a file of any format, as the commands see it.

use chess_cif::GameFlags;
use cif_archive::Record;
use cif_chess::Flag;

use crate::report::{Finding, Reporter};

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
        match (self.record(), self.archived()) {
            (Some(record), _) => record.all_flags(),
            (None, entry) => entry
                .iter()
                .flat_map(|it| it.stored_flags())
                .cloned()
                .collect(),
        }
    }

    /// A game whose `Result` tag says nothing has the result that its moves end with.
    pub fn tag(&self, name: &str) -> Option<String> {
        let value = match self {
            Self::Text(_, record) => record.tag(name).map(str::to_owned),
            Self::Archived(entry) => entry.tag(name),
        };
        let is_unknown = matches!(value.as_deref(), None | Some("" | "?" | "*"));
        let record = self
            .record()
            .filter(|_| is_unknown && name.eq_ignore_ascii_case("Result"));
        record.and_then(Record::result).map(str::to_owned).or(value)
    }

    /// Such a move may really have been played, so it is no error.
    pub fn warn_of_broken_rules(&self, reporter: &Reporter) {
        for (flag, verdict) in [
            (Flag::IllegalMove, "illegal"),
            (Flag::InvalidMove, "invalid"),
        ] {
            if let Some(cause) = self.record().and_then(|record| record.cause(flag)) {
                let message = format!("the move at `{cause}` is {verdict}");
                reporter.warning(&Finding::about(Some(self.number()), message));
            }
        }
    }

    pub fn archived(&self) -> Option<&cif_archive::Entry> {
        match self {
            Self::Text(..) => None,
            Self::Archived(entry) => Some(entry),
        }
    }
}
