//! A whole game.

use std::str::FromStr;

use cif_game_common::{FLAGS_TAG, LineId, quoted};
use shogi_core::Color;

use super::ply::non_empty;
use super::{Ply, Tag, Tree};
use crate::{Ending, Error, Position};

/// A replayed game. A [`Reader`](crate::Reader) or a
/// [`GameBuilder`](crate::GameBuilder) makes one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    pub(super) tags: Vec<Tag>,
    pub(super) start: Position,
    pub(crate) tree: Tree,
    pub(super) outcome: Option<Outcome>,
}

/// The result that closes the moves. `FromStr` reads what [`Self::as_str`] gives.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// `1-0`
    SenteWins,
    /// `0-1`
    GoteWins,
    /// `1/2-1/2`
    Draw,
}

impl Outcome {
    pub(crate) fn won_by(side: Color) -> Self {
        match side {
            Color::Black => Self::SenteWins,
            Color::White => Self::GoteWins,
        }
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::SenteWins => "1-0",
            Self::GoteWins => "0-1",
            Self::Draw => "1/2-1/2",
        }
    }
}

impl FromStr for Outcome {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut all = [Self::SenteWins, Self::GoteWins, Self::Draw].into_iter();
        all.find(|outcome| outcome.as_str() == text).ok_or_else(|| {
            let found = quoted(text);
            Error::syntax(format!("expected 1-0, 0-1 or 1/2-1/2, found {found}"))
        })
    }
}

impl Game {
    /// The tags in their order, with those that give the start position.
    pub fn tags(&self) -> &[Tag] {
        &self.tags
    }

    /// The value of a tag under any of its spellings, in any case: `Sente` also finds `Black`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        let exact = self.tags.iter().find(|tag| tag.is(name));
        let tag = exact.or_else(|| self.tags.iter().find(|tag| tag.means(name)));
        tag.map(Tag::value)
    }

    /// Replaces the tags that hold a user's flags, for `cif-archive`. `list` has no line break.
    #[doc(hidden)]
    pub fn set_flags_tag(&mut self, list: Option<String>) {
        self.tags.retain(|tag| tag.name() != FLAGS_TAG);
        self.tags
            .extend(list.map(|list| Tag::valid(FLAGS_TAG, list)));
    }

    /// The position before the first move. It follows from the tags.
    pub fn start_position(&self) -> &Position {
        &self.start
    }

    /// The comment before the first move.
    pub fn comment(&self) -> Option<&str> {
        non_empty(&self.tree[LineId::MAIN])
    }

    /// The main line, with its ending last if it has one.
    pub fn main_line(&self) -> impl Iterator<Item = &Ply> {
        self.tree.main_line()
    }

    /// How deeply variations nest: 0 when there are none.
    pub fn depth(&self) -> usize {
        self.tree.depth()
    }

    /// The number of moves in the main line. An ending does not count.
    pub fn plies(&self) -> usize {
        self.main_line().count() - usize::from(self.ending().is_some())
    }

    /// The position at the end of the main line.
    pub fn final_position(&self) -> Position {
        let mut position = self.start.clone();
        for ply in self.main_line() {
            position.apply(ply.played());
        }
        position
    }

    /// The word that ends the main line.
    pub fn ending(&self) -> Option<Ending> {
        self.tree[self.tree.last(LineId::MAIN)?].played().ending()
    }

    /// The result written after the moves. A `Result` tag is a tag like any other.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The result, wherever the record gives it: after the moves, in the `Result` tag, or by its
    /// ending, since the player who resigns has lost.
    pub fn result(&self) -> Option<Outcome> {
        let tagged = || self.tag("Result")?.replace(' ', "").parse().ok();
        let by_ending = || {
            let first = self.start.side();
            let mover = if self.plies().is_multiple_of(2) {
                first
            } else {
                first.flip()
            };
            self.ending()?.winner(mover).map(Outcome::won_by)
        };
        self.outcome.or_else(tagged).or_else(by_ending)
    }
}
