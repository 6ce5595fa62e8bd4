//! Writes declarations under a `schema` element other than their own, keeping their meaning.

use foldhash::HashSet;
use roxmltree::Node;
use xsdc_engine::xml::{escape_attribute, escape_text};

use super::prefixes::{Prefixes, Scope};
use crate::input::markup::{is_link, kind, written_name};
use crate::syntax::HOLD_NAMES;

pub(super) struct Writer<'a, 'i> {
    pub text: String,
    /// The `schema` element that all is written under.
    head: Node<'a, 'i>,
    prefixes: Prefixes<'a, 'i>,
    ids: HashSet<String>,
}

impl<'a, 'i> Writer<'a, 'i> {
    /// Starts with the XML declaration and the start tag of `head`.
    pub fn new(head: Node<'a, 'i>, prefixes: Prefixes<'a, 'i>) -> Self {
        let text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".into();
        let mut writer = Self {
            text,
            head,
            prefixes,
            ids: HashSet::default(),
        };
        writer.open(head, None);
        writer.text.push('>');
        writer
    }

    pub fn line(&mut self, depth: usize, text: &str) {
        self.text.push('\n');
        self.text.extend(std::iter::repeat_n("  ", depth));
        self.text.push_str(text);
    }

    /// One to a line, but a comment that trails something stays beside it.
    pub fn children<'n, 'm: 'n>(
        &mut self,
        nodes: impl Iterator<Item = Node<'n, 'm>>,
        depth: usize,
    ) {
        for node in nodes {
            if node.is_element() {
                self.element(node, depth, None);
            } else if node.is_comment() {
                let before = &node.document().input_text()[..node.range().start];
                match before.trim_end_matches([' ', '\t']).ends_with('>') {
                    true => self.text.push(' '),
                    false => self.line(depth, ""),
                }
                self.verbatim(node);
            }
        }
    }

    /// `location` replaces the element's `schemaLocation`.
    pub fn element(&mut self, node: Node, depth: usize, location: Option<&str>) {
        self.line(depth, "");
        if matches!(kind(node), "documentation" | "appinfo") {
            return self.verbatim(node);
        }
        self.open(node, location);
        if !node
            .children()
            .any(|child| child.is_element() || child.is_comment())
        {
            return self.text.push_str("/>");
        }
        self.text.push('>');
        self.children(node.children(), depth + 1);
        self.line(depth, &format!("</{}>", written_name(node)));
    }

    fn verbatim(&mut self, node: Node) {
        let text = node.text().unwrap_or_default();
        if node.is_element() {
            self.open(node, None);
            self.text.push('>');
            node.children().for_each(|child| self.verbatim(child));
            self.text += &format!("</{}>", written_name(node));
        } else if node.is_comment() {
            self.text += &format!("<!--{}-->", text.replace("\r\n", "\n"));
        } else {
            self.text += &escape_text(text);
        }
    }

    fn open(&mut self, node: Node, location: Option<&str>) {
        self.text += &format!("<{}", written_name(node));
        let (own, on_root) = (self.prefixes.scope(node), &self.prefixes.on_root);
        let (outer, declared) = match node.parent_element() {
            Some(parent) if parent.parent_element().is_some() => {
                (self.prefixes.scope(parent), own.clone())
            }
            Some(_) => (on_root.clone(), own.clone()),
            None => (Scope::from([("".into(), "".into())]), on_root.clone()),
        };
        for (prefix, namespace) in declared {
            if outer.get(&prefix) != Some(&namespace) {
                let colon = if prefix.is_empty() { "" } else { ":" };
                self.attribute(&format!("xmlns{colon}{prefix}"), &namespace);
            }
        }
        for attribute in node.attributes() {
            let name = &node.document().input_text()[attribute.range_qname()];
            match (name, location) {
                // Merged documents may use the same ID.
                ("id", _)
                    if !kind(node).is_empty() && !self.ids.insert(attribute.value().into()) => {}
                ("schemaLocation", Some(location)) => self.attribute(name, location),
                // The locations are resolved already.
                ("xml:base", _) if node == self.head || is_link(kind(node)) => {}
                _ if HOLD_NAMES.contains(&name) && !kind(node).is_empty() => {
                    self.attribute(name, &self.prefixes.respell(attribute.value(), &own));
                }
                _ => self.attribute(name, attribute.value()),
            }
        }
        self.spell_out_defaults(node);
    }

    fn attribute(&mut self, name: &str, value: &str) {
        self.text += &format!(" {name}=\"{}\"", escape_attribute(value));
    }

    /// Writes on a declaration what its own `schema` element said for it, where the head differs.
    fn spell_out_defaults(&mut self, node: Node) {
        let own = node.document().root_element();
        let global = node
            .parent()
            .is_some_and(|parent| matches!(kind(parent), "schema" | "redefine"));
        let defaults: &[(&str, &str, &str)] = match (kind(node), global) {
            _ if !node.has_attribute("name") => &[],
            // These take the defaults of the document that they override.
            _ if node.ancestors().any(|outer| kind(outer) == "override") => &[],
            ("attribute", false) => &[("form", "attributeFormDefault", "")],
            ("element", false) => &[
                ("form", "elementFormDefault", ""),
                ("block", "blockDefault", ""),
            ],
            ("element", true) => &[
                ("block", "blockDefault", ""),
                ("final", "finalDefault", "list union"),
            ],
            ("complexType", _) => &[
                ("block", "blockDefault", "substitution"),
                ("final", "finalDefault", "list union"),
            ],
            ("simpleType", _) => &[("final", "finalDefault", "extension")],
            _ => &[],
        };
        for &(name, default, out_of_place) in defaults {
            let is_set = node.has_attribute(name)
                || (name == "form" && node.has_attribute("targetNamespace"));
            if !is_set && own.attribute(default) != self.head.attribute(default) {
                let unset = if name == "form" { "unqualified" } else { "" };
                let words = own.attribute(default).unwrap_or(unset).split_whitespace();
                let words: Vec<_> = words.filter(|word| !out_of_place.contains(word)).collect();
                self.attribute(name, &words.join(" "));
            }
        }
    }
}
