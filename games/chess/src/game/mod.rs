//! A game: its tags, its tree of moves, and what follows from them.

mod builder;
mod parts;
mod replay;
mod start;

use std::fmt;

use cif_game_common::{Event, FLAGS_TAG, LineId, Tree};

pub use builder::GameBuilder;
pub(crate) use parts::Line;
pub use parts::{Annotation, Item, Outcome, Ply, Tag};
pub(crate) use replay::Replay;
use start::start_position;
pub(crate) use start::stated_fen;

use crate::board::Position;
use cif_game_common::{Flag, Flags};

/// A replayed game. [`PgnReader`](crate::PgnReader) and [`GameBuilder`] make one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    tags: Vec<Tag>,
    start: Position,
    tree: Tree<Ply, Line>,
    outcome: Outcome,
    end: Position,
    plies: usize,
    flags: Flags,
}

impl Game {
    /// Every tag in the order read, repeats included.
    pub fn tags(&self) -> &[Tag] {
        &self.tags
    }

    /// The value of the first tag with this name, in any case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        Tag::find(&self.tags, name)
    }

    /// Replaces the tags that hold a user's flags, for `cif-archive`. `list` has no line break.
    #[doc(hidden)]
    pub fn set_flags_tag(&mut self, list: Option<String>) {
        self.tags.retain(|tag| tag.name() != FLAGS_TAG);
        self.tags
            .extend(list.map(|list| Tag::scanned(FLAGS_TAG, list)));
    }

    /// The position before the first move.
    pub fn start_position(&self) -> &Position {
        &self.start
    }

    /// The position at the end of the main line.
    pub fn final_position(&self) -> &Position {
        &self.end
    }

    /// The number of moves by either side in the main line.
    pub fn plies(&self) -> usize {
        self.plies
    }

    /// The result that ends the moves, or else that of the `Result` tag.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The moves that were played, without their variations.
    pub fn main_line(&self) -> impl Iterator<Item = &Ply> {
        self.tree.main_line()
    }

    /// How deeply variations nest: 0 when there are none.
    pub fn depth(&self) -> usize {
        self.tree.depth()
    }

    pub(crate) fn tree(&self) -> &Tree<Ply, Line> {
        &self.tree
    }

    /// The flags that the game earns.
    pub fn flags(&self) -> Flags {
        self.flags
    }

    /// Everything between the tags and the result, in printed order. Feeding these to a
    /// [`GameBuilder`] rebuilds the game.
    pub fn items(&self) -> impl Iterator<Item = Item<'_>> {
        let opening = self.tree[LineId::MAIN].opening().iter();
        let rest = self.tree.walk().flat_map(|event| {
            let item = match event {
                Event::Move(id) => Item::Move(&self.tree[id]),
                Event::Enter(_) => Item::StartVariation,
                Event::Leave(_) => Item::EndVariation,
            };
            let annotations = self.annotations_after(event).iter();
            std::iter::once(item).chain(annotations.map(Item::Annotation))
        });
        opening.map(Item::Annotation).chain(rest)
    }

    /// Each move of [`Self::items`] with its number, in SAN: `12... Nf6`.
    pub fn move_labels(&self) -> impl Iterator<Item = String> {
        let mut replay = Replay::new(self.start.clone());
        self.tree.walk().filter_map(move |event| {
            let label = match event {
                Event::Move(id) => Some(replay.label(self.tree[id].played())),
                _ => None,
            };
            replay.follow(&self.tree, event);
            label
        })
    }

    pub(crate) fn annotations_after(&self, event: Event) -> &[Annotation] {
        match event {
            Event::Move(id) => self.tree[id].annotations(),
            Event::Enter(line) => self.tree[line].opening(),
            Event::Leave(line) => self.tree[line].following(),
        }
    }

    /// The first move that earns the game `flag`; `None` if the game lacks the flag.
    pub fn cause(&self, flag: Flag) -> Option<Cause> {
        if !self.flags.contains(flag) {
            return None;
        }
        if flag == Flag::Annotated && !self.tree[LineId::MAIN].opening().is_empty() {
            return Some(Cause(None));
        }
        let mut replay = Replay::new(self.start.clone());
        for event in self.tree.walk() {
            if self.earns(flag, event) {
                let label = match event {
                    Event::Move(id) => Some(replay.label(self.tree[id].played())),
                    Event::Enter(_) => replay.latest_label(),
                    Event::Leave(_) => {
                        replay.leave();
                        replay.latest_label()
                    }
                };
                return Some(Cause(label));
            }
            replay.follow(&self.tree, event);
        }
        None
    }

    fn earns(&self, flag: Flag, event: Event) -> bool {
        let tree = &self.tree;
        match (flag, event) {
            (Flag::Annotated, _) => !self.annotations_after(event).is_empty(),
            (Flag::Recursive, _) => matches!(event, Event::Enter(_)),
            (_, Event::Move(id)) => {
                tree.line_of(id) == LineId::MAIN && tree[id].flags().contains(flag)
            }
            _ => false,
        }
    }
}

/// Why a game has a flag. It displays as the move, such as `12... Nf6`, or as `start` for an
/// annotation before the first move.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cause(Option<String>);

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.as_deref().unwrap_or("start"))
    }
}
