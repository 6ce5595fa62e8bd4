//! Follows an element's children through the slots that the grammar gives it.

use super::Tag;
use super::grammar::Slot;
use super::lexical::alternatives;

/// How far an element's children have come through its slots.
#[derive(Clone, Copy)]
pub(super) struct ChildPosition {
    pub(super) slots: &'static [Slot],
    /// Whether the first of `slots` already has a child.
    started: bool,
}

impl ChildPosition {
    pub(super) fn of(tag: Tag) -> Self {
        Self {
            slots: tag.slots(),
            started: false,
        }
    }

    /// The slots that the next child may go to.
    pub(super) fn open(&self) -> &'static [Slot] {
        let end = self.missing().map_or(self.slots.len(), |place| place + 1);
        &self.slots[..end]
    }

    /// The place of the first slot that still needs a child.
    pub(super) fn missing(&self) -> Option<usize> {
        (usize::from(self.started)..self.slots.len()).find(|&place| self.slots[place].required)
    }

    pub(super) fn advance(&mut self, name: &str) -> Option<Tag> {
        for (place, slot) in self.open().iter().enumerate() {
            if let Some(&tag) = slot.tags.iter().find(|tag| tag.name() == name) {
                self.started = slot.repeats;
                self.slots = match slot.last {
                    true => &[],
                    false => &self.slots[place + usize::from(!slot.repeats)..],
                };
                return Some(tag);
            }
        }
        None
    }
}

/// The names of the elements in `slots` that are `offered`.
pub(super) fn describe(slots: &[Slot], offered: impl Fn(&str) -> bool) -> String {
    let mut names = Vec::new();
    for tag in slots.iter().flat_map(|slot| slot.tags) {
        if offered(tag.name()) && !names.contains(&tag.name()) {
            names.push(tag.name());
        }
    }
    alternatives(&names)
}
