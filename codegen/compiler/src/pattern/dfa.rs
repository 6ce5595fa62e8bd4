//! The subset construction, within a budget.

use std::rc::Rc;

use foldhash::HashMap;
use xsdc_engine::pattern::{Dfa, Nfa, NfaStep};

/// More states than this would make generated code long.
const MAX_STATES: usize = 1100;

/// `None` when the automaton has counters, grows too large or uses up `budget`.
pub fn build(nfa: &Nfa, classes: usize, budget: &mut usize) -> Option<Dfa> {
    let mut subsets = Subsets {
        nfa,
        budget,
        states: Vec::new(),
        numbers: HashMap::default(),
        visited: vec![0; nfa.steps.len()],
        visit: 0,
    };
    subsets.state(&mut vec![nfa.start])?;
    let mut rows = Vec::new();
    let mut targets = vec![Vec::new(); classes];
    let mut done = 0;
    while let Some(state) = subsets.states.get(done).cloned() {
        let states = subsets.states.len();
        if states > MAX_STATES || (states + 1) * (classes + 1) > Dfa::MAX_CELLS {
            return None;
        }
        subsets.spend(classes)?;
        for &step in state.iter() {
            if let NfaStep::Take(set, next) = nfa.steps[step as usize] {
                let set = &nfa.sets[set as usize];
                subsets.spend(set.len())?;
                set.iter()
                    .for_each(|&class| targets[class as usize].push(next));
            }
        }
        for target in &mut targets {
            rows.push(if target.is_empty() {
                Dfa::DEAD
            } else {
                subsets.state(target)?
            });
        }
        rows.push(u16::from(state.first() == Some(&0)));
        done += 1;
    }
    Dfa::new(classes, &rows)
}

struct Subsets<'a> {
    nfa: &'a Nfa,
    budget: &'a mut usize,
    /// The steps of each state that accept or take a character, ascending.
    states: Vec<Rc<[u32]>>,
    numbers: HashMap<Rc<[u32]>, u16>,
    visited: Vec<u32>,
    visit: u32,
}

impl Subsets<'_> {
    /// The number of the state that `pending` leads to. Leaves `pending` empty.
    fn state(&mut self, pending: &mut Vec<u32>) -> Option<u16> {
        self.visit += 1;
        let mut steps = Vec::new();
        while let Some(step) = pending.pop() {
            if std::mem::replace(&mut self.visited[step as usize], self.visit) == self.visit {
                continue;
            }
            self.spend(1)?;
            match self.nfa.steps[step as usize] {
                NfaStep::Fork(first, second) => pending.extend([first, second]),
                NfaStep::Accept | NfaStep::Take(..) => steps.push(step),
                NfaStep::Count(..) => return None,
            }
        }
        steps.sort_unstable();
        if let Some(&number) = self.numbers.get(steps.as_slice()) {
            return Some(number);
        }
        let steps: Rc<[u32]> = steps.into();
        self.states.push(steps.clone());
        let number = u16::try_from(self.states.len()).ok()?;
        self.numbers.insert(steps, number);
        Some(number)
    }

    fn spend(&mut self, work: usize) -> Option<()> {
        *self.budget = self.budget.checked_sub(work)?;
        Some(())
    }
}
