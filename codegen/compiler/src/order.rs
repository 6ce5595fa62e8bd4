//! Orders the items of a graph so that each follows those it builds on.

use std::ops::ControlFlow;

/// An item whose dependencies have all been visited, unless it closes a cycle.
#[derive(Debug, PartialEq, Eq)]
pub struct Visit {
    pub item: usize,
    /// Whether the item depends on one that is still waiting for it.
    pub closes_cycle: bool,
}

/// An item that waits for one of its dependencies.
pub struct Waiting {
    pub item: usize,
    /// The place of that dependency among those of the item.
    pub place: usize,
    dependencies: Vec<Option<usize>>,
    closes_cycle: bool,
}

#[derive(Clone, Copy)]
enum State {
    New,
    /// With its place on the stack.
    Waiting(usize),
    Done,
}

/// The items `0..count`, each after its dependencies.
pub(crate) fn dependency_order(
    count: usize,
    dependencies: impl Fn(usize) -> Vec<usize>,
) -> Vec<Visit> {
    let dependencies = |item| dependencies(item).into_iter().map(Some).collect();
    depth_first(0..count, dependencies, |_| ControlFlow::Continue(())).unwrap_or_default()
}

/// Like `dependency_order`, but `starts` lists the items in the order in which to try them, and a
/// list of dependencies may have gaps. `on_cycle` sees the items on each cycle, ending with the one
/// that closes it. If it breaks off, there is no order.
pub fn depth_first(
    starts: impl ExactSizeIterator<Item = usize>,
    dependencies: impl Fn(usize) -> Vec<Option<usize>>,
    mut on_cycle: impl FnMut(&[Waiting]) -> ControlFlow<()>,
) -> Option<Vec<Visit>> {
    let mut states = vec![State::New; starts.len()];
    let mut order = Vec::with_capacity(starts.len());
    // A stack of our own, because a chain of definitions may be as long as the schema.
    let mut stack: Vec<Waiting> = Vec::new();
    for first in starts {
        let mut next = Some(first);
        loop {
            let mut closes_cycle = false;
            match next.map(|item| (item, states[item])) {
                Some((item, State::New)) => {
                    states[item] = State::Waiting(stack.len());
                    let dependencies = dependencies(item);
                    next = dependencies.first().copied().flatten();
                    stack.push(Waiting {
                        item,
                        place: 0,
                        dependencies,
                        closes_cycle,
                    });
                    continue;
                }
                Some((_, State::Waiting(start))) => {
                    on_cycle(&stack[start..]).continue_value()?;
                    closes_cycle = true;
                }
                _ => {}
            }
            let Some(top) = stack.last_mut() else {
                break;
            };
            top.closes_cycle |= closes_cycle;
            top.place += 1;
            next = top.dependencies.get(top.place).copied().flatten();
            if let Some(done) = stack.pop_if(|top| top.place >= top.dependencies.len()) {
                states[done.item] = State::Done;
                order.push(Visit {
                    item: done.item,
                    closes_cycle: done.closes_cycle,
                });
            }
        }
    }
    Some(order)
}
