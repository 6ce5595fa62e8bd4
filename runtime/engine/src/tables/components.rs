//! Elements, types, attributes and wildcards.

use std::sync::Arc;

use super::name_map::NameMap;
use super::short_cut::is_plain_attribute;
use super::{Derived, Model, NameId, Tables};
use crate::condition::{Assertions, Condition};
use crate::names::PrefixList;
use crate::simple::SimpleTable;

/// A global or local element declaration.
#[derive(Default)]
pub struct Element {
    pub name: NameId,
    pub r#type: u32,
    pub global: bool,
    pub nillable: bool,
    pub r#abstract: bool,
    pub block: Methods,
    pub constraint: Option<Box<Constraint>>,
    /// The head of its substitution group, or the first of several.
    pub head: Option<u32>,
    /// The heads above it, at any depth, that following `head` does not lead to.
    pub other_heads: Vec<u32>,
    /// The elements that may stand for this one, sorted by id.
    pub substitutes: Vec<u32>,
    /// The first that applies gives the type, in place of the declared one.
    pub alternatives: Vec<Alternative>,
}

pub struct Alternative {
    /// Only the last may have none, and then always applies.
    pub test: Option<Condition>,
    pub r#type: u32,
}

impl Element {
    /// Whether an element can have this type without an `xsi:type`.
    #[inline]
    pub fn offers(&self, ty: u32) -> bool {
        self.r#type == ty || self.alternatives.iter().any(|own| own.r#type == ty)
    }
    /// The heads above it, at any depth.
    #[inline]
    pub(crate) fn heads<'t>(&'t self, all: &'t [Self]) -> impl Iterator<Item = u32> {
        let firsts = std::iter::successors(self.head, |&id| all[id as usize].head);
        firsts.chain(self.other_heads.iter().copied())
    }
}

/// A set of ways to derive a type.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Methods {
    pub extension: bool,
    pub restriction: bool,
}

impl Methods {
    pub fn new(extension: bool, restriction: bool) -> Self {
        Self {
            extension,
            restriction,
        }
    }

    pub(crate) fn with(self, other: Self) -> Self {
        Self::new(
            self.extension | other.extension,
            self.restriction | other.restriction,
        )
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        (self.extension & other.extension) | (self.restriction & other.restriction)
    }
}

/// A default or fixed value.
pub struct Constraint {
    pub fixed: bool,
    pub text: String,
    /// The prefixes that the text may need, with their namespaces.
    pub namespaces: Vec<(String, String)>,
}

impl Constraint {
    pub fn prefixes(&self) -> PrefixList<'_> {
        PrefixList(&self.namespaces)
    }
}

/// A simple or complex type, as the type of an element.
#[derive(Default)]
pub struct Type {
    pub name: Option<NameId>,
    pub base: u32,
    /// How it derives from its base.
    pub method: Methods,
    pub block: Methods,
    pub r#abstract: bool,

    pub content: Content,
    pub model: Model,
    pub attributes: Vec<AttributeUse>,
    pub attribute_wildcard: Option<u32>,
    pub attribute_index: Derived<AttributeIndex>,
    /// Those of a complex type. A simple type has its own in its rule.
    pub assertions: Option<Box<Assertions>>,
}

/// What an element may hold.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Content {
    Elements,
    Mixed,
    /// A value of this simple type.
    Value(u32),
    #[default]
    Empty,
}

#[derive(Default)]
pub struct AttributeIndex {
    pub numbers: NameMap<u32>,
    pub(crate) required: usize,
    /// Whether a default counts even where it is left out, as one does that is an IDREF or inheritable.
    pub(crate) defaults_refer: bool,
    /// A bit for each attribute number, modulo 64, that the short cut must leave to the engine.
    pub(crate) not_plain: u64,
}

impl Type {
    pub(super) fn derive(&mut self, names: &[(u32, Arc<str>)], simple: &SimpleTable) {
        let all = || self.attributes.iter();
        let refers = |own: &AttributeUse| {
            own.constraint.is_some() && (own.inheritable || simple.has_references(own.r#type))
        };
        let not_plain = all()
            .zip(0..)
            .filter(|(own, _)| !is_plain_attribute(simple, own));
        self.attribute_index = Derived(AttributeIndex {
            not_plain: not_plain.fold(0, |bits, (_, number)| bits | 1 << (number % 64)),
            numbers: NameMap::new(names, all().map(|own| own.name).zip(0..)),
            required: all().filter(|own| own.required).count(),
            defaults_refer: all().any(refers),
        });
    }
}

/// The use of an attribute in a type, or a global declaration.
pub struct AttributeUse {
    pub name: NameId,
    pub r#type: u32,
    pub required: bool,
    /// Whether the alternatives of descendants can see it.
    pub inheritable: bool,
    pub constraint: Option<Box<Constraint>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Wildcard {
    /// Whether it allows the namespaces that are not listed, in place of those that are.
    pub negated: bool,
    /// Sorted numbers of namespaces.
    pub namespaces: Vec<u32>,
    pub process: Process,
    pub excluded: Excluded,
}

/// The names that a wildcard refuses though it allows their namespace.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Excluded {
    pub names: Vec<NameId>,
    /// Those of global declarations.
    pub defined: bool,
    /// Those of the elements in the same content model.
    pub siblings: bool,
}

impl Wildcard {
    pub fn allows(&self, namespace: u32) -> bool {
        self.namespaces.binary_search(&namespace).is_ok() != self.negated
    }

    /// Whether it allows a name, unless that is a sibling's. `is_defined` says that a global
    /// declaration has the name.
    #[inline]
    pub(crate) fn admits(
        &self,
        tables: &Tables,
        (namespace, local): (u32, &str),
        is_defined: bool,
    ) -> bool {
        let is_it = |&id: &NameId| matches!(&tables.names[id as usize], (own, name) if *own == namespace && **name == *local);
        let is_excluded =
            || self.excluded.defined && is_defined || self.excluded.names.iter().any(is_it);
        self.allows(namespace) && !(tables.is_1_1() && is_excluded())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Process {
    Skip,
    Lax,
    Strict,
}
