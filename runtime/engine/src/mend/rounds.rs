//! Where one round of a repeating group ends and the next begins.

use std::iter::successors;

use crate::tables::{Model, Node, Term};

/// Whether the first and the last of these leaves would come into one round if the children between
/// them were dropped. Without such a `key` in `(key, value+)+`, its values would pass for those of
/// the key before.
pub(super) fn joins_rounds(model: &Model, leaves: &[u32]) -> bool {
    let [first, .., last] = *leaves else {
        return false;
    };
    let then = restarted(model, first, last);
    let mut now = (leaves.windows(2)).filter_map(|step| restarted(model, step[0], step[1]));
    now.any(|repeat| {
        // A round of a mere choice has one member, so nothing in it belongs together.
        let mut within = outwards(model, first).take_while(|node| node.depth >= repeat.depth);
        [first, last].iter().all(|own| repeat.leaves.contains(own))
            && then.is_none_or(|inner| inner.depth > repeat.depth)
            && within.any(|node| matches!(node.term, Term::Sequence(2..)))
    })
}

/// The innermost repeat that must begin a new round, if any must, for one leaf to follow another.
fn restarted(model: &Model, from: u32, to: u32) -> Option<&Node> {
    let mut shared = outwards(model, from).skip_while(|node| !node.leaves.contains(&to));
    let innermost = shared.next()?;
    let goes_on = from < to && matches!(innermost.term, Term::Sequence(_));
    let mut repeats = [innermost].into_iter().chain(shared);
    repeats.find(|node| node.max > 1).filter(|_| !goes_on)
}

/// A leaf's own particle, and then those around it.
fn outwards(model: &Model, leaf: u32) -> impl Iterator<Item = &Node> {
    let nodes = model.nodes();
    let own = &nodes[model.leaves()[leaf as usize].node as usize];
    successors(Some(own), |node| nodes.get(node.parent as usize))
}
