//! Compares two content models as languages, within a budget.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use xsdc_compiler::content::{Kind, Node};
use xsdc_compiler::model::{ElementId, Name};
use xsdc_compiler::moves::{Model, Moves, Position, address};
use xsdc_sample::internal::{UNDECLARED_NAME, distinct_namespaces};

use crate::proof::Proof;
use crate::side::{Direction, Side};

/// The most moves that one search looks at.
const BUDGET: usize = 300_000;
const MAX_WORDS: usize = 4;

/// A child element, as one model takes it.
#[derive(Clone)]
pub(crate) struct MatchedChild<'a> {
    pub name: Rc<Name>,
    pub leaf: &'a Node<'a>,
    /// `None` under a wildcard.
    pub element: Option<ElementId>,
}

/// A child that both models take, each in its way.
pub(crate) struct SharedChild<'a> {
    pub from: MatchedChild<'a>,
    pub to: MatchedChild<'a>,
}

/// Each way to have read the children so far.
type State = Vec<Position>;

/// The particles that might take a child of one name, and the state after it.
type Successor<'a> = (Vec<MatchedChild<'a>>, State);

/// Holds if `to` takes every list of children that `from` takes; the candidates are lists that it does
/// not. Also gives the particles that meet on the way.
pub(crate) fn search<'a>(
    direction: Direction<'a>,
    from: &'a Node<'a>,
    to: &'a Node<'a>,
) -> (Proof<Vec<MatchedChild<'a>>>, Vec<SharedChild<'a>>) {
    let leaves = from.leaves().chain(to.leaves()).enumerate();
    let mut search = Search {
        direction,
        names: names(direction, from, to),
        leaves: HashMap::from_iter(leaves.map(|(place, leaf)| (address(leaf), (place, leaf)))),
        work: 0,
        met: HashSet::default(),
        shared_children: Vec::new(),
    };
    let proof = search.run([from, to].map(Model::exact));
    (proof, search.shared_children)
}

struct Search<'a> {
    direction: Direction<'a>,
    /// Every name that an element of either model has, and one for each other kind of name.
    names: HashMap<Name, (usize, Rc<Name>)>,
    /// The leaves of both models by their address, each with its place in the order written.
    leaves: HashMap<usize, (usize, &'a Node<'a>)>,
    work: usize,
    met: HashSet<(usize, *const Node<'a>, *const Node<'a>)>,
    shared_children: Vec<SharedChild<'a>>,
}

impl<'a> Search<'a> {
    fn run(&mut self, models: [Model; 2]) -> Proof<Vec<MatchedChild<'a>>> {
        let first = (vec![Position::new()], vec![Position::new()]);
        let mut seen = HashSet::from_iter([first.clone()]);
        let mut queue = VecDeque::from([(first, usize::MAX)]);
        let mut trail: Vec<(usize, MatchedChild<'a>)> = Vec::new();
        let mut words = Vec::new();
        while let Some(((from, to), last)) = queue.pop_front() {
            let (ours, we_end) = self.successors(self.direction.from, &models[0], &from);
            let (mut theirs, they_end) = self.successors(self.direction.to, &models[1], &to);
            if we_end && !they_end && words.len() < MAX_WORDS {
                let backwards =
                    std::iter::successors(trail.get(last), |(before, _)| trail.get(*before));
                let mut word: Vec<_> = backwards.map(|(_, child)| child.clone()).collect();
                word.reverse();
                words.push(word);
            }
            if self.work > BUDGET {
                return Proof::Open(words);
            }
            for (number, (mut matches, next)) in ours {
                let (their_matches, their_next) = theirs.remove(&number).unwrap_or_default();
                for from in &matches {
                    for to in &their_matches {
                        if self.met.insert((number, from.leaf, to.leaf)) {
                            let (from, to) = (from.clone(), to.clone());
                            self.shared_children.push(SharedChild { from, to });
                        }
                    }
                }
                let next = (next, their_next);
                if seen.insert(next.clone()) {
                    trail.push((last, matches.swap_remove(0)));
                    queue.push_back((next, trail.len() - 1));
                }
            }
        }
        Proof::unless(!words.is_empty(), || words)
    }

    /// The next state for each name, and whether the content may end. As in the engine, a wildcard
    /// takes a child only if no element does.
    fn successors(
        &mut self,
        side: &Side<'a>,
        model: &Model,
        state: &State,
    ) -> (BTreeMap<usize, Successor<'a>>, bool) {
        let moves = Vec::from_iter(state.iter().map(|position| model.moves(position)));
        let mut leaves = Vec::from_iter(
            moves
                .iter()
                .flat_map(Moves::leaves)
                .map(|at| self.leaves[&at]),
        );
        leaves.sort_by_key(|&(place, leaf)| (matches!(leaf.kind, Kind::Wildcard(_)), place));
        leaves.dedup_by_key(|&mut (place, _)| place);
        self.work += 1 + moves.iter().map(|moves| moves.count).sum::<usize>();
        let mut successors: BTreeMap<usize, Successor<'a>> = BTreeMap::new();
        for (_, leaf) in leaves {
            let reached = moves.iter().flat_map(|moves| moves.to(&[address(leaf)]));
            let positions = model.uncovered(reached.map(|(.., position)| position));
            let names: Vec<_> = match leaf.kind {
                Kind::Element(head) => side
                    .schema
                    .stand_ins(head)
                    .map(|id| (&self.names[&side.schema[id].name], Some(id)))
                    .collect(),
                Kind::Wildcard(any) => {
                    let allowed = self.names.values().filter(|(_, name)| any.allows(name));
                    allowed.map(|entry| (entry, None)).collect()
                }
                Kind::Group(_) => Vec::new(),
            };
            for ((number, name), element) in names {
                let (matches, next) = successors.entry(*number).or_default();
                if element.is_none() && matches.first().is_some_and(|it| it.element.is_some()) {
                    continue;
                }
                matches.push(MatchedChild {
                    name: name.clone(),
                    leaf,
                    element,
                });
                next.extend_from_slice(&positions);
                self.work += matches.len() + next.iter().map(Vec::len).sum::<usize>();
            }
        }
        (successors, moves.iter().any(|moves| moves.can_end))
    }
}

fn names<'a>(
    direction: Direction<'a>,
    from: &'a Node<'a>,
    to: &'a Node<'a>,
) -> HashMap<Name, (usize, Rc<Name>)> {
    let (mut names, mut wildcards) = (Vec::new(), Vec::new());
    for (side, root) in [(direction.from, from), (direction.to, to)] {
        for leaf in root.leaves() {
            match leaf.kind {
                Kind::Element(head) => names.extend(
                    side.schema
                        .stand_ins(head)
                        .map(|id| side.schema[id].name.clone()),
                ),
                Kind::Wildcard(wildcard) => wildcards.push(wildcard),
                Kind::Group(_) => {}
            }
        }
    }
    names.extend(
        wildcards
            .iter()
            .flat_map(|own| own.excluded.names.iter().cloned()),
    );
    for namespace in distinct_namespaces(wildcards) {
        let mut undeclared = Name::new(namespace, UNDECLARED_NAME);
        while names.contains(&undeclared) {
            undeclared.local.push('_');
        }
        names.push(undeclared);
    }
    names
        .into_iter()
        .enumerate()
        .rev()
        .map(|(number, name)| (name.clone(), (number, Rc::new(name))))
        .collect()
}
