//! A board that follows a walk into variations and out again.

use crate::board::Undo;
use crate::{Item, Move, Position};

#[derive(Debug)]
pub(crate) struct Replay {
    position: Position,
    /// The moves from the start to here.
    history: Vec<Undo>,
    /// For each open variation, the move that it replaces and that move's index in `history`.
    replaced: Vec<(Move, usize)>,
}

impl Replay {
    pub fn new(start: Position) -> Self {
        Self {
            position: start,
            history: Vec::new(),
            replaced: Vec::new(),
        }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The number of moves from the start to here.
    pub fn length(&self) -> usize {
        self.history.len()
    }

    pub fn play(&mut self, played: Move) {
        self.history.push(self.position.apply(played));
    }

    /// Takes back all but the first `length` moves.
    pub fn rewind(&mut self, length: usize) {
        for undo in self.history.drain(length..).rev() {
            self.position.undo(undo);
        }
    }

    /// Takes back the latest move until the variation ends.
    pub fn start_variation(&mut self) {
        if let Some(latest) = self.history.pop() {
            self.position.undo(latest);
            self.replaced.push((latest.played(), self.history.len()));
        }
    }

    pub fn follow(&mut self, item: Item<'_>) {
        match item {
            Item::Move(ply) => self.play(ply.played()),
            Item::StartVariation => self.start_variation(),
            Item::EndVariation => self.end_variation(),
            Item::Annotation(_) => {}
        }
    }

    pub fn end_variation(&mut self) {
        if let Some((replaced, index)) = self.replaced.pop() {
            self.rewind(index);
            self.play(replaced);
        }
    }
}
