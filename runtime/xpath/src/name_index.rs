//! Numbers for the names that a program tests, and where a tree has those names.

use std::ops::Range;

use foldhash::HashMap;
use smol_str::SmolStr;
use xsdc_base::tree::{Kind, NodeId, Tree};

/// Even for the name of an element. The next number is the same name as that of an attribute.
pub(crate) type Number = u32;

/// Stands for every name that the program does not test.
const OTHER: Number = 0;

#[derive(Debug, Default)]
pub(crate) struct Names {
    /// By local name, since that is short and seldom the same in two namespaces.
    numbers: HashMap<SmolStr, Vec<(SmolStr, Number)>>,
    count: u32,
}

impl Names {
    pub fn number(&mut self, kind: Kind, namespace: &str, local: &str) -> Number {
        let even = self.find(namespace, local).unwrap_or_else(|| {
            self.count += 1;
            let namesakes = self.numbers.entry(local.into()).or_default();
            namesakes.push((namespace.into(), 2 * self.count));
            2 * self.count
        });
        even + u32::from(kind == Kind::Attribute)
    }

    fn find(&self, namespace: &str, local: &str) -> Option<Number> {
        let mut namesakes = self.numbers.get(local)?.iter();
        namesakes.find(|own| own.0 == namespace).map(|own| own.1)
    }

    /// One more than the highest number.
    pub fn end(&self) -> usize {
        2 * self.count as usize + 2
    }
}

/// A set of names in a few bits. It may seem to have names that were never put in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Parents(u64);

impl Parents {
    pub const ANY: Self = Self(u64::MAX);

    pub fn named(name: Number) -> Self {
        Self(1 << (name / 2 % 64))
    }

    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// That a node has this name, and its parent one of those.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Need {
    pub name: Number,
    pub parents: Parents,
}

#[derive(Debug)]
pub(crate) struct NameIndex {
    /// For each node, its number and what [`Self::after`] gives. A search among children reads
    /// nothing else, and this is far smaller than the tree.
    numbers: Vec<(Number, NodeId)>,
    /// The elements and attributes, by their numbers and then in document order.
    nodes: Vec<NodeId>,
    /// Where the nodes of each number end.
    ends: Vec<u32>,
    /// The names of the parents of each number's nodes.
    parents: Vec<Parents>,
}

impl NameIndex {
    pub fn new(names: &Names, tree: &Tree) -> Self {
        let number = |name: &xsdc_base::tree::Name| names.find(&name.namespace, &name.local);
        let of_names = Vec::from_iter(
            tree.names()
                .iter()
                .map(|name| number(name).unwrap_or(OTHER)),
        );
        let of_node = |node| match tree.kind(node) {
            Kind::Element => of_names[tree.name_id(node) as usize],
            Kind::Attribute => of_names[tree.name_id(node) as usize] + 1,
            _ => OTHER,
        };
        let after = |node| match tree.end(node) {
            end if end < tree.node_count() && tree.kind(end) == Kind::Text => end + 1,
            end => end,
        };
        let mut index = Self {
            numbers: (0..tree.node_count())
                .map(|node| (of_node(node), after(node)))
                .collect(),
            nodes: Vec::new(),
            ends: vec![0; names.end()],
            parents: vec![Parents::default(); names.end()],
        };
        let mut found = Vec::with_capacity(tree.node_count() as usize / 2);
        for node in 0..tree.node_count() {
            let name = index.number_of(node);
            if let Some(parent) = tree.parent(node).filter(|_| name > OTHER + 1) {
                let parent = Parents::named(index.number_of(parent));
                index.parents[name as usize] = index.parents[name as usize].or(parent);
                index.ends[name as usize] += 1;
                found.push((name, node));
            }
        }
        // A counting sort. The counts become starts, which move to the ends as the nodes are placed.
        let mut total = 0;
        for count in &mut index.ends {
            total += std::mem::replace(count, total);
        }
        index.nodes.resize(found.len(), 0);
        for (name, node) in found {
            index.nodes[index.ends[name as usize] as usize] = node;
            index.ends[name as usize] += 1;
        }
        index
    }

    #[inline]
    pub fn number_of(&self, node: NodeId) -> Number {
        self.numbers[node as usize].0
    }

    /// The next sibling but a text, or else a node past the end of the parent.
    #[inline]
    pub fn after(&self, node: NodeId) -> NodeId {
        self.numbers[node as usize].1
    }

    #[inline]
    pub fn meets(&self, need: &Need) -> bool {
        self.parents[need.name as usize].0 & need.parents.0 != 0
    }

    /// The nodes with this name among those of a range.
    #[inline]
    pub fn within(&self, name: Number, range: Range<NodeId>) -> &[NodeId] {
        let all =
            &self.nodes[self.ends[name as usize - 1] as usize..self.ends[name as usize] as usize];
        let later = &all[all.partition_point(|&node| node < range.start)..];
        &later[..later.partition_point(|&node| node < range.end)]
    }
}
