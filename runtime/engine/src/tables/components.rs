//! Elements, attributes and wildcards.

use super::{NameId, Tables};
use crate::condition::Condition;
use crate::names::PrefixList;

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

    pub fn with(self, other: Self) -> Self {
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
