//! The games of an archive, replayed.

use std::io::Read;

use chess_cif::{ArchiveInfo, ArchiveInfoItem, Content, IndexItem, NamebaseItem};

use crate::index::IndexEntries;
use crate::inherit::full_head;
use crate::origin::{Definitions, Origin};
use crate::part::is_listing;
use crate::{Entry, Error, Part, Parts, StyleSheet};

/// Reads an archive game by game, checking the schema and replaying the moves.
///
/// After an invalid game the others still come. It passes over what is no game; [`Parts`] gives
/// that too.
#[derive(Debug)]
pub struct Reader<'a> {
    parts: Parts<'a>,
    index: IndexEntries,
    pub(crate) definitions: Definitions,
    passed_over: u64,
    unattached: u64,
}

impl<'a> Reader<'a> {
    /// Starts to read. It buffers its input.
    pub fn new(input: impl Read + 'a) -> Self {
        Parts::new(input).into()
    }

    /// The number of the latest game, from 1. Games that could not be read count too.
    pub fn game_number(&self) -> u64 {
        self.parts.games()
    }

    /// How many parts have been passed over so far that no game can inherit, such as documents and
    /// styles.
    pub fn passed_over(&self) -> u64 {
        self.passed_over
    }

    /// How many parts so far belong to no game, so that writing every entry and the styles to a
    /// new archive would lose them. Examples are a document, a BLOb and the archive's description.
    pub fn unattached(&self) -> u64 {
        self.unattached
    }

    /// Reads to the end without replaying any more games, and gives all the archive's styles.
    /// Errors on the way go to `report`.
    pub fn into_styles(mut self, mut report: impl FnMut(Error)) -> StyleSheet {
        for part in &mut self.parts {
            _ = part
                .map(|part| self.definitions.add(&part))
                .map_err(&mut report);
        }
        (0..)
            .map_while(|number| self.definitions.style(number))
            .collect()
    }

    fn pass_over(&mut self, part: &Part) {
        self.index.observe(part);
        let is_kept = match part {
            Part::Data | Part::Namebase(_) => true,
            Part::Index(attributes) => !is_listing(attributes),
            Part::IndexEntry(entry) => {
                matches!(**entry, IndexItem::Game(_) | IndexItem::Document(_))
            }
            Part::Info(info) => is_written_anew(info),
            _ => {
                self.passed_over += u64::from(!is_inherited(part));
                self.definitions.add(part)
            }
        };
        self.unattached += u64::from(!is_kept);
    }
}

/// Whether the games that refer to this part get all of it in their heads.
fn is_inherited(part: &Part) -> bool {
    use NamebaseItem::{Annotator, Event, Player, Site, Source, Sponsor};
    matches!(part, Part::NamebaseEntry(item)
        if matches!(**item, Annotator(_) | Event(_) | Player(_) | Site(_) | Source(_) | Sponsor(_)))
}

/// Whether an archive's information holds only what every new archive gets for itself.
fn is_written_anew(info: &ArchiveInfo) -> bool {
    use ArchiveInfoItem::{Created, Creator, Modifiedby, Version};
    info.items.iter().all(|item| {
        matches!(item, Version(_) | Creator(_) | Modifiedby(_) | Created(_))
            || *item == ArchiveInfoItem::Content(Content::new())
    })
}

/// Reads the games among the remaining parts, which may have their own limits.
impl<'a> From<Parts<'a>> for Reader<'a> {
    fn from(parts: Parts<'a>) -> Self {
        Self {
            parts,
            index: IndexEntries::default(),
            definitions: Definitions::default(),
            passed_over: 0,
            unattached: 0,
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.parts.next()? {
                Ok(Part::Game(stored)) => {
                    let index_entry = self.index.take(&stored);
                    let full_head = full_head(&stored, index_entry.as_deref(), &self.definitions);
                    let origin = Origin {
                        stored,
                        full_head,
                        index_entry,
                        definitions: self.definitions.clone(),
                    };
                    return Some(Entry::replay(origin, self.parts.place()));
                }
                Ok(other) => self.pass_over(&other),
                Err(error) => return Some(Err(error)),
            }
        }
    }
}
