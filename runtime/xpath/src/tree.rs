//! What an expression can ask of a document, and the axes that lead through it.

use std::iter::successors;

use super::atomic::Atomic;
use super::meter::{Meter, Outcome};
use super::sequence::{Item, Sequence};
use super::types::AtomicType;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Element,
    Attribute,
    Text,
}

/// An element and what lies in it. Nodes are numbered in document order, without gaps, and the
/// attributes of an element come right after it.
pub trait Tree {
    fn root(&self) -> u32;
    fn kind(&self, node: u32) -> Kind;
    fn parent(&self, node: u32) -> Option<u32>;
    /// The number after its last descendant or attribute.
    fn end(&self, node: u32) -> u32;
    /// The namespace and the local name.
    fn name(&self, node: u32) -> (&str, &str);
    fn prefix(&self, node: u32) -> &str;
    /// The prefixes in scope of an element, with their namespaces.
    fn namespaces(&self, node: u32) -> &[(String, String)];
    /// The text of an attribute or a text node.
    fn text(&self, node: u32) -> &str;
    /// `None` if the node has no type to say what its text means.
    fn typed_value(&self, node: u32) -> Option<Outcome<Sequence>>;
    /// Whether its type is the built-in one with this local name, or derives from that.
    fn is_of_type(&self, node: u32, built_in: &str) -> bool;
    fn is_nil(&self, node: u32) -> bool;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Axis {
    Child,
    Attribute,
    Itself,
    Descendant,
    DescendantOrSelf,
    FollowingSibling,
    Following,
    Parent,
    Ancestor,
    AncestorOrSelf,
    PrecedingSibling,
    Preceding,
}

impl dyn Tree + '_ {
    /// Offers the nodes of an axis, nearest first, for as long as `visit` says so. Gives the number
    /// of nodes that it had to look at.
    pub(super) fn walk(&self, from: u32, axis: Axis, mut visit: impl FnMut(u32) -> bool) -> usize {
        let mut steps = 0;
        let is_attribute = |node| self.kind(node) == Kind::Attribute;
        let mut offer = |node, is_on_axis: bool| {
            steps += 1;
            !is_on_axis || visit(node)
        };
        let mut content = |node| offer(node, !is_attribute(node));
        let siblings = |first, end| {
            let within = move |node: &u32| *node < end;
            successors(Some(first).filter(within), move |&node| {
                Some(self.end(node)).filter(within)
            })
        };
        let upwards = |first| successors(first, |&node| self.parent(node));
        let end = self.end(from);
        let parent_of_content = || self.parent(from).filter(|_| !is_attribute(from));
        match axis {
            Axis::Child => siblings(from + 1, end).all(content),
            Axis::Attribute => (from + 1..end).all(|node| is_attribute(node) && offer(node, true)),
            Axis::Itself => offer(from, true),
            Axis::Descendant => (from + 1..end).all(content),
            Axis::DescendantOrSelf => {
                (from..end).all(|node| offer(node, node == from || !is_attribute(node)))
            }
            Axis::FollowingSibling => parent_of_content()
                .is_some_and(|parent| siblings(end, self.end(parent)).all(content)),
            Axis::Following => (end..self.end(self.root())).all(content),
            Axis::Parent => self.parent(from).is_some_and(&mut content),
            Axis::Ancestor => upwards(self.parent(from)).all(content),
            Axis::AncestorOrSelf => upwards(Some(from)).all(|node| offer(node, true)),
            Axis::PrecedingSibling => parent_of_content().is_some_and(|parent| {
                let is_sibling = |node| self.parent(node) == Some(parent) && !is_attribute(node);
                (parent + 1..from)
                    .rev()
                    .all(|node| offer(node, is_sibling(node)))
            }),
            Axis::Preceding => (self.root()..from)
                .rev()
                .all(|node| offer(node, self.end(node) <= from && !is_attribute(node))),
        };
        steps
    }

    /// All the text in a node.
    pub(super) fn string_value(&self, node: u32, meter: &mut Meter) -> Outcome<String> {
        let all = node..self.end(node);
        meter.spend(all.len())?;
        let counts = |own: &u32| match self.kind(*own) {
            Kind::Element => false,
            Kind::Attribute => *own == node,
            Kind::Text => true,
        };
        let text: String = all.filter(counts).map(|own| self.text(own)).collect();
        meter.reserve(text.len()).map(|()| text)
    }

    /// Replaces each node by its typed value.
    pub(super) fn atomize(&self, items: Sequence, meter: &mut Meter) -> Outcome<Sequence> {
        if items.iter().all(|item| item.node().is_none()) {
            return Ok(items);
        }
        let mut values = Sequence::Empty;
        for item in items.iter() {
            let Item::Node(node) = *item else {
                values.push(item.clone());
                continue;
            };
            let value = match self.typed_value(node) {
                Some(value) => value?,
                None => Atomic::text(AtomicType::Untyped, self.string_value(node, meter)?).into(),
            };
            meter.reserve(value.weight())?;
            values.append(value);
        }
        Ok(values)
    }
}

/// An element with its attributes and nothing else, none of which has a type yet.
#[derive(Default)]
pub struct StartTag {
    /// The namespace, prefix, local name and value: first of the element, then of each attribute.
    pub nodes: Vec<[smol_str::SmolStr; 4]>,
    pub namespaces: Vec<(String, String)>,
}

impl Tree for StartTag {
    fn root(&self) -> u32 {
        0
    }

    fn kind(&self, node: u32) -> Kind {
        if node == 0 {
            Kind::Element
        } else {
            Kind::Attribute
        }
    }

    fn parent(&self, node: u32) -> Option<u32> {
        (node > 0).then_some(0)
    }

    fn end(&self, node: u32) -> u32 {
        if node == 0 {
            self.nodes.len() as u32
        } else {
            node + 1
        }
    }

    fn name(&self, node: u32) -> (&str, &str) {
        let [namespace, _, local, _] = &self.nodes[node as usize];
        (namespace, local)
    }

    fn prefix(&self, node: u32) -> &str {
        &self.nodes[node as usize][1]
    }

    fn namespaces(&self, _: u32) -> &[(String, String)] {
        &self.namespaces
    }

    fn text(&self, node: u32) -> &str {
        &self.nodes[node as usize][3]
    }

    fn typed_value(&self, _: u32) -> Option<Outcome<Sequence>> {
        None
    }

    fn is_of_type(&self, node: u32, built_in: &str) -> bool {
        match node {
            0 => matches!(built_in, "untyped" | "anyType"),
            _ => matches!(
                built_in,
                "untypedAtomic" | "anyAtomicType" | "anySimpleType" | "anyType"
            ),
        }
    }

    fn is_nil(&self, _: u32) -> bool {
        false
    }
}
