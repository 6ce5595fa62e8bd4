//! XML that the schema leaves open: wildcards and `xs:anyType`.

use std::hash::{Hash, Hasher};

use smol_str::SmolStr;

use crate::QName;

/// An element that a wildcard admits.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct AnyElement {
    /// Its name.
    pub name: QName,
    /// Its attributes and children.
    pub content: AnyContent,
}

/// The attributes and children of an element that may hold anything.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct AnyContent {
    /// Its attributes, `xsi:type` included.
    pub attributes: Vec<AnyAttribute>,
    /// Its text and child elements, in order.
    pub children: Vec<AnyNode>,
    pub(crate) bindings: Bindings,
}

/// Text or an element in [`AnyContent`].
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum AnyNode {
    /// Character data.
    Text(String),
    /// A child element.
    Element(AnyElement),
}

/// An attribute as its name and text.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
#[derive(Debug, Clone, Default, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Bindings {
    pub default: Option<SmolStr>,
    pub prefixes: Vec<(SmolStr, SmolStr)>,
}

impl PartialEq for Bindings {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Hash for Bindings {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl AnyNode {
    pub(crate) fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Element(_) => None,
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

    /// The child elements.
    pub fn elements(&self) -> impl Iterator<Item = &AnyElement> {
        self.children.iter().filter_map(|child| match child {
            AnyNode::Element(element) => Some(element),
            AnyNode::Text(_) => None,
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
