//! Finds out whether an ambiguous content model loses documents when it is run.
//!
//! The engine gives each child to the first particle that can take it, and never goes back. That is
//! harmless in `a*, a?`. In `a?, a` it refuses a lone `a`, which the schema means to allow. So this
//! follows every way through the model side by side with the engine's way, shortest documents first.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;

use crate::content::{Kind, Node};
use crate::model::{Compositor, Namespaces, Schema};

/// The work allowed for a whole schema, which bounds the time, and for one type, which bounds the
/// memory. A type with 60 optional children takes about 50,000 steps.
pub(super) const STEPS: usize = 20_000_000;
const STEPS_FOR_A_TYPE: usize = 2_000_000;
/// Bounds above this are searched as smaller numbers in the same order.
const EXACT_BOUND: u64 = 6;

pub(super) enum Loss {
    /// The names of children that the model allows and the engine would refuse. Where they
    /// count up to a large bound, there are fewer of them than a document would have.
    Refuses(Vec<String>),
    /// The steps ran out.
    Unknown,
}

/// Where in a model the last child has matched. For each node from the root down to a leaf, this
/// has the number of its current round, and the place of its current member. It is empty at the
/// start. In an `all` group it lists the members that have matched.
type Position = Vec<(u64, usize)>;

/// What may follow a position.
#[derive(Default)]
struct Moves {
    /// Each with the address of its leaf, in the order that the engine tries them.
    next: Vec<(usize, Position)>,
    can_end: bool,
}

/// The children that match the same leaves, and the name of one of them.
struct Child {
    name: String,
    elements: BTreeSet<usize>,
    wildcards: BTreeSet<usize>,
}

impl Child {
    /// The moves that it can make. A wildcard counts only if no element does.
    fn choices<'m>(&self, moves: &'m Moves) -> Vec<&'m (usize, Position)> {
        let among = |leaves: &BTreeSet<usize>| -> Vec<_> {
            moves
                .next
                .iter()
                .filter(|(leaf, _)| leaves.contains(leaf))
                .collect()
        };
        let declared = among(&self.elements);
        if declared.is_empty() {
            among(&self.wildcards)
        } else {
            declared
        }
    }
}

fn address(node: &Node) -> usize {
    std::ptr::from_ref(node).addr()
}

/// `None` if the engine accepts all that the model allows.
pub(super) fn loss(schema: &Schema, root: &Node, steps_left: &mut usize) -> Option<Loss> {
    let (model, children) = (Model::new(root), kinds_of_child(schema, root));
    // A way through the model, and the engine's positions after the same children. The engine has
    // several where it cannot tell how to count them. Each state names the one that led to it.
    let mut states = vec![(Position::new(), vec![Position::new()], (0, ""))];
    let floor = steps_left.saturating_sub(STEPS_FOR_A_TYPE);
    let (mut seen, mut index) = (HashSet::default(), 0);
    while let Some((way, engine, _)) = states.get(index) {
        let (allowed, depth) = (model.moves(way), way.len());
        let taken: Vec<_> = engine
            .iter()
            .map(|position| model.moves(position))
            .collect();
        if allowed.can_end && !taken.iter().any(|moves| moves.can_end) {
            let trail = std::iter::successors(Some(index), |&at| Some(states[at].2.0));
            let mut names: Vec<_> = trail
                .take_while(|&at| at > 0)
                .map(|at| states[at].2.1.to_owned())
                .collect();
            names.reverse();
            return Some(Loss::Refuses(names));
        }
        let all_taken = || taken.iter().flat_map(|moves| &moves.next);
        for child in &children {
            let firsts = taken
                .iter()
                .filter_map(|moves| Some(child.choices(moves).first()?.0));
            let mut firsts: Vec<_> = firsts.map(Some).collect();
            if firsts.is_empty() {
                firsts.push(None);
            }
            let ways = child.choices(&allowed);
            let moves = allowed.next.len() + all_taken().count();
            let size = depth * (1 + taken.len());
            *steps_left =
                steps_left.saturating_sub(1 + moves / 8 + ways.len() * firsts.len() * (4 + size));
            if *steps_left <= floor {
                return Some(Loss::Unknown);
            }
            for first in firsts {
                let reached = all_taken().filter(|(leaf, _)| Some(*leaf) == first);
                let reached: BTreeSet<_> = reached.map(|(_, position)| position.clone()).collect();
                for (_, way) in &ways {
                    let state = (way.clone(), Vec::from_iter(reached.clone()));
                    if seen.insert(state.clone()) {
                        states.push((state.0, state.1, (index, &child.name)));
                    }
                }
            }
        }
        index += 1;
    }
    None
}

/// One child for each set of leaves that an element can match.
fn kinds_of_child(schema: &Schema, root: &Node) -> Vec<Child> {
    // No name is empty, and no namespace is a space, so these stand for all that are not listed.
    let mut names = BTreeMap::from([(" ", ""), ("", "")].map(|name| (name, BTreeSet::new())));
    let mut wildcards = Vec::new();
    for leaf in root.leaves() {
        match leaf.kind {
            Kind::Element(head) => {
                let elements = [head]
                    .into_iter()
                    .chain(schema[head].substitutes.iter().copied());
                for element in elements.map(|id| &schema[id]).filter(|own| !own.r#abstract) {
                    let name = (&*element.name.namespace, &*element.name.local);
                    names.entry(name).or_default().insert(address(leaf));
                }
            }
            Kind::Wildcard(wildcard) => {
                let listed = match &wildcard.namespaces {
                    Namespaces::Any => &[],
                    Namespaces::Not(other) => std::slice::from_ref(other),
                    Namespaces::Only(listed) => listed,
                };
                names.extend(
                    listed
                        .iter()
                        .map(|namespace| ((&**namespace, ""), BTreeSet::new())),
                );
                wildcards.push((address(leaf), wildcard));
            }
            Kind::Group(_) => {}
        }
    }
    let (mut children, mut seen) = (Vec::new(), HashSet::default());
    for ((namespace, local), elements) in names {
        let admitting = wildcards
            .iter()
            .filter(|(_, own)| own.namespaces.allows(namespace));
        let wildcards: BTreeSet<_> = admitting.map(|(leaf, _)| *leaf).collect();
        if seen.insert((elements.clone(), wildcards.clone())) {
            let name = match local {
                "" => "(any)".into(),
                _ => format!("`{local}`"),
            };
            children.push(Child {
                name,
                elements,
                wildcards,
            });
        }
    }
    children
}

struct Model<'a> {
    root: &'a Node<'a>,
    /// The bounds above [`EXACT_BOUND`], sorted.
    large: Vec<u64>,
}

impl<'a> Model<'a> {
    fn new(root: &'a Node<'a>) -> Self {
        let bounds = root
            .preorder()
            .flat_map(|node| [node.min, node.max.unwrap_or(0)]);
        let large: BTreeSet<_> = bounds.filter(|&bound| bound > EXACT_BOUND).collect();
        Self {
            root,
            large: large.into_iter().collect(),
        }
    }

    fn scaled(&self, bound: u64) -> u64 {
        let rank = self.large.binary_search(&bound);
        rank.map_or(bound, |rank| EXACT_BOUND + 1 + rank as u64)
    }

    fn moves(&self, position: &Position) -> Moves {
        let (root, mut moves) = (self.root, Moves::default());
        if root.compositor() == Some(Compositor::All) {
            moves.can_end = true;
            for (place, member) in root.children.iter().enumerate() {
                if let Err(at) = position.binary_search(&(1, place)) {
                    moves.can_end &= member.can_be_empty();
                    let next = [&position[..at], &[(1, place)], &position[at..]].concat();
                    moves.next.push((address(member), next));
                }
            }
            moves.can_end |= position.is_empty() && root.can_be_empty();
        } else if position.is_empty() {
            enter(root, 1, &mut Vec::new(), &mut moves);
            moves.can_end = root.can_be_empty();
        } else {
            moves.can_end = self.go_on(root, position, 0, &mut moves);
        }
        moves
    }

    /// Adds the moves within `node`, innermost first, and says whether the node may end here.
    fn go_on(&self, node: &Node, position: &Position, depth: usize, moves: &mut Moves) -> bool {
        let (round, place) = position[depth];
        let mut path = position[..depth].to_vec();
        if let Some(member) = node.children.get(place)
            && !(self.go_on(member, position, depth + 1, moves)
                && (node.compositor() == Some(Compositor::Choice)
                    || enter_members(node, (round, place + 1), &mut path, moves)))
        {
            return false;
        }
        let min = if node.can_be_empty() {
            0
        } else {
            self.scaled(node.min)
        };
        match node.max.map(|max| self.scaled(max)) {
            Some(max) if round < max => enter(node, round + 1, &mut path, moves),
            Some(_) => {}
            // Without a maximum, the rounds past the minimum are all alike.
            None => enter(node, (round + 1).min(min.max(1)), &mut path, moves),
        }
        round >= min
    }
}

/// Adds the moves that begin a round of `node`, which stands below `path`.
fn enter(node: &Node, round: u64, path: &mut Position, moves: &mut Moves) {
    match node.compositor() {
        None => (moves.next).push((address(node), [path, &[(round, 0)][..]].concat())),
        Some(_) => drop(enter_members(node, (round, 0), path, moves)),
    }
}

/// Adds the moves into a group's members from the place `first` on. Says whether a sequence can
/// pass them all.
fn enter_members(
    group: &Node,
    (round, first): (u64, usize),
    path: &mut Position,
    moves: &mut Moves,
) -> bool {
    group
        .children
        .iter()
        .enumerate()
        .skip(first)
        .all(|(place, member)| {
            path.push((round, place));
            enter(member, 1, path, moves);
            path.pop();
            member.can_be_empty() || group.compositor() == Some(Compositor::Choice)
        })
}
