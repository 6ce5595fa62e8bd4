//! Turns a draft into the tree that the engine validates and the writer prints.

use std::collections::BTreeSet;
use std::sync::Arc;

use xsdc_compiler::Compiled;
use xsdc_engine::engine::Root;
use xsdc_engine::names::{XML_NAMESPACE, XSD_NAMESPACE, XSI_NAMESPACE};
use xsdc_engine::source::{self, Source};
use xsdc_engine::tree::{DOCUMENT, Kind, Tree};
use xsdc_engine::xml::Scope;
use xsdc_engine::{Error, ReadOptions};

use super::tag::Tag;
use crate::index::UNDECLARED_NAMESPACE;

/// Its indentation is in the tree, so the engine judges exactly what will be printed.
pub struct Built(Arc<Tree>);

impl Built {
    /// `entities` are declared in a DOCTYPE, as values of `xs:ENTITY` need.
    pub fn new(root: &Tag, schema: &Compiled, entities: &BTreeSet<String>) -> Self {
        let fixed = [(XSD_NAMESPACE, "xs"), (UNDECLARED_NAMESPACE, "other")];
        let fixed = fixed.map(|(namespace, prefix)| (namespace.into(), prefix.into()));
        let usual = Vec::from_iter(fixed.into_iter().chain(schema.schema.prefixes.clone()));
        let (mut tree, mut scope) = (Tree::new(), Scope::new(&usual));
        add(&mut tree, &mut scope, root, 0);
        if let Some(root) = tree.root().filter(|_| !entities.is_empty()) {
            let name = tree.name(root);
            let colon = if name.prefix.is_empty() { "" } else { ":" };
            let mut doctype = format!("<!DOCTYPE {}{colon}{} [\n", name.prefix, name.local);
            doctype += "  <!NOTATION data SYSTEM \"data\">\n";
            for entity in entities {
                doctype += &format!("  <!ENTITY {entity} SYSTEM \"entity.bin\" NDATA data>\n");
            }
            tree.prolog.doctype = Some(doctype + "]>");
            tree.prolog.unparsed_entities = entities.iter().cloned().collect();
        }
        Self(Arc::new(tree))
    }

    pub fn validate(&self, schema: &Compiled, root: Root) -> Result<(), Error> {
        let tree = Source::Tree(self.0.clone());
        source::validate(&schema.tables, tree, root, &ReadOptions::new()).0
    }

    /// Without an XML declaration. It fails for a character that XML cannot hold.
    pub fn to_xml(&self) -> Result<String, Error> {
        self.0.to_xml(DOCUMENT, None, &[])
    }

    /// A measure of the work that a validation takes.
    pub(crate) fn bytes(&self) -> usize {
        self.0.bytes()
    }

    /// The path in the draft to the element that an error is about.
    pub(crate) fn path_of(&self, error: &Error) -> Vec<usize> {
        let (tree, node) = (&self.0, error.node().unwrap_or(DOCUMENT));
        let upwards = [node].into_iter().chain(tree.ancestors(node));
        let places = upwards
            .filter(|&node| tree.kind(node) == Kind::Element)
            .filter_map(|node| {
                let parent = tree.parent(node).filter(|&parent| parent != DOCUMENT)?;
                tree.child_elements(parent).position(|child| child == node)
            });
        Vec::from_iter(places).into_iter().rev().collect()
    }
}

fn add(tree: &mut Tree, scope: &mut Scope, tag: &Tag, depth: usize) {
    scope.push();
    for (prefix, namespace) in tag.values().flat_map(|value| &value.namespaces) {
        scope.require(prefix, namespace);
    }
    if depth == 0 {
        declare_all(scope, tag);
    }
    let qualifier = scope.element_qualifier(&tag.name.namespace);
    let name = tree.intern(
        &tag.name.namespace,
        qualifier.trim_end_matches(':'),
        &tag.name.local,
    );
    tree.open_element(name);
    if let Some(ty) = &tag.xsi_type {
        let name = tree.intern(XSI_NAMESPACE, "", "type");
        tree.push_attribute(
            name,
            &format!("{}{}", scope.element_qualifier(&ty.namespace), ty.local),
        );
    }
    for (prefix, namespace) in scope.declarations() {
        tree.declare(prefix, namespace);
    }
    for (name, value) in &tag.attributes {
        let name = tree.intern(&name.namespace, "", &name.local);
        tree.push_attribute(name, &value.text);
    }
    tree.push_text(&tag.text.text);
    let new_line = |tree: &mut Tree, depth| {
        tree.push_text("\n");
        (0..depth).for_each(|_| tree.push_text("  "));
    };
    for child in &tag.children {
        new_line(tree, depth + 1);
        add(tree, scope, child, depth + 1);
    }
    if !tag.children.is_empty() {
        new_line(tree, depth);
    }
    tree.close_element();
    scope.pop();
}

/// Declares on the root the namespaces of all names. Its own is the default, unless an element, a
/// type or a value relies on there being none.
fn declare_all(scope: &mut Scope, root: &Tag) {
    let (mut of_elements, mut of_attributes) = (BTreeSet::new(), BTreeSet::new());
    for (_, tag) in root.descendants(&[]) {
        let names = tag.xsi_type.iter().chain([&tag.name]);
        of_elements.extend(names.map(|name| name.namespace.as_str()));
        let mut bound = tag.values().flat_map(|value| &value.namespaces);
        of_elements.extend(bound.any(|(prefix, _)| prefix.is_empty()).then_some(""));
        of_attributes.extend(
            tag.attributes
                .iter()
                .map(|(name, _)| name.namespace.as_str()),
        );
        of_attributes.extend(tag.xsi_type.as_ref().map(|_| XSI_NAMESPACE));
    }
    if !of_elements.remove("") && root.name.namespace != XML_NAMESPACE {
        scope.require("", &root.name.namespace);
        of_elements.remove(root.name.namespace.as_str());
    }
    for namespace in of_elements.union(&of_attributes) {
        scope.attribute_qualifier(namespace);
    }
}
