//! The index against the games and documents.

use std::collections::HashMap;
use std::collections::hash_map::Entry::Vacant;
use std::rc::Rc;

use chess_cif::{AnyAttribute, Game, IndexItem};
use cif_game_common::quoted;

use super::{Findings, Severity};
use crate::error::Place;
use crate::part::{attribute, is_listing};

/// `game` or `document`, and an id.
type Key = (&'static str, u64);

struct Entry {
    place: Place,
    ordinal: usize,
    /// Its own, or else that of its section.
    signature: Rc<str>,
    is_own_signature: bool,
    is_referred_to: bool,
}

#[derive(Default)]
pub(super) struct Index {
    /// Whether there is an index that is no bare listing.
    pub exists: bool,
    in_listing: bool,
    section_signature: Rc<str>,
    entries: HashMap<Key, Entry>,
    /// The ordinal and key of the entry that was referred to last.
    latest: Option<(usize, Key)>,
    /// The first game or document that came before any index, and how many did.
    early: Option<(Place, u64)>,
}

impl Index {
    pub fn start(&mut self, attributes: &[AnyAttribute]) {
        self.in_listing = is_listing(attributes);
        self.exists |= !self.in_listing;
        let signature = attribute(attributes, "signature");
        self.section_signature = signature.unwrap_or_default().into();
    }

    pub fn define(&mut self, item: &IndexItem, findings: &mut Findings) {
        let (kind, id, signature) = match item {
            _ if self.in_listing => return,
            IndexItem::Game(game) => ("game", game.id, game.signature.as_deref()),
            IndexItem::Document(document) => ("document", document.id, None),
            _ => return,
        };
        let Some(id) = id.map(u64::from) else {
            return findings.error(format!("the index entry of a {kind} has no `id`"));
        };
        let ordinal = self.entries.len();
        let Vacant(slot) = self.entries.entry((kind, id)) else {
            return findings.error(format!("the index already has a {kind} with the id {id}"));
        };
        let signature = signature.filter(|own| !own.is_empty());
        slot.insert(Entry {
            place: findings.place,
            ordinal,
            signature: signature.map_or_else(|| self.section_signature.clone(), Into::into),
            is_own_signature: signature.is_some(),
            is_referred_to: false,
        });
    }

    pub fn game(&mut self, game: &Game, findings: &mut Findings) {
        let Some(id) = game.info.head.as_ref().and_then(|head| head.id) else {
            return match self.exists {
                true => findings.error("the archive has an index, so the head needs an `id`"),
                false => self.came_early(findings.place),
            };
        };
        let own = game.signature.as_deref().unwrap_or_default();
        let Some(entry) = self.refer(("game", *id), findings) else {
            return;
        };
        if own != &*entry.signature && (entry.is_own_signature || !own.is_empty()) {
            let (own, listed) = (quoted(own), quoted(&entry.signature));
            findings.error(format!(
                "the game's signature is {own}, but that of its index entry is {listed}"
            ));
        }
    }

    /// The schema asks every document for an id, which without an index refers to nothing.
    pub fn document(&mut self, id: u64, findings: &mut Findings) {
        match self.exists {
            true => _ = self.refer(("document", id), findings),
            false => self.came_early(findings.place),
        }
    }

    fn came_early(&mut self, place: Place) {
        self.early.get_or_insert((place, 0)).1 += 1;
    }

    fn refer(&mut self, key: Key, findings: &mut Findings) -> Option<&Entry> {
        let (kind, id) = key;
        let Some(entry) = self.entries.get_mut(&key) else {
            findings.missing(format!(
                "no index entry with the id {id} comes before this {kind}"
            ));
            return None;
        };
        let latest = self.latest.replace((entry.ordinal, key));
        if std::mem::replace(&mut entry.is_referred_to, true) {
            findings.error(format!("an earlier {kind} has the id {id} too"));
        } else if let Some((_, (other_kind, other))) = latest.filter(|it| it.0 > entry.ordinal) {
            findings.error(format!(
                "the index lists {kind} {id} before {other_kind} {other}, but here it comes after"
            ));
        }
        Some(entry)
    }

    pub fn finish(self, findings: &mut Findings) {
        if let Some((place, count)) = self.early.filter(|_| self.exists) {
            let message = format!(
                "the archive has an index, but no entry comes before this game or document \
                 ({count} in all)"
            );
            findings.at(place, Severity::Error, message);
        }
        let entries = self.entries.into_iter();
        let unused = entries.filter(|(_, entry)| !entry.is_referred_to);
        let explain = |(kind, id)| format!("no {kind} after this index entry has its id {id}");
        let found = unused.map(|(key, entry)| (entry.place, explain(key)));
        findings.in_order(Severity::Error, found);
    }
}
