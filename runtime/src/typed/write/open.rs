//! Writes the elements of open content in their places among the declared children.

use std::iter::Peekable;
use std::vec::IntoIter;

use super::{Expected, Writer};
use crate::OpenElement;

/// The open content that an element has yet to write.
pub(in crate::typed) struct Waiting {
    pub(in crate::typed) depth: usize,
    /// How many declared children have been written.
    pub(in crate::typed) declared: usize,
    pub(in crate::typed) elements: Peekable<IntoIter<OpenElement>>,
}

impl Writer<'_> {
    /// Writes the open content that stands before the next declared child, or else `all` that is left.
    pub(in crate::typed) fn write_open_content(&mut self, all: bool) {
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
