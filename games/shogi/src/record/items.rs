//! A game taken apart, in the order of a printed record.

use cif_game_common::Event;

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

impl Game {
    /// Every move, annotation and variation in printed order, as `cif-chess` gives them too.
    pub fn items(&self) -> impl Iterator<Item = Item<'_>> {
        let tree = &self.tree;
        let rest = tree.walk().flat_map(|event| {
            let (item, glyphs, comment) = match event {
                Event::Move(id) => (Item::Move(&tree[id]), tree[id].glyphs(), tree[id].comment()),
                Event::Enter(line) => (Item::StartVariation, &[][..], non_empty(&tree[line])),
                Event::Leave(_) => (Item::EndVariation, &[][..], None),
            };
            std::iter::once(item).chain(annotations(glyphs, comment))
        });
        annotations(&[], self.comment()).chain(rest)
    }
}

fn annotations<'a>(glyphs: &'a [u8], comment: Option<&'a str>) -> impl Iterator<Item = Item<'a>> {
    let nags = glyphs.iter().map(|&glyph| Annotation::Nag(glyph.into()));
    (nags.chain(comment.map(Annotation::Comment))).map(Item::Annotation)
}
