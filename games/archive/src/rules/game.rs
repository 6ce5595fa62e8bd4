//! The rules within one game.

use std::collections::HashSet;
use std::convert::Infallible;

use chess_cif::{
    Arrow, Game, GameDataItem, GameFlag, Integer, Link, Marker, StartPosition, Variant,
    VariationContent as Content,
};
use cif_game_common::quoted;

use super::styles::Styles;
use super::{Findings, values};
use crate::lines::{self, MoveToken};

/// Chess 960 and Shuffle Chess have this many numbered positions.
const POSITIONS: u32 = 3840;

pub(super) fn check_attributes(game: &Game, findings: &mut Findings) {
    let has_pieces = game.pieces.as_ref().is_some_and(|list| !list.is_empty());
    let has_rules = game.rules.as_ref().is_some_and(|list| !list.is_empty());
    let is_users = matches!(game.variant, Some(Variant::Identifier(_)));
    if is_users != (has_pieces && has_rules) {
        let variant = quoted(&game.variant().to_string());
        let verdict = match is_users {
            true => "a user's, so it needs",
            false => "predefined, so it takes no",
        };
        findings.error(format!(
            "the variant {variant} is {verdict} `pieces` and `rules`"
        ));
    }
    for position in [&game.startposition, &game.controlposition] {
        if let Some(StartPosition::Idn(number)) = position
            && *number > Integer::from(POSITIONS)
        {
            let number = quoted(&number.to_string());
            findings.error(format!(
                "no position has the number {number}; expected 1 to {POSITIONS}"
            ));
        }
    }
}

/// Links and evaluations refer to the game's own data.
pub(super) fn check_references(game: &Game, findings: &mut Findings) {
    let (mut blobs, mut engines) = (HashSet::<&_>::new(), HashSet::<&_>::new());
    for item in game.data.iter().flat_map(|data| &data.items) {
        match item {
            GameDataItem::Blob(blob) => blobs.extend(&blob.name),
            GameDataItem::Engine(engine) => engines.extend(&engine.id),
            _ => {}
        }
    }
    for link in game.info.links.iter().flat_map(|links| &links.items) {
        if let Link::Blob(name) = link
            && !blobs.contains(name)
        {
            findings.error(format!("the game's data has no BLOb {}", quoted(name)));
        }
    }
    let tables = game.info.moveinfo.iter().flat_map(|info| &info.table);
    for id in tables.flat_map(|table| &table.engine) {
        if !engines.contains(id) {
            let id = quoted(&id.to_string());
            findings.error(format!("the game's data has no engine with the id {id}"));
        }
    }
}

/// What the moves show whatever their spelling.
#[derive(Default)]
pub(super) struct MovesSeen {
    annotation: bool,
    variation: bool,
    /// Whether the current line has a word yet.
    word: bool,
    stray_variation: bool,
    depth: usize,
    /// A move is one word, so the main line has no more plies than this.
    pub main_words: usize,
}

pub(super) fn check_moves(game: &Game, styles: &mut Styles, findings: &mut Findings) -> MovesSeen {
    let mut seen = MovesSeen::default();
    let Ok(()) = lines::walk::<Infallible>(&game.moves.content, &mut |token| {
        match token {
            MoveToken::Word(_) => {
                seen.word = true;
                seen.main_words += usize::from(seen.depth == 0);
            }
            MoveToken::EndVariation => (seen.word, seen.depth) = (true, seen.depth - 1),
            MoveToken::Comment(comment) => {
                seen.annotation = true;
                values::language(comment.lang.as_deref(), findings);
            }
            MoveToken::Other(Content::Startstyle(id) | Content::Endstyle(id)) => {
                styles.refer(id, findings)
            }
            MoveToken::Other(
                Content::Arrow(Arrow { opacity, .. }) | Content::Marker(Marker { opacity, .. }),
            ) if opacity.as_deref().is_some_and(is_zero) => {
                findings.error("an opacity may not be zero; leave it out instead");
            }
            MoveToken::StartVariation => {
                (seen.variation, seen.depth) = (true, seen.depth + 1);
                seen.stray_variation |= !std::mem::take(&mut seen.word);
            }
            _ => {}
        }
        Ok(())
    });
    seen
}

fn is_zero(number: &str) -> bool {
    number.trim().parse() == Ok(0.0)
}

impl MovesSeen {
    /// For a game that cannot be replayed. Its words may hold annotations that we do not see.
    pub fn check_unreplayed(&self, flags: &[GameFlag], findings: &mut Findings) {
        if self.stray_variation {
            findings.error("a variation must follow the move that it replaces");
        }
        if self.annotation && !flags.contains(&GameFlag::Annotated) {
            findings.warning("the flag `annotated` is missing; the game has a comment");
        }
        if self.variation != flags.contains(&GameFlag::Recursive) {
            findings.warning(match self.variation {
                true => "the flag `recursive` is missing; the game has a variation",
                false => "the flag `recursive` is set, but the game has no variation",
            });
        }
    }
}

pub(super) fn check_tables(game: &Game, most_plies: usize, findings: &mut Findings) {
    for table in game.info.moveinfo.iter().flat_map(|info| &info.table) {
        let items = table.value.split(',').count();
        if items > most_plies && !table.value.trim().is_empty() {
            let name = quoted(table.content.as_deref().unwrap_or_default());
            findings.error(format!(
                "the table {name} has {items} items, but the main line has at most {most_plies} plies"
            ));
        }
        if table.content.as_deref() == Some("evaluation") {
            values::evaluations(&table.value, findings);
        }
    }
}

pub(super) fn check_ply_count(game: &Game, plies: usize, findings: &mut Findings) {
    let head = game.info.head.as_ref();
    let stated = head.and_then(|head| head.characteristics.as_ref()?.plycount);
    if let Some(stated) = stated.filter(|stated| **stated != plies as u64) {
        findings.warning(format!(
            "`plycount` is {stated}, but the main line has {plies} plies"
        ));
    }
}
