//! The position as moves are played and variations entered and left.

use cif_game_common::{Event, Tree};

use super::{Line, Ply};
use crate::board::{Move, Position};
use cif_game_common::Flags;

#[derive(Debug, Clone)]
pub(crate) struct Replay {
    position: Position,
    /// The position before `latest`.
    previous: Position,
    /// The current line's latest move.
    latest: Option<Move>,
    /// For each open variation, the move it replaces and the position before that move.
    branches: Vec<(Position, Move)>,
}

impl Replay {
    pub(crate) fn new(start: Position) -> Self {
        Self {
            previous: start.clone(),
            position: start,
            latest: None,
            branches: Vec::new(),
        }
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn play(&mut self, mv: Move) -> Flags {
        self.previous.clone_from(&self.position);
        self.latest = Some(mv);
        self.position.apply(mv)
    }

    pub(crate) fn enter(&mut self) {
        if let Some(replaced) = self.latest.take() {
            self.branches.push((self.previous.clone(), replaced));
            self.position.clone_from(&self.previous);
        }
    }

    pub(crate) fn leave(&mut self) {
        if let Some((before, replaced)) = self.branches.pop() {
            self.position = before;
            self.play(replaced);
        }
    }

    pub(crate) fn follow(&mut self, tree: &Tree<Ply, Line>, event: Event) {
        match event {
            Event::Move(id) => _ = self.play(tree[id].played()),
            Event::Enter(_) => self.enter(),
            Event::Leave(_) => self.leave(),
        }
    }

    /// The number and SAN of a move about to be played.
    pub(crate) fn label(&self, mv: Move) -> String {
        label(&self.position, mv)
    }

    pub(crate) fn latest_label(&self) -> Option<String> {
        self.latest.map(|mv| label(&self.previous, mv))
    }
}

fn label(before: &Position, mv: Move) -> String {
    let mut text = format!("{} ", before.number_label());
    before.write_san(mv, &mut text);
    text
}
