//! A document as it was read, with what reading made of each of its elements.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use smol_str::SmolStr;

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
    /// Those elements by their parent and local name, once a path has been looked up.
    namesakes: OnceLock<HashMap<(NodeId, SmolStr), Vec<NodeId>>>,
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
            namesakes: OnceLock::new(),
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

    /// The node at a path such as `/order/line[2]/@sku`, or else the last one on the way there. The
    /// numbers count only what went into the value, so they are the places in its lists.
    pub fn node_at(&self, path: &str) -> NodeId {
        let tree = &self.tree;
        let namesakes = self.namesakes.get_or_init(|| {
            let mut all = HashMap::<_, Vec<_>>::default();
            for Taken { node, .. } in &self.taken {
                let parent = tree.parent(*node).unwrap_or_default();
                all.entry((parent, tree.name(*node).local.clone()))
                    .or_default()
                    .push(*node);
            }
            all
        });
        let step = |parent, step: &str| {
            if let Some(local) = step.strip_prefix('@') {
                return tree
                    .attributes(parent)
                    .find(|&own| tree.name(own).local == local);
            }
            let (local, number) = step
                .trim_end_matches(']')
                .split_once('[')
                .unwrap_or((step, "1"));
            let place = number.parse::<usize>().ok()?.checked_sub(1)?;
            namesakes.get(&(parent, local.into()))?.get(place).copied()
        };
        let mut below_root = path.trim_start_matches('/').split('/').skip(1);
        let found = below_root.try_fold(self.root(), |parent, own| step(parent, own).ok_or(parent));
        found.unwrap_or_else(|last| last)
    }

    /// Whether the mender took it as absent.
    pub(super) fn is_dropped(&self, node: NodeId) -> bool {
        self.stand_ins.get(node).is_none()
    }
}
