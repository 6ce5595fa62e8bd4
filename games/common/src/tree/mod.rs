//! The game tree.
//!
//! A [`Tree`] is made of *lines*. A line is a run of moves, and each move may have *variations*:
//! lines played instead of it. Everything lives in two flat vectors, so no operation recurses and
//! depth costs no stack.

mod id;
mod walk;

use std::fmt;
use std::iter::successors;
use std::ops::{Index, IndexMut};

pub use id::{LineId, MoveId};
pub use walk::{Event, Walk};

/// A game's moves with their variations. Each move carries an `M`, and each line an `L`, such as
/// the comment before its first move.
///
/// Index the tree with a [`MoveId`] or a [`LineId`] to reach that data. An id from another tree
/// may panic, as a bad index into a slice does. Two trees are equal when they have the same shape
/// and data, in whatever order they were built.
///
/// ```
/// use cif_game_common::{Event, LineId, Tree};
///
/// // e4 ({quieter} d4) e5
/// let mut tree: Tree<&str, &str> = Tree::default();
/// let first = tree.push(LineId::MAIN, "e4");
/// let variation = tree.add_variation(first, "quieter");
/// tree.push(variation, "d4");
/// tree.push(LineId::MAIN, "e5");
///
/// let words: Vec<&str> = tree
///     .walk()
///     .map(|event| match event {
///         Event::Move(id) => tree[id],
///         Event::Enter(_) => "(",
///         Event::Leave(_) => ")",
///     })
///     .collect();
/// assert_eq!(words, ["e4", "(", "d4", ")", "e5"]);
/// ```
#[derive(Clone)]
pub struct Tree<M, L = ()> {
    moves: Vec<MoveNode<M>>,
    lines: Vec<LineNode<L>>,
}

#[derive(Clone)]
struct MoveNode<M> {
    data: M,
    line: LineId,
    previous: Option<MoveId>,
    next: Option<MoveId>,
    first_variation: Option<LineId>,
    last_variation: Option<LineId>,
}

#[derive(Clone)]
struct LineNode<L> {
    data: L,
    replaces: Option<MoveId>,
    previous_variation: Option<LineId>,
    next_variation: Option<LineId>,
    first: Option<MoveId>,
    last: Option<MoveId>,
}

impl<L> LineNode<L> {
    fn new(data: L, replaces: Option<MoveId>, previous_variation: Option<LineId>) -> Self {
        Self {
            data,
            replaces,
            previous_variation,
            next_variation: None,
            first: None,
            last: None,
        }
    }
}

impl<M, L> Tree<M, L> {
    /// A tree with no moves, whose main line carries `main`.
    pub fn new(main: L) -> Self {
        Self {
            moves: Vec::new(),
            lines: vec![LineNode::new(main, None, None)],
        }
    }

    /// Makes room for `additional` more moves.
    pub fn reserve(&mut self, additional: usize) {
        self.moves.reserve(additional);
    }

    /// Appends a move to `line`.
    pub fn push(&mut self, line: LineId, data: M) -> MoveId {
        let id = MoveId::at(self.moves.len());
        let node = &mut self.lines[line.index()];
        let previous = node.last.replace(id);
        match previous {
            Some(previous) => self.moves[previous.index()].next = Some(id),
            None => node.first = Some(id),
        }
        self.moves.push(MoveNode {
            data,
            line,
            previous,
            next: None,
            first_variation: None,
            last_variation: None,
        });
        id
    }

    /// Adds an empty line as an alternative to the move `replaces`, after those it already has.
    pub fn add_variation(&mut self, replaces: MoveId, data: L) -> LineId {
        let id = LineId::at(self.lines.len());
        let node = &mut self.moves[replaces.index()];
        let previous = node.last_variation.replace(id);
        match previous {
            Some(earlier) => self.lines[earlier.index()].next_variation = Some(id),
            None => node.first_variation = Some(id),
        }
        self.lines
            .push(LineNode::new(data, Some(replaces), previous));
        id
    }

    /// Takes the last move of `line` out of the tree, with its variations. If that empties a
    /// variation, which must be the latest of its move, the variation goes too.
    pub fn pop(&mut self, line: LineId) {
        let previous = self.last(line).and_then(|last| self.previous(last));
        let node = &mut self.lines[line.index()];
        node.last = previous;
        if let Some(previous) = previous {
            self.moves[previous.index()].next = None;
            return;
        }
        node.first = None;
        if let (Some(replaced), earlier) = (node.replaces, node.previous_variation) {
            self.moves[replaced.index()].last_variation = earlier;
            match earlier {
                Some(earlier) => self.lines[earlier.index()].next_variation = None,
                None => self.moves[replaced.index()].first_variation = None,
            }
        }
    }

    /// How deeply variations nest: 0 when there are none.
    pub fn depth(&self) -> usize {
        let mut walk = self.walk();
        let mut deepest = 0;
        while walk.next().is_some() {
            deepest = deepest.max(walk.depth());
        }
        deepest
    }

    /// The first move of `line`.
    pub fn first(&self, line: LineId) -> Option<MoveId> {
        self.lines[line.index()].first
    }

    /// The last move of `line`.
    pub fn last(&self, line: LineId) -> Option<MoveId> {
        self.lines[line.index()].last
    }

    /// The move to which `line` is an alternative; `None` for the main line.
    pub fn replaces(&self, line: LineId) -> Option<MoveId> {
        self.lines[line.index()].replaces
    }

    /// The line from which `line` branches; `None` for the main line.
    pub fn parent(&self, line: LineId) -> Option<LineId> {
        self.replaces(line).map(|id| self.line_of(id))
    }

    /// The line that holds the move.
    pub fn line_of(&self, id: MoveId) -> LineId {
        self.moves[id.index()].line
    }

    /// The following move in the same line.
    pub fn next(&self, id: MoveId) -> Option<MoveId> {
        self.moves[id.index()].next
    }

    /// The preceding move in the same line.
    pub fn previous(&self, id: MoveId) -> Option<MoveId> {
        self.moves[id.index()].previous
    }

    /// The moves of `line` in order, without their variations.
    pub fn moves(&self, line: LineId) -> impl Iterator<Item = MoveId> {
        successors(self.first(line), |&id| self.next(id))
    }

    /// The data of the main line's moves, in order.
    pub fn main_line(&self) -> impl Iterator<Item = &M> {
        self.moves(LineId::MAIN).map(|id| &self[id])
    }

    /// The alternatives to a move, in the order they were added.
    pub fn variations(&self, id: MoveId) -> impl Iterator<Item = LineId> {
        successors(self.moves[id.index()].first_variation, |&line| {
            self.next_variation(line)
        })
    }

    pub(crate) fn next_variation(&self, line: LineId) -> Option<LineId> {
        self.lines[line.index()].next_variation
    }

    /// Visits everything in the order of a printed record: a move, its variations, the next move.
    pub fn walk(&self) -> Walk<'_, M, L> {
        Walk::new(self)
    }

    fn printed(&self) -> impl Iterator<Item = Printed<'_, M, L>> {
        let events = self.walk().map(|event| match event {
            Event::Move(id) => Printed::Move(&self[id]),
            Event::Enter(line) => Printed::Enter(&self[line]),
            Event::Leave(_) => Printed::Leave,
        });
        std::iter::once(Printed::Enter(&self[LineId::MAIN]))
            .chain(events)
            .chain([Printed::Leave])
    }
}

/// A step of the walk without its id, which depends on the order of building.
#[derive(Debug, PartialEq)]
enum Printed<'a, M, L> {
    Move(&'a M),
    Enter(&'a L),
    Leave,
}

impl<M, L: Default> Default for Tree<M, L> {
    fn default() -> Self {
        Self::new(L::default())
    }
}

impl<M: PartialEq, L: PartialEq> PartialEq for Tree<M, L> {
    fn eq(&self, other: &Self) -> bool {
        self.printed().eq(other.printed())
    }
}

impl<M: Eq, L: Eq> Eq for Tree<M, L> {}

impl<M: fmt::Debug, L: fmt::Debug> fmt::Debug for Tree<M, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.printed()).finish()
    }
}

impl<M, L> Index<MoveId> for Tree<M, L> {
    type Output = M;

    fn index(&self, id: MoveId) -> &M {
        &self.moves[id.index()].data
    }
}

impl<M, L> IndexMut<MoveId> for Tree<M, L> {
    fn index_mut(&mut self, id: MoveId) -> &mut M {
        &mut self.moves[id.index()].data
    }
}

impl<M, L> Index<LineId> for Tree<M, L> {
    type Output = L;

    fn index(&self, id: LineId) -> &L {
        &self.lines[id.index()].data
    }
}

impl<M, L> IndexMut<LineId> for Tree<M, L> {
    fn index_mut(&mut self, id: LineId) -> &mut L {
        &mut self.lines[id.index()].data
    }
}
