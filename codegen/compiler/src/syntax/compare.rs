//! Tells whether two schema documents declare the same, as two copies of one schema do.
//!
//! Comments, annotations, prefixes and layout do not count. Nor do includes and imports, since each
//! copy names its own neighbours.

use super::{Node, Tag};
use crate::Span;

/// Attributes that do not change what a schema accepts.
const IGNORED: &[&str] = &["id", "version", "xml:lang", "schemaLocation"];
const HOLD_NAMES: &[&str] = &[
    "type",
    "base",
    "ref",
    "refer",
    "itemType",
    "memberTypes",
    "substitutionGroup",
    "defaultAttributes",
];

/// The first place at which two nodes differ, in each of them.
pub(crate) fn first_difference(one: &Node, other: &Node) -> Option<[Span; 2]> {
    if one.tag != other.tag {
        return Some([one.span, other.span]);
    }
    let attributes = one.attributes.iter().chain(&other.attributes);
    for name in attributes.map(|attribute| attribute.name) {
        if !IGNORED.contains(&name) && meaning(one, name) != meaning(other, name) {
            return Some([one.span_of(name), other.span_of(name)]);
        }
    }
    let (mut ones, mut others) = (one.definitions(), other.definitions());
    loop {
        match (ones.next(), others.next()) {
            (None, None) => return None,
            (Some(one), Some(other)) => match first_difference(one, other) {
                None => {}
                difference => return difference,
            },
            (Some(extra), None) => return Some([extra.span, other.span]),
            (None, Some(extra)) => return Some([one.span, extra.span]),
        }
    }
}

/// An attribute's value, with namespaces in place of its prefixes.
fn meaning(node: &Node, name: &str) -> Option<String> {
    let text = node.text(name)?;
    if HOLD_NAMES.contains(&name) {
        let names = node.references(name);
        return Some(
            names
                .map(|name| format!("{{{}}}{}", name.namespace, name.local))
                .collect(),
        );
    }
    // An XPath has prefixes, and so has a value whose type is `xs:QName`.
    let is_name_character = |letter: char| letter.is_alphanumeric() || "_-.".contains(letter);
    let words = text.split_inclusive(|letter| !is_name_character(letter));
    let expanded = words.map(|word| {
        let prefix = word.strip_suffix(':').filter(|prefix| !prefix.is_empty());
        let bound = node
            .namespaces
            .iter()
            .find(|(known, _)| Some(known.as_str()) == prefix);
        bound.map_or(word.into(), |(_, namespace)| format!("{{{namespace}}}"))
    });
    Some(expanded.collect())
}

impl Node {
    /// The children, without includes and imports.
    pub fn definitions(&self) -> impl Iterator<Item = &Node> {
        let children = self.children.iter();
        children.filter(|child| !matches!(child.tag, Tag::Include | Tag::Import))
    }
}
