//! `xs:ID`, `xs:IDREF` and `xs:ENTITY`.

use foldhash::{HashMap, HashSet};
use smol_str::SmolStr;

use super::{Engine, Root, Site};
use crate::names::{NoPrefixes, Prefixes};
use crate::simple::Reference;
use crate::xml::Position;
use crate::{Cause, Error};

/// How much of the end of its path a waiting reference keeps.
const KEPT_PATH: usize = 256;

#[derive(Default)]
pub(super) struct References {
    ids: HashSet<SmolStr>,
    /// In XSD 1.1, which lets an element have one ID twice, each ID is here with its element.
    owners: HashMap<SmolStr, u64>,
    /// Whether the value at hand is the default of an attribute, which has no site of its own.
    pub(super) in_default_attribute: bool,
    /// The first reference to each ID that has not appeared yet.
    waiting: HashMap<SmolStr, Waiting>,
    /// How many have had to wait, which keeps them in order.
    count: usize,
    /// Whether a reference to a missing ID is only noted.
    are_forgiven: bool,
    /// The unparsed entities of a document that is being written.
    pub(super) entities: HashSet<SmolStr>,
}

struct Waiting {
    order: usize,
    position: Option<Position>,
    path: SmolStr,
}

impl References {
    pub(super) fn new(are_forgiven: bool) -> Self {
        Self {
            are_forgiven,
            ..Self::default()
        }
    }

    pub(super) fn is_waiting_for(&self, id: &str) -> bool {
        self.waiting.contains_key(id)
    }
}

#[cold]
pub(crate) fn missing_id(id: &str) -> Error {
    let error = Error::invalid("cvc-id.1", "nothing has the ID that this refers to");
    (error.with_cause(Cause::Identity).with_value(id)).with_expected("an ID of the document")
}

impl Engine<'_> {
    #[inline(never)]
    pub(super) fn note_references(
        &mut self,
        ty: u32,
        text: &str,
        prefixes: &dyn Prefixes,
        site: &Site,
    ) {
        let is_part = matches!(self.root, Root::Type(_));
        let simple = &self.tables.simple;
        simple.references(ty, text, prefixes, &mut |kind, name| match kind {
            Reference::Id => self.note_id(name, site),
            _ if is_part => {}
            Reference::IdRef => self.note_id_reference(name, site),
            Reference::Entity => self.check_entity(name, site),
        });
    }

    fn note_id(&mut self, id: &str, site: &Site) {
        if !self.references.waiting.is_empty() {
            self.references.waiting.remove(id);
        }
        let is_free = match self.tables.is_1_1() {
            true => self.claim_id(id, site),
            false => self.references.ids.insert(id.into()),
        };
        if !is_free {
            self.report_as(Cause::Identity, site, |_| {
                let error = Error::invalid("cvc-id.2", "this ID is already in use");
                error
                    .with_value(id)
                    .with_expected("an ID that is unique in the document")
            });
        }
    }

    /// False if another element has the ID. One in an element's content identifies the parent.
    fn claim_id(&mut self, id: &str, site: &Site) -> bool {
        let in_attribute = site.attribute().is_some() || self.references.in_default_attribute;
        let owner = self.frames.iter().nth_back(usize::from(!in_attribute));
        let owner = owner.map(|frame| frame.children.serial());
        if owner.is_none() && !matches!(self.root, Root::Type(_)) {
            let message =
                "an ID in an element's content identifies its parent, and the root has none";
            self.report_as(Cause::Identity, site, |_| {
                Error::invalid("cvc-id.1", message).with_value(id)
            });
        }
        let owner = owner.unwrap_or(0);
        *self.references.owners.entry(id.into()).or_insert(owner) == owner
    }

    fn note_id_reference(&mut self, id: &str, site: &Site) {
        if self.references.ids.contains(id)
            || self.references.owners.contains_key(id)
            || self.references.waiting.contains_key(id)
        {
            return;
        }
        let mut path = self.path_to(site);
        let excess = path.len().saturating_sub(KEPT_PATH);
        if excess > 0 {
            let cut = (excess..path.len())
                .find(|&cut| path.as_bytes()[cut] == b'/')
                .unwrap_or(path.len());
            path.replace_range(..cut, "…");
        }
        let references = &mut self.references;

        references.count += 1;
        let waiting = Waiting {
            order: references.count,
            position: site.position(),
            path: path.into(),
        };
        references.waiting.insert(id.into(), waiting);
    }

    fn check_entity(&mut self, name: &str, site: &Site) {
        let is_declared = match site {
            Site::Read(reader, _) => reader.is_unparsed_entity(name),
            Site::Written(..) => self.references.entities.contains(name),
        };
        if !is_declared {
            self.report_as(Cause::Value, site, |_| {
                let error =
                    Error::invalid("cvc-datatype-valid.1.2.1", "no such entity is declared");
                error
                    .with_value(name)
                    .with_expected("an unparsed entity of the DOCTYPE")
            });
        }
    }

    /// Reports the references whose ID never came.
    pub(super) fn finish(&mut self) {
        if self.references.waiting.is_empty() || self.fault_log.is_some() {
            return;
        }
        let mut unresolved: Vec<_> = self.references.waiting.drain().collect();
        unresolved.sort_unstable_by_key(|(_, waiting)| waiting.order);
        for (id, Waiting { position, path, .. }) in unresolved {
            let error = missing_id(&id).with_path(path);
            let error = Position::locate_if_known(position, error);
            if self.references.are_forgiven {
                let site = Site::Written(&NoPrefixes, None);
                self.skip(&site, |_| error.with_hint(Some("kept as it is")));
            } else if self.has_room() {
                self.found.push(error);
            }
        }
    }
}
