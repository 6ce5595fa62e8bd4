//! Runs content models. [`crate::tables::Model`] describes their form.

use std::ops::Range;

use super::counts::{Count, insert};
use crate::tables::{Automaton, Counting, Node, START};

/// How far an open element has come in its content model.
#[derive(Debug, Clone, Copy)]
pub(super) struct State {
    /// The node of the last leaf.
    pub(super) node: u32,
    /// Where its entries begin in [`Counters`].
    base: u32,
}

/// The counters of all open elements, innermost last.
#[derive(Default)]
pub(super) struct Counters {
    /// Configurations, each of as many counts as its model has counters.
    counts: Vec<Count>,
    /// How often each leaf of an `all` group has matched.
    seen: Vec<u64>,
    /// The configurations after the step being taken.
    successors: Vec<Count>,
    minimums: Vec<u64>,
    /// The most counts, over all its configurations, that one element may have.
    budget: usize,
    /// Whether a step has had to drop configurations.
    pub(super) over_budget: bool,
}

/// A way out of a state: `node` repeats, or a sibling follows it.
#[derive(Clone, Copy)]
struct Exit<'m> {
    node: &'m Node,
    repeat: bool,
}

impl Exit<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn targets(self) -> Range<u32> {
        match self.repeat {
            true => self.node.leaves.clone(),
            false => self.node.next.clone(),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reaches(self, model: &Automaton, leaf: u32) -> bool {
        self.targets().contains(&leaf) && model.leaves[leaf as usize].begins <= self.node.depth
    }

    /// The first of the sorted `candidates` that this exit leads to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pick(
        self,
        model: &Automaton,
        candidates: &[u32],
        fits: impl Fn(u32) -> bool,
    ) -> Option<u32> {
        if let [only] = *candidates {
            return (self.reaches(model, only) && fits(only)).then_some(only);
        }
        let Range { start, end } = self.targets();
        let from = candidates.partition_point(|&leaf| leaf < start);
        let mut within = candidates[from..].iter().take_while(|&&leaf| leaf < end);
        within
            .find(|&&leaf| self.reaches(model, leaf) && fits(leaf))
            .copied()
    }
}

/// Offers the exits of a state, innermost first, until `take` takes one.
#[cfg_attr(not(debug_assertions), inline(always))]
fn find_exit<'m, T>(
    model: &'m Automaton,
    from: u32,
    counts: &[Count],
    mut take: impl FnMut(Exit<'m>) -> Option<T>,
) -> Option<T> {
    let mut node = &model.nodes[from as usize];
    loop {
        let count = counts.get(node.counter as usize).filter(|_| node.counted);
        if node.max > 1
            && count.is_none_or(|count| count.low < node.max)
            && let Some(taken) = take(Exit { node, repeat: true })
        {
            return Some(taken);
        }
        if count.is_some_and(|count| count.high < node.min) {
            return None;
        }
        if let Some(taken) = take(Exit {
            node,
            repeat: false,
        }) {
            return Some(taken);
        }
        node = model
            .nodes
            .get(node.parent as usize)
            .filter(|_| node.last)?;
    }
}

/// The one of the sorted `candidates` that comes after the node `from`, if no count forbids it.
pub(super) fn uncounted_step(model: &Automaton, from: u32, candidates: &[u32]) -> Option<u32> {
    find_exit(model, from, &[], |exit| {
        exit.pick(model, candidates, |_| true)
    })
}

/// A node and its ancestors that have counters, innermost first.
fn counted(model: &Automaton, node: u32) -> impl Iterator<Item = &Node> {
    let parent = |node: &&Node| model.nodes.get(node.parent as usize);
    std::iter::successors(model.nodes.get(node as usize), parent).filter(|node| node.counted)
}

impl Counters {
    pub(super) fn new(budget: usize) -> Self {
        Self {
            budget,
            ..Self::default()
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn open(&mut self, model: &Automaton) -> State {
        let base = match model.counting {
            Counting::Nothing => 0,
            _ => self.reserve(model),
        };
        State { node: START, base }
    }

    fn reserve(&mut self, model: &Automaton) -> u32 {
        if model.counting == Counting::All {
            let base = self.seen.len();
            self.seen.resize(base + model.leaves.len(), 0);
            return base as u32;
        }
        let base = self.counts.len();
        self.counts.resize(base + model.counters, Count::ONE);
        base as u32
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn close(&mut self, model: &Automaton, state: State) {
        match model.counting {
            Counting::Nothing => {}
            Counting::All => self.seen.truncate(state.base as usize),
            _ => self.counts.truncate(state.base as usize),
        }
    }

    /// Moves the innermost open element to one of the sorted `candidates` that `fits` and may
    /// come next.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn step(
        &mut self,
        model: &Automaton,
        state: &mut State,
        candidates: &[u32],
        fits: impl Fn(u32) -> bool + Copy,
    ) -> Option<u32> {
        let leaf = match model.counting {
            Counting::Nothing => find_exit(
                model,
                state.node,
                &[],
                #[cfg_attr(not(debug_assertions), inline(always))]
                |exit| exit.pick(model, candidates, fits),
            )?,
            Counting::Leaves => self.count_leaf(model, *state, candidates, fits)?,
            _ => self.counted_step(model, *state, candidates, &fits)?,
        };
        state.node = model.leaves[leaf as usize].node;
        Some(leaf)
    }

    /// [`Counters::step`] for all but the inner loop, so that it is compiled only once more.
    #[inline(never)]
    pub(super) fn step_unhurried(
        &mut self,
        model: &Automaton,
        state: &mut State,
        candidates: &[u32],
        fits: &dyn Fn(u32) -> bool,
    ) -> Option<u32> {
        self.step(model, state, candidates, fits)
    }

    #[inline(never)]
    fn count_leaf(
        &mut self,
        model: &Automaton,
        state: State,
        candidates: &[u32],
        fits: impl Fn(u32) -> bool + Copy,
    ) -> Option<u32> {
        let counts = &mut self.counts[state.base as usize..];
        let (leaf, repeat) = find_exit(
            model,
            state.node,
            counts,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |exit| Some((exit.pick(model, candidates, fits)?, exit.repeat)),
        )?;
        let again = repeat && model.leaves[leaf as usize].node == state.node;
        let count = if again { counts[0].low + 1 } else { 1 };
        counts[0] = Count {
            low: count,
            high: count,
        };
        Some(leaf)
    }

    fn counted_step(
        &mut self,
        model: &Automaton,
        state: State,
        candidates: &[u32],
        fits: &dyn Fn(u32) -> bool,
    ) -> Option<u32> {
        let leaf = self.peek(model, state, candidates, fits)?;
        match model.counting {
            Counting::All => self.mark_seen(state, leaf),
            _ => self.advance_all(model, state, leaf),
        }
        Some(leaf)
    }

    /// The leaf that [`Counters::step`] would move to.
    pub(super) fn peek(
        &self,
        model: &Automaton,
        state: State,
        candidates: &[u32],
        fits: &dyn Fn(u32) -> bool,
    ) -> Option<u32> {
        let pick = |exit: Exit| exit.pick(model, candidates, fits);
        match model.counting {
            Counting::Nothing => find_exit(model, state.node, &[], pick),
            Counting::All if model.suffix == Some(state.node) => None,
            Counting::All => candidates.iter().copied().find(|&leaf| {
                let node = &model.nodes[model.leaves[leaf as usize].node as usize];
                self.times_seen(state, leaf) < node.max && fits(leaf)
            }),
            _ => (self.configurations(model, state))
                .find_map(|counts| find_exit(model, state.node, counts, pick)),
        }
    }

    fn configurations(&self, model: &Automaton, state: State) -> impl Iterator<Item = &[Count]> {
        self.counts[state.base as usize..].chunks_exact(model.counters)
    }

    fn times_seen(&self, state: State, leaf: u32) -> u64 {
        self.seen[(state.base + leaf) as usize]
    }

    fn mark_seen(&mut self, state: State, leaf: u32) {
        self.seen[(state.base + leaf) as usize] += 1;
    }

    /// Replaces the configurations with all those that reach `leaf` from one of them.
    fn advance_all(&mut self, model: &Automaton, state: State, leaf: u32) {
        let (successors, minimums) = (&mut self.successors, &mut self.minimums);
        successors.clear();
        minimums.clear();
        minimums.resize(model.counters, 0);
        for node in counted(model, model.leaves[leaf as usize].node) {
            minimums[node.counter as usize] = node.min;
        }
        for counts in self.counts[state.base as usize..].chunks_exact(model.counters) {
            find_exit(model, state.node, counts, |exit| {
                if exit.reaches(model, leaf) {
                    let (node, end) = (exit.node, successors.len() + model.counters);
                    successors.extend_from_slice(&counts[..node.counter as usize]);
                    if exit.repeat && node.counted {
                        successors.push(counts[node.counter as usize].next(node.min, node.max));
                    }
                    successors.resize(end, Count::ONE);
                    insert(successors, minimums);
                }
                None::<()>
            });
        }
        // A step compares every pair of configurations for every counter, so wide ones count more.
        let room = (self.budget / model.counters).max(1) * model.counters;
        self.over_budget |= successors.len() > room;
        successors.truncate(room);
        self.counts.truncate(state.base as usize);
        self.counts.extend_from_slice(successors);
    }

    /// Carries on from `leaf` after an error, assuming whatever counts let the rest be valid.
    pub(super) fn jump(&mut self, model: &Automaton, state: &mut State, leaf: u32) {
        state.node = model.leaves[leaf as usize].node;
        match model.counting {
            Counting::Nothing => {}
            Counting::All => self.mark_seen(*state, leaf),
            Counting::Leaves | Counting::Ambiguous => {
                self.close(model, *state);
                self.reserve(model);
                let counts = &mut self.counts[state.base as usize..];
                for node in
                    counted(model, state.node).filter(|_| model.counting != Counting::Leaves)
                {
                    counts[node.counter as usize].high = node.min.max(1);
                }
            }
        }
    }

    /// Whether the innermost open element may end here.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_complete(&self, model: &Automaton, state: State) -> bool {
        match model.counting {
            Counting::Nothing => model.nodes[state.node as usize].accepting,
            _ => self.counts_suffice(model, state),
        }
    }

    fn counts_suffice(&self, model: &Automaton, state: State) -> bool {
        if model.suffix == Some(state.node) {
            return true;
        }
        if model.counting == Counting::All && state.node != START {
            let mut leaves = model.leaves.iter().zip(0..);
            return leaves.all(|(leaf, number)| {
                model.nodes[leaf.node as usize].min <= self.times_seen(state, number)
            });
        }
        let suffice = |counts: &[Count]| {
            counted(model, state.node).all(|node| counts[node.counter as usize].high >= node.min)
        };
        model.nodes[state.node as usize].accepting
            && (state.node == START || self.configurations(model, state).any(suffice))
    }
}
