//! Elements, types, attributes and wildcards.

use std::sync::Arc;

use super::name_map::NameMap;
use super::{Derived, Model, NameId};
use crate::names::PrefixList;
use crate::pack::{Pack, pack_enum, pack_struct};
use crate::simple::SimpleTable;

/// A global or local element declaration.
pub struct Element {
    pub name: NameId,
    pub r#type: u32,
    pub global: bool,
    pub nillable: bool,
    pub r#abstract: bool,
    pub block: Methods,
    pub constraint: Option<Box<Constraint>>,
    /// The head of its substitution group.
    pub head: Option<u32>,
    /// The elements that may stand for this one, sorted by id.
    pub substitutes: Vec<u32>,
}

pack_struct!(Element {
    name,
    r#type,
    global,
    nillable,
    r#abstract,
    block,
    constraint,
    head,
    substitutes
});

/// A set of ways to derive a type.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Methods(u8);

impl Methods {
    pub fn new(extension: bool, restriction: bool) -> Self {
        Self(u8::from(extension) | u8::from(restriction) << 1)
    }

    pub(crate) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Pack for Methods {
    fn pack(&self, out: &mut String) {
        self.0.pack(out);
    }

    fn unpack(input: &mut &str) -> Option<Self> {
        u8::unpack(input).map(Self)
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

pack_struct!(Constraint {
    fixed,
    text,
    namespaces
});

impl Pack for Box<Constraint> {
    fn pack(&self, out: &mut String) {
        Constraint::pack(self, out);
    }

    fn unpack(input: &mut &str) -> Option<Self> {
        Constraint::unpack(input).map(Box::new)
    }
}

/// A simple or complex type, as the type of an element.
pub struct Type {
    pub name: Option<NameId>,
    pub base: u32,
    /// How it derives from its base.
    pub method: Methods,
    pub block: Methods,
    pub r#abstract: bool,
    /// The members of a union.
    pub members: Vec<u32>,
    pub content: Content,
    pub model: Model,
    pub attributes: Vec<AttributeUse>,
    pub attribute_wildcard: Option<u32>,
    pub attribute_index: Derived<AttributeIndex>,
}

pack_struct!(Type {
    name,
    base,
    method,
    block,
    r#abstract,
    members,
    content,
    model,
    attributes,
    attribute_wildcard,
    attribute_index
});

/// What an element may hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Elements,
    Mixed,
    /// A value of this simple type.
    Value(u32),
    Empty,
}

pack_enum!(Content { 0 => Empty, 1 => Value(ty), 2 => Elements, 3 => Mixed });

#[derive(Default)]
pub struct AttributeIndex {
    pub(crate) numbers: NameMap<u32>,
    pub(crate) required: usize,
    /// Whether a default is an IDREF or the like, which counts even where it is left out.
    pub(crate) defaults_refer: bool,
}

impl Type {
    pub(super) fn derive(&mut self, names: &[(u32, Arc<str>)], simple: &SimpleTable) {
        let all = || self.attributes.iter();
        let refers =
            |own: &AttributeUse| own.constraint.is_some() && simple.has_references(own.r#type);
        self.attribute_index = Derived(AttributeIndex {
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
    pub constraint: Option<Box<Constraint>>,
}

pack_struct!(AttributeUse {
    name,
    r#type,
    required,
    constraint
});

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Wildcard {
    /// Whether it allows the namespaces that are not listed, in place of those that are.
    pub negated: bool,
    /// Sorted numbers of namespaces.
    pub namespaces: Vec<u32>,
    pub process: Process,
}

impl Wildcard {
    pub fn allows(&self, namespace: u32) -> bool {
        self.namespaces.binary_search(&namespace).is_ok() != self.negated
    }
}

pack_struct!(Wildcard {
    negated,
    namespaces,
    process
});

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Process {
    Skip,
    Lax,
    Strict,
}

pack_enum!(Process { 0 => Skip, 1 => Lax, 2 => Strict });
