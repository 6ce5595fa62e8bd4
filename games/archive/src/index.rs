//! Finds each game's entry in the index.

use std::collections::HashMap;

use chess_cif::{Game, IndexGame, IndexItem};

use crate::part::{Part, is_listing};

/// The index entries whose games have not come yet.
#[derive(Debug, Default)]
pub(crate) struct IndexEntries {
    by_id: HashMap<u64, Box<IndexGame>>,
    in_listing: bool,
}

impl IndexEntries {
    pub fn observe(&mut self, part: &Part) {
        match part {
            Part::Index(attributes) => self.in_listing = is_listing(attributes),
            Part::IndexEntry(entry) if !self.in_listing => {
                if let IndexItem::Game(entry) = &**entry
                    && let Some(id) = entry.id
                {
                    self.by_id.entry(*id).or_insert_with(|| entry.clone());
                }
            }
            _ => {}
        }
    }

    pub fn take(&mut self, game: &Game) -> Option<Box<IndexGame>> {
        self.by_id.remove(&*game.info.head.as_ref()?.id?)
    }
}
