//! Tells whether two schema documents declare the same, as two copies of one schema do.
//!
//! Comments, annotations, prefixes and layout do not count. Nor do includes and imports, since each
//! copy names its own neighbours.

use foldhash::{HashMap, HashSet};
use xsdc_engine::chars::split_qname;
use xsdc_engine::names::XSD_NAMESPACE;

use super::{Node, Tag};
use crate::Span;

/// Attributes that do not change what a schema accepts.
const IGNORED: &[&str] = &["id", "version", "xml:lang", "xml:base", "schemaLocation"];

/// XSD's attributes whose words are qualified names, or keywords that start with `##`.
pub(crate) const HOLD_NAMES: &[&str] = &[
    "type",
    "base",
    "ref",
    "refer",
    "itemType",
    "memberTypes",
    "substitutionGroup",
    "defaultAttributes",
    "notQName",
];

/// The first place at which two `schema` elements differ, in each of them.
pub(crate) fn first_difference(one: &Node, other: &Node) -> Option<[Span; 2]> {
    let mut globals = HashMap::<_, Vec<_>>::default();
    for global in one.definitions() {
        globals.entry(global.text("name")).or_default().push(global);
    }
    Comparison { root: one, globals }.difference(one, other, one)
}

struct Comparison<'a> {
    /// That of the first document, as are the `globals`.
    root: &'a Node,
    globals: HashMap<Option<&'a str>, Vec<&'a Node>>,
}

/// What the values of a type can be, as far as one document shows it.
#[derive(Default)]
struct Values {
    /// Qualified names, whose namespaces count.
    names: bool,
    /// Anything else, whose spelling counts.
    text: bool,
}

impl Comparison<'_> {
    /// `parent` is that of `one`.
    fn difference(&self, one: &Node, other: &Node, parent: &Node) -> Option<[Span; 2]> {
        if one.tag != other.tag {
            return Some([one.span, other.span]);
        }
        let attributes = one.attributes.iter().chain(&other.attributes);
        for name in attributes.map(|attribute| attribute.name) {
            let is_same = match name {
                _ if IGNORED.contains(&name) => true,
                _ if HOLD_NAMES.contains(&name) => names(one, name) == names(other, name),
                "xpath" | "test" => self.xpath(one, name) == self.xpath(other, name),
                "default" | "fixed" => self.is_same_value([one, other], name, one),
                "value" if one.tag.name() == "enumeration" => {
                    self.is_same_value([one, other], name, parent)
                }
                _ => one.text(name) == other.text(name),
            };
            if !is_same {
                return Some([one.span_of(name), other.span_of(name)]);
            }
        }
        let (mut ones, mut others) = (one.definitions(), other.definitions());
        loop {
            match (ones.next(), others.next()) {
                (None, None) => return None,
                (Some(child), Some(other)) => match self.difference(child, other, one) {
                    None => {}
                    difference => return difference,
                },
                (Some(extra), None) => return Some([extra.span, other.span]),
                (None, Some(extra)) => return Some([one.span, extra.span]),
            }
        }
    }

    /// `typed` is the declaration or restriction that gives the value its type.
    fn is_same_value(&self, [one, other]: [&Node; 2], name: &str, typed: &Node) -> bool {
        let is_same_text = one.text(name) == other.text(name);
        let is_same_names = names(one, name) == names(other, name);
        if is_same_text == is_same_names {
            return is_same_text;
        }
        let values = self.values(typed);
        (is_same_names || !values.names) && (is_same_text || !values.text)
    }

    fn values(&self, typed: &Node) -> Values {
        let (mut values, mut seen, mut pending) =
            (Values::default(), HashSet::default(), vec![typed]);
        while let Some(node) = pending.pop() {
            // A type that stands inside another comes before any facet or attribute.
            let children = node.children.iter();
            pending.extend(
                children.take_while(|child| {
                    child.text("value").is_none() && child.text("name").is_none()
                }),
            );
            for named in HOLD_NAMES.iter().flat_map(|name| node.references(name)) {
                let is_own =
                    named.namespace == self.root.text("targetNamespace").unwrap_or_default();
                match (
                    named.namespace,
                    named.local,
                    self.globals.get(&Some(named.local)),
                ) {
                    (XSD_NAMESPACE, "QName" | "NOTATION", _) => values.names = true,
                    (XSD_NAMESPACE, ..) => values.text = true,
                    (_, _, Some(globals)) if is_own => {
                        pending.extend(globals.iter().filter(|global| seen.insert(global.span)));
                    }
                    _ => (values.names, values.text) = (true, true),
                }
            }
        }
        values.text |= !values.names;
        values
    }

    /// An XPath with namespaces in place of its prefixes, and the namespace of its other names.
    fn xpath<'n>(&self, node: &'n Node, name: &str) -> Option<(String, Option<&'n str>)> {
        let bound = |prefix: &str| {
            let binding = node.namespaces.iter().find(|(known, _)| known == prefix);
            binding.map(|(_, namespace)| namespace.as_str())
        };
        let is_name_character = |letter: char| letter.is_alphanumeric() || "_-.".contains(letter);
        let words = node
            .text(name)?
            .split_inclusive(|letter| !is_name_character(letter));
        let expanded = words.map(|word| {
            let prefix = word.strip_suffix(':').filter(|prefix| !prefix.is_empty());
            (prefix.and_then(bound)).map_or(word.into(), |namespace| format!("{{{namespace}}}"))
        });
        let default = [node, self.root]
            .iter()
            .find_map(|node| node.text("xpathDefaultNamespace"));
        let default = bound("").filter(|_| default == Some("##defaultNamespace"));
        Some((expanded.collect(), default))
    }
}

/// The words of an attribute as qualified names. One that cannot be a name stays as it is written.
fn names<'a>(node: &'a Node, attribute: &str) -> Option<Vec<(&'a str, &'a str)>> {
    node.text(attribute)?;
    let words = node.references(attribute).map(|name| {
        match name.namespace.is_empty() || split_qname(name.written).is_none() {
            true => ("", name.written),
            false => (name.namespace, name.local),
        }
    });
    Some(words.collect())
}

impl Node {
    /// The children, without includes and imports.
    pub fn definitions(&self) -> impl Iterator<Item = &Node> {
        let children = self.children.iter();
        children.filter(|child| !matches!(child.tag, Tag::Include | Tag::Import))
    }
}
