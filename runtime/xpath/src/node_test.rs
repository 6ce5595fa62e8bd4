//! Tests of nodes, and the sequence types that are made of them.

use smol_str::SmolStr;

use super::sequence::Item;
use super::tree::{Kind, Tree};
use super::types::AtomicType;

/// `None` stands for any.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct NameTest {
    pub namespace: Option<SmolStr>,
    pub local: Option<SmolStr>,
}

#[derive(Debug, Clone)]
pub(super) enum NodeTest {
    Any,
    /// Documents, comments and processing instructions, which no tree has.
    Absent,
    Named(Kind, NameTest),
    /// Also with a built-in type, and whether a nil element will do.
    Typed(Kind, NameTest, SmolStr, bool),
}

#[derive(Debug, Clone)]
pub(super) enum ItemType {
    Any,
    Node(NodeTest),
    Atomic(AtomicType),
    /// A decimal, float or double. Only the parameters of functions have this type.
    Numeric,
}

#[derive(Debug, Clone)]
pub(super) struct SequenceType {
    pub item: ItemType,
    pub length: std::ops::RangeInclusive<usize>,
}

impl NameTest {
    #[inline]
    pub fn matches(&self, (namespace, local): (&str, &str)) -> bool {
        self.local.as_ref().is_none_or(|own| own == local)
            && self.namespace.as_ref().is_none_or(|own| own == namespace)
    }
}

impl NodeTest {
    #[inline]
    pub fn matches(&self, tree: &dyn Tree, node: u32) -> bool {
        let is_named =
            |kind, name: &NameTest| tree.kind(node) == kind && name.matches(tree.name(node));
        match self {
            Self::Any => true,
            Self::Absent => false,
            Self::Named(kind, name) => is_named(*kind, name),
            Self::Typed(kind, name, ty, may_be_nil) => {
                is_named(*kind, name)
                    && tree.is_of_type(node, ty)
                    && (*may_be_nil || !tree.is_nil(node))
            }
        }
    }
}

impl SequenceType {
    /// `occurrence` is `?`, `*`, `+` or anything else for exactly one.
    pub fn new(item: ItemType, occurrence: &str) -> Self {
        let length = match occurrence {
            "?" => 0..=1,
            "*" => 0..=usize::MAX,
            "+" => 1..=usize::MAX,
            _ => 1..=1,
        };
        Self { item, length }
    }

    pub fn matches(&self, tree: &dyn Tree, items: &[Item]) -> bool {
        let fits = |item: &Item| match (&self.item, item) {
            (ItemType::Any, _) => true,
            (ItemType::Node(test), Item::Node(node)) => test.matches(tree, *node),
            (ItemType::Atomic(ty), Item::Atomic(atomic)) => atomic.ty.is_a(*ty),
            (ItemType::Numeric, Item::Atomic(atomic)) => atomic.is_numeric(),
            _ => false,
        };
        self.length.contains(&items.len()) && items.iter().all(fits)
    }
}
