//! One element of a header or of a fault's detail.

use std::fmt;
use std::sync::Arc;

use super::version::Version;
use crate::names::Prefixes;
use crate::source::Source;
use crate::tree::{Kind, NodeId, Tree};
use crate::typed::write::Output;
use crate::typed::{ElementContent, Result};
use crate::{AnyElement, Document, Element, Limits, QName, ReadOptions, WriteOptions};

#[doc(hidden)]
#[derive(Clone)]
pub struct Block {
    pub(super) tree: Arc<Tree>,
    pub(super) node: NodeId,
    pub(super) must_be_understood: bool,
}

/// Only the name, since a header may hold a password.
impl fmt::Debug for Block {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.qualified_name())
    }
}

#[doc(hidden)]
impl Block {
    /// The root of `tree`.
    pub(super) fn new(tree: Tree) -> Self {
        let node = tree.root().unwrap_or_default();
        Self {
            tree: tree.into(),
            node,
            must_be_understood: false,
        }
    }

    pub(super) fn of_value<T: ElementContent>(element: Element<T>, value: &T) -> Result<Self> {
        element
            .writer(Output::Tree, &WriteOptions::new())
            .write_tree(value)
            .map(Self::new)
    }

    pub(super) fn of_any(element: &AnyElement) -> Result<Self> {
        element.to_tree(&Limits::new()).map(Self::new)
    }

    pub(super) fn children(tree: &Arc<Tree>, parent: Option<NodeId>) -> Vec<Self> {
        let nodes = parent
            .into_iter()
            .flat_map(|parent| tree.child_elements(parent));
        nodes
            .map(|node| Self {
                tree: tree.clone(),
                node,
                must_be_understood: false,
            })
            .collect()
    }

    pub fn name(&self) -> (&str, &str) {
        self.tree.name(self.node).expanded()
    }

    pub(super) fn qualified_name(&self) -> QName {
        QName::new(self.name().0, self.name().1)
    }

    /// As a document of its own, without the attributes by which SOAP routes it.
    pub fn content(&self) -> Source<'static> {
        let is_routing = |node| {
            self.tree.kind(node) == Kind::Attribute
                && self.tree.parent(node) == Some(self.node)
                && Version::of_namespace(&self.tree.name(node).namespace).is_some()
        };
        let mut copy = Tree::new();
        copy_element(&self.tree, self.node, &mut copy, &mut |node, _| {
            is_routing(node)
        });
        Source::Tree(copy.into())
    }

    /// Reads the first of `blocks` that is this `element`.
    pub(super) fn find<T: ElementContent>(
        blocks: &[Self],
        element: Element<T>,
        options: &ReadOptions,
    ) -> Result<Option<Document<T>>> {
        let name = (element.namespace(), element.local());
        let found = blocks.iter().find(|block| block.name() == name);
        found
            .map(|block| (element.schema)().read_root(block.content(), element.root(), options))
            .transpose()
    }

    pub(super) fn to_any(&self) -> Result<AnyElement> {
        AnyElement::read_from(self.content(), &ReadOptions::new())
    }

    pub(super) fn to_xml(&self, version: Version) -> Result<String> {
        let flag = (version.namespace(), "mustUnderstand");
        if !self.must_be_understood {
            return self.tree.to_xml(self.node, None, &[]);
        }
        let mut copy = Tree::new();
        copy_element(&self.tree, self.node, &mut copy, &mut |node, copy| {
            if node != self.node {
                return self.tree.parent(node) == Some(self.node)
                    && self.tree.name(node).expanded() == flag;
            }
            let name = copy.intern(flag.0, "soap", flag.1);
            copy.push_attribute(name, version.choose("1", "true"));
            false
        });
        copy.to_xml(copy.root().unwrap_or_default(), None, &[])
    }
}

/// Copies an element with its positions and the prefixes in scope. `replace` may add to the copy in
/// place of a node, and says whether that node is left out. For `top` it is called just inside.
pub(super) fn copy_element(
    tree: &Tree,
    top: NodeId,
    copy: &mut Tree,
    replace: &mut dyn FnMut(NodeId, &mut Tree) -> bool,
) {
    let (mut node, mut open) = (top, Vec::new());
    while node < tree.end(top) {
        let (name, first) = (tree.name(node), copy.node_count());
        if node != top && replace(node, copy) {
            node = tree.end(node) - 1;
        } else {
            let name = copy.intern(&name.namespace, &name.prefix, &name.local);
            match tree.kind(node) {
                Kind::Element => open.push((node, copy.open_element(name))),
                Kind::Attribute => _ = copy.push_attribute(name, tree.value(node)),
                Kind::Text => copy.push_text(tree.value(node)),
                _ => _ = tree.aside(node).map(|aside| copy.push_aside(&aside)),
            }
            if let Some(position) = tree.position(node).filter(|_| copy.node_count() > first) {
                copy.set_position(first, position);
            }
            if node == top {
                tree.prefixes(top)
                    .bindings()
                    .iter()
                    .for_each(|(prefix, namespace)| copy.declare(prefix, namespace));
                replace(top, copy);
            } else {
                tree.declarations(node)
                    .for_each(|(prefix, namespace)| copy.declare(prefix, namespace));
            }
        }
        node += 1;
        while let Some((original, element)) = open.pop_if(|(own, _)| tree.end(*own) == node) {
            if let Some(position) = tree.end_position(original) {
                copy.set_end_position(element, position);
            }
            copy.close_element();
        }
    }
}

/// The text directly inside an element, without white space around it.
pub(super) fn text_of(tree: &Tree, element: NodeId) -> String {
    let texts = tree
        .children(element)
        .filter(|&node| tree.kind(node) == Kind::Text);
    texts
        .map(|node| tree.value(node))
        .collect::<String>()
        .trim()
        .into()
}
