//! Sets the elements of open content aside, so that the fields see only the declared children.

use super::Reader;
use super::fields::{Fields, Rounds};
use crate::OpenElement;
use crate::typed::Result;

/// The open content of an element that is being read.
pub(super) struct Gathered {
    depth: usize,
    /// The particle number of open content in the element's type.
    particle: u32,
    /// How many declared children have started.
    declared: usize,
    elements: Vec<OpenElement>,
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

impl Fields<'_, '_> {
    /// Begins to gather the open content of the element just entered, which will go into `_field`.
    pub fn gather<T>(&mut self, _field: fn(&T) -> &Vec<OpenElement>) {
        let reader = &mut *self.reader;
        let ty = reader.cursor.type_id().unwrap_or_default();
        reader.open.push(Gathered {
            depth: reader.cursor.depth(),
            particle: reader.tables.particle_count(ty),
            declared: 0,
            elements: Vec::new(),
        });
    }

    /// All that was gathered, once the declared children have been read.
    pub fn open_content(&mut self) -> Vec<OpenElement> {
        self.peek();
        let Some(Gathered {
            declared,
            mut elements,
            ..
        }) = self.reader.open.pop()
        else {
            return Vec::new();
        };
        for element in &mut elements {
            element.before.take_if(|before| *before == declared);
        }
        elements
    }
}

impl Rounds<'_, '_> {
    pub fn open_content(&mut self, field: &mut Option<Vec<OpenElement>>) {
        if self.fields.peek() == super::END {
            *field = Some(self.fields.open_content());
        }
    }
}
