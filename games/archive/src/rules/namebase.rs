//! The namebase, and references to it.

use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};

use chess_cif::NamebaseItem;
use cif_game_common::quoted;

use super::{Findings, Severity, values};
use crate::error::Place;
use crate::namebase::{Description, Key, entry_references};

struct Entry {
    place: Place,
    elements: Vec<String>,
    is_referred_to: bool,
}

#[derive(Default)]
pub(super) struct Names {
    entries: HashMap<Key, Entry>,
    /// The id of the entry that has this XML, apart from the id.
    by_data: HashMap<String, String>,
}

impl Names {
    pub fn define(&mut self, item: &NamebaseItem, findings: &mut Findings) {
        self.refer(entry_references(item), findings);
        check_values(item, findings);
        let Some(Description {
            kind,
            id,
            elements,
            data,
        }) = Description::of(item)
        else {
            return;
        };
        // Where the schema lets it be absent, that the kind has an `id` at all is only inferred.
        let Some(id) = id else {
            return findings.warning(format!("the namebase {kind} has no `id` to refer to"));
        };
        let Vacant(slot) = self.entries.entry((kind.clone(), id.clone())) else {
            return findings.error(format!("an earlier namebase {kind} has the id {id} too"));
        };
        slot.insert(Entry {
            place: findings.place,
            elements,
            is_referred_to: kind == "phrase",
        });
        match self.by_data.entry(data) {
            Occupied(other) => findings.error(format!(
                "the namebase {kind} {id} has the same data as {kind} {}",
                other.get()
            )),
            Vacant(slot) => _ = slot.insert(id),
        }
    }

    pub fn contains(&self, item: &NamebaseItem) -> bool {
        Description::of(item).is_some_and(|it| self.by_data.get(&it.data) == it.id.as_ref())
    }

    pub fn refer(&mut self, keys: Vec<Key>, findings: &mut Findings) {
        for key in keys {
            match self.entries.get_mut(&key) {
                Some(entry) => entry.is_referred_to = true,
                None => findings.missing(format!(
                    "no namebase {} with the id {} comes before this reference",
                    key.0,
                    quoted(&key.1)
                )),
            }
        }
    }

    /// The names of an entry's child elements.
    pub fn elements(&self, key: &Key) -> &[String] {
        self.entries.get(key).map_or(&[], |entry| &entry.elements)
    }

    pub fn finish(self, findings: &mut Findings) {
        let entries = self.entries.into_iter();
        let unused = entries.filter(|(_, entry)| !entry.is_referred_to);
        let explain = |(kind, id)| format!("nothing refers to the namebase {kind} {id}");
        let found = unused.map(|(key, entry)| (entry.place, explain(key)));
        findings.in_order(Severity::Error, found);
    }
}

fn check_values(item: &NamebaseItem, findings: &mut Findings) {
    if let NamebaseItem::Event(event) = item {
        values::dates([&event.date], findings);
    } else if let NamebaseItem::Player(player) = item {
        values::dates([&player.birth, &player.death], findings);
    } else if let NamebaseItem::Source(source) = item {
        values::dates([&source.publication, &source.date], findings);
        values::quality(source.quality.as_ref(), findings);
    }
}
