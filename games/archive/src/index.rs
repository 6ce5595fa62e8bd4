//! What a game inherits from its entry in the index.

use std::collections::HashMap;

use chess_cif::{Game, GameFlag, GameHead, IndexGame, IndexItem};

use crate::part::{Part, is_listing};
use crate::xml::{self, Xml};

/// The index entries whose games have not come yet.
#[derive(Debug, Default)]
pub(crate) struct IndexEntries {
    by_id: HashMap<u64, IndexEntry>,
    in_listing: bool,
}

#[derive(Debug)]
pub(crate) struct IndexEntry {
    flags: Vec<GameFlag>,
    /// The entry as a `head` element, which takes less memory than its Rust value.
    head: Option<String>,
}

impl IndexEntries {
    pub fn observe(&mut self, part: &Part) {
        match part {
            Part::Index(attributes) => self.in_listing = is_listing(attributes),
            Part::IndexEntry(entry) if !self.in_listing => {
                if let IndexItem::Game(entry) = &**entry
                    && let Some(id) = entry.id
                {
                    let flags = entry.flags.clone().unwrap_or_default().items;
                    let head = head_xml(entry).ok();
                    self.by_id.entry(*id).or_insert(IndexEntry { flags, head });
                }
            }
            _ => {}
        }
    }

    /// The game's flags, which are its own or else those of its entry, and that entry.
    pub fn take(&mut self, game: &Game) -> (Vec<GameFlag>, Option<IndexEntry>) {
        let head = game.info.head.as_deref();
        let entry = head.and_then(|head| self.by_id.remove(&*head.id?));
        let own = head
            .and_then(|head| head.flags.as_ref())
            .map(|flags| &flags.items);
        let flags = own.or(entry.as_ref().map(|entry| &entry.flags));
        (flags.cloned().unwrap_or_default(), entry)
    }
}

fn head_xml(entry: &IndexGame) -> Xml {
    let mut entry = entry.clone();
    entry.signature = None;
    entry.to_xml("head")
}

/// An index entry is a head with a signature. `None` for one that is not valid.
pub(crate) fn as_head(entry: &IndexGame) -> Option<GameHead> {
    GameHead::from_xml(&head_xml(entry).ok()?).ok()
}

impl IndexEntry {
    /// Moves into `head` the parts that only this entry has, for an archive without the index.
    ///
    /// # Errors
    /// The paths of whatever the head would still lack.
    pub fn complete(&self, head: &mut GameHead) -> Result<(), Vec<String>> {
        let listed = self.head.as_deref().map(GameHead::from_xml);
        let mut listed = listed.and_then(Result::ok).ok_or(vec![".".to_owned()])?;
        (listed.id, listed.flags) = (None, None);
        let wanted = listed.to_xml("head");
        macro_rules! inherit {
            ($($part:ident),*) => { $(head.$part = head.$part.take().or(listed.$part);)* };
        }
        inherit!(
            characteristics,
            event,
            white,
            black,
            source,
            time,
            opening,
            extraneous,
            tags
        );
        let missing = xml::missing_paths(&wanted, &head.to_xml("head"));
        if missing.is_empty() {
            Ok(())
        } else {
            Err(missing)
        }
    }
}
