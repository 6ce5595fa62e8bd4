//! An element that may be nil.

use crate::AnyAttribute;

/// An element that may have `xsi:nil="true"` in place of its content.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Nillable<T> {
    /// It has content.
    Value(T),
    /// It is nil, and has these further attributes.
    Nil(Vec<AnyAttribute>),
}

impl<T> Nillable<T> {
    /// Nil, without attributes.
    pub const NIL: Self = Self::Nil(Vec::new());

    /// The content, unless the element is nil.
    pub fn value(&self) -> Option<&T> {
        match self {
            Self::Value(value) => Some(value),
            Self::Nil(_) => None,
        }
    }

    /// Whether the element is nil.
    pub fn is_nil(&self) -> bool {
        matches!(self, Self::Nil(_))
    }
}

impl<T> From<T> for Nillable<T> {
    fn from(value: T) -> Self {
        Self::Value(value)
    }
}
