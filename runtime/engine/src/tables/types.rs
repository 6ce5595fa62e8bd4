//! Types, as an element has them.

use std::sync::{Arc, OnceLock};

use super::guide::Guide;
use super::{AttributeUse, Derived, Methods, Model, NameId, by_name};
use crate::condition::Assertions;
use crate::name_map::NameMap;
use crate::simple::SimpleTable;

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
    pub guide: Derived<OnceLock<Box<Guide>>>,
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
}

impl Type {
    pub(super) fn derive(&mut self, names: &[(u32, Arc<str>)], simple: &SimpleTable) {
        let all = || self.attributes.iter();
        let refers = |own: &AttributeUse| {
            own.constraint.is_some() && (own.inheritable || simple.has_references(own.r#type))
        };
        self.guide = Derived::default();
        self.attribute_index = Derived(AttributeIndex {
            numbers: by_name(names, all().map(|own| own.name).zip(0..)),
            required: all().filter(|own| own.required).count(),
            defaults_refer: all().any(refers),
        });
    }
}
