//! Runs a restriction and its base side by side, shortest lists of children first.

use std::collections::VecDeque;

use foldhash::HashSet;

use super::Checker;
use super::side::{Binding, Child, Match, Side};
use crate::Span;
use crate::moves::{Model, Moves, Position, address};

/// The work allowed for one restriction.
pub(super) const STEPS: usize = 1_000_000;

pub(super) enum Verdict {
    Included,
    /// The names of children that only the restriction accepts.
    Refused(Vec<String>),
    /// Why a child may be something that the base refuses, and the two particles that take it.
    Looser(String, [Span; 2]),
    /// The steps ran out.
    Unknown,
}

/// How far one model has come. It has no positions once it has refused a child.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State {
    positions: Vec<Position>,
    /// The open content at the end has begun.
    in_suffix: bool,
}

/// What a model can do next.
struct Options<'s> {
    side: &'s Side<'s>,
    model: &'s Model<'s>,
    state: &'s State,
    moves: Vec<Moves>,
}

impl Options<'_> {
    fn can_end(&self) -> bool {
        self.state.in_suffix || self.moves.iter().any(|moves| moves.can_end)
    }

    /// Gives a child to the first of its `matches` that can come next, or else to the open content.
    fn take(&self, child: &Child, matches: &[Match]) -> Option<(State, Binding, Span)> {
        for &(leaf, binding) in matches {
            let reached = self
                .moves
                .iter()
                .flat_map(|moves| moves.to(&[address(leaf)]));
            let positions = (self.model).uncovered(reached.map(|(.., position)| position));
            if !positions.is_empty() {
                return Some((
                    State {
                        positions,
                        in_suffix: false,
                    },
                    binding,
                    leaf.span,
                ));
            }
        }
        let binding = self.side.as_open_content(child)?;
        let next = match self.side.open?.is_suffix {
            true => self.can_end().then(|| State {
                positions: Vec::new(),
                in_suffix: true,
            })?,
            false => self.state.clone(),
        };
        Some((next, binding, Span::NOWHERE))
    }
}

fn shown(child: &Child) -> String {
    match child.name.local.as_str() {
        "" => "(any)".to_owned(),
        local => format!("`{local}`"),
    }
}

impl Checker<'_> {
    pub(super) fn search(&self, sides: &[Side; 2], children: &[Child]) -> Verdict {
        let models = sides.each_ref().map(|side| Model::exact(side.root));
        let matches = children
            .iter()
            .map(|child| (child, sides.each_ref().map(|side| side.matches(child))));
        let matches: Vec<_> = matches.collect();
        let start = State {
            positions: vec![Position::new()],
            in_suffix: false,
        };
        let mut queue = VecDeque::from([[start.clone(), start]]);
        let mut seen = HashSet::from_iter(queue.clone());
        // For each state in the order queued, the state before it and the child that led on from there.
        let (mut trail, mut index, mut steps) = (vec![None], 0, 0);
        while let Some(states) = queue.pop_front() {
            let [own, base] = [0, 1].map(|side| Options {
                side: &sides[side],
                model: &models[side],
                state: &states[side],
                moves: states[side]
                    .positions
                    .iter()
                    .map(|at| models[side].moves(at))
                    .collect(),
            });
            if own.can_end() && !base.can_end() {
                let back =
                    std::iter::successors(trail[index], |&(before, _): &(usize, _)| trail[before]);
                let names: Vec<_> = back.map(|(_, child)| shown(child)).collect();
                return Verdict::Refused(names.into_iter().rev().collect());
            }
            let ways = own.moves.len() + base.moves.len();
            steps += own
                .moves
                .iter()
                .chain(&base.moves)
                .map(|moves| moves.count)
                .sum::<usize>();
            for &(child, [ref ours, ref theirs]) in &matches {
                steps += 1;
                let Some((next, binding, span)) = own.take(child, ours) else {
                    continue;
                };
                let taken = base.take(child, theirs);
                if let Some((_, their_binding, their_span)) = taken
                    && let Some(reason) = self.looseness(child, binding, their_binding)
                {
                    return Verdict::Looser(
                        format!("for {}, {reason}", shown(child)),
                        [span, their_span],
                    );
                }
                let next = [next, taken.map(|(state, ..)| state).unwrap_or_default()];
                steps += ways * ways
                    + next
                        .iter()
                        .flat_map(|state| &state.positions)
                        .map(Vec::len)
                        .sum::<usize>();
                if steps > STEPS {
                    return Verdict::Unknown;
                }
                if seen.insert(next.clone()) {
                    queue.push_back(next);
                    trail.push(Some((index, child)));
                }
            }
            index += 1;
        }
        Verdict::Included
    }
}
