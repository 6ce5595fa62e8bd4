//! What XSD 1.1 adds for children that match a wildcard: open content, and that a name keeps the
//! type which the parent's content model gives it.

use super::children::{Assessment, Search};
use super::{Engine, Expanded, Holds, Site, Xsi, derives};
use crate::Error;
use crate::tables::Methods;

impl Engine<'_> {
    /// Gives a child that no leaf can take to its parent's open content. Returns that wildcard.
    pub(super) fn admit_to_open_content(&mut self, search: &Search) -> Option<u32> {
        let parent = self.frames.last_mut()?;
        let open = parent
            .r#type
            .model
            .open
            .filter(|open| search.is_admitted(open.wildcard))?;
        if let Some(suffix) = search.model.suffix {
            self.counters
                .is_complete(search.model, parent.state)
                .then_some(())?;
            parent.state.node = suffix;
        }
        self.particle = search.model.leaves.len() as u32;
        Some(open.wildcard)
    }

    /// Takes into account the type that the parent's type, or one of its bases, declares for the name
    /// of a child that has matched a wildcard.
    pub(super) fn with_local_type(
        &self,
        search: &Search,
        assessment: Option<Assessment>,
    ) -> Option<Assessment> {
        let tables = self.tables;
        let first = self.frames.last().map(|parent| parent.type_id);
        let mut lineage = first.into_iter().flat_map(|ty| tables.ancestry(ty));
        let local = lineage.find_map(|ty| {
            let model = &tables.r#type(ty).model.automaton;
            Search { model, ..*search }.sibling()
        });
        Some(
            match (assessment?, local.map(|id| tables.element(id).r#type)) {
                (Assessment::Declared(id), Some(ty)) => Assessment::DeclaredTwice(id, ty),
                (Assessment::Typed(_), Some(ty)) => Assessment::Typed(ty),
                (other, _) => other,
            },
        )
    }

    /// Opens an element by its global declaration, and checks that it fits its `local` type too.
    pub(super) fn start_declared_twice(
        &mut self,
        (id, local): (u32, u32),
        name: Expanded,
        xsi: Option<&Xsi>,
        site: &Site,
    ) {
        self.start_declared(id, || name, xsi, site);
        let frame = self
            .frames
            .last()
            .filter(|frame| frame.holds != Holds::Anything);
        if frame
            .is_some_and(|frame| !derives(self.tables, frame.type_id, local, Methods::default()))
        {
            self.report(site, |engine| {
                let message = format!(
                    "{} matches a wildcard, but its parent declares that name with another type",
                    name.quoted()
                );
                Error::invalid("cvc-complex-type.5", message).with_expected(format!(
                    "the {} or one derived from it",
                    engine.describe_type(local)
                ))
            });
        }
    }
}
