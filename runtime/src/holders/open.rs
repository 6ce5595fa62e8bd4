//! The elements of open content, each with its place among the declared children.

use super::AnyElement;

/// An element that XSD 1.1's open content admits beside the declared children of its parent.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct OpenElement {
    /// The element.
    pub element: AnyElement,
    /// The declared child that it stands before, counted from 0. With `None`, or if there are too few
    /// children, it stands after them all.
    pub before: Option<usize>,
}

impl OpenElement {
    /// An element that stands after all declared children.
    pub fn new(element: AnyElement) -> Self {
        Self {
            element,
            before: None,
        }
    }

    /// Puts it before the declared child at `place`, counted from 0.
    #[must_use]
    pub fn with_before(mut self, place: usize) -> Self {
        self.before = Some(place);
        self
    }
}

impl From<AnyElement> for OpenElement {
    fn from(element: AnyElement) -> Self {
        Self::new(element)
    }
}
