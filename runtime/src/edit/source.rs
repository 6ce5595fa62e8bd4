//! A document as it was read, with what reading made of each of its elements.

use std::sync::Arc;

use crate::ReadOptions;
use crate::engine::Taken;
use crate::tree::{NodeId, Tree};
use crate::xml::StandIns;

#[derive(Debug)]
pub(crate) struct KeptSource {
    pub bytes: Vec<u8>,
    /// With a span for each node.
    pub tree: Arc<Tree>,
    /// The edited document will be read with these again.
    pub options: ReadOptions,
    stand_ins: Arc<StandIns>,
    /// The elements that went into the value, in the order in which they did.
    taken: Vec<Taken>,
    /// For each node, its place among those, if it has one.
    ranks: Vec<Option<u32>>,
}

impl KeptSource {
    pub fn new(
        bytes: Vec<u8>,
        tree: Arc<Tree>,
        stand_ins: Arc<StandIns>,
        taken: Vec<Taken>,
        options: &ReadOptions,
    ) -> Self {
        let mut ranks = vec![None; tree.node_count() as usize];
        for (rank, element) in (0..).zip(&taken) {
            ranks[element.node as usize] = Some(rank);
        }
        let options = options.clone();
        Self {
            bytes,
            tree,
            options,
            stand_ins,
            taken,
            ranks,
        }
    }

    /// The element that the whole value was read from. An envelope may lie around it.
    pub(super) fn root(&self) -> NodeId {
        self.taken.first().map_or(0, |root| root.node)
    }

    /// How many elements were read before this one. `None` if it was skipped or dropped.
    pub(super) fn rank(&self, element: NodeId) -> Option<u32> {
        self.ranks[element as usize]
    }

    pub(super) fn taken(&self, element: NodeId) -> Option<Taken> {
        self.rank(element).map(|rank| self.taken[rank as usize])
    }

    /// Whether the mender took it as absent.
    pub(super) fn is_dropped(&self, node: NodeId) -> bool {
        self.stand_ins.get(node).is_none()
    }
}
