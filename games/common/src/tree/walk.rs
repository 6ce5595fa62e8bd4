//! A walk in printed order that needs no stack.

use std::iter::FusedIterator;

use super::{LineId, MoveId, Tree};

/// A step of [`Tree::walk`]. The main line is neither entered nor left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// A move of the current line.
    Move(MoveId),
    /// A variation begins, from the position before the current line's latest move.
    Enter(LineId),
    /// The variation ends, and the line it branched from is current again.
    Leave(LineId),
}

/// The iterator of [`Tree::walk`].
#[derive(Debug)]
pub struct Walk<'a, M, L> {
    tree: &'a Tree<M, L>,
    upcoming: Option<Event>,
    depth: usize,
}

impl<'a, M, L> Walk<'a, M, L> {
    pub(crate) fn new(tree: &'a Tree<M, L>) -> Self {
        Self {
            tree,
            upcoming: tree.first(LineId::MAIN).map(Event::Move),
            depth: 0,
        }
    }

    /// The number of variations entered and not yet left.
    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    /// What follows a move when all its variations before `variation` are done.
    fn after(&self, id: MoveId, variation: Option<LineId>) -> Option<Event> {
        let line = self.tree.line_of(id);
        variation
            .map(Event::Enter)
            .or_else(|| self.tree.next(id).map(Event::Move))
            .or_else(|| (line != LineId::MAIN).then_some(Event::Leave(line)))
    }
}

impl<M, L> Iterator for Walk<'_, M, L> {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        let (tree, event) = (self.tree, self.upcoming?);
        self.upcoming = match event {
            Event::Move(id) => self.after(id, tree.variations(id).next()),
            Event::Enter(line) => {
                self.depth += 1;
                Some(tree.first(line).map_or(Event::Leave(line), Event::Move))
            }
            Event::Leave(line) => {
                self.depth -= 1;
                tree.replaces(line)
                    .and_then(|id| self.after(id, tree.next_variation(line)))
            }
        };
        Some(event)
    }
}

impl<M, L> FusedIterator for Walk<'_, M, L> {}
