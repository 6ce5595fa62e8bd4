//! Types, as an element has them.

use std::sync::Arc;

use super::name_map::NameMap;
use super::{AttributeUse, Derived, Methods, Model, NameId};
use crate::condition::Assertions;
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
    /// `is_plain` says whether the short cut may check an attribute.
    pub(super) fn derive(
        &mut self,
        names: &[(u32, Arc<str>)],
        simple: &SimpleTable,
        is_plain: impl Fn(&AttributeUse) -> bool,
    ) {
        let all = || self.attributes.iter();
        let refers = |own: &AttributeUse| {
            own.constraint.is_some() && (own.inheritable || simple.has_references(own.r#type))
        };
        let not_plain = all().zip(0..).filter(|(own, _)| !is_plain(own));
        self.attribute_index = Derived(AttributeIndex {
            not_plain: not_plain.fold(0, |bits, (_, number)| bits | 1 << (number % 64)),
            numbers: NameMap::new(names, all().map(|own| own.name).zip(0..)),
            required: all().filter(|own| own.required).count(),
            defaults_refer: all().any(refers),
        });
    }
}
