//! Sets the elements of open content aside, so that the fields see only the declared children.

use super::Reader;
use crate::OpenElement;
use crate::typed::Result;

/// The open content of an element that is being read.
pub(in crate::typed) struct Gathered {
    pub(in crate::typed) depth: usize,
    /// The particle number of open content in the element's type.
    pub(in crate::typed) particle: u32,
    /// How many declared children have started.
    pub(in crate::typed) declared: usize,
    pub(in crate::typed) elements: Vec<OpenElement>,
}

impl Reader<'_> {
    /// Reads the child that has just started if it is open content, and says whether it was.
    pub(super) fn gather_child(&mut self) -> Result<bool> {
        let depth = self.cursor.depth();
        let Some(parent) = self
            .open
            .last_mut()
            .filter(|parent| parent.depth + 1 == depth)
        else {
            return Ok(false);
        };
        if parent.particle != self.cursor.particle() {
            parent.declared += 1;
            return Ok(false);
        }
        let before = parent.declared;
        let element = OpenElement::new(self.any_element()?).with_before(before);
        if let Some(parent) = self.open.last_mut() {
            parent.elements.push(element);
        }
        Ok(true)
    }
}
