//! XML that the schema leaves open: wildcards and `xs:anyType`.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use smol_str::SmolStr;

use super::mixed::{Piece, pieces};
use crate::{Aside, QName, chars};

/// An element that a wildcard admits.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct AnyElement {
    /// Its name.
    pub name: QName,
    /// Its attributes and children.
    pub content: AnyContent,
}

/// The attributes and children of an element that may hold anything.
///
/// Values compare as they would be read back: it makes no difference how a text is cut into pieces,
/// nor whether elements with no other text between them are indented. Comments and instructions are
/// kept, and make no difference either.
#[derive(Clone, Default)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct AnyContent {
    /// Its attributes, `xsi:type` included.
    pub attributes: Vec<AnyAttribute>,
    /// Its text, child elements, comments and instructions, in order.
    pub children: Vec<AnyNode>,
    pub(crate) bindings: Bindings,
}

/// A child in [`AnyContent`].
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum AnyNode {
    /// Character data.
    Text(String),
    /// A child element.
    Element(AnyElement),
    /// A comment or a processing instruction.
    Aside(Aside),
}

/// An attribute as its name and text.
#[derive(Clone)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct AnyAttribute {
    /// Its name.
    pub name: QName,
    /// Its value.
    pub value: String,
    pub(crate) bindings: Bindings,
}

/// The namespaces that untyped text may depend on, since any of it could be a QName. They are
/// declared again on writing, and play no part in comparing.
#[derive(Debug, Clone, Default)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub(crate) struct Bindings {
    pub default: Option<SmolStr>,
    pub prefixes: Vec<(SmolStr, SmolStr)>,
}

/// Compares, hashes and shows values by two of their parts, which leaves out their bindings.
macro_rules! identified_by {
    ($name:ident { $first:ident, $second:ident }, |$this:ident| $key:expr) => {
        impl $name {
            fn key(&self) -> impl Ord + Hash {
                let $this = self;
                $key
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.key() == other.key()
            }
        }

        impl Eq for $name {}

        impl Ord for $name {
            fn cmp(&self, other: &Self) -> Ordering {
                self.key().cmp(&other.key())
            }
        }

        impl PartialOrd for $name {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        impl Hash for $name {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.key().hash(state);
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.debug_struct(stringify!($name))
                    .field(stringify!($first), &self.$first)
                    .field(stringify!($second), &self.$second)
                    .finish()
            }
        }
    };
}

identified_by!(AnyAttribute { name, value }, |this| (
    &this.name,
    &this.value
));
identified_by!(
    AnyContent {
        attributes,
        children
    },
    |this| (&this.attributes, this.without_indentation())
);

impl AnyNode {
    pub(crate) fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Element(_) | Self::Aside(_) => None,
        }
    }
}

impl AnyElement {
    /// An element with this name and content.
    pub fn new(name: QName, content: impl Into<AnyContent>) -> Self {
        Self {
            name,
            content: content.into(),
        }
    }
}

impl AnyContent {
    /// No attributes and no children.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an attribute.
    #[must_use]
    pub fn with_attribute(mut self, name: QName, value: impl Into<String>) -> Self {
        self.attributes.push(AnyAttribute::new(name, value));
        self
    }

    /// Adds a child element.
    #[must_use]
    pub fn with_element(mut self, element: AnyElement) -> Self {
        self.children.push(AnyNode::Element(element));
        self
    }

    /// Declares a prefix that the text or an attribute's value uses.
    #[must_use]
    pub fn with_prefix(mut self, prefix: &str, namespace: &str) -> Self {
        self.bindings
            .prefixes
            .push((prefix.into(), namespace.into()));
        self
    }

    /// The value of the attribute with this namespace and local name.
    pub fn attribute(&self, namespace: &str, local: &str) -> Option<&str> {
        let is_it = |attribute: &&AnyAttribute| {
            attribute.name.local() == local && attribute.name.namespace() == namespace
        };
        self.attributes
            .iter()
            .find(is_it)
            .map(|attribute| attribute.value.as_str())
    }

    fn without_indentation(&self) -> Vec<Piece<'_, AnyNode>> {
        let mut pieces = pieces(&self.children, |child| match child {
            AnyNode::Aside(_) => Some(""),
            other => other.text(),
        });
        let is_element = |piece: &Piece<_>| matches!(piece, Piece::Element(_));
        let has_words = self
            .children
            .iter()
            .filter_map(AnyNode::text)
            .any(|text| !chars::trim(text).is_empty());
        if !has_words && pieces.iter().any(is_element) {
            pieces.retain(is_element);
        }
        pieces
    }

    /// The child elements.
    pub fn elements(&self) -> impl Iterator<Item = &AnyElement> {
        self.children.iter().filter_map(|child| match child {
            AnyNode::Element(element) => Some(element),
            AnyNode::Text(_) | AnyNode::Aside(_) => None,
        })
    }

    /// The text directly inside, without that of child elements.
    pub fn text(&self) -> String {
        self.children.iter().filter_map(AnyNode::text).collect()
    }
}

impl From<String> for AnyContent {
    fn from(text: String) -> Self {
        let children = (!text.is_empty()).then_some(AnyNode::Text(text));
        Self {
            children: children.into_iter().collect(),
            ..Self::default()
        }
    }
}

impl From<&str> for AnyContent {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl AnyAttribute {
    /// An attribute with this name and value.
    pub fn new(name: QName, value: impl Into<String>) -> Self {
        Self {
            name,
            value: value.into(),
            bindings: Bindings::default(),
        }
    }
}
