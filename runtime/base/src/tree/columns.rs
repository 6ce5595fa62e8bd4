//! What only some trees know of their nodes: where they came from, and what a schema made of them.

use std::ops::Range;

use super::{NodeId, Tree};
use crate::Error;
use crate::position::Position;

/// Each column is only as long as the last node that has an entry.
#[derive(Debug, Clone, Default)]
pub(super) struct Columns {
    /// The line and column of the node's start, and of an element's end tag. Line 0 is none.
    positions: Vec<[(u32, u32); 2]>,
    spans: Vec<Span>,
    typings: Vec<Option<Typing>>,
}

/// Where a node stands in the text that it was read from.
#[derive(Debug, Clone, Default)]
pub struct Span {
    pub whole: Range<usize>,
    /// An element's content, or an attribute's value. For `<a/>` it is empty, and at the very end.
    pub inner: Range<usize>,
}

/// What a schema makes of an element or attribute. The numbers are those of its tables.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Typing {
    /// An element's declaration, if it has one.
    pub element: Option<u32>,
    pub r#type: u32,
    /// The leaf that an element matched in its parent's type.
    pub particle: u32,
    pub holds: Holds,
    pub is_nil: bool,
}

/// What the text in an element means.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Holds {
    /// Elements, between which white space means nothing.
    Elements,
    /// A value, around which white space means nothing.
    Token,
    /// Text, and perhaps elements. Every character counts.
    #[default]
    Text,
}

impl Columns {
    pub(super) fn truncate(&mut self, count: usize) {
        self.positions.truncate(count);
        self.spans.truncate(count);
        self.typings.truncate(count);
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.positions) + size_of_val(&*self.spans) + size_of_val(&*self.typings)
    }
}

#[inline]
fn entry<T: Default + Clone>(column: &mut Vec<T>, node: NodeId) -> &mut T {
    if column.len() <= node as usize {
        column.resize(node as usize + 1, T::default());
    }
    &mut column[node as usize]
}

fn packed(position: Position) -> (u32, u32) {
    let narrow = |number| u32::try_from(number).unwrap_or(u32::MAX);
    (narrow(position.line), narrow(position.column))
}

impl Tree {
    /// Where the node starts in the text that it was read from.
    pub fn position(&self, node: NodeId) -> Option<Position> {
        self.nth_position(node, 0)
    }

    /// Gives an error the position of a node, or else the node itself.
    pub fn locate(&self, error: Error, node: NodeId) -> Error {
        (self.position(node).unwrap_or(Position::of_node(node))).locate(error)
    }

    /// Where an element's end tag starts.
    pub fn end_position(&self, element: NodeId) -> Option<Position> {
        self.nth_position(element, 1)
    }

    fn nth_position(&self, node: NodeId, which: usize) -> Option<Position> {
        let (line, column) = self.columns.positions.get(node as usize)?[which];
        let (line, column) = (line.into(), column.into());
        (line > 0).then_some(Position { line, column })
    }

    pub fn set_position(&mut self, node: NodeId, position: Position) {
        *entry(&mut self.columns.positions, node) = [packed(position); 2];
    }

    pub fn set_end_position(&mut self, element: NodeId, position: Position) {
        entry(&mut self.columns.positions, element)[1] = packed(position);
    }

    /// `None` for a text node, and for what an entity or the DOCTYPE supplies.
    pub fn span(&self, node: NodeId) -> Option<&Span> {
        (self.columns.spans.get(node as usize)).filter(|span| !span.whole.is_empty())
    }

    pub fn set_span(&mut self, node: NodeId, span: Span) {
        *entry(&mut self.columns.spans, node) = span;
    }

    /// `None` for a node that no schema has been applied to.
    #[inline]
    pub fn typing(&self, node: NodeId) -> Option<Typing> {
        *self.columns.typings.get(node as usize)?
    }

    #[inline]
    pub fn set_typing(&mut self, node: NodeId, typing: Typing) {
        *entry(&mut self.columns.typings, node) = Some(typing);
    }
}
