//! A game taken apart, in the order of a printed record.

use cif_game_common as tree;

use super::ply::non_empty;
use super::{Game, Ply};

/// A step of [`Game::items`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Item<'a> {
    /// A move, a pass or an ending.
    Move(&'a Ply),
    /// A comment or NAG.
    Annotation(Annotation<'a>),
    /// An alternative to the line's latest move begins.
    StartVariation,
    /// The innermost variation ends.
    EndVariation,
}

/// A remark on a move or a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Annotation<'a> {
    /// A numeric annotation glyph: 1 for `$1` or `!`.
    Nag(u16),
    /// Text.
    Comment(&'a str),
}

/// A step of [`Game::events`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The next move of the current line.
    Ply(&'a Ply),
    /// A variation begins, as an alternative to the current line's latest move. It carries the
    /// comment before its first move.
    StartVariation(Option<&'a str>),
    /// The variation ends, and the line that it branched from goes on.
    EndVariation,
}

impl Game {
    /// Every move, annotation and variation in printed order, as `cif-chess` gives them too.
    pub fn items(&self) -> impl Iterator<Item = Item<'_>> {
        let rest = self.events().flat_map(|event| {
            let (item, glyphs, comment) = match event {
                Event::Ply(ply) => (Item::Move(ply), ply.glyphs(), ply.comment()),
                Event::StartVariation(comment) => (Item::StartVariation, &[][..], comment),
                Event::EndVariation => (Item::EndVariation, &[][..], None),
            };
            std::iter::once(item).chain(annotations(glyphs, comment))
        });
        annotations(&[], self.comment()).chain(rest)
    }

    /// Like [`Self::items`], but each annotation stays inside its move or variation.
    pub fn events(&self) -> impl Iterator<Item = Event<'_>> {
        self.tree.walk().map(|event| match event {
            tree::Event::Move(id) => Event::Ply(&self.tree[id]),
            tree::Event::Enter(line) => Event::StartVariation(non_empty(&self.tree[line])),
            tree::Event::Leave(_) => Event::EndVariation,
        })
    }
}

fn annotations<'a>(glyphs: &'a [u8], comment: Option<&'a str>) -> impl Iterator<Item = Item<'a>> {
    let nags = glyphs.iter().map(|&glyph| Annotation::Nag(glyph.into()));
    (nags.chain(comment.map(Annotation::Comment))).map(Item::Annotation)
}
