//! Orders definitions so that each follows those it builds on, without recursion.

/// An item whose dependencies have all had their step, unless it closes a cycle.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub item: usize,
    /// Whether the item depends on one that is still waiting for it.
    pub closes_cycle: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    New,
    Waiting,
    Done,
}

pub(super) fn dependency_order(
    count: usize,
    dependencies: impl Fn(usize) -> Vec<usize>,
) -> Vec<Step> {
    let mut states = vec![State::New; count];
    let mut order = Vec::with_capacity(count);
    let mut stack = Vec::new();
    let enter = |item| {
        (
            Step {
                item,
                closes_cycle: false,
            },
            dependencies(item).into_iter(),
        )
    };
    for first in 0..count {
        if states[first] == State::New {
            states[first] = State::Waiting;
            stack.push(enter(first));
        }
        while let Some((step, remaining)) = stack.last_mut() {
            match remaining.next().map(|next| (next, states[next])) {
                Some((next, State::New)) => {
                    states[next] = State::Waiting;
                    stack.push(enter(next));
                }
                Some((_, State::Waiting)) => step.closes_cycle = true,
                Some((_, State::Done)) => {}
                None => {
                    states[step.item] = State::Done;
                    order.extend(stack.pop().map(|(step, _)| step));
                }
            }
        }
    }
    order
}
