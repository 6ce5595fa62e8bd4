//! `xs:ID`, `xs:IDREF` and `xs:ENTITY`.

use std::collections::BTreeSet;

use foldhash::HashSet;
use xsdc_engine::simple::Reference;

use super::DRAWS;
use super::slot::{Editor, Slot};
use crate::values::Value;

impl<'a> Editor<'a, '_> {
    pub fn settle_ids(&mut self) {
        let mut slots = self.slots_with(Reference::Id);
        // Values that cannot change come first, so that the others give way.
        slots.sort_by_key(|slot| self.is_free(slot));
        let (mut ids, mut taken) = (Vec::new(), HashSet::default());
        for slot in &slots {
            let is_taken = |editor: &Self| {
                editor
                    .names(slot, Reference::Id)
                    .iter()
                    .any(|id| taken.contains(id))
            };
            for rejected in 1..=DRAWS {
                match is_taken(self) {
                    true if rejected < DRAWS => self.redraw(slot, rejected),
                    true => self.drop_one(std::slice::from_ref(slot)),
                    false => break,
                }
            }
            let names = self.names(slot, Reference::Id).into_iter();
            ids.extend(names.filter(|id| taken.insert(id.clone())));
        }
        let mut in_use = HashSet::default();
        for slot in self.slots_with(Reference::IdRef) {
            let mut dangling = self.names(&slot, Reference::IdRef);
            dangling.retain(|name| !taken.contains(name));
            if !dangling.is_empty() && !self.point_at_one(&slot, &ids) {
                for name in dangling {
                    if !taken.contains(&name) && self.make_id(&name, &slots, &in_use) {
                        taken.insert(name.clone());
                        ids.push(name);
                    } else if !taken.contains(&name) {
                        self.drop_one(std::slice::from_ref(&slot));
                    }
                }
            }
            in_use.extend(self.names(&slot, Reference::IdRef));
        }
    }

    /// Makes a reference, or each in a list, name one of `ids`.
    fn point_at_one(&mut self, slot: &Slot<'_>, ids: &[String]) -> bool {
        let count = self.names(slot, Reference::IdRef).len();
        for _ in 0..DRAWS.min(2 * ids.len() as u32) {
            let start = self.values.random.usize(..ids.len());
            let chosen = ids[start..].iter().chain(ids.iter().cycle()).take(count);
            let value = Value::free(Vec::from_iter(chosen.map(String::as_str)).join(" "));
            if self.takes(slot, &value) {
                self.set(slot, Some(value));
                return true;
            }
        }
        false
    }

    /// Gives the ID `name` to one of `slots` that nothing refers to yet.
    fn make_id(&mut self, name: &str, slots: &[Slot<'_>], in_use: &HashSet<String>) -> bool {
        // Other references may come to rely on the value, so it is not free to change again.
        let value = Value::new(name);
        let is_spare = |slot: &&Slot<'_>| {
            let mut ids = self.names(slot, Reference::Id).into_iter();
            self.takes(slot, &value) && ids.all(|id| !in_use.contains(&id))
        };
        let spare = slots.iter().find(is_spare);
        spare.map(|slot| self.set(slot, Some(value))).is_some()
    }

    pub fn entities(&self) -> BTreeSet<String> {
        let slots = self.slots_with(Reference::Entity).into_iter();
        slots
            .flat_map(|slot| self.names(&slot, Reference::Entity))
            .collect()
    }

    fn slots_with(&self, kind: Reference) -> Vec<Slot<'a>> {
        let (index, schema) = (self.index, self.index.schema);
        let holds = |ty| index.simple.holds_reference(ty, kind);
        // Most elements have none, and are passed over without listing their slots.
        let may_hold = |ty| {
            let mut attributes = index
                .uses(ty)
                .iter()
                .map(|used| schema[used.attribute].r#type);
            holds(index.text_type(ty)) || attributes.any(holds)
        };
        let tags = self
            .root
            .descendants(&[])
            .filter(|(_, tag)| tag.ty.is_some_and(may_hold));
        let slots = tags.flat_map(|(path, _)| self.slots(&path));
        slots.filter(|slot| holds(slot.ty)).collect()
    }

    /// The names of one kind in a slot's value.
    fn names(&self, slot: &Slot<'_>, kind: Reference) -> Vec<String> {
        let names = |value| self.index.simple.references(slot.ty, value, kind);
        self.get(slot).map(names).unwrap_or_default()
    }
}
