//! From a syntax tree to a nondeterministic automaton.

use xsdc_engine::pattern::{Nfa, NfaStep};

use xsdc_engine::pattern::parse::Node;

/// What becomes of a counted repeat of one set. Repeats of anything longer are always written out.
#[derive(Clone, Copy, PartialEq)]
pub enum Counts {
    WrittenOut,
    Counters,
}

/// This many remembered ranges of a counter weigh as much as one step.
const RANGES_PER_STEP: u64 = 16;

/// An upper bound on the steps that [`build`] makes, and on its work.
pub fn size(node: &Node, counts: Counts) -> u64 {
    let inner = match node {
        Node::Set(_) => 0,
        Node::Sequence(nodes) | Node::Choice(nodes) => {
            let forks = u64::from(matches!(node, Node::Choice(_)));
            let sizes = nodes
                .iter()
                .map(|node| size(node, counts).saturating_add(forks));
            sizes.fold(0, u64::saturating_add)
        }
        Node::Repeat(body, min, max) => match counter(node, counts) {
            Some((_, (min, max))) => min / (max - min).saturating_add(2) / RANGES_PER_STEP,
            None => {
                let forks = max.map_or(1, |max| max - min);
                let copies = max.unwrap_or(*min).max(1);
                size(body, counts)
                    .saturating_mul(copies)
                    .saturating_add(forks)
            }
        },
    };
    inner.max(1)
}

/// The set and bounds, if `node` is to be a counter.
fn counter(node: &Node, counts: Counts) -> Option<(u32, (u64, u64))> {
    match (node, counts) {
        (Node::Repeat(body, min, max), Counts::Counters) if max.unwrap_or(*min) > 1 => {
            let Node::Set(set) = **body else { return None };
            Some((set, (*min, max.unwrap_or(u64::MAX))))
        }
        _ => None,
    }
}

pub fn build(node: &Node, counts: Counts, sets: Vec<Vec<u32>>) -> Nfa {
    let steps = vec![NfaStep::Accept];
    let mut builder = Builder { steps, counts };
    let start = builder.before(node, 0);
    let steps = builder.steps;
    Nfa { steps, start, sets }
}

/// Builds backwards, so that every step knows its successor.
struct Builder {
    steps: Vec<NfaStep>,
    counts: Counts,
}

impl Builder {
    /// The step that matches `node` and then goes to `next`.
    fn before(&mut self, node: &Node, next: u32) -> u32 {
        if let Some((set, bounds)) = counter(node, self.counts) {
            return self.push(NfaStep::Count(set, bounds, next));
        }
        match node {
            Node::Set(set) => self.push(NfaStep::Take(*set, next)),
            Node::Sequence(nodes) => nodes
                .iter()
                .rfold(next, |next, node| self.before(node, next)),
            Node::Choice(nodes) => {
                let starts: Vec<u32> = nodes.iter().map(|node| self.before(node, next)).collect();
                let fork = |first, second| self.push(NfaStep::Fork(first, second));
                starts.into_iter().reduce(fork).unwrap_or(next)
            }
            Node::Repeat(body, min, Some(max)) => {
                let optional = (*min..*max).fold(next, |later, _| {
                    let once = self.before(body, later);
                    self.push(NfaStep::Fork(once, next))
                });
                (0..*min).fold(optional, |next, _| self.before(body, next))
            }
            Node::Repeat(body, min, None) => {
                let again = self.push(NfaStep::Fork(next, next));
                let once = self.before(body, again);
                self.steps[again as usize] = NfaStep::Fork(once, next);
                match min {
                    0 => again,
                    _ => (1..*min).fold(once, |next, _| self.before(body, next)),
                }
            }
        }
    }

    fn push(&mut self, step: NfaStep) -> u32 {
        self.steps.push(step);
        self.steps.len() as u32 - 1
    }
}
