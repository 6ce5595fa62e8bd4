//! The field for open content.

use super::fields::Fields;
use crate::OpenElement;
use crate::typed::write::open::Waiting;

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
