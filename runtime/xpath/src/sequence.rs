//! Sequences of nodes and atomic values, which is what every expression gives.

use super::atomic::{Atomic, Value};
use super::meter::{Outcome, fail};

#[derive(Debug, Clone)]
pub enum Item {
    /// Its number in the tree.
    Node(u32),
    Atomic(Atomic),
}

/// Most sequences have one item or none, and then need no allocation.
#[derive(Debug, Clone, Default)]
pub enum Sequence {
    #[default]
    Empty,
    One(Item),
    Several(Vec<Item>),
}

impl Item {
    pub(super) fn node(&self) -> Option<u32> {
        match self {
            Self::Node(node) => Some(*node),
            Self::Atomic(_) => None,
        }
    }

    pub(super) fn atomic(&self) -> Option<&Atomic> {
        match self {
            Self::Node(_) => None,
            Self::Atomic(atomic) => Some(atomic),
        }
    }
}

impl Sequence {
    #[inline]
    pub fn push(&mut self, item: impl Into<Item>) {
        match self {
            Self::Empty => *self = Self::One(item.into()),
            Self::Several(items) => items.push(item.into()),
            Self::One(first) => {
                let first = std::mem::replace(first, Item::Node(0));
                *self = Self::Several(vec![first, item.into()]);
            }
        }
    }

    #[inline]
    pub(super) fn append(&mut self, later: Self) {
        match later {
            _ if self.is_empty() => *self = later,
            Self::Empty => {}
            Self::One(item) => self.push(item),
            Self::Several(items) => items.into_iter().for_each(|item| self.push(item)),
        }
    }

    pub(super) fn atomics(&self) -> impl Iterator<Item = &Atomic> + Clone {
        self.iter().filter_map(Item::atomic)
    }

    /// The bytes that it takes.
    #[inline]
    pub fn weight(&self) -> usize {
        size_of_val::<[Item]>(self) + self.atomics().map(Atomic::weight).sum::<usize>()
    }

    /// Puts nodes in document order, without repeats.
    pub(super) fn sort_nodes(&mut self) {
        if let Self::Several(items) = self {
            items.sort_by_key(Item::node);
            items.dedup_by_key(|item| item.node());
        }
    }

    /// The effective boolean value.
    pub(super) fn is_true(&self) -> Outcome<bool> {
        match &**self {
            [] => Ok(false),
            [Item::Node(_), ..] => Ok(true),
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
