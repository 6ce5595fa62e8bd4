//! Lists the moves that a content model allows, in the order in which the engine tries them.

use std::collections::BTreeSet;

use foldhash::HashMap;

use crate::content::Node;
use crate::model::Compositor;

/// Bounds above this are searched as smaller numbers in the same order.
const EXACT_BOUND: u64 = 6;

/// Where in a model the last child has matched. For each node from the root down to a leaf, this
/// has the number of its current round, and the place of its current member. It is empty at the
/// start. In an `all` group it lists the members that have matched, each with its count.
pub type Position = Vec<(u64, usize)>;

/// What may follow a position.
#[derive(Default)]
pub struct Moves {
    /// By the address of a leaf, the positions there. Each has its rank in the engine's order.
    next: HashMap<usize, Vec<(usize, Position)>>,
    pub count: usize,
    pub can_end: bool,
}

impl Moves {
    fn add(&mut self, leaf: &Node, position: Position) {
        self.next
            .entry(address(leaf))
            .or_default()
            .push((self.count, position));
        self.count += 1;
    }

    /// The addresses of the leaves that can come next, in no particular order.
    pub fn leaves(&self) -> impl Iterator<Item = usize> {
        self.next.keys().copied()
    }

    /// The moves to any of these leaves: the rank, the leaf and the position of each.
    pub fn to(&self, leaves: &[usize]) -> Vec<(usize, usize, &Position)> {
        let mut moves = Vec::new();
        for leaf in leaves {
            let positions = self.next.get(leaf).into_iter().flatten();
            moves.extend(positions.map(|(rank, position)| (*rank, *leaf, position)));
        }
        moves
    }
}

pub fn address(node: &Node) -> usize {
    std::ptr::from_ref(node).addr()
}

pub struct Model<'a> {
    root: &'a Node<'a>,
    /// The bounds above [`EXACT_BOUND`], sorted.
    large: Vec<u64>,
}

impl<'a> Model<'a> {
    pub fn new(root: &'a Node<'a>) -> Self {
        let bounds = root
            .preorder()
            .flat_map(|node| [node.min, node.max.unwrap_or(0)]);
        let large: BTreeSet<_> = bounds.filter(|&bound| bound > EXACT_BOUND).collect();
        Self {
            root,
            large: large.into_iter().collect(),
        }
    }

    /// With every bound as it is written.
    pub fn exact(root: &'a Node<'a>) -> Self {
        Self {
            root,
            large: Vec::new(),
        }
    }

    fn scaled(&self, bound: u64) -> u64 {
        let rank = self.large.binary_search(&bound);
        rank.map_or(bound, |rank| EXACT_BOUND + 1 + rank as u64)
    }

    /// The least rounds of a node. Empty rounds can make up any number.
    fn least(&self, node: &Node) -> u64 {
        if node.can_be_empty() {
            0
        } else {
            self.scaled(node.min)
        }
    }

    /// Like the engine, drops each position at a leaf that another one there covers.
    pub fn uncovered<'p>(&self, all: impl IntoIterator<Item = &'p Position>) -> Vec<Position> {
        let mut kept: Vec<Position> = Vec::new();
        // A position sorts after those that cover it.
        for position in BTreeSet::from_iter(all) {
            if !kept.iter().any(|better| self.covers(better, position)) {
                kept.push(position.clone());
            }
        }
        kept
    }

    /// Whether all that can follow `other` can follow `one`, which is at the same leaf. That is so
    /// if each of its rounds is the same, or is earlier but has reached the minimum.
    fn covers(&self, one: &Position, other: &Position) -> bool {
        let mut node = self.root;
        one.iter()
            .zip(other)
            .all(|(&(round, place), &(theirs, _))| {
                let covers = round == theirs || (self.least(node)..theirs).contains(&round);
                node = node.children.get(place).unwrap_or(node);
                covers
            })
    }

    pub fn moves(&self, position: &Position) -> Moves {
        let (root, mut moves) = (self.root, Moves::default());
        if root.compositor() == Some(Compositor::All) {
            moves.can_end = true;
            for (place, member) in root.children.iter().enumerate() {
                let found = position.binary_search_by_key(&place, |&(_, place)| place);
                let (Ok(at) | Err(at)) = found;
                let count = found.map_or(0, |at| position[at].0);
                moves.can_end &= count >= self.least(member);
                if let Some(count) = self.next_round(member, count) {
                    let later = &position[at + usize::from(found.is_ok())..];
                    moves.add(member, [&position[..at], &[(count, place)], later].concat());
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
        if let Some(next) = self.next_round(node, round) {
            enter(node, next, &mut path, moves);
        }
        round >= self.least(node)
    }

    fn next_round(&self, node: &Node, round: u64) -> Option<u64> {
        match node.max {
            Some(max) => (round < self.scaled(max)).then_some(round + 1),
            // Without a maximum, the rounds past the minimum are all alike.
            None => Some((round + 1).min(self.least(node).max(1))),
        }
    }
}

/// Adds the moves that begin a round of `node`, which stands below `path`.
fn enter(node: &Node, round: u64, path: &mut Position, moves: &mut Moves) {
    match node.compositor() {
        None => moves.add(node, [path, &[(round, 0)][..]].concat()),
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
