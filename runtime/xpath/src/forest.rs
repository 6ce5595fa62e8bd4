//! The trees that an evaluation sees, and what XPath's data model makes of their nodes.

use std::borrow::Cow;

pub(crate) use xsdc_base::tree::Kind;
use xsdc_base::tree::{NodeId, Tree};

use crate::atomic::{Atomic, Value};
use crate::meter::{Meter, Outcome};
use crate::name_index::NameIndex;
use crate::names::XML_NAMESPACE;
use crate::node_test::{ItemType, NodeTest, SequenceType};
use crate::sequence::{Item, Node, Sequence};
use crate::types::AtomicType;

/// What a schema says of the nodes of a tree.
pub trait Types {
    /// `None` if the node has no type to say what its text means.
    fn typed_value(&self, node: NodeId) -> Option<Outcome<Sequence>>;
    /// Whether its type is the built-in one with this local name, or derives from that. `None` if
    /// it has no type.
    fn is_of_type(&self, node: NodeId, built_in: &str) -> Option<bool>;
    fn is_nil(&self, node: NodeId) -> bool;
}

/// A tree, or the part of one that lies in an element.
#[derive(Clone, Copy)]
pub(crate) struct Source<'t> {
    pub tree: &'t Tree,
    /// Nothing outside this node can be seen.
    pub root: NodeId,
    pub types: Option<&'t dyn Types>,
    pub index: Option<&'t NameIndex>,
    /// An absolute URI, or nothing.
    pub address: &'t str,
}

/// The first tree is the one on which the evaluation runs.
#[derive(Clone, Copy)]
pub(crate) struct Forest<'t>(pub &'t [Source<'t>]);

impl<'t> Source<'t> {
    #[inline]
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.tree.parent(node).filter(|_| node != self.root)
    }

    #[inline]
    pub fn passes(&self, node: NodeId, test: &NodeTest) -> bool {
        match (test, self.index) {
            (NodeTest::Named(_, name), Some(index)) if name.number.is_some() => {
                name.number == Some(index.number_of(node))
            }
            (NodeTest::Named(kind, name), _) => {
                self.tree.kind(node) == *kind && name.matches(self.tree.name(node).expanded())
            }
            (NodeTest::Any, _) => true,
            _ => self.passes_rare_test(node, test),
        }
    }

    fn passes_rare_test(&self, node: NodeId, test: &NodeTest) -> bool {
        let tree = self.tree;
        match test {
            NodeTest::Document(element) => {
                let is_it = |test| tree.root().is_some_and(|root| self.passes(root, test));
                tree.kind(node) == Kind::Document && element.as_deref().is_none_or(is_it)
            }
            NodeTest::Typed(kind, name, ty, may_be_nil) => {
                let is_of_type = self.types.and_then(|types| types.is_of_type(node, ty));
                let is_untyped = || match kind {
                    Kind::Element => ty == "untyped" && self.types.is_none(),
                    _ => matches!(&**ty, "untypedAtomic" | "anyAtomicType" | "anySimpleType"),
                };
                tree.kind(node) == *kind
                    && name.matches(tree.name(node).expanded())
                    && is_of_type.unwrap_or_else(|| ty == "anyType" || is_untyped())
                    && (*may_be_nil || !self.types.is_some_and(|types| types.is_nil(node)))
            }
            _ => false,
        }
    }

    /// The string value of a node, if it stands in one piece.
    #[inline]
    pub fn text_in_one_piece(&self, node: NodeId) -> Option<&'t str> {
        let tree = self.tree;
        if !matches!(tree.kind(node), Kind::Element | Kind::Document) {
            return Some(tree.value(node));
        }
        let last = tree.end(node) - 1;
        let is_in_tag = |own| {
            own == node || (tree.kind(own) == Kind::Attribute && tree.parent(own) == Some(node))
        };
        match tree.kind(last) {
            Kind::Text if is_in_tag(last - 1) => Some(tree.value(last)),
            _ => is_in_tag(last).then_some(""),
        }
    }
}

impl<'t> Forest<'t> {
    #[inline]
    pub fn source(self, node: Node) -> &'t Source<'t> {
        &self.0[node.tree as usize]
    }

    /// The document node of the tree with this number.
    #[cfg(feature = "schematron")]
    pub fn document(self, tree: usize) -> Option<Node> {
        self.0.get(tree).map(|source| Node {
            tree: tree as u32,
            ..Node::of_document(source.root)
        })
    }

    /// `None` for a namespace node.
    #[inline]
    pub fn kind(self, node: Node) -> Option<Kind> {
        (node.namespace == 0).then(|| self.source(node).tree.kind(node.id))
    }

    #[inline]
    pub fn root(self, node: Node) -> Node {
        node.at(self.source(node).root)
    }

    #[inline]
    pub fn parent(self, node: Node) -> Option<Node> {
        match node.namespace {
            0 => self.source(node).parent(node.id).map(|id| node.at(id)),
            _ => Some(node.at(node.id)),
        }
    }

    /// The namespace, the prefix and the local name.
    #[inline]
    pub fn name(self, node: Node) -> [&'t str; 3] {
        let name = self.source(node).tree.name(node.id);
        match self.binding(node) {
            Some((prefix, _)) => ["", "", prefix],
            None => [&name.namespace, &name.prefix, &name.local],
        }
    }

    /// The prefixes in scope of an element, with their namespaces.
    pub fn namespaces(self, element: Node) -> Vec<(&'t str, &'t str)> {
        let (tree, mut seen) = (self.source(element).tree, foldhash::HashSet::default());
        let upwards = [element.id].into_iter().chain(tree.ancestors(element.id));
        let declared = upwards.flat_map(|own| tree.declarations(own));
        (declared.chain([("xml", XML_NAMESPACE)]))
            .filter(|(prefix, namespace)| seen.insert(*prefix) && !namespace.is_empty())
            .collect()
    }

    /// The values of the attribute `xml:local` on a node and its ancestors, nearest first.
    pub fn inherited(self, node: Node, local: &'t str) -> impl Iterator<Item = &'t str> {
        let source = self.source(node);
        std::iter::successors(Some(node.id), |&own| source.parent(own))
            .filter_map(move |own| source.tree.attribute(own, (XML_NAMESPACE, local)))
    }

    /// The prefix and the namespace of a namespace node.
    #[inline]
    fn binding(self, node: Node) -> Option<(&'t str, &'t str)> {
        let place = node.namespace.checked_sub(1)?;
        self.namespaces(node).get(place as usize).copied()
    }

    #[inline]
    pub fn passes(self, node: Node, test: &NodeTest) -> bool {
        match test {
            _ if node.namespace == 0 => self.source(node).passes(node.id, test),
            NodeTest::Namespace(name) => name.matches(("", self.name(node)[2])),
            other => *other == NodeTest::Any,
        }
    }

    pub fn has_type(self, items: &[Item], ty: &SequenceType) -> bool {
        let fits = |item: &Item| match (&ty.item, item) {
            (ItemType::Node(test), Item::Node(node)) => self.passes(*node, test),
            (ItemType::Node(test), Item::Text(_)) => {
                matches!(test, NodeTest::Any | NodeTest::Named(Kind::Text, _))
            }
            (ItemType::Atomic(ty), Item::Atomic(atomic)) => atomic.ty.is_a(*ty),
            (ItemType::Numeric, Item::Atomic(atomic)) => atomic.is_numeric(),
            _ => false,
        };
        ty.length.contains(&items.len()) && (ty.item == ItemType::Any || items.iter().all(fits))
    }

    /// All the text in a node.
    #[inline]
    pub fn string_value(self, node: Node, meter: &mut Meter) -> Outcome<Cow<'t, str>> {
        let source = self.source(node);
        let in_one_piece = self.binding(node).map(|own| own.1);
        if let Some(text) = in_one_piece.or_else(|| source.text_in_one_piece(node.id)) {
            return Ok(text.into());
        }
        let (tree, all) = (source.tree, node.id..source.tree.end(node.id));
        meter.spend(all.len())?;
        let texts = all.filter(|&own| tree.kind(own) == Kind::Text);
        let text: String = texts.map(|own| tree.value(own)).collect();
        meter.reserve(text.len()).map(|()| text.into())
    }

    /// The text of an item that `=` compares as a string, if it can be had without a copy.
    #[inline]
    pub fn plain_text<'i>(self, item: &'i Item) -> Option<&'i str>
    where
        't: 'i,
    {
        match item {
            Item::Node(node) if node.namespace == 0 && self.source(*node).types.is_none() => {
                self.source(*node).text_in_one_piece(node.id)
            }
            Item::Atomic(Atomic {
                ty: AtomicType::String | AtomicType::Untyped,
                value: Value::Text(text),
            }) => Some(text),
            _ => None,
        }
    }

    /// `None` if the node has no type to say what its text means.
    #[inline]
    pub fn typed_value(self, node: Node) -> Option<Outcome<Sequence>> {
        self.source(node).types?.typed_value(node.id)
    }

    /// The atomic values that an item stands for.
    #[inline]
    pub fn value_of(self, item: &Item, meter: &mut Meter) -> Outcome<Sequence> {
        let value = match item {
            Item::Atomic(_) => return Ok(Sequence::One(item.clone())),
            Item::Text(text) => Atomic::text(AtomicType::Untyped, text).into(),
            Item::Node(node) => match (self.typed_value(*node), self.kind(*node)) {
                (Some(value), _) => value?,
                (None, Some(Kind::Comment | Kind::Instruction) | None) => {
                    (&*self.string_value(*node, meter)?).into()
                }
                _ => Atomic::text(AtomicType::Untyped, self.string_value(*node, meter)?).into(),
            },
        };
        meter.reserve(value.weight()).map(|()| value)
    }

    /// Replaces each node by its typed value.
    #[inline]
    pub fn atomize(self, items: Sequence, meter: &mut Meter) -> Outcome<Sequence> {
        match &items {
            Sequence::Empty | Sequence::One(Item::Atomic(_)) => return Ok(items),
            Sequence::One(only) => return self.value_of(only, meter),
            _ => meter.spend(items.len())?,
        }
        if items.iter().all(|item| item.atomic().is_some()) {
            return Ok(items);
        }
        let mut values = Sequence::Several(Vec::with_capacity(items.len()));
        for item in items.iter() {
            match self.value_of(item, meter)? {
                Sequence::One(only) => values.push(only),
                several => values.append(several),
            }
        }
        Ok(values)
    }
}
