//! The elements of a schema document, with only the attributes and children that are allowed.

use std::sync::Arc;

use super::Tag;
use super::lexical::parse_count;
use crate::Span;
use crate::model::{Docs, Literal};

/// An element of XSD's own vocabulary. Annotations have become `docs`.
#[derive(Debug, Clone)]
pub(crate) struct Node {
    pub tag: Tag,
    pub(super) attributes: Vec<CheckedAttribute>,
    pub children: Vec<Node>,
    pub docs: Docs,
    pub namespaces: Arc<[(String, String)]>,
    /// The start tag.
    pub span: Span,
}

/// An attribute whose value has the right lexical form and is normalised.
#[derive(Debug, Clone)]
pub(super) struct CheckedAttribute {
    pub name: &'static str,
    pub value: String,
    pub span: Span,
}

/// A `QName` with its prefix resolved.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Reference<'a> {
    pub namespace: &'a str,
    pub local: &'a str,
    pub written: &'a str,
    pub span: Span,
}

impl Node {
    /// A node that stands in no file. The values must have the right lexical forms.
    pub fn invented(
        tag: Tag,
        attributes: &[(&'static str, &str)],
        children: Vec<Node>,
        span: Span,
    ) -> Self {
        let checked = |&(name, value): &(_, &str)| CheckedAttribute {
            name,
            value: value.into(),
            span,
        };
        let (attributes, docs) = (attributes.iter().map(checked).collect(), Docs::default());
        Self {
            tag,
            attributes,
            children,
            docs,
            namespaces: Arc::new([]),
            span,
        }
    }

    fn attribute(&self, name: &str) -> Option<&CheckedAttribute> {
        self.attributes.iter().find(|found| found.name == name)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        Some(&self.attribute(name)?.value)
    }

    /// The place of an attribute, or of the element if it has none of that name.
    pub fn span_of(&self, name: &str) -> Span {
        self.attribute(name).map_or(self.span, |found| found.span)
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        Some(matches!(self.text(name)?, "true" | "1"))
    }

    pub fn literal(&self, name: &str) -> Option<Literal> {
        self.attribute(name).map(|found| Literal {
            text: found.value.clone(),
            namespaces: self.namespaces.clone(),
            span: found.span,
        })
    }

    pub fn reference(&self, name: &str) -> Option<Reference<'_>> {
        let found = self.attribute(name)?;
        Some(self.expand(&found.value, found.span))
    }

    pub fn references(&self, name: &str) -> impl Iterator<Item = Reference<'_>> {
        self.attribute(name).into_iter().flat_map(|found| {
            let names = found.value.split_ascii_whitespace();
            names.map(|written| self.expand(written, found.span))
        })
    }

    fn expand<'a>(&'a self, written: &'a str, span: Span) -> Reference<'a> {
        let (prefix, local) = written.split_once(':').unwrap_or(("", written));
        let bound = self.namespaces.iter().find(|(known, _)| known == prefix);
        Reference {
            namespace: bound.map_or("", |(_, namespace)| namespace),
            local,
            written,
            span,
        }
    }

    /// `minOccurs` and `maxOccurs`; `None` is unbounded.
    pub fn occurs(&self) -> (u64, Option<u64>) {
        let count = |name| self.text(name).map_or(Some(1), parse_count);
        (count("minOccurs").unwrap_or(1), count("maxOccurs"))
    }

    pub fn child(&self, tag: Tag) -> Option<&Node> {
        self.children.iter().find(|child| child.tag == tag)
    }
}
