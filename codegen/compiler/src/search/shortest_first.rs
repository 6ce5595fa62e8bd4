//! A breadth-first search that remembers how it came to each state.

use std::collections::VecDeque;
use std::hash::Hash;

use foldhash::HashSet;

/// Gives each state that was reached once, those with the fewest steps first.
pub struct ShortestFirst<State, Step> {
    seen: HashSet<State>,
    /// Each with the place of its last step in the trail.
    queue: VecDeque<(State, Option<usize>)>,
    /// Each step, with the place of the one before and its own number from 1.
    trail: Vec<(Step, Option<usize>, usize)>,
    /// The last step to the state that was given last.
    current: Option<usize>,
}

impl<State: Clone + Eq + Hash, Step> ShortestFirst<State, Step> {
    pub fn new(start: State) -> Self {
        Self {
            seen: HashSet::from_iter([start.clone()]),
            queue: VecDeque::from([(start, None)]),
            trail: Vec::new(),
            current: None,
        }
    }

    /// Moves on to the next state, which becomes the current one.
    pub fn next_state(&mut self) -> Option<State> {
        let (state, last) = self.queue.pop_front()?;
        self.current = last;
        Some(state)
    }

    /// Notes that `step` leads from the current state to `state`, and says whether that one is new.
    pub fn reach(&mut self, state: State, step: Step) -> bool {
        let is_new = self.seen.insert(state.clone());
        if is_new {
            self.queue.push_back((state, Some(self.trail.len())));
            self.trail.push((step, self.current, self.depth() + 1));
        }
        is_new
    }

    /// How many steps lead to the current state.
    pub fn depth(&self) -> usize {
        self.current.map_or(0, |last| self.trail[last].2)
    }

    /// The steps that lead to the current state. They are not looked up until the first is wanted.
    pub fn path(&self) -> impl Iterator<Item = &Step> {
        let backwards = std::iter::successors(self.current, |&at| self.trail[at].1);
        let forwards =
            std::iter::once(backwards).flat_map(|all| Vec::from_iter(all).into_iter().rev());
        forwards.map(|at| &self.trail[at].0)
    }
}
