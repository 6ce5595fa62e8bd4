//! The namebase, and references to it.

use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::fmt::Display;

use chess_cif::{NamebaseId, NamebaseItem};
use cif_game_common::quoted;

use super::{Findings, Severity, values};
use crate::error::Place;

/// The names of those elements of a group that `$holder` has.
macro_rules! given {
    (Site, $holder:expr) => {
        given!([location country latitude longitude], $holder)
    };
    (Event, $holder:expr) => {
        given!([title siteid date r#type mode rounds category sponsorid complete boardpoints
            threepointsforwin tiebreak], $holder)
    };
    (Player, $holder:expr) => {
        given!([name surname forename regioncode nation species gender teamid networkaddress
            birth death], $holder)
    };
    (Source, $holder:expr) => {
        given!([title publisher publication version date quality], $holder)
    };
    ([$($field:ident)*], $holder:expr) => {
        [$((stringify!($field), $holder.$field.is_some())),*]
            .into_iter()
            .filter_map(|(name, is_given)| is_given.then_some(name.trim_start_matches("r#")))
            .collect::<Vec<&'static str>>()
    };
}
pub(super) use given;

/// The element name of an entry.
type Kind = &'static str;

struct Entry {
    place: Place,
    elements: Vec<&'static str>,
    is_referred_to: bool,
}

#[derive(Default)]
pub(super) struct Names {
    entries: HashMap<(Kind, u64), Entry>,
    /// The id of the entry that has this XML, apart from the id.
    by_data: HashMap<String, u64>,
}

impl Names {
    pub fn define(&mut self, item: NamebaseItem, findings: &mut Findings<'_>) {
        let zero = NamebaseId::try_from(0_u64).expect("ids start at 0");
        macro_rules! add {
            ($kind:literal, $entry:ident, $elements:expr) => {{
                let id: Option<NamebaseId> = $entry.id.into();
                $entry.id = zero.into();
                let data = $entry.to_xml($kind).ok();
                self.add($kind, id.map(u64::from), $elements, data, findings);
            }};
        }
        match item {
            NamebaseItem::Site(mut site) => add!("site", site, given!(Site, site)),
            NamebaseItem::Event(mut event) => {
                self.refer("site", event.siteid.map(u64::from), findings);
                self.refer("sponsor", event.sponsorid.map(u64::from), findings);
                values::dates([&event.date], findings);
                add!("event", event, given!(Event, event));
            }
            NamebaseItem::Player(mut player) => {
                self.refer("team", player.teamid.map(u64::from), findings);
                values::dates([&player.birth, &player.death], findings);
                add!("player", player, given!(Player, player));
            }
            NamebaseItem::Source(mut source) => {
                values::dates([&source.publication, &source.date], findings);
                values::quality(source.quality.as_ref(), findings);
                add!("source", source, given!(Source, source));
            }
            NamebaseItem::Team(mut team) => add!("team", team, Vec::new()),
            NamebaseItem::Annotator(mut annotator) => add!("annotator", annotator, Vec::new()),
            NamebaseItem::Sponsor(mut sponsor) => add!("sponsor", sponsor, Vec::new()),
            NamebaseItem::Creator(mut creator) => add!("creator", creator, Vec::new()),
            NamebaseItem::Phrase(mut phrase) => add!("phrase", phrase, Vec::new()),
            _ => {}
        }
    }

    fn add(
        &mut self,
        kind: Kind,
        id: Option<u64>,
        elements: Vec<&'static str>,
        data: Option<String>,
        findings: &mut Findings<'_>,
    ) {
        // Where the schema lets it be absent, that the kind has an `id` at all is only inferred.
        let Some(id) = id else {
            return findings.warning(format!("the namebase {kind} has no `id` to refer to"));
        };
        let Vacant(slot) = self.entries.entry((kind, id)) else {
            return findings.error(format!("an earlier namebase {kind} has the id {id} too"));
        };
        slot.insert(Entry {
            place: findings.place,
            elements,
            is_referred_to: kind == "phrase",
        });
        match data.map(|data| self.by_data.entry(data)) {
            Some(Occupied(other)) => findings.error(format!(
                "the namebase {kind} {id} has the same data as {kind} {}",
                other.get()
            )),
            Some(Vacant(slot)) => _ = slot.insert(id),
            None => {}
        }
    }

    /// Follows a reference, if there is one, and gives the names of the entry's elements.
    pub fn refer(
        &mut self,
        kind: Kind,
        id: Option<impl Display + Copy + TryInto<u64>>,
        findings: &mut Findings<'_>,
    ) -> &[&'static str] {
        let Some(id) = id else {
            return &[];
        };
        match (id.try_into().ok()).and_then(|id| self.entries.get_mut(&(kind, id))) {
            Some(entry) => {
                entry.is_referred_to = true;
                &entry.elements
            }
            None => {
                let id = quoted(&id.to_string());
                findings.missing(format!(
                    "no namebase {kind} with the id {id} comes before this reference"
                ));
                &[]
            }
        }
    }

    pub fn finish(self, findings: &mut Findings<'_>) {
        let entries = self.entries.into_iter();
        let unused = entries.filter(|(_, entry)| !entry.is_referred_to);
        let explain = |(kind, id)| format!("nothing refers to the namebase {kind} {id}");
        let found = unused.map(|(key, entry)| (entry.place, explain(key)));
        findings.in_order(Severity::Error, found);
    }
}
