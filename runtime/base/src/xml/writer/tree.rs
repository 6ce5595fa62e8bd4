//! Writes the nodes of a tree.

use std::collections::BTreeSet;

use super::{Scope, XmlWriter};
use crate::Error;
use crate::names::{Prefixes, mentioned_prefixes};
use crate::tree::{DOCUMENT, Holds, Kind, NodeId, Tree};

impl Tree {
    /// An element as XML that declares all its prefixes, or the whole document without an XML
    /// declaration. `usual` pairs namespaces with the prefixes that they should get if they need one.
    pub fn to_xml(
        &self,
        node: NodeId,
        indent: Option<usize>,
        usual: &[(String, String)],
    ) -> Result<String, Error> {
        let mut writer = XmlWriter::new(indent.map(|spaces| " ".repeat(spaces)));
        writer.xml_1_1 = self.prolog.xml_1_1;
        let (mut scope, own) = (Scope::new(usual), |own| self.name(own).namespace.as_str());
        if let Some(parent) = self.parent(node) {
            let inherited = self.prefixes(parent).bindings();
            return (writer.node(self, node, &inherited, &mut scope, &own)).map(|()| writer.out);
        }
        for child in self.children(DOCUMENT) {
            if let (Kind::Element, Some(doctype)) = (self.kind(child), &self.prolog.doctype) {
                writer.out.extend([doctype, "\n"]);
            }
            writer.node(self, child, &[], &mut scope, &own)?;
            writer.out.push('\n');
        }
        Ok(writer.out)
    }

    /// An element as XML for use in another text. Of the prefixes around it, it takes only those that
    /// its names and values use.
    pub fn to_embedded_xml(&self, element: NodeId) -> Result<String, Error> {
        let mut writer = XmlWriter::new(None);
        writer.xml_1_1 = self.prolog.xml_1_1;
        let mentioned =
            (element..self.end(element)).flat_map(|node| mentioned_prefixes(self.value(node)));
        let (used, in_scope) = (
            BTreeSet::from_iter(mentioned.chain([""])),
            self.prefixes(element),
        );
        let bound = |prefix: &str| Some((prefix.into(), in_scope.namespace(prefix)?.into()));
        let inherited = Vec::from_iter(used.into_iter().filter_map(bound));
        let own = |node| self.name(node).namespace.as_str();
        writer.node(self, element, &inherited, &mut Scope::new(&[]), &own)?;
        Ok(writer.out)
    }

    /// Without a type to say so, white space may go where there is no text.
    fn may_indent(&self, element: NodeId) -> bool {
        match self.typing(element) {
            Some(typing) => typing.holds == Holds::Elements,
            None => (self.children(element)).all(|child| self.kind(child) != Kind::Text),
        }
    }
}

impl XmlWriter {
    /// Appends a node with all that it holds, and declares the `inherited` prefixes on it.
    /// `namespace` gives the one in which to write an element.
    pub fn node<'t>(
        &mut self,
        tree: &'t Tree,
        first: NodeId,
        inherited: &[(String, String)],
        scope: &mut Scope,
        namespace: &dyn Fn(NodeId) -> &'t str,
    ) -> Result<(), Error> {
        let (mut node, mut ends) = (first, Vec::new());
        while node < tree.end(first) {
            match tree.kind(node) {
                Kind::Element => {
                    scope.push();
                    for (prefix, namespace) in inherited.iter().filter(|_| node == first) {
                        scope.require(prefix, namespace);
                    }
                    self.start_tag_of(tree, node, namespace(node), scope)?;
                    if tree.children(node).next().is_some() {
                        self.begin_content(tree.may_indent(node));
                        ends.push(tree.end(node));
                    } else {
                        self.whole_element("")?;
                        scope.pop();
                        node = tree.end(node) - 1;
                    }
                }
                Kind::Text => self.text(&scope.qualified(tree.value(node)))?,
                _ => tree
                    .aside(node)
                    .map_or(Ok(()), |aside| self.aside(&aside))?,
            }
            node += 1;
            while ends.pop_if(|end| *end == node).is_some() {
                self.end_tag();
                scope.pop();
            }
        }
        Ok(())
    }

    fn start_tag_of(
        &mut self,
        tree: &Tree,
        element: NodeId,
        namespace: &str,
        scope: &mut Scope,
    ) -> Result<(), Error> {
        for (prefix, namespace) in tree.declarations(element) {
            scope.require(prefix, namespace);
        }
        if namespace.is_empty() {
            scope.require("", "");
        }
        let parts = tree.attributes(element).chain(tree.children(element));
        scope.declare_for(parts.map(|part| tree.value(part)));
        let name = tree.name(element);
        let qualifier = (scope.preferred_qualifier(&name.prefix, namespace))
            .unwrap_or_else(|| scope.element_qualifier(namespace));
        self.start_tag(&qualifier, &name.local);
        let qualifier_of = |attribute| {
            let name = tree.name(attribute);
            (scope.preferred_qualifier(&name.prefix, &name.namespace))
                .unwrap_or_else(|| scope.attribute_qualifier(&name.namespace))
        };
        let qualifiers: Vec<_> = tree.attributes(element).map(qualifier_of).collect();
        self.declarations(scope)?;
        for (attribute, qualifier) in tree.attributes(element).zip(qualifiers) {
            let value = scope.qualified(tree.value(attribute));
            self.attribute(&qualifier, &tree.name(attribute).local, &value)?;
        }
        Ok(())
    }
}
