//! Decides which children of one element to drop, and in which order to put the others.

use crate::Error;
use crate::engine::accepts;
use crate::tables::{Model, Tables, Term};
use crate::xml::Position;

pub(super) struct Child {
    pub position: Position,
    /// A leaf of the parent's model that declares it, if any does.
    pub leaf: Option<u32>,
    /// Why it is of no use, if it is empty or its value is invalid.
    pub fault: Option<Error>,
}

pub(super) struct Settled {
    pub dropped: Vec<(Position, Error)>,
    /// The children that stay, if they are to change places.
    pub order: Option<Vec<Position>>,
}

pub(super) fn settle(
    tables: &Tables,
    ty: u32,
    mut children: Vec<Child>,
    may_reorder: bool,
    budget: usize,
) -> Settled {
    let model = &tables.r#type(ty).model;
    keep_rounds_whole(model, &mut children);
    // Open content has the number after the last leaf's. So it sorts to the end, where it is valid.
    let open = tables.particle_count(ty);
    let fits = |children: &[&Child]| {
        let all_known = children.iter().all(|child| child.leaf.is_some());
        let leaves = children
            .iter()
            .filter(|child| child.leaf != Some(open))
            .map(|child| namesakes(tables, ty, &child.leaf));
        all_known && accepts(&model.automaton, leaves, budget)
    };
    let mut kept: Vec<&Child> = children
        .iter()
        .filter(|child| child.fault.is_none())
        .collect();
    let (mut is_complete, mut order) = (fits(&kept), None);
    let is_suffix = model.open.is_some_and(|open| open.is_suffix);
    let is_open_too_early = is_suffix && !kept.is_sorted_by_key(|child| child.leaf == Some(open));
    let is_optional = |leaf: u32| {
        leaf == open || model.nodes()[model.leaves()[leaf as usize].node as usize].min == 0
    };
    if may_reorder && (!is_complete || is_open_too_early) {
        let sort = |children: &mut Vec<&Child>| {
            // The order within a repeating group has a meaning, so the sort leaves it alone.
            let rank = |&leaf: &u32| {
                model
                    .outermost_repeat(leaf)
                    .map_or(leaf, |group| group.leaves.start)
            };
            children.sort_by_key(|child| child.leaf.as_ref().map(rank));
            if fits(children) {
                return true;
            }
            // The engine may have guessed the wrong branch of a choice.
            children.sort_by_key(|child| namesakes(tables, ty, &child.leaf).last().map(rank));
            fits(children)
        };
        is_complete = sort(&mut kept);
        if !is_complete {
            // A faulty child that is required stays, so that the error is about it and not about the order.
            kept = children
                .iter()
                .filter(|child| child.fault.is_none() || !child.leaf.is_some_and(is_optional))
                .collect();
        }
        order = (is_complete || sort(&mut kept))
            .then(|| kept.iter().map(|child| child.position).collect());
    }
    // If the parent is refused anyway, its errors should be about what it cannot do without.
    let droppable = children
        .into_iter()
        .filter(|child| is_complete || child.leaf.is_some_and(is_optional));
    let dropped = droppable
        .filter_map(|child| Some((child.position, child.fault?)))
        .collect();
    Settled { dropped, order }
}

/// Clears the fault of each child that its round of a repeating sequence needs, so that it stays.
/// Without such a `key` in `(key, value+)+`, its values would pass for those of the key before.
fn keep_rounds_whole(model: &Model, children: &mut [Child]) {
    let nodes = model.nodes();
    for run in children.chunk_by_mut(|one, other| one.leaf == other.leaf) {
        let Some((leaf, group)) = run[0]
            .leaf
            .and_then(|leaf| Some((leaf, model.outermost_repeat(leaf)?)))
        else {
            continue;
        };
        let own = &nodes[model.leaves()[leaf as usize].node as usize];
        let outwards = std::iter::successors(Some(own), |node| nodes.get(node.parent as usize));
        let mut required = outwards.take_while(|node| node.min > 0 && node.depth > group.depth);
        let is_needed = required.any(|node| {
            let parent = &nodes[node.parent as usize];
            matches!(parent.term, Term::Sequence(_)) && parent.leaves != node.leaves
        });
        let has_stand_in = own.max > 1 && run.iter().any(|child| child.fault.is_none());
        if is_needed && !has_stand_in {
            run.iter_mut().for_each(|child| child.fault = None);
        }
    }
}

/// The leaves that have the same name as `leaf`, which the engine only guessed after a fault.
fn namesakes<'t>(tables: &'t Tables, ty: u32, leaf: &'t Option<u32>) -> &'t [u32] {
    let named = leaf.and_then(|leaf| {
        let (namespace, local) =
            &tables.names[tables.element(tables.particle_element(ty, leaf)?).name as usize];
        tables
            .r#type(ty)
            .model
            .automaton
            .named
            .get(*namespace, local)
    });
    named.map_or(leaf.as_slice(), |named| named.leaves())
}
