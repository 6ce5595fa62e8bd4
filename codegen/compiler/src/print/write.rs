//! Writes declarations under a `schema` element other than their own, keeping their meaning.

use foldhash::HashSet;
use roxmltree::Node;
use xsdc_engine::Error;
use xsdc_engine::xml::{Aside, XmlWriter};

use super::prefixes::{Prefixes, Scope};
use crate::input::markup::{is_link, kind, prefix, written_name};
use crate::syntax::HOLD_NAMES;

type Written = Result<(), Error>;

pub(super) struct Writer<'a, 'i> {
    xml: XmlWriter,
    /// The `schema` element that all is written under.
    head: Node<'a, 'i>,
    prefixes: Prefixes<'a, 'i>,
    ids: HashSet<String>,
}

impl<'a, 'i> Writer<'a, 'i> {
    /// Starts with the XML declaration and the start tag of `head`.
    pub fn new(head: Node<'a, 'i>, prefixes: Prefixes<'a, 'i>) -> Result<Self, Error> {
        let (xml, ids) = (XmlWriter::new(Some("  ".into())), HashSet::default());
        let mut writer = Self {
            xml,
            head,
            prefixes,
            ids,
        };
        writer.xml.out += "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
        writer.open(head, None)?;
        writer.xml.begin_content(true);
        Ok(writer)
    }

    pub fn finish(mut self) -> String {
        self.xml.end_tag();
        self.xml.out + "\n"
    }

    /// An `include` or `import`. What is empty is left out.
    pub fn link(&mut self, kind: &str, namespace: &str, location: &str) -> Written {
        self.xml.start_tag(prefix(self.head), kind);
        for (name, value) in [("namespace", namespace), ("schemaLocation", location)] {
            if !value.is_empty() {
                self.xml.attribute("", name, value)?;
            }
        }
        self.xml.whole_element("")
    }

    /// One to a line, but a comment that trails something stays beside it. `location` replaces an
    /// element's `schemaLocation`.
    pub fn node(&mut self, node: Node, location: Option<&str>) -> Written {
        let (text, is_prose) = (
            node.text().unwrap_or_default(),
            node.ancestors().any(is_prose),
        );
        if node.is_comment() {
            let comment = Aside::Comment(text.replace("\r\n", "\n"));
            let before = &node.document().input_text()[..node.range().start];
            if is_prose || !before.trim_end_matches([' ', '\t']).ends_with('>') {
                return self.xml.aside(&comment);
            }
            self.xml.out.push(' ');
            return comment.write_to(&mut self.xml.out);
        } else if !node.is_element() {
            return self.xml.text(if is_prose { text } else { "" });
        }
        self.open(node, location)?;
        if !node
            .children()
            .any(|child| is_prose || child.is_element() || child.is_comment())
        {
            return self.xml.whole_element("");
        }
        self.xml.begin_content(!is_prose);
        node.children()
            .try_for_each(|child| self.node(child, None))?;
        self.xml.end_tag();
        Ok(())
    }

    fn open(&mut self, node: Node, location: Option<&str>) -> Written {
        self.xml.start_tag("", written_name(node));
        let (own, on_root) = (self.prefixes.scope(node), &self.prefixes.on_root);
        let (outer, declared) = match node.parent_element() {
            Some(parent) if parent.parent_element().is_some() => {
                (self.prefixes.scope(parent), &own)
            }
            Some(_) => (on_root.clone(), &own),
            None => (Scope::from([("".into(), "".into())]), on_root),
        };
        for (prefix, namespace) in declared {
            if outer.get(prefix) != Some(namespace) {
                let qualifier = if prefix.is_empty() { "xmlns" } else { "xmlns:" };
                self.xml.attribute(qualifier, prefix, namespace)?;
            }
        }
        for attribute in node.attributes() {
            let name = &node.document().input_text()[attribute.range_qname()];
            let value = match (name, attribute.value()) {
                (_, value) if kind(node).is_empty() => value,
                // Merged documents may use the same ID.
                ("id", id) if !self.ids.insert(id.into()) => continue,
                // The locations are resolved already.
                ("xml:base", _) if node == self.head || is_link(kind(node)) => continue,
                ("schemaLocation", written) => location.unwrap_or(written),
                (_, names) if HOLD_NAMES.contains(&name) => &self.prefixes.respell(names, &own),
                (_, value) => value,
            };
            self.xml.attribute("", name, value)?;
        }
        self.spell_out_defaults(node)
    }

    /// Writes on a declaration what its own `schema` element said for it, where the head differs.
    fn spell_out_defaults(&mut self, node: Node) -> Written {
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
                self.xml.attribute("", name, &words.join(" "))?;
            }
        }
        Ok(())
    }
}

/// Whether white space in this element is content.
fn is_prose(node: Node) -> bool {
    matches!(kind(node), "documentation" | "appinfo")
}
