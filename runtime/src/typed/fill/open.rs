//! The field for open content.

use super::fields::{Fields, Rounds};
use crate::OpenElement;
use crate::typed::read::END;
use crate::typed::read::open::Gathered;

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
        if self.fields.peek() == END {
            *field = Some(self.fields.open_content());
        }
    }
}
