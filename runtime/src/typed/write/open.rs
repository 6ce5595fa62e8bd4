//! Writes the elements of open content in their places among the declared children.

use std::iter::Peekable;
use std::vec::IntoIter;

use super::fields::Fields;
use super::{Expected, Writer};
use crate::OpenElement;

/// The open content that an element has yet to write.
pub(super) struct Waiting {
    depth: usize,
    /// How many declared children have been written.
    declared: usize,
    elements: Peekable<IntoIter<OpenElement>>,
}

impl Writer<'_> {
    /// Writes the open content that stands before the next declared child, or else `all` that is left.
    pub(super) fn write_open_content(&mut self, all: bool) {
        let depth = self.types.len();
        let Some(mut waiting) = self.open_content.pop_if(|waiting| waiting.depth == depth) else {
            return;
        };
        let child = std::mem::take(&mut self.next);
        let particle = self
            .tables()
            .particle_count(self.current_type().unwrap_or_default());
        let is_due = |open: &OpenElement| {
            all || open.before.is_some_and(|before| before <= waiting.declared)
        };
        while let Some(open) = waiting.elements.next_if(is_due) {
            self.next.expected = Some(Expected {
                particle,
                choice: 0,
                same: &[],
            });
            self.any_element(&open.element);
        }
        self.next = child;
        waiting.declared += 1;
        self.open_content.extend((!all).then_some(waiting));
    }
}

impl Fields<'_, '_> {
    /// Comes before the fields, so that each declared child can be preceded by its open content.
    pub fn interleave(&mut self, elements: &[OpenElement]) {
        if !elements.is_empty() {
            // The writer outlives the value, so it cannot borrow from it.
            let mut elements = elements.to_vec();
            elements.sort_by_key(|open| open.before.unwrap_or(usize::MAX));
            self.writer.open_content.push(Waiting {
                depth: self.writer.types.len(),
                declared: 0,
                elements: elements.into_iter().peekable(),
            });
        }
    }

    /// Writes what is left of the elements that [`Fields::interleave`] was given.
    pub fn open_content(&mut self, _: &[OpenElement]) {
        self.writer.write_open_content(true);
    }
}
