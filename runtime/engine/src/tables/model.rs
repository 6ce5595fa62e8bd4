//! Content models: position automata with counters, whose transitions are never listed.
//!
//! A state is the leaf that matched last. Leaves are numbered depth first, so the leaves of a
//! particle, and those of the siblings that may follow it, each form one range. A step climbs from
//! the last leaf until such a range holds a leaf with the wanted name that can begin its particle.
//! So the automaton is the size of the schema's tree, whatever its bounds and however many
//! particles are optional.

use std::ops::Range;
use std::sync::Arc;

use super::{Derived, Element, NameId, by_name};
use crate::name_map::NameMap;

/// The `max` of `maxOccurs="unbounded"`.
pub const UNBOUNDED: u64 = 0;
/// The node that stands for the state before the first child. The particles' nodes follow it.
pub(crate) const START: u32 = 0;
const NO_PARENT: u32 = u32::MAX;

#[derive(Default)]
pub struct Model {
    /// The tree in preorder.
    pub particles: Vec<Particle>,
    pub open: Option<OpenContent>,
    pub automaton: Derived<Automaton>,
}

/// A wildcard for the children that no leaf can take. Its number is the one after the last leaf's.
#[derive(Debug, Clone, Copy)]
pub struct OpenContent {
    /// Whether they may only come at the end.
    pub is_suffix: bool,
    pub wildcard: u32,
}

#[derive(Debug, Clone, Copy)]
pub struct Particle {
    pub min: u64,
    pub max: u64,
    pub term: Term,
}

/// A leaf with its index in the tables, or a group with the number of its children.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Term {
    Element(u32),
    Wildcard(u32),
    Sequence(u32),
    Choice(u32),
    All(u32),
}

#[derive(Default)]
pub struct Automaton {
    pub(crate) nodes: Vec<Node>,
    pub(crate) leaves: Vec<Leaf>,
    /// For each element name, its leaves in order.
    pub(crate) named: NameMap<Named>,
    /// Every element leaf, if one name can match both a head of a substitution group and another
    /// leaf. Such names are not in `named`, so that the first leaf that can match takes them.
    pub(crate) overlapping: Vec<u32>,
    pub wildcards: Vec<u32>,
    /// A node with no way out, for when the open content at the end has begun.
    pub(crate) suffix: Option<u32>,
    pub(crate) counting: Counting,
    /// The most counted particles that lie one within another.
    pub(crate) counters: usize,
}

/// The leaves that have one name. Mostly there is one, which then takes no indirection.
pub(crate) enum Named {
    One([u32; 1]),
    Several(Box<[u32]>),
}

impl Named {
    /// From the name and leaf of each.
    fn of(run: &[(NameId, u32)]) -> Self {
        match run {
            [(_, only)] => Self::One([*only]),
            _ => Self::Several(run.iter().map(|&(_, leaf)| leaf).collect()),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn leaves(&self) -> &[u32] {
        match self {
            Self::One(only) => only,
            Self::Several(all) => all,
        }
    }
}

/// What an open element must remember beyond its last leaf.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Counting {
    #[default]
    Nothing,
    /// How often its last leaf has matched.
    Leaves,
    /// Every way to count its children so far, since a child may continue one repeat or begin another.
    Ambiguous,
    /// How often each leaf of an `all` group has matched.
    All,
}

/// A particle's place in the automaton.
#[derive(Debug, Clone)]
pub struct Node {
    pub term: Term,
    /// 0 if the particle can match nothing, since empty repeats then make up any count.
    pub min: u64,
    /// `u64::MAX` if unbounded.
    pub max: u64,
    pub leaves: Range<u32>,
    /// The node after its last descendant.
    pub end: u32,
    pub depth: u32,
    pub(crate) parent: u32,
    /// The leaves of the siblings that may come next.
    pub(crate) next: Range<u32>,
    /// Whether it can end its parent.
    pub(crate) last: bool,
    /// Whether it can end the whole model, counts aside.
    pub(crate) accepting: bool,
    pub(crate) counted: bool,
    /// Its counter, if it has one: the number of counted ancestors.
    pub(crate) counter: u32,
}

#[derive(Debug, Clone, Copy)]
pub struct Leaf {
    pub term: Term,
    pub node: u32,
    /// The depth of the outermost particle that it can begin.
    pub begins: u32,
}

impl Automaton {
    /// Whether a wildcard is required, or is all that the model has. What it admits is then a payload,
    /// and not an extension that a lenient read can do without.
    pub(crate) fn needs_wildcard(&self) -> bool {
        let is_required =
            |&leaf: &u32| self.nodes[self.leaves[leaf as usize].node as usize].min > 0;
        self.wildcards.len() == self.leaves.len() || self.wildcards.iter().any(is_required)
    }
}

impl Leaf {
    #[inline]
    pub fn element(&self) -> Option<u32> {
        match self.term {
            Term::Element(id) => Some(id),
            _ => None,
        }
    }

    pub(crate) fn wildcard(&self) -> Option<u32> {
        match self.term {
            Term::Wildcard(id) => Some(id),
            _ => None,
        }
    }
}

impl Model {
    /// The node of each particle is one place later than the particle.
    #[inline]
    pub fn nodes(&self) -> &[Node] {
        &self.automaton.nodes
    }

    #[inline]
    pub fn leaves(&self) -> &[Leaf] {
        &self.automaton.leaves
    }

    /// Whether it is an `all` group, whose children may come in any order.
    pub fn is_unordered(&self) -> bool {
        matches!(
            self.particles.first().map(|own| own.term),
            Some(Term::All(_))
        )
    }

    /// Whether the model has an element of this name.
    pub fn declares(&self, namespace: u32, local: &str) -> bool {
        self.automaton.named.get(namespace, local).is_some()
    }

    /// The outermost particle that repeats and holds this leaf, which may be the leaf's own.
    pub fn outermost_repeat(&self, leaf: u32) -> Option<&Node> {
        let nodes = self.nodes();
        let own = nodes.get(self.leaves().get(leaf as usize)?.node as usize);
        let outwards = std::iter::successors(own, |node| nodes.get(node.parent as usize));
        outwards.filter(|node| node.max > 1).last()
    }

    /// The nodes of a group's particles.
    pub fn children(&self, group: u32) -> Vec<u32> {
        children(self.nodes(), group)
    }

    /// `globals` has the global element of each name.
    pub(super) fn derive(
        &mut self,
        names: &[(u32, Arc<str>)],
        elements: &[Element],
        globals: &[Option<&Element>],
    ) {
        let mut automaton = Automaton::default();
        automaton.nodes.push(Node::new(Term::Sequence(0), 0, 1, 0));
        (automaton.nodes[0].last, automaton.nodes[0].accepting) = (true, true);
        if !self.particles.is_empty() {
            automaton.add_nodes(&self.particles);
            automaton.link();
            automaton.index(names, elements, globals);
        }
        if self.open.is_some_and(|open| open.is_suffix) {
            automaton.suffix = Some(automaton.nodes.len() as u32);
            automaton.nodes.push(Node::new(Term::Sequence(0), 0, 1, 0));
        }
        self.automaton = Derived(automaton);
    }
}

fn children(nodes: &[Node], group: u32) -> Vec<u32> {
    let within = |&node: &u32| node < nodes[group as usize].end;
    let first = Some(group + 1).filter(within);
    std::iter::successors(first, |&node| Some(nodes[node as usize].end).filter(within)).collect()
}

impl Node {
    fn new(term: Term, min: u64, max: u64, first_leaf: u32) -> Self {
        Self {
            term,
            min,
            max: if max == UNBOUNDED { u64::MAX } else { max },
            leaves: first_leaf..first_leaf,
            end: 0,
            depth: 0,
            parent: NO_PARENT,
            next: 0..0,
            last: true,
            accepting: true,
            counted: false,
            counter: 0,
        }
    }
}

impl Automaton {
    /// Builds the tree, with all that a node takes from its descendants.
    fn add_nodes(&mut self, particles: &[Particle]) {
        // Each open group, and how many of its children are still to come.
        let mut open: Vec<(u32, u32)> = Vec::new();
        for (&Particle { min, max, term }, index) in particles.iter().zip(1..) {
            let mut node = Node::new(term, min, max, self.leaves.len() as u32);
            node.depth = open.len() as u32;
            if let Some((parent, remaining)) = open.last_mut() {
                node.parent = *parent;
                *remaining -= 1;
            }
            self.nodes.push(node);
            open.push(match term {
                Term::Sequence(count) | Term::Choice(count) | Term::All(count) => (index, count),
                Term::Element(_) | Term::Wildcard(_) => {
                    self.leaves.push(Leaf {
                        term,
                        node: index,
                        begins: 0,
                    });
                    (index, 0)
                }
            });
            while let Some((finished, _)) = open.pop_if(|(_, remaining)| *remaining == 0) {
                self.finish(finished);
            }
        }
    }

    fn finish(&mut self, index: u32) {
        self.nodes[index as usize].end = self.nodes.len() as u32;
        let mut members = children(&self.nodes, index).into_iter();
        let is_optional = |child: u32| self.nodes[child as usize].min == 0;
        let can_be_empty = match self.nodes[index as usize].term {
            Term::Element(_) | Term::Wildcard(_) => false,
            Term::Sequence(_) | Term::All(_) => members.all(is_optional),
            Term::Choice(_) => members.any(is_optional),
        };
        let node = &mut self.nodes[index as usize];
        node.leaves.end = self.leaves.len() as u32;
        node.min = if can_be_empty { 0 } else { node.min };
        node.counted = node.min > 1 || (node.max > 1 && node.max != u64::MAX);
    }

    /// Works out all that a node takes from its ancestors and siblings.
    fn link(&mut self) {
        let root = self.nodes[1].clone();
        let start = &mut self.nodes[START as usize];
        (start.next, start.last, start.accepting) = (root.leaves, root.min == 0, root.min == 0);

        // For each node: the outermost depth it can begin, and whether an ancestor repeats.
        let mut inherited = vec![(0, false); self.nodes.len()];
        for index in 1..self.nodes.len() {
            let group = self.nodes[index].clone();
            let (mut begins, repeated) = inherited[index];
            self.count(&group, repeated);
            if let Term::Element(_) | Term::Wildcard(_) = group.term {
                self.leaves[group.leaves.start as usize].begins = begins;
            }
            let members = children(&self.nodes, index as u32);
            let in_order = matches!(group.term, Term::Sequence(_));
            for &child in &members {
                inherited[child as usize] = (begins, repeated || group.max > 1);
                if in_order && self.nodes[child as usize].min > 0 {
                    begins = group.depth + 1;
                }
            }
            let (mut reach, mut last) = (group.leaves.end, true);
            for &child in members.iter().rev() {
                let child = &mut self.nodes[child as usize];
                child.counter = group.counter + u32::from(group.counted);
                (child.last, child.accepting) = (last, last && group.accepting);
                if in_order {
                    child.next = child.leaves.end..reach;
                    if child.min > 0 {
                        (reach, last) = (child.leaves.end, false);
                    }
                }
            }
        }
        if let Term::All(_) = root.term {
            self.counting = Counting::All;
        }
    }

    fn count(&mut self, node: &Node, repeated: bool) {
        if !node.counted {
            return;
        }
        self.counters = self.counters.max(node.counter as usize + 1);
        let is_leaf = matches!(node.term, Term::Element(_) | Term::Wildcard(_));
        self.counting = match self.counting {
            Counting::Nothing | Counting::Leaves if is_leaf && !repeated => Counting::Leaves,
            _ => Counting::Ambiguous,
        };
    }

    fn index(
        &mut self,
        names: &[(u32, Arc<str>)],
        elements: &[Element],
        globals: &[Option<&Element>],
    ) {
        let mut named = Vec::new();
        for (leaf, number) in self.leaves.iter().zip(0..) {
            match leaf.element() {
                Some(id) => named.push((elements[id as usize].name, number)),
                None => self.wildcards.push(number),
            }
        }
        named.sort_unstable();
        let is_named = |head: u32| {
            let name = elements[head as usize].name;
            named.binary_search_by_key(&name, |entry| entry.0).is_ok()
        };
        let overlaps = |name: NameId| {
            globals[name as usize].is_some_and(|own| own.heads(elements).any(is_named))
        };
        if named.iter().any(|entry| overlaps(entry.0)) {
            self.overlapping = named.iter().map(|entry| entry.1).collect();
            self.overlapping.sort_unstable();
        }
        let runs = named.chunk_by(|left, right| left.0 == right.0);
        let runs = runs.filter(|run| !overlaps(run[0].0));
        let runs = runs.map(|run| (run[0].0, Named::of(run)));
        self.named = by_name(names, runs);
    }
}
