//! A compiled schema as flat lists that refer to one another by index.
//!
//! The compiler fills in what it decides, and [`Tables::indexed`] derives the rest. Tables that come
//! straight from the compiler number their elements and types as its model does.

mod components;
pub(crate) mod guide;
#[cfg(feature = "json")]
pub mod json_keys;
mod model;
pub(crate) mod short_cut;
mod spellings;
mod types;

use std::sync::Arc;

pub use components::{
    Alternative, AttributeUse, Constraint, Element, Excluded, Methods, Process, Wildcard,
};
pub(crate) use model::{Automaton, Counting, START};
pub use model::{Leaf, Model, Node, OpenContent, Particle, Term, UNBOUNDED};
pub(crate) use spellings::Spellings;
pub use types::{Content, Type};

use crate::identity::IdentityTable;
use crate::name_map::NameMap;
use crate::simple::SimpleTable;

/// An index into [`Tables::names`].
pub type NameId = u32;

/// The id of `xs:anyType`.
pub const ANY_TYPE: u32 = 0;
/// The id of `xs:anySimpleType`.
pub const ANY_SIMPLE_TYPE: u32 = 1;
/// The number of every namespace that the schema does not mention.
pub(crate) const OTHER_NAMESPACE: u32 = u32::MAX;

/// All that validation needs to know of a schema.
#[derive(Default)]
pub struct Tables {
    pub simple: SimpleTable,
    pub identity: IdentityTable,
    /// The first is the empty string: no namespace.
    pub namespaces: Vec<String>,
    /// The number of a namespace, and a local name.
    pub names: Vec<(u32, Arc<str>)>,
    pub elements: Vec<Element>,
    pub types: Vec<Type>,
    pub global_attributes: Vec<AttributeUse>,
    pub wildcards: Vec<Wildcard>,
    /// Types, each with the advice to give when one of its own children is out of place.
    pub hints: Vec<(u32, String)>,
    pub index: Derived<Index>,
}

/// Finds global components by name.
#[derive(Default)]
pub struct Index {
    namespaces: NameMap<u32>,
    elements: NameMap<u32>,
    types: NameMap<u32>,
    attributes: NameMap<u32>,
    #[cfg(feature = "json")]
    json_keys: json_keys::Catalogue,
}

/// What follows from the other fields of a table, and so is left out of generated code.
#[derive(Default)]
pub struct Derived<T>(T);

impl<T> std::ops::Deref for Derived<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl std::fmt::Debug for Tables {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Tables").finish_non_exhaustive()
    }
}

impl Tables {
    /// Fills in everything derived. Tables are of no use before this.
    #[must_use]
    pub fn indexed(mut self) -> Self {
        let names = &self.names;
        let mut globals = vec![None; names.len()];
        for element in self.elements.iter().filter(|element| element.global) {
            globals[element.name as usize] = Some(element);
        }
        for ty in &mut self.types {
            ty.model.derive(names, &self.elements, &globals);
            ty.derive(names, &self.simple);
        }
        let elements = self.elements.iter().zip(0..).filter(|(own, _)| own.global);
        let types = self.types.iter().zip(0..);
        let attributes = self.global_attributes.iter();
        self.index = Derived(Index {
            namespaces: NameMap::new(
                self.namespaces
                    .iter()
                    .map(|own| (0, own.as_str().into()))
                    .zip(0..),
            ),
            elements: by_name(names, elements.map(|(own, id)| (own.name, id))),
            types: by_name(names, types.filter_map(|(own, id)| Some((own.name?, id)))),
            attributes: by_name(names, attributes.map(|own| own.name).zip(0..)),
            #[cfg(feature = "json")]
            json_keys: Default::default(),
        });
        self
    }

    /// Whether the rules of XSD 1.1 apply.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_1_1(&self) -> bool {
        self.simple.is_1_1()
    }

    pub fn global_element(&self, namespace: &str, local: &str) -> Option<u32> {
        self.find_element(self.namespace_number(namespace), local)
    }

    pub fn named_type(&self, namespace: &str, local: &str) -> Option<u32> {
        let number = self.namespace_number(namespace);
        self.index.types.get(number, local).copied()
    }

    #[inline]
    pub fn element(&self, id: u32) -> &Element {
        &self.elements[id as usize]
    }

    /// The namespace and the local name.
    #[inline]
    pub fn name(&self, id: NameId) -> (&str, &str) {
        let (namespace, local) = &self.names[id as usize];
        (&self.namespaces[*namespace as usize], local)
    }

    #[inline]
    pub fn r#type(&self, ty: u32) -> &Type {
        &self.types[ty as usize]
    }

    pub fn type_name(&self, ty: u32) -> Option<NameId> {
        self.r#type(ty).name
    }

    /// `xs:anyType` is its own base.
    #[inline]
    pub fn base(&self, ty: u32) -> u32 {
        self.r#type(ty).base
    }

    /// The type, its base, and so on up to `xs:anyType`.
    pub fn ancestry(&self, ty: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(ty), |&ty| (ty != ANY_TYPE).then(|| self.base(ty)))
    }

    /// The elements and wildcards in a type's content model.
    #[inline]
    pub fn particle_count(&self, ty: u32) -> u32 {
        self.r#type(ty).model.leaves().len() as u32
    }

    /// The element of a particle; `None` for a wildcard.
    #[inline]
    pub fn particle_element(&self, ty: u32, particle: u32) -> Option<u32> {
        self.r#type(ty).model.leaves()[particle as usize].element()
    }

    #[inline]
    pub fn attribute_count(&self, ty: u32) -> u32 {
        self.r#type(ty).attributes.len() as u32
    }

    #[inline]
    pub fn attribute(&self, ty: u32, number: u32) -> &AttributeUse {
        &self.r#type(ty).attributes[number as usize]
    }

    /// The simple type of an element's value. For a simple type, that is the type itself.
    #[inline]
    pub fn simple_content(&self, ty: u32) -> Option<u32> {
        match self.r#type(ty).content {
            Content::Value(simple) => Some(simple),
            _ => None,
        }
    }

    #[inline]
    pub fn is_mixed(&self, ty: u32) -> bool {
        self.r#type(ty).content == Content::Mixed
    }

    pub fn namespace_number(&self, namespace: &str) -> u32 {
        let number = self.index.namespaces.get(0, namespace);
        number.copied().unwrap_or(OTHER_NAMESPACE)
    }

    pub fn find_element(&self, namespace: u32, local: &str) -> Option<u32> {
        self.index.elements.get(namespace, local).copied()
    }

    pub(crate) fn find_attribute(&self, namespace: u32, local: &str) -> Option<&AttributeUse> {
        let place = self.index.attributes.get(namespace, local)?;
        Some(&self.global_attributes[*place as usize])
    }
}

fn by_name<T>(names: &[(u32, Arc<str>)], items: impl Iterator<Item = (NameId, T)>) -> NameMap<T> {
    NameMap::new(items.map(|(name, value)| (names[name as usize].clone(), value)))
}
