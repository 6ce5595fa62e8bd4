//! Building a game in printed order.

use cif_game_common::{LineId, Tree};

use super::{Annotation, Game, Line, Outcome, Ply, Replay, Tag, start_position};
use crate::board::{Move, Position};
use cif_game_common::Error;
use cif_game_common::{Flag, Flags};

/// Builds a [`Game`] from its moves, annotations and variations in printed order. A call that
/// fails changes nothing.
#[derive(Debug, Clone)]
pub struct GameBuilder {
    tags: Vec<Tag>,
    start: Position,
    tree: Tree<Ply, Line>,
    replay: Replay,
    line: LineId,
    /// The variation that has ended since the line's latest move.
    just_ended: Option<LineId>,
    plies: usize,
    flags: Flags,
}

impl GameBuilder {
    /// Starts a game from the position that its `Variant` and `FEN` tags describe.
    ///
    /// # Errors
    /// If the variant is not supported or the FEN is malformed.
    pub fn new(tags: Vec<Tag>) -> Result<Self, Error> {
        const TYPICAL_PLIES: usize = 100;
        let start = start_position(&tags)?;
        let mut tree = Tree::default();
        tree.reserve(TYPICAL_PLIES);
        Ok(Self {
            tags,
            replay: Replay::new(start.clone()),
            start,
            tree,
            line: LineId::MAIN,
            just_ended: None,
            plies: 0,
            flags: Flags::default(),
        })
    }

    /// The position in which the next move is played.
    pub fn position(&self) -> &Position {
        self.replay.position()
    }

    /// Adds a move, legal or not, and returns the flags that the move earns.
    ///
    /// # Errors
    /// If the move belongs to another position.
    pub fn play(&mut self, mv: Move) -> Result<Flags, Error> {
        self.position().check_fits(mv)?;
        Ok(self.push(mv))
    }

    /// Adds a move in the coordinate spelling, as a [`Ply`] displays it.
    ///
    /// # Errors
    /// If the word is no move in this position, or its marks are not the ones it earns.
    pub fn play_coordinates(&mut self, word: &str) -> Result<Flags, Error> {
        let mv = self.position().parse_marked_move(word)?;
        Ok(self.push(mv))
    }

    /// Adds a move that was resolved on the current position.
    pub(crate) fn push(&mut self, played: Move) -> Flags {
        let flags = self.replay.play(played);
        let ply = Ply {
            played,
            flags,
            annotations: Vec::new(),
        };
        self.tree.push(self.line, ply);
        self.just_ended = None;
        if self.line == LineId::MAIN {
            self.plies += 1;
            self.flags = self.flags | flags;
        }
        flags
    }

    /// Adds a comment or NAG after whatever was added last.
    pub fn annotate(&mut self, annotation: Annotation) {
        let annotations = match (self.just_ended, self.tree.last(self.line)) {
            (Some(variation), _) => &mut self.tree[variation].following,
            (None, Some(latest)) => &mut self.tree[latest].annotations,
            (None, None) => &mut self.tree[self.line].opening,
        };
        // Most moves that have annotations have one, and a vector would start with room for four.
        if annotations.is_empty() {
            annotations.reserve_exact(1);
        }
        annotations.push(annotation);
        self.flags = self.flags | Flag::Annotated.into();
    }

    /// Begins an alternative to the current line's latest move.
    ///
    /// # Errors
    /// If the line has no move yet.
    pub fn start_variation(&mut self) -> Result<(), Error> {
        let replaced = self
            .tree
            .last(self.line)
            .ok_or_else(|| Error::syntax("a variation must follow the move that it replaces"))?;
        self.line = self.tree.add_variation(replaced, Line::default());
        self.just_ended = None;
        self.replay.enter();
        self.flags = self.flags | Flag::Recursive.into();
        Ok(())
    }

    /// Ends the innermost variation.
    ///
    /// # Errors
    /// If no variation is open.
    pub fn end_variation(&mut self) -> Result<(), Error> {
        let parent = self.tree.parent(self.line);
        let parent = parent.ok_or_else(|| Error::syntax("no variation is open"))?;
        self.just_ended = Some(std::mem::replace(&mut self.line, parent));
        self.replay.leave();
        Ok(())
    }

    /// Completes the game. With no `outcome`, the `Result` tag gives it.
    ///
    /// # Errors
    /// If a variation is still open.
    pub fn finish(self, outcome: Option<Outcome>) -> Result<Game, Error> {
        if self.line != LineId::MAIN {
            return Err(Error::syntax("a variation is never closed"));
        }
        let tagged = || self.tag("Result").and_then(Outcome::from_marker);
        Ok(Game {
            outcome: outcome.or_else(tagged).unwrap_or_default(),
            end: self.replay.position().clone(),
            tags: self.tags,
            start: self.start,
            tree: self.tree,
            plies: self.plies,
            flags: self.flags,
        })
    }

    pub(crate) fn tag(&self, name: &str) -> Option<&str> {
        Tag::find(&self.tags, name)
    }
}
