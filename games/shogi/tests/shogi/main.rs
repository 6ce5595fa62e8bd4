//! Tests of the public API.

mod faults;
mod fouls;
mod ki2;
mod psn;
mod random;
mod real;
mod untidy;

use std::hash::{DefaultHasher, Hash, Hasher};

use cif_shogi::{
    Annotation, Error, Format, Game, GameBuilder, Item, ReadError, Reader, Style, Tag, Writer,
};

fn read_all(input: impl AsRef<[u8]>, format: Format) -> Vec<Result<Game, ReadError>> {
    Reader::new(input.as_ref(), format).collect()
}

#[track_caller]
fn only(input: impl AsRef<[u8]>, format: Format) -> Result<Game, ReadError> {
    let mut games = read_all(input, format);
    assert_eq!(games.len(), 1, "{games:?}");
    games.remove(0)
}

#[track_caller]
fn psn(input: impl AsRef<[u8]>) -> Game {
    only(input, Format::Psn).unwrap()
}

#[track_caller]
fn ki2(input: impl AsRef<[u8]>) -> Game {
    only(input, Format::Ki2).unwrap()
}

/// Writes the games to one file and reads that.
#[track_caller]
fn through(games: &[Game], style: Style) -> Vec<Game> {
    let mut writer = Writer::new(Vec::new(), style);
    games.iter().for_each(|game| writer.write(game).unwrap());
    let format = match style {
        Style::Full | Style::Minimal => Format::Psn,
        _ => Format::Ki2,
    };
    let again = read_all(writer.finish().unwrap(), format);
    assert_eq!(again.len(), games.len(), "{style:?}");
    again.into_iter().map(Result::unwrap).collect()
}

/// The moves in coordinates, with parentheses around variations.
fn outline(game: &Game) -> String {
    let words = game.items().filter_map(|item| match item {
        Item::Move(ply) => Some(ply.played().to_string()),
        Item::StartVariation => Some("(".into()),
        Item::EndVariation => Some(")".into()),
        _ => None,
    });
    words.collect::<Vec<_>>().join(" ")
}

/// Takes a game apart into text and numbers, as an archive would, and builds it again.
fn rebuild(game: &Game) -> Result<Game, Error> {
    let mut builder = GameBuilder::new(game.tags().to_vec())?;
    for item in game.items() {
        match item {
            Item::Move(ply) => {
                builder.play(ply.played().to_string().parse()?)?;
                ply.minutes().map(|it| builder.minutes(it)).transpose()?;
                if let Some(clock) = ply.clock() {
                    builder.clock(clock.to_string().parse()?)?;
                }
            }
            Item::Annotation(Annotation::Comment(text)) => builder.comment(text),
            Item::Annotation(Annotation::Nag(glyph)) => builder.glyph(glyph.try_into().unwrap())?,
            Item::StartVariation => builder.start_variation()?,
            Item::EndVariation => builder.end_variation()?,
            _ => panic!("{item:?} is not known here"),
        }
    }
    if let Some(outcome) = game.outcome() {
        builder.outcome(outcome.as_str().parse()?);
    }
    Ok(builder.finish())
}

/// Each item under a hash of the moves that lead to it. This sees no difference between
/// `A (B (C))` and `A (B) (C)`, and neither does KI2.
fn by_path(game: &Game) -> Vec<(u64, String)> {
    let (mut before, mut after, mut open) = (0, 0, Vec::new());
    let mut items = Vec::new();
    for item in game.items() {
        match item {
            Item::Move(ply) => {
                let mut hasher = DefaultHasher::new();
                (after, ply.played().to_string()).hash(&mut hasher);
                (before, after) = (after, hasher.finish());
            }
            Item::StartVariation => {
                open.push((before, after));
                after = before;
            }
            Item::EndVariation => {
                (before, after) = open.pop().unwrap();
                continue;
            }
            _ => {}
        }
        items.push((after, format!("{item:?}")));
    }
    items.sort();
    items
}

/// KI2 renames some tags, writes dates with slashes and takes the result from the ending, but keeps all else.
#[track_caller]
fn assert_same_play(one: &Game, other: &Game) {
    assert_eq!(one.start_position(), other.start_position());
    assert_eq!(one.comment(), other.comment());
    assert!(
        one.items().eq(other.items()) || by_path(one) == by_path(other),
        "{one:?}
{other:?}"
    );
    let values = |game: &Game| -> Vec<String> {
        let value = |tag: &Tag| match tag.name().eq_ignore_ascii_case("Date") {
            true => tag.value().replace(['.', '-', '/'], ""),
            false => tag.value().into(),
        };
        game.tags().iter().map(value).collect()
    };
    assert_eq!(values(one), values(other));
    assert!(one.outcome().is_none() || one.outcome() == other.outcome());
}
