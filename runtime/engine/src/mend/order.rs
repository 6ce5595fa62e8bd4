//! Decides which children of one element to drop, and in which order to read the others.

use foldhash::HashSet;

use super::rounds::joins_rounds;
use crate::ReadOptions;
use crate::engine::{Fit, Matching, match_children};
use crate::names::XSI_NAMESPACE;
use crate::tables::{Model, Tables};
use crate::tree::{Name, NodeId, Tree};

/// All that the decision asks about a child.
#[derive(Clone, Copy)]
pub struct Child<'t> {
    name: &'t Name,
    has_xsi_type: bool,
    /// It is of no use, since it is empty or its value is invalid.
    is_faulty: bool,
}

impl<'t> Child<'t> {
    pub fn new(tree: &'t Tree, element: NodeId, is_faulty: bool) -> Self {
        Self {
            name: tree.name(element),
            has_xsi_type: tree.attribute(element, (XSI_NAMESPACE, "type")).is_some(),
            is_faulty,
        }
    }
}

/// The children of an element of the type `ty`, in the order of the text.
pub struct Children<'c> {
    pub tables: &'c Tables,
    pub ty: u32,
    pub all: &'c [Child<'c>],
    pub options: &'c ReadOptions,
}

/// Some of the children, by their places, and what the engine makes of them in that order.
struct Arrangement {
    order: Vec<u32>,
    matching: Matching,
}

impl Children<'_> {
    /// The places of the children that stay, in the order in which they are to be read.
    pub(super) fn mended(&self) -> Vec<u32> {
        self.settle().order
    }

    /// The place and the leaf of each child that reading files into a value, in that order. `None`
    /// if reading refuses the children.
    pub fn as_read(&self) -> Option<Vec<(u32, u32)>> {
        let Arrangement { order, matching } = self.settle();
        let is_sound = order.iter().all(|&place| !self.child(place).is_faulty);
        let read = order.into_iter().zip(matching.fits);
        let read = read.filter_map(|(place, fit)| Some((place, leaf(fit)?)));
        (matching.is_valid && is_sound).then(|| read.collect())
    }

    fn child(&self, place: u32) -> &Child<'_> {
        &self.all[place as usize]
    }

    fn model(&self) -> &Model {
        &self.tables.r#type(self.ty).model
    }

    fn matched(&self, order: Vec<u32>) -> Arrangement {
        let children = order.iter().map(|&place| self.child(place));
        let names = children.map(|child| (child.name, child.has_xsi_type));
        let matching = match_children(self.tables, self.ty, names, self.options);
        Arrangement { order, matching }
    }

    fn settle(&self) -> Arrangement {
        let given = self.matched((0..self.all.len() as u32).collect());
        let fits = &given.matching.fits;
        let is_sound = |place| !self.child(place).is_faulty;
        let mended = self.arrange(fits, &is_sound);
        if mended.matching.is_valid {
            let is_safe = self.keeps_fields(&given.matching, &mended) && self.keeps_rounds(fits);
            return if is_safe { mended } else { given };
        }
        // The parent is refused anyway. Its errors should be about what it cannot do without.
        let (nodes, leaves) = (self.model().nodes(), self.model().leaves());
        let is_required = |place: u32| {
            let declared = leaf(fits[place as usize]).and_then(|own| leaves.get(own as usize));
            declared.is_some_and(|own| nodes[own.node as usize].min > 0)
        };
        self.arrange(fits, &|place| is_sound(place) || is_required(place))
    }

    /// The children that stay, sorted if that is allowed, needed and enough.
    fn arrange(&self, fits: &[Fit], stays: &dyn Fn(u32) -> bool) -> Arrangement {
        let places = 0..self.all.len() as u32;
        let unsorted = self.matched(places.filter(|&place| stays(place)).collect());
        if unsorted.matching.is_valid || !self.options.mend_order {
            return unsorted;
        }
        let guessed = |place: u32| leaf(fits[place as usize]);
        // After a fault, the engine may have guessed the wrong branch of a choice.
        let last_namesake = |place| guessed(place).map(|own| self.last_namesake(own));
        let orders: [&dyn Fn(u32) -> Option<u32>; 2] = [&guessed, &last_namesake];
        let sorted = orders
            .into_iter()
            .map(|leaf| self.sorted(&unsorted.order, leaf));
        let mut sorted = sorted.map(|order| self.matched(order));
        let valid = sorted.find(|sorted| sorted.matching.is_valid);
        valid.unwrap_or(unsorted)
    }

    /// Children without a leaf stay where they are. Open content has the number after the last
    /// leaf's, so it goes to the end, where it is valid.
    fn sorted(&self, order: &[u32], leaf: &dyn Fn(u32) -> Option<u32>) -> Vec<u32> {
        // The order within a repeating group has a meaning, so the sort leaves it alone.
        let rank = |own| {
            let group = self.model().outermost_repeat(own);
            group.map_or(own, |group| group.leaves.start)
        };
        let mut movable = order.to_vec();
        movable.retain(|&place| leaf(place).is_some());
        movable.sort_by_key(|&place| leaf(place).map(rank));
        let mut movable = movable.into_iter();
        let taker = |&place: &u32| leaf(place).and_then(|_| movable.next()).unwrap_or(place);
        order.iter().map(taker).collect()
    }

    /// The last leaf that has the same name as this one.
    fn last_namesake(&self, leaf: u32) -> u32 {
        let declared = self.model().leaves().get(leaf as usize);
        let named = declared.and_then(|own| own.element()).and_then(|id| {
            let (namespace, local) = &self.tables.names[self.tables.element(id).name as usize];
            self.model().automaton.named.get(*namespace, local)
        });
        named.map_or(leaf, |named| named.leaves()[named.leaves().len() - 1])
    }

    /// False if dropping a child gives another one a different leaf. Without its first `day`, the
    /// second one in `(day, via?, day?)` would pass for the first.
    fn keeps_fields(&self, given: &Matching, mended: &Arrangement) -> bool {
        let faulty = self.all.iter().filter(|child| child.is_faulty);
        let dropped: HashSet<&str> = faulty.map(|child| child.name.local.as_str()).collect();
        let is_kept = |(&place, &fit): (&u32, &Fit)| {
            let before = given.fits[place as usize];
            let was_only_guessed = place as usize >= given.certain
                && !dropped.contains(self.child(place).name.local.as_str());
            before == fit || before == Fit::Skipped || was_only_guessed
        };
        dropped.is_empty() || mended.order.iter().zip(&mended.matching.fits).all(is_kept)
    }

    /// False if dropping a child joins two rounds of a repeating group.
    fn keeps_rounds(&self, fits: &[Fit]) -> bool {
        // The leaves from the last child that stays to the one at hand.
        let mut run = Vec::new();
        for (child, &fit) in self.all.iter().zip(fits) {
            let Some(own) = leaf(fit).filter(|&own| (own as usize) < self.model().leaves().len())
            else {
                continue;
            };
            if !child.is_faulty {
                run.push(own);
                if run.len() > 2 && joins_rounds(self.model(), &run) {
                    return false;
                }
                run.clear();
            } else if run.is_empty() {
                continue;
            }
            run.push(own);
        }
        true
    }
}

fn leaf(fit: Fit) -> Option<u32> {
    match fit {
        Fit::Leaf(leaf) => Some(leaf),
        Fit::Unknown | Fit::Skipped => None,
    }
}
