//! Tests of nodes, and the sequence types that are made of them.

use std::fmt;

use smol_str::SmolStr;
use xsdc_base::tree::Kind;

use crate::meter::{Outcome, fail};
use crate::name_index::Number;
use crate::sequence::Item;
use crate::types::AtomicType;

/// `None` stands for any.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct NameTest {
    pub namespace: Option<SmolStr>,
    pub local: Option<SmolStr>,
    /// For the whole name of an element or attribute in a program that has an index of names.
    pub number: Option<Number>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum NodeTest {
    Any,
    Named(Kind, NameTest),
    /// Also with a built-in type, and whether a nil element will do.
    Typed(Kind, NameTest, SmolStr, bool),
    /// With the test of its element.
    Document(Option<Box<NodeTest>>),
    /// A namespace node has its prefix for a name.
    Namespace(NameTest),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum ItemType {
    Any,
    Node(NodeTest),
    Atomic(AtomicType),
    /// A decimal, float or double. Only the parameters of functions have this type.
    Numeric,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct SequenceType {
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
    pub fn of_kind(kind: Kind) -> Self {
        Self::Named(kind, NameTest::default())
    }

    /// The number of the one name that can pass.
    #[inline]
    pub fn number(&self) -> Option<Number> {
        match self {
            Self::Named(_, name) | Self::Typed(_, name, ..) => name.number,
            _ => None,
        }
    }

    /// The one kind of node that can pass.
    pub fn kind(&self) -> Option<Kind> {
        match self {
            Self::Named(kind, _) | Self::Typed(kind, ..) => Some(*kind),
            Self::Document(_) => Some(Kind::Document),
            Self::Any | Self::Namespace(_) => None,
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

    /// The error for a `value` that does not have this type. `what` names its place.
    #[cold]
    pub fn refuse<T>(&self, what: &str, value: &[Item]) -> Outcome<T> {
        let given = match value {
            [] => "nothing".to_owned(),
            [Item::Atomic(only)] => format!("an xs:{}", only.ty.name()),
            [_] => "a node".to_owned(),
            _ => format!("these {} items", value.len()),
        };
        fail("XPTY0004", format!("{what} must be `{self}`, not {given}"))
    }
}

impl fmt::Display for SequenceType {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let item = match &self.item {
            ItemType::Any => "item",
            ItemType::Node(test) if test.kind() == Some(Kind::Element) => "element",
            ItemType::Node(_) => "node",
            ItemType::Atomic(ty) => ty.name(),
            ItemType::Numeric => "numeric",
        };
        match (self.length.start(), self.length.end()) {
            (_, 0) => out.write_str("empty-sequence()"),
            (0, 1) => write!(out, "{item}?"),
            (_, 1) => out.write_str(item),
            (0, _) => write!(out, "{item}*"),
            _ => write!(out, "{item}+"),
        }
    }
}
