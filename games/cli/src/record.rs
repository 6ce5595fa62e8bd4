//! A game of any kind, as the commands see it.

use chess_cif::GameFlag;
pub use cif_archive::Record;
use cif_chess::Flag;

/// A game and its number in the file, from 1.
pub struct Entry {
    pub number: u64,
    pub content: Content,
    /// The flags that come from an archive rather than from the moves.
    pub marks: Vec<&'static str>,
    /// The kinds of thing that an archive holds about the game, and `content` does not.
    pub left_out: Vec<&'static str>,
}

pub enum Content {
    Replayed(Record),
    /// Moves in a spelling that we do not know, under this signature.
    Unchecked(String),
}

impl Entry {
    pub fn replayed(number: u64, record: Record) -> Self {
        Self {
            number,
            content: Content::Replayed(record),
            marks: Vec::new(),
            left_out: Vec::new(),
        }
    }

    pub fn record(&self) -> Option<&Record> {
        match &self.content {
            Content::Replayed(record) => Some(record),
            Content::Unchecked(_) => None,
        }
    }

    /// CIF's names, sorted.
    pub fn flags(&self) -> Vec<&'static str> {
        let earned = self.record().map(Record::flags).unwrap_or_default();
        let mut names: Vec<_> = earned.iter().map(Flag::as_str).collect();
        names.extend(&self.marks);
        names.sort_unstable();
        names.dedup();
        names
    }
}

impl From<cif_archive::Entry> for Entry {
    fn from(entry: cif_archive::Entry) -> Self {
        let stored = entry.stored_flags().iter().map(GameFlag::name);
        let is_mark = |name: &&str| entry.record().is_none() || name.parse::<Flag>().is_err();
        let signature = entry.stored().signature.clone().unwrap_or_default();
        Self {
            number: entry.number(),
            marks: stored.filter(is_mark).collect(),
            left_out: entry.left_out().to_vec(),
            content: (entry.into_record()).map_or(Content::Unchecked(signature), Content::Replayed),
        }
    }
}
