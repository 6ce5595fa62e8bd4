//! Runs two content models side by side, to see whether the second accepts all that the first does.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use foldhash::{HashMap, HashSet};

use super::moves::{Model, Moves, Position, address};
use super::shortest_first::ShortestFirst;
use super::side::{Binding, Child, Match, Side};

pub enum Finding<'s, 'c, 'a> {
    /// Both models can take this child after the same children, each in its way.
    Shared(&'c Child, [Match<'a>; 2]),
    /// A list of children that only the first model accepts, and how it takes each.
    Refused(&'s mut dyn Iterator<Item = (&'c Child, Match<'a>)>),
}

pub enum Outcome<Reason> {
    Complete,
    /// The caller has seen enough.
    Stopped(Reason),
    OutOfSteps,
}

/// Tells `found` of each finding, those with the fewest children first.
pub fn compare<'c, 'a, Reason>(
    sides: &[Side<'a>; 2],
    children: &'c [Child],
    most_steps: usize,
    mut found: impl FnMut(Finding<'_, 'c, 'a>) -> ControlFlow<Reason>,
) -> Outcome<Reason> {
    let [first, second] = sides.each_ref().map(|side| Runner::new(side, children));
    let start = State {
        positions: vec![Position::new()],
        in_suffix: false,
    };
    let mut search = ShortestFirst::new([start.clone(), start]);
    let (mut met, mut steps) = (HashSet::default(), 0);
    while let Some(states) = search.next_state() {
        let (ours, we_end) = first.successors(&states[0], &mut steps);
        let (mut theirs, they_end) = second.successors(&states[1], &mut steps);
        if we_end
            && !they_end
            && let ControlFlow::Break(reason) = found(Finding::Refused(&mut search.path().copied()))
        {
            return Outcome::Stopped(reason);
        }
        let mut findings = Vec::new();
        for (number, (matches, next)) in ours {
            let (their_matches, their_next) = theirs.remove(&number).unwrap_or_default();
            let pairs = matches
                .iter()
                .flat_map(|&own| their_matches.iter().map(move |&other| [own, other]));
            let new =
                pairs.filter(|pair| met.insert((number, pair.map(|way| way.leaf.map(address)))));
            findings.extend(new.map(|pair| Finding::Shared(&children[number], pair)));
            search.reach([next, their_next], (&children[number], matches[0]));
        }
        if let ControlFlow::Break(reason) = findings.into_iter().try_for_each(&mut found) {
            return Outcome::Stopped(reason);
        }
        if steps > most_steps {
            return Outcome::OutOfSteps;
        }
    }
    Outcome::Complete
}

/// How far one model has come. It is the default once the model has refused a child.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State {
    /// Each way to have read the children so far.
    positions: Vec<Position>,
    /// The open content at the end has begun.
    in_suffix: bool,
}

/// By the number of a child, the ways to take it and the state after it.
type Successors<'a> = BTreeMap<usize, (Vec<Match<'a>>, State)>;

/// The children that a leaf or the open content takes, each by its number.
type Taken<'a> = Vec<(usize, Match<'a>)>;

struct Runner<'a> {
    /// Whether the open content may come only at the end.
    has_suffix: bool,
    model: Model<'a>,
    /// By the address of a leaf, its place in the order written and what it takes.
    leaves: HashMap<usize, (usize, Taken<'a>)>,
    open: Taken<'a>,
}

impl<'a> Runner<'a> {
    fn new(side: &Side<'a>, children: &[Child]) -> Self {
        let places = side.root.leaves().enumerate();
        let mut leaves =
            HashMap::from_iter(places.map(|(place, leaf)| (address(leaf), (place, Vec::new()))));
        let mut open = Vec::new();
        for (number, child) in children.iter().enumerate() {
            for way in side
                .matches(child)
                .into_iter()
                .chain(side.as_open_content(child))
            {
                let leaf = way.leaf.and_then(|leaf| leaves.get_mut(&address(leaf)));
                leaf.map_or(&mut open, |(_, taken)| taken)
                    .push((number, way));
            }
        }
        let has_suffix = side.open.is_some_and(|open| open.is_suffix);
        Self {
            has_suffix,
            model: Model::exact(side.root),
            leaves,
            open,
        }
    }

    /// Also says whether the content may end. As in the engine, a wildcard takes a child only if no
    /// element does, and the open content only if no leaf does.
    fn successors(&self, state: &State, steps: &mut usize) -> (Successors<'a>, bool) {
        let moves = Vec::from_iter(state.positions.iter().map(|at| self.model.moves(at)));
        let can_end = state.in_suffix || moves.iter().any(|moves| moves.can_end);
        *steps += 1 + self.open.len() + moves.iter().map(|moves| moves.count).sum::<usize>();

        let is_element = |way: &Match| matches!(way.binding, Binding::Element(_));
        let elements_first = moves.iter().flat_map(Moves::leaves).map(|leaf| {
            let (place, taken) = &self.leaves[&leaf];
            let is_wildcard = !taken.first().is_some_and(|(_, way)| is_element(way));
            ((is_wildcard, *place), (leaf, taken))
        });
        let mut successors = Successors::new();
        for (leaf, taken) in BTreeMap::from_iter(elements_first).into_values() {
            let reached = moves.iter().flat_map(|moves| moves.to(&[leaf]));
            let positions = self.model.uncovered(reached.map(|(.., position)| position));
            *steps += positions.len() * positions.len();
            for &(number, way) in taken {
                let (matches, next) = successors.entry(number).or_default();
                if is_element(&way) || !matches.first().is_some_and(is_element) {
                    matches.push(way);
                    next.positions.extend_from_slice(&positions);
                    *steps += matches.len() + next.positions.iter().map(Vec::len).sum::<usize>();
                }
            }
        }

        let after_open = match self.has_suffix {
            true => can_end.then(|| State {
                positions: Vec::new(),
                in_suffix: true,
            }),
            false => Some(state.clone()).filter(|state| !state.positions.is_empty()),
        };
        if let Some(next) = after_open {
            for &(number, way) in &self.open {
                successors
                    .entry(number)
                    .or_insert_with(|| (vec![way], next.clone()));
            }
        }
        (successors, can_end)
    }
}
