//! Sequences of nodes and atomic values, which is what every expression gives.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use smol_str::SmolStr;

use crate::atomic::{Atomic, Value};
use crate::index::Index;
use crate::meter::{Outcome, fail};

/// A node of one of the trees that an evaluation sees. Nodes sort into document order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node {
    pub(crate) tree: u32,
    /// Its number in the tree.
    pub id: u32,
    /// Unless it is zero, this is one of the namespace nodes of the element `id`, counted from 1.
    pub(crate) namespace: u32,
}

#[derive(Debug, Clone)]
pub enum Item {
    Node(Node),
    Atomic(Atomic),
    /// A text node that XSLT has made, and that belongs to no tree.
    Text(SmolStr),
}

/// Most sequences have one item or none, and then need no allocation.
#[derive(Debug, Clone, Default)]
pub enum Sequence {
    #[default]
    Empty,
    One(Item),
    Several(Vec<Item>),
    /// One that is stored for repeated use, and so must be cheap to copy.
    Shared(Arc<Shared>),
}

#[derive(Debug)]
pub struct Shared {
    items: Vec<Item>,
    /// An index pays only from the second search on.
    pub(crate) was_searched: AtomicBool,
    /// The values of the items.
    pub(crate) index: OnceLock<Index>,
}

impl Node {
    /// Another node of the same tree.
    #[inline]
    pub(crate) fn at(self, id: u32) -> Self {
        Self {
            id,
            namespace: 0,
            ..self
        }
    }

    /// A node of the tree on which the evaluation runs.
    pub(crate) const fn of_document(id: u32) -> Self {
        Self {
            tree: 0,
            id,
            namespace: 0,
        }
    }
}

impl Item {
    #[inline]
    pub fn node(&self) -> Option<Node> {
        match self {
            Self::Node(node) => Some(*node),
            _ => None,
        }
    }

    #[inline]
    pub fn atomic(&self) -> Option<&Atomic> {
        match self {
            Self::Atomic(atomic) => Some(atomic),
            _ => None,
        }
    }
}

impl Sequence {
    #[inline]
    pub fn push(&mut self, item: impl Into<Item>) {
        match self {
            Self::Empty => *self = Self::One(item.into()),
            Self::Several(items) => items.push(item.into()),
            _ => self.as_list().push(item.into()),
        }
    }

    /// Its items, in a list that can be changed.
    pub(crate) fn as_list(&mut self) -> &mut Vec<Item> {
        loop {
            match self {
                Self::Several(items) => return items,
                _ => {
                    let mut items = Vec::with_capacity(self.len() + 3);
                    items.extend_from_slice(self);
                    *self = Self::Several(items);
                }
            }
        }
    }

    #[inline]
    pub(crate) fn append(&mut self, later: Self) {
        match later {
            _ if self.is_empty() => *self = later,
            Self::Empty => {}
            Self::One(item) => self.push(item),
            Self::Several(mut items) => self.as_list().append(&mut items),
            Self::Shared(shared) => self.as_list().extend_from_slice(&shared.items),
        }
    }

    /// The same items, in a form that is cheap to copy.
    pub(crate) fn shared(self) -> Self {
        match self {
            Self::Several(items) => Self::Shared(Arc::new(Shared {
                items,
                was_searched: AtomicBool::new(false),
                index: OnceLock::new(),
            })),
            other => other,
        }
    }

    pub(crate) fn atomics(&self) -> impl Iterator<Item = &Atomic> + Clone {
        self.iter().filter_map(Item::atomic)
    }

    /// The bytes that it takes, and shares with no other.
    #[inline]
    pub fn weight(&self) -> usize {
        let weight = |item: &Item| {
            size_of::<Item>()
                + match item {
                    Item::Node(_) => 0,
                    Item::Atomic(atomic) => atomic.weight(),
                    Item::Text(text) => text.len(),
                }
        };
        match self {
            Self::Empty | Self::Shared(_) => 0,
            Self::One(item) => weight(item),
            Self::Several(items) => items.iter().map(weight).sum(),
        }
    }

    /// Puts nodes in document order, without repeats.
    #[inline]
    pub(crate) fn sort_nodes(&mut self) {
        if !self.is_sorted_by(|left, right| left.node() < right.node()) {
            let items = self.as_list();
            items.sort_by_key(Item::node);
            items.dedup_by_key(|item| item.node());
        }
    }

    /// The effective boolean value.
    pub fn is_true(&self) -> Outcome<bool> {
        match &**self {
            [] => Ok(false),
            [Item::Node(_) | Item::Text(_), ..] => Ok(true),
            [Item::Atomic(only)] => match &only.value {
                Value::Boolean(boolean) => Ok(*boolean),
                Value::Text(text) => Ok(!text.is_empty()),
                Value::Exact(exact) => Ok(!exact.is_zero()),
                Value::Float(float) => Ok(float.abs() > 0.0),
                _ => fail(
                    "FORG0006",
                    format!("an xs:{} is neither true nor false", only.ty.name()),
                ),
            },
            _ => fail(
                "FORG0006",
                "several values together are neither true nor false",
            ),
        }
    }
}

impl std::ops::Deref for Sequence {
    type Target = [Item];

    #[inline]
    fn deref(&self) -> &[Item] {
        match self {
            Self::Empty => &[],
            Self::One(item) => std::slice::from_ref(item),
            Self::Several(items) => items,
            Self::Shared(shared) => &shared.items,
        }
    }
}

impl<T: Into<Atomic>> From<T> for Item {
    fn from(value: T) -> Self {
        Self::Atomic(value.into())
    }
}

impl<T: Into<Atomic>> From<T> for Sequence {
    fn from(value: T) -> Self {
        Self::One(Item::Atomic(value.into()))
    }
}

impl<T: Into<Item>> FromIterator<T> for Sequence {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut sequence = Self::Empty;
        items.into_iter().for_each(|item| sequence.push(item));
        sequence
    }
}

impl From<Node> for Item {
    fn from(node: Node) -> Self {
        Self::Node(node)
    }
}

impl From<Node> for Sequence {
    fn from(node: Node) -> Self {
        Self::One(Item::Node(node))
    }
}
