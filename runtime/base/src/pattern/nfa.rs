//! A nondeterministic automaton with counters, run on all its threads at once.

use std::collections::VecDeque;

#[derive(Debug, Clone)]
pub struct Nfa {
    /// The first is [`NfaStep::Accept`].
    pub steps: Vec<NfaStep>,
    pub start: u32,
    /// The classes in each set, ascending.
    pub sets: Vec<Vec<u32>>,
}

#[derive(Debug, Clone, Copy)]
pub enum NfaStep {
    Accept,
    /// Goes on at both steps.
    Fork(u32, u32),
    /// Takes one character of a set; then the next step.
    Take(u32, u32),
    /// Takes characters of a set, at least and at most so many; then the next step.
    Count(u32, (u64, u64), u32),
}

impl Nfa {
    pub(super) fn matches(&self, classes: impl Iterator<Item = u32>) -> bool {
        let mut run = Run {
            nfa: self,
            position: 0,
            pending: vec![self.start],
            waiting: Vec::new(),
            reached: vec![u64::MAX; self.steps.len()],
            exits: vec![VecDeque::new(); self.steps.len()],
        };
        run.spread();
        for class in classes {
            if run.waiting.is_empty() {
                return false;
            }
            run.take(class);
            run.spread();
        }
        run.reached[0] == run.position
    }
}

struct Run<'a> {
    nfa: &'a Nfa,
    /// How many characters have been taken.
    position: u64,
    pending: Vec<u32>,
    /// The steps that can take the next character.
    waiting: Vec<u32>,
    /// The last position at which each step was reached.
    reached: Vec<u64>,
    /// For each counter, the ranges of positions at which one of its threads may leave it. All its
    /// threads take the same characters, so they live and die together and need no counts.
    exits: Vec<VecDeque<(u64, u64)>>,
}

impl Run<'_> {
    /// Follows the pending steps as far as they go without a character.
    fn spread(&mut self) {
        while let Some(step) = self.pending.pop() {
            if std::mem::replace(&mut self.reached[step as usize], self.position) == self.position {
                continue;
            }
            match self.nfa.steps[step as usize] {
                NfaStep::Accept => {}
                NfaStep::Fork(first, second) => self.pending.extend([first, second]),
                NfaStep::Take(..) => self.waiting.push(step),
                NfaStep::Count(_, (min, max), next) => {
                    self.enter_counter(step, min, max);
                    if min == 0 {
                        self.pending.push(next);
                    }
                }
            }
        }
    }

    fn enter_counter(&mut self, step: u32, min: u64, max: u64) {
        let first = self.position.saturating_add(min);
        let last = self.position.saturating_add(max);
        let exits = &mut self.exits[step as usize];
        match exits.back_mut() {
            Some((_, end)) if first <= end.saturating_add(1) => *end = last,
            Some(_) => exits.push_back((first, last)),
            None => {
                exits.push_back((first, last));
                self.waiting.push(step);
            }
        }
    }

    fn take(&mut self, class: u32) {
        self.position += 1;
        let holds = |set: u32| self.nfa.sets[set as usize].binary_search(&class).is_ok();
        self.waiting.retain(|&step| {
            let exits = &mut self.exits[step as usize];
            match self.nfa.steps[step as usize] {
                NfaStep::Take(set, next) if holds(set) => self.pending.push(next),
                NfaStep::Count(set, _, next) if holds(set) => {
                    if exits.front().is_some_and(|exit| exit.1 < self.position) {
                        exits.pop_front();
                    }
                    if exits.front().is_some_and(|exit| exit.0 <= self.position) {
                        self.pending.push(next);
                    }
                }
                _ => exits.clear(),
            }
            !exits.is_empty()
        });
    }
}
