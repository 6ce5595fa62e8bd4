//! Finds out whether an ambiguous content model loses documents when it is run.
//!
//! The engine gives each child to the first particle that can take it, and never goes back. That is
//! harmless in `a*, a?`. In `a?, a` it refuses a lone `a`, which the schema means to allow. So this
//! follows every way through the model side by side with the engine's way, shortest documents first.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use crate::content::{Kind, Node};
use crate::model::{Compositor, Element, ElementId, Name, Schema};
use crate::search::{self, Binding, Model, Moves, Position, ShortestFirst, Side, address};

/// The work allowed for a whole schema, which bounds the time, and for one type, which bounds the
/// memory.
pub(super) const STEPS: usize = 20_000_000;
const STEPS_FOR_A_TYPE: usize = 2_000_000;

pub(super) enum Loss {
    /// The names of children that the model allows and the engine would refuse. Where they
    /// count up to a large bound, there are fewer of them than a document would have.
    Refuses(Vec<String>),
    /// The steps ran out.
    Unknown,
}

/// The children that match the same leaves, and the name of one of them.
struct Child {
    name: String,
    elements: Vec<usize>,
    wildcards: Vec<usize>,
}

impl Child {
    /// The moves that it can make. A wildcard counts only if no element does.
    fn choices<'m>(&self, moves: &'m Moves) -> Vec<(usize, usize, &'m Position)> {
        let declared = moves.to(&self.elements);
        if declared.is_empty() {
            moves.to(&self.wildcards)
        } else {
            declared
        }
    }

    /// The engine's positions after it. Where each way to count prefers another leaf, the engine
    /// may take any of those leaves, so there is one outcome for each.
    fn outcomes(&self, model: &Model, offered: &[Moves]) -> BTreeSet<Vec<Position>> {
        let firsts = offered
            .iter()
            .filter_map(|moves| Some(self.choices(moves).iter().min()?.1));
        let mut outcomes = BTreeSet::new();
        for first in BTreeSet::from_iter(firsts) {
            let moves = offered.iter().flat_map(|moves| moves.to(&[first]));
            outcomes.insert(model.uncovered(moves.map(|(.., position)| position)));
        }
        if outcomes.is_empty() {
            outcomes.insert(Vec::new());
        }
        outcomes
    }
}

/// A way through the model, and the engine's positions after the same children. The engine has
/// several where it cannot tell how to count the children, and none once it has refused one.
type State = (Position, Vec<Position>);

/// `None` if the engine accepts all that the model allows.
pub(super) fn loss(schema: &Schema, root: &Node, steps_left: &mut usize) -> Option<Loss> {
    let root = &reduced(schema, root, &contested(schema, root));
    let (model, children) = (Model::new(root), kinds_of_child(schema, root));
    let floor = steps_left.saturating_sub(STEPS_FOR_A_TYPE);
    let mut search = ShortestFirst::<State, &String>::new((Position::new(), vec![Position::new()]));
    while let Some((way, engine)) = search.next_state() {
        let allowed = model.moves(&way);
        let offered: Vec<_> = engine
            .iter()
            .map(|position| model.moves(position))
            .collect();
        if allowed.can_end && !offered.iter().any(|moves| moves.can_end) {
            return Some(Loss::Refuses(search.path().copied().cloned().collect()));
        }
        let mut cost = allowed.count + offered.iter().map(|moves| moves.count).sum::<usize>();
        for child in &children {
            let ways = child.choices(&allowed);
            cost += 1 + (child.elements.len() + child.wildcards.len()) * offered.len();
            for reached in child.outcomes(&model, &offered) {
                for &(.., way) in &ways {
                    cost += 1 + reached.len();
                    if search.reach((way.clone(), reached.clone()), &child.name) {
                        cost += 20 + way.len() * (1 + reached.len());
                    }
                }
            }
            *steps_left = steps_left.saturating_sub(std::mem::take(&mut cost));
            if *steps_left <= floor {
                return Some(Loss::Unknown);
            }
        }
    }
    None
}

/// The elements that can stand where a leaf has `head`.
fn members(schema: &Schema, head: ElementId) -> impl Iterator<Item = &Element> {
    schema.stand_ins(head).map(|id| &schema[id])
}

/// The names that more than one element of the model can match.
fn contested<'a>(schema: &'a Schema, root: &Node) -> HashSet<&'a Name> {
    let (mut seen, mut contested) = (HashSet::default(), HashSet::default());
    for leaf in root.leaves() {
        if let Kind::Element(head) = leaf.kind {
            let names = members(schema, head).map(|element| &element.name);
            contested.extend(names.filter(|&name| !seen.insert(name)));
        }
    }
    contested
}

/// The model without most of the elements that are not contested, since a large one would take
/// long to search. Where many can stand in for one another, two of each kind are kept.
fn reduced<'a>(schema: &Schema, node: &Node<'a>, contested: &HashSet<&Name>) -> Node<'a> {
    let Some(compositor) = node.compositor() else {
        return Node::leaf(node.kind, node.bounds(), node.span);
    };
    let mut counts = HashMap::<_, usize>::default();
    let kept = node.children.iter().filter(|member| match member.kind {
        Kind::Element(id)
            if (member.min == 0 || compositor != Compositor::Sequence)
                && !members(schema, id).any(|element| contested.contains(&element.name)) =>
        {
            let count = counts
                .entry((member.bounds(), &schema[id].name.namespace))
                .or_default();
            *count += 1;
            *count <= 2
        }
        _ => {
            // In a sequence, only neighbours can stand in for one another.
            counts.retain(|_, _| compositor != Compositor::Sequence);
            true
        }
    });
    let kept = kept.map(|member| reduced(schema, member, contested));
    Node::group(compositor, node.bounds(), kept, node.span)
}

/// One child for each set of leaves that an element can match.
fn kinds_of_child(schema: &Schema, root: &Node) -> Vec<Child> {
    let sides = [Side::new(schema, root)];
    let (mut children, mut seen) = (Vec::new(), HashSet::default());
    for child in search::kinds_of_child(&sides, None) {
        let (mut elements, mut wildcards) = (Vec::new(), Vec::new());
        for way in sides[0].matches(&child) {
            match way.binding {
                Binding::Element(_) => elements.extend(way.leaf.map(address)),
                Binding::Wildcard(_) => wildcards.extend(way.leaf.map(address)),
            }
        }
        if seen.insert((elements.clone(), wildcards.clone())) {
            children.push(Child {
                name: child.to_string(),
                elements,
                wildcards,
            });
        }
    }
    children
}
