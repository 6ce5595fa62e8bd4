//! Finds the variant of an enum from the name of the element, or of its type.

use std::sync::OnceLock;

use foldhash::HashMap;

use super::{Reader, UNDECLARED};
use crate::typed::{Key, Result, Schema, Term};

/// The keys of the elements or types that an enum's variants stand for. A last variant for
/// undeclared elements has none.
pub struct VariantKeys {
    keys: &'static [&'static str],
    places: OnceLock<HashMap<u32, usize>>,
}

impl VariantKeys {
    pub const fn new(keys: &'static [&'static str]) -> Self {
        Self {
            keys,
            places: OnceLock::new(),
        }
    }

    /// The place of the variant for the element or type `id`. `number` gives the id of a key.
    fn place(&self, id: u32, number: &dyn Fn(Key) -> u32) -> usize {
        let ids = self.keys.iter().map(|&key| number(key.into()));
        let places = self
            .places
            .get_or_init(|| ids.chain([UNDECLARED]).zip(0..).collect());
        places.get(&id).copied().unwrap_or(usize::MAX)
    }
}

/// The constructor of a variant of `E`, whatever that variant holds.
pub trait ReadVariant<E> {
    fn read(&self, reader: &mut Reader) -> Result<E>;
}

impl<T: Term, E> ReadVariant<E> for fn(T) -> E {
    fn read(&self, reader: &mut Reader) -> Result<E> {
        reader.variant(0, *self)
    }
}

impl Reader<'_> {
    pub fn by_element(&mut self, schema: &Schema, variants: &VariantKeys) -> usize {
        variants.place(self.element_in(schema), &|key| schema.element_id(key))
    }

    pub fn by_type(&mut self, schema: &Schema, variants: &VariantKeys) -> usize {
        variants.place(self.type_in(schema), &|key| schema.type_id(key))
    }
}
