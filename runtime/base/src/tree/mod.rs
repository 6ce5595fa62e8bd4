//! The one tree: flat arrays of nodes in document order.
//!
//! Node 0 is the document. An element's attributes come right after it, and then its children, so
//! all that a node holds is the range of numbers up to its [`end`](Tree::end). Positions, places in
//! the source and schema types are columns that take no room until they are filled.

mod build;
mod columns;
mod names;

use std::iter::successors;

use smol_str::SmolStr;

use crate::names::Prefixes;
pub use columns::{Holds, Span, Typing};
pub use names::{Name, NameId};

pub type NodeId = u32;

pub const DOCUMENT: NodeId = 0;

/// The `end` of a node that may still get children.
const OPEN: NodeId = NodeId::MAX;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Document,
    Element,
    Attribute,
    Text,
    Comment,
    /// A processing instruction. Its target is its local name.
    Instruction,
}

#[derive(Debug, Clone)]
pub struct Tree {
    pub prolog: Prolog,
    /// On what was mended in the text that it was read from.
    pub notes: Vec<crate::Error>,
    nodes: Vec<Node>,
    /// The values of all nodes, one after another.
    values: String,
    names: names::Names,
    /// Sorted by element.
    declarations: Vec<Declaration>,
    columns: columns::Columns,
    /// The node that takes the next child.
    open: NodeId,
}

/// What the XML declaration and the DOCTYPE mean for the rest of a document.
#[derive(Debug, Clone, Default)]
pub struct Prolog {
    pub xml_1_1: bool,
    /// The DOCTYPE as it is written.
    pub doctype: Option<String>,
    /// The names that `xs:ENTITY` values may have, sorted.
    pub unparsed_entities: Vec<String>,
    /// Each element and attribute to which the DOCTYPE gives a default, as their names are written.
    pub defaults: Vec<(String, String)>,
    /// The same for the attributes to which it gives the type `ID`.
    pub ids: Vec<(String, String)>,
    /// The same for `IDREF` and `IDREFS`.
    pub id_references: Vec<(String, String)>,
}

#[derive(Debug, Clone)]
struct Node {
    kind: Kind,
    parent: NodeId,
    end: NodeId,
    name: NameId,
    /// Where its value starts. It ends where that of the next node starts.
    value: usize,
}

#[derive(Debug, Clone)]
struct Declaration {
    element: NodeId,
    prefix: SmolStr,
    namespace: SmolStr,
}

impl Tree {
    /// The number of nodes, which is also the number that the next one will get.
    #[inline]
    pub fn node_count(&self) -> u32 {
        self.nodes.len() as u32
    }

    /// The outermost element.
    pub fn root(&self) -> Option<NodeId> {
        self.child_elements(DOCUMENT).next()
    }

    #[inline]
    pub fn kind(&self, node: NodeId) -> Kind {
        self.nodes[node as usize].kind
    }

    #[inline]
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        (node != DOCUMENT).then(|| self.nodes[node as usize].parent)
    }

    /// The number after its last attribute or descendant.
    #[inline]
    pub fn end(&self, node: NodeId) -> NodeId {
        self.nodes[node as usize].end.min(self.node_count())
    }

    #[inline]
    pub fn name_id(&self, node: NodeId) -> NameId {
        self.nodes[node as usize].name
    }

    /// All parts are empty for a node that has no name.
    #[inline]
    pub fn name(&self, node: NodeId) -> &Name {
        &self.names()[self.name_id(node) as usize]
    }

    /// The text of an attribute, a text node, a comment or an instruction; empty for other nodes.
    #[inline]
    pub fn value(&self, node: NodeId) -> &str {
        let next = self.nodes.get(node as usize + 1);
        let end = next.map_or(self.values.len(), |next| next.value);
        &self.values[self.nodes[node as usize].value..end]
    }

    /// The attributes of an element, without namespace declarations.
    #[inline]
    pub fn attributes(&self, element: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        (element + 1..self.end(element)).take_while(|&node| self.kind(node) == Kind::Attribute)
    }

    /// The value of the attribute with this namespace and local name.
    pub fn attribute(&self, element: NodeId, name: (&str, &str)) -> Option<&str> {
        let mut attributes = self.attributes(element);
        let found = attributes.find(|&attribute| self.name(attribute).expanded() == name);
        found.map(|attribute| self.value(attribute))
    }

    /// The elements, texts, comments and instructions directly inside a node.
    #[inline]
    pub fn children(&self, parent: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        let end = self.end(parent);
        let first = (parent + 1..end).find(|&node| self.kind(node) != Kind::Attribute);
        successors(first, move |&node| {
            Some(self.end(node)).filter(|&next| next < end)
        })
    }

    pub fn child_elements(&self, parent: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        self.children(parent)
            .filter(|&node| self.kind(node) == Kind::Element)
    }

    /// The parent, its parent, and so on up to the document.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self.parent(node), |&node| self.parent(node))
    }

    /// The local names down to an element, such as `/order/line[2]`. A step has a number if an
    /// earlier sibling has its name, so the time is in line with the number of earlier siblings.
    pub fn path(&self, element: NodeId) -> String {
        let step = |(node, parent)| {
            let local = &self.name(node).local;
            let earlier = self.child_elements(parent).take_while(|&own| own < node);
            match earlier
                .filter(|&own| self.name(own).local == *local)
                .count()
            {
                0 => format!("/{local}"),
                count => format!("/{local}[{}]", count + 1),
            }
        };
        let upwards = [element].into_iter().chain(self.ancestors(element));
        let steps: Vec<String> = upwards.zip(self.ancestors(element)).map(step).collect();
        steps.into_iter().rev().collect()
    }

    /// The prefixes that an element declares, with their namespaces. The empty prefix is the
    /// default namespace, and the empty namespace unbinds a prefix.
    pub fn declarations(&self, element: NodeId) -> impl Iterator<Item = (&str, &str)> {
        let all = &self.declarations;
        let later = &all[all.partition_point(|own| own.element < element)..];
        (later.iter().take_while(move |own| own.element == element))
            .map(|own| (own.prefix.as_str(), own.namespace.as_str()))
    }

    /// The prefixes in scope at a node.
    pub fn prefixes(&self, node: NodeId) -> InScope<'_> {
        InScope { tree: self, node }
    }

    /// About how much memory the nodes and their text take.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.nodes)
            + size_of_val(&*self.declarations)
            + self.values.len()
            + self.names.bytes()
            + self.columns.bytes()
    }
}

/// The prefixes in scope at one node.
#[derive(Clone, Copy)]
pub struct InScope<'t> {
    tree: &'t Tree,
    node: NodeId,
}

impl<'t> InScope<'t> {
    fn innermost_first(self) -> impl Iterator<Item = (&'t str, &'t str)> {
        let Self { tree, node } = self;
        ([node].into_iter().chain(tree.ancestors(node))).flat_map(|own| tree.declarations(own))
    }
}

impl Prefixes for InScope<'_> {
    fn namespace(&self, prefix: &str) -> Option<&str> {
        let (_, namespace) = self.innermost_first().find(|own| own.0 == prefix)?;
        (!namespace.is_empty()).then_some(namespace)
    }

    fn bindings(&self) -> Vec<(String, String)> {
        let mut seen = foldhash::HashSet::default();
        self.innermost_first()
            .filter(|(prefix, namespace)| seen.insert(*prefix) && !namespace.is_empty())
            .map(|(prefix, namespace)| (prefix.into(), namespace.into()))
            .collect()
    }
}
