//! Shogi in an archive.

use chess_cif::{
    AnyAttribute, AnyNode, ElapsedMilliSecs, Game, GameHead, GameInfo, QName,
    VariationContent as Content,
};
use cif_game_common::quoted;
use cif_shogi::{Annotation, Clock, GameBuilder, Item, Outcome, Ply, Position, Tag};

use super::head::{self, Header};
use super::{Refusal, fields, reason};
use crate::lines::{self, MoveToken};
use crate::part::attribute;

/// Inferred: no page of CIF was seen to name shogi.
pub(super) const VARIANT: &str = ":Shogi";
pub(super) const BOARD_SIZE: &str = "9x9";

const MINUTES: &str = "minutes";
const TOTAL: &str = "total";

pub(crate) fn store(game: &cif_shogi::Game) -> Result<Game, Refusal> {
    super::check_depth(game.depth())?;
    let tags = game.tags().iter().map(|tag| (tag.name(), tag.value()));
    let header = Header {
        tags: tags.collect(),
        closing_result: game.outcome().map(Outcome::as_str),
    };
    let head = head::store(&header, fields::SHOGI, game.flags())?;

    let mut moves = lines::Builder::default();
    for item in game.items() {
        match item {
            Item::Move(ply) => store_ply(&mut moves, ply),
            // Glyphs are stored with their move, before its times.
            Item::Annotation(Annotation::Nag(_)) => {}
            Item::Annotation(Annotation::Comment(text)) => moves.comment(super::comment(text)?),
            Item::StartVariation => moves.start_variation(),
            Item::EndVariation => moves.end_variation(),
            _ => return Err(super::TOO_NEW.to_owned()),
        }
    }
    let info = GameInfo::new().with_head(head);
    let mut stored = super::signed(info, moves.finish(), start_text(game.start_position()));
    stored.variant = VARIANT.parse().ok();
    Ok(stored.with_boardsize(BOARD_SIZE))
}

fn store_ply(moves: &mut lines::Builder, ply: &Ply) {
    moves.play(ply.played());
    (ply.glyphs().iter()).for_each(|&glyph| moves.nag(glyph.into()));
    if let Some(minutes) = ply.minutes() {
        moves.element(Content::Tag(super::tag(MINUTES, &minutes.to_string())));
    }
    if let Some(clock) = ply.clock() {
        moves.element(elapsed(clock));
    }
}

fn elapsed(clock: Clock) -> Content {
    let milliseconds = |seconds| (u64::from(seconds) * 1000).to_string();
    let total = clock.total_seconds().map(milliseconds);
    let total = total.map(|total| AnyAttribute::new(QName::new("", TOTAL), total));
    let used = AnyNode::Text(milliseconds(clock.seconds()));
    let elapsed = ElapsedMilliSecs::new().with_content([used]);
    Content::Elapsed(elapsed.with_any_attributes(total))
}

/// What replaying reads of an element that is neither a comment nor a variation.
pub(super) fn interpreted(element: &Content) -> Option<Content> {
    match element {
        Content::Elapsed(stored) => clock(stored).ok().map(elapsed),
        Content::Tag(tag) => match super::plain_tag(tag)? {
            (MINUTES, minutes) => Some(Content::Tag(super::tag(MINUTES, minutes))),
            _ => None,
        },
        _ => None,
    }
}

fn start_text(start: &Position) -> Option<String> {
    let text = start.to_string();
    (text != Position::default().to_string()).then_some(text)
}

pub(super) fn replay(game: &Game, head: Option<&GameHead>) -> Result<cif_shogi::Game, Refusal> {
    let header = head::read(head, fields::SHOGI);
    let tags = (header.tags.into_iter()).map(|(name, value)| Tag::new(name, value));
    let tags = tags.collect::<Result<_, _>>().map_err(reason)?;
    let mut builder = start(tags, super::stated_start(game))?;
    lines::walk(&game.moves.content, &mut |token| take(&mut builder, token))?;
    if let Some(result) = header.closing_result {
        builder.outcome(result.parse().map_err(reason)?);
    }
    Ok(builder.finish())
}

/// A `startposition` that no tag gives becomes an SFEN tag.
fn start(mut tags: Vec<Tag>, stated: Option<String>) -> Result<GameBuilder, Refusal> {
    let Some(stated) = stated else {
        return GameBuilder::new(tags).map_err(reason);
    };
    let builder = GameBuilder::new(tags.clone()).map_err(reason)?;
    match start_text(builder.position()) {
        Some(from_tags) if from_tags == stated => Ok(builder),
        Some(from_tags) => Err(super::start_disagrees(&stated, &from_tags)),
        None => {
            tags.push(Tag::new("SFEN", stated).map_err(reason)?);
            GameBuilder::new(tags).map_err(reason)
        }
    }
}

fn take(builder: &mut GameBuilder, token: MoveToken<'_>) -> Result<(), Refusal> {
    match token {
        MoveToken::Word(word) => match super::nag(word, u8::MAX) {
            Some(glyph) => builder.glyph(glyph?).map_err(reason)?,
            None => play(builder, word)?,
        },
        MoveToken::Comment(comment) => builder.comment(&comment.value),
        MoveToken::StartVariation => builder.start_variation().map_err(reason)?,
        MoveToken::EndVariation => builder.end_variation().map_err(reason)?,
        MoveToken::Other(Content::Elapsed(elapsed)) => {
            builder.clock(clock(elapsed)?).map_err(reason)?
        }
        MoveToken::Other(Content::Tag(tag)) if tag.name.as_deref() == Some(MINUTES) => {
            let (_, text) = super::plain_tag(tag).unwrap_or_default();
            let refusal = |_| format!("{} is not a number of minutes", quoted(text));
            let minutes = text.trim().parse().map_err(refusal)?;
            builder.minutes(minutes).map_err(reason)?;
        }
        MoveToken::Other(_) => {}
    }
    Ok(())
}

fn play(builder: &mut GameBuilder, word: &str) -> Result<(), Refusal> {
    let played = word
        .parse()
        .and_then(|played| builder.play_as_recorded(played));
    played.map_err(|error| {
        let (word, position) = (quoted(word), builder.position());
        format!("move {word} in `{position}`: {}", error.message())
    })
}

fn clock(elapsed: &ElapsedMilliSecs) -> Result<Clock, Refusal> {
    let used = match elapsed.content.as_slice() {
        [AnyNode::Text(text)] => text,
        _ => "",
    };
    let total = attribute(&elapsed.any_attributes, TOTAL);
    Ok(Clock::new(seconds(used)?, total.map(seconds).transpose()?))
}

fn seconds(milliseconds: &str) -> Result<u32, Refusal> {
    let whole = milliseconds.trim().parse::<u64>().ok();
    let whole = whole.filter(|number| number % 1000 == 0);
    let seconds = whole.and_then(|number| u32::try_from(number / 1000).ok());
    seconds.ok_or_else(|| {
        let found = quoted(milliseconds);
        format!("`elapsed` needs whole seconds, given in milliseconds; found {found}")
    })
}
