//! The axes that lead through a tree.
//!
//! They all follow from how nodes are numbered: in document order and without gaps, with the
//! attributes of an element right after it.

use std::iter::successors;
use std::ops::Range;

use xsdc_base::tree::NodeId;

use crate::forest::{Forest, Kind, Source};
use crate::node_test::NodeTest;
use crate::sequence::{Item, Node};

/// Up to this many nodes are gone through faster than an index is searched.
const FEW: usize = 48;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Axis {
    Child,
    Attribute,
    Namespace,
    Itself,
    Descendant,
    DescendantOrSelf,
    /// `//@` as one step.
    DescendantAttribute,
    FollowingSibling,
    Following,
    Parent,
    Ancestor,
    AncestorOrSelf,
    PrecedingSibling,
    Preceding,
}

impl Axis {
    pub fn is_reverse(self) -> bool {
        use Axis::{Ancestor, AncestorOrSelf, Parent, Preceding, PrecedingSibling};
        matches!(
            self,
            Parent | Ancestor | AncestorOrSelf | PrecedingSibling | Preceding
        )
    }

    pub fn is_downwards(self) -> bool {
        use Axis::{Attribute, Child, Descendant, DescendantAttribute, DescendantOrSelf};
        matches!(
            self,
            Child | Attribute | Descendant | DescendantOrSelf | DescendantAttribute
        )
    }
}

impl Forest<'_> {
    /// Offers the nodes of an axis that pass `test`, nearest first, for as long as `visit` says so.
    /// Gives the number of nodes that it had to look at.
    #[inline]
    pub fn walk(
        self,
        from: Node,
        axis: Axis,
        test: &NodeTest,
        visit: &mut dyn FnMut(Node) -> bool,
    ) -> usize {
        if from.namespace != 0 || axis == Axis::Namespace {
            return self.walk_with_namespaces(from, axis, test, visit);
        }
        let (source, mut steps) = (self.source(from), 0);
        let mut offer = |node, is_on_axis: bool| {
            steps += 1;
            !(is_on_axis && source.passes(node, test)) || visit(from.at(node))
        };
        if source
            .walk_by_name(from.id, axis, test, &mut offer)
            .is_none()
        {
            source.walk(from.id, axis, &mut offer);
        }
        steps
    }

    /// Whether `inner` lies in `outer`, which is in the same tree.
    pub fn contains(self, outer: Node, inner: Node) -> bool {
        (outer.id..self.source(outer).tree.end(outer.id)).contains(&inner.id)
    }

    /// Which of the sorted `nodes` stand before or after `from`, as a sibling axis, `preceding` or
    /// `following` has it. Those before it include its ancestors.
    pub fn part_on_axis(self, nodes: &[Item], axis: Axis, from: Node) -> Range<usize> {
        let before = |id| nodes.partition_point(|item| item.node() < Some(from.at(id)));
        let is_child = !matches!(self.kind(from), None | Some(Kind::Attribute));
        match axis {
            Axis::PrecedingSibling | Axis::FollowingSibling if !is_child => 0..0,
            Axis::PrecedingSibling | Axis::Preceding => 0..before(from.id),
            _ if is_child => before(self.source(from).tree.end(from.id))..nodes.len(),
            _ => before(from.id + 1)..nodes.len(),
        }
    }

    /// The tree has no namespace nodes. Each stands between its element and the attributes.
    #[cold]
    fn walk_with_namespaces(
        self,
        from: Node,
        axis: Axis,
        test: &NodeTest,
        visit: &mut dyn FnMut(Node) -> bool,
    ) -> usize {
        let mut offer = |node| !self.passes(node, test) || visit(node);
        if self.kind(from) == Some(Kind::Element) {
            let count = self.namespaces(from).len();
            (1..=count as u32).all(|namespace| offer(Node { namespace, ..from }));
            return count * count;
        }
        let has_itself = matches!(
            axis,
            Axis::Itself | Axis::DescendantOrSelf | Axis::AncestorOrSelf
        );
        let from_its_element: &[Axis] = match axis {
            _ if has_itself && !offer(from) => &[],
            Axis::Parent => &[Axis::Itself],
            Axis::Ancestor | Axis::AncestorOrSelf => &[Axis::AncestorOrSelf],
            Axis::Following => &[Axis::Descendant, Axis::Following],
            Axis::Preceding => &[Axis::Preceding],
            _ => &[],
        };
        let walk = |axis: &Axis| self.walk(from.at(from.id), *axis, test, visit);
        from_its_element.iter().map(walk).sum()
    }
}

impl Source<'_> {
    fn is_attribute(&self, node: NodeId) -> bool {
        self.tree.kind(node) == Kind::Attribute
    }

    fn previous_sibling(&self, node: NodeId, parent: NodeId) -> Option<NodeId> {
        let upwards = successors(Some(node - 1), |&own| self.parent(own));
        (upwards.take_while(|&own| own != parent)).last()
    }

    /// `offer` is told whether a node is on the axis, and says whether to go on.
    #[inline]
    fn walk(&self, from: NodeId, axis: Axis, offer: &mut impl FnMut(NodeId, bool) -> bool) -> bool {
        let (tree, end) = (self.tree, self.tree.end(from));
        let mut content = |node| offer(node, !self.is_attribute(node));
        let siblings = |first, end| {
            let within = move |node: &NodeId| *node < end;
            successors(Some(first).filter(within), move |&node| {
                Some(tree.end(node)).filter(within)
            })
        };
        let upwards = |first| successors(first, |&node| self.parent(node));
        let parent_of_content = || self.parent(from).filter(|_| !self.is_attribute(from));
        match axis {
            Axis::Child => siblings(from + 1, end).all(content),
            Axis::Attribute => {
                (from + 1..end).all(|node| self.is_attribute(node) && offer(node, true))
            }
            Axis::Namespace => true,
            Axis::Itself => offer(from, true),
            Axis::Descendant => (from + 1..end).all(content),
            Axis::DescendantOrSelf => {
                (from..end).all(|node| offer(node, node == from || !self.is_attribute(node)))
            }
            Axis::DescendantAttribute => {
                (from + 1..end).all(|node| offer(node, self.is_attribute(node)))
            }
            Axis::FollowingSibling => parent_of_content()
                .is_some_and(|parent| siblings(end, tree.end(parent)).all(content)),
            Axis::Following => (end..tree.end(self.root)).all(content),
            Axis::Parent => self.parent(from).is_some_and(&mut content),
            Axis::Ancestor => upwards(self.parent(from)).all(content),
            Axis::AncestorOrSelf => upwards(Some(from)).all(|node| offer(node, true)),
            Axis::PrecedingSibling => parent_of_content().is_some_and(|parent| {
                let previous = |node: &NodeId| self.previous_sibling(*node, parent);
                successors(previous(&from), previous).all(content)
            }),
            Axis::Preceding => (self.root..from)
                .rev()
                .all(|node| offer(node, tree.end(node) <= from && !self.is_attribute(node))),
        }
    }

    /// Takes the nodes of a long axis from the index of names. `None` if that would be no gain.
    #[inline]
    fn walk_by_name(
        &self,
        from: NodeId,
        axis: Axis,
        test: &NodeTest,
        offer: &mut impl FnMut(NodeId, bool) -> bool,
    ) -> Option<bool> {
        let (tree, end) = (self.tree, self.tree.end(from));
        let parent_of_content = || self.parent(from).filter(|_| !self.is_attribute(from));
        let (range, parent) = match axis {
            Axis::Child => (from + 1..end, Some(from)),
            Axis::Descendant | Axis::DescendantAttribute => (from + 1..end, None),
            Axis::FollowingSibling => (end..tree.end(parent_of_content()?), self.parent(from)),
            Axis::PrecedingSibling => (parent_of_content()? + 1..from, self.parent(from)),
            Axis::Following => (end..tree.end(self.root), None),
            Axis::Preceding => (self.root..from, None),
            _ => return None,
        };
        let length = Some(range.len()).filter(|length| *length > FEW)?;
        let nodes = self.index?.within(test.number()?, range);
        // Siblings are reached without a look at their descendants, many of which have this name.
        if parent.is_some() && nodes.len() > length / 16 {
            return None;
        }
        let mut offer = |&node: &NodeId| {
            let is_in_place = parent.is_none() || tree.parent(node) == parent;
            let is_ancestor = node < from && tree.end(node) > from;
            let has_its_kind = self.is_attribute(node) == (axis == Axis::DescendantAttribute);
            offer(node, is_in_place && !is_ancestor && has_its_kind)
        };
        Some(match axis.is_reverse() {
            true => nodes.iter().rev().all(&mut offer),
            false => nodes.iter().all(&mut offer),
        })
    }
}
