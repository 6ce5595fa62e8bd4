//! Finds the variant of an enum from the name of the element, or of its type.

use std::sync::OnceLock;

use foldhash::HashMap;

use super::{Reader, UNDECLARED};
use crate::engine::derives;
use crate::tables::Methods;
use crate::typed::Schema;

/// The keys of the elements or types that an enum's variants stand for. A last variant for
/// undeclared elements has none.
pub struct VariantKeys {
    pub(crate) keys: &'static [&'static str],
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
    fn place(&self, id: u32, number: &dyn Fn(&str) -> u32) -> usize {
        let ids = self.keys.iter().map(|&key| number(key));
        let places = self
            .places
            .get_or_init(|| ids.chain([UNDECLARED]).zip(0..).collect());
        places.get(&id).copied().unwrap_or(usize::MAX)
    }
}

impl Reader<'_> {
    pub fn by_element(&mut self, schema: &Schema, variants: &VariantKeys) -> usize {
        variants.place(self.element_in(schema), &|key| schema.element_id(key))
    }

    pub fn by_type(&mut self, schema: &Schema, variants: &VariantKeys) -> usize {
        let place = |ty| variants.place(ty, &|key| schema.type_id(key));
        match place(self.type_in(schema)) {
            usize::MAX => self.nearest_alternative(schema).map_or(usize::MAX, place),
            found => found,
        }
    }

    /// Among the types that the element's declaration offers, the nearest one above that which its
    /// `xsi:type` names. Simple and untyped variants keep that attribute.
    #[cold]
    fn nearest_alternative(&self, schema: &Schema) -> Option<u32> {
        let (tables, actual) = (self.tables, self.cursor.type_id()?);
        let element = tables.element(self.cursor.element()?);
        let is_below = |ty, ancestor| derives(tables, ty, ancestor, Methods::default());
        let declared = element.alternatives.first().map(|_| element.r#type);
        let offered = element
            .alternatives
            .iter()
            .map(|own| own.r#type)
            .chain(declared);
        let above = offered.filter(|&ty| is_below(actual, ty));
        schema.own_type(
            tables,
            above.reduce(|best, ty| if is_below(ty, best) { ty } else { best })?,
        )
    }
}
