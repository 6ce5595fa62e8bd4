//! Chess in an archive.

use chess_cif::{Game, GameHead, GameInfo};
use cif_chess::{Annotation, GameBuilder, Item, Outcome, Position, Tag};
use cif_game_common::quoted;

use super::clocks::{self, Readings, TableReader, TableWriter};
use super::head::{self, Header};
use super::{Refusal, fields, reason};
use crate::lines::{self, MoveToken};

pub(crate) fn store(game: &cif_chess::Game) -> Result<Game, Refusal> {
    super::check_depth(game.depth())?;
    let tagged = game.tag("Result").and_then(Outcome::from_marker);
    let outcome = Some(game.outcome()).filter(|&it| it != tagged.unwrap_or_default());
    let tags = game.tags().iter().map(|tag| (tag.name(), tag.value()));
    let header = Header {
        tags: tags.collect(),
        closing_result: outcome.map(Outcome::as_str),
    };
    let mut info = GameInfo::new().with_head(head::store(&header, fields::CHESS, game.flags())?);

    let (mut moves, mut tables) = (lines::Builder::default(), TableWriter::default());
    let (mut depth, mut items) = (0_usize, game.items());
    while let Some(item) = items.next() {
        match item {
            Item::Move(ply) => {
                moves.play(ply);
                let annotations = ply.annotations();
                let kept = annotations.len() - usize::from(depth == 0 && tables.add(annotations));
                (annotations[..kept].iter()).try_for_each(|it| annotate(&mut moves, it))?;
                items.by_ref().take(annotations.len()).for_each(drop);
            }
            Item::Annotation(annotation) => annotate(&mut moves, annotation)?,
            Item::StartVariation => {
                depth += 1;
                moves.start_variation();
            }
            Item::EndVariation => {
                depth -= 1;
                moves.end_variation();
            }
            _ => return Err(super::TOO_NEW.to_owned()),
        }
    }
    info.moveinfo = tables.finish();
    let start = start_text(game.tags(), game.start_position());
    Ok(super::signed(info, moves.finish(), start))
}

fn annotate(moves: &mut lines::Builder, annotation: &Annotation) -> Result<(), Refusal> {
    match annotation {
        Annotation::Nag(number) => moves.nag(*number),
        Annotation::Comment(text) => moves.comment(super::comment(text)?),
        _ => return Err(super::TOO_NEW.to_owned()),
    }
    Ok(())
}

/// The tag's own FEN if there is one, since only that keeps a right to castle without a rook.
fn start_text(tags: &[Tag], start: &Position) -> Option<String> {
    let tag = tags
        .iter()
        .find(|tag| tag.name().eq_ignore_ascii_case("FEN"));
    let fields: Vec<&str> = tag.map_or("", Tag::value).split_whitespace().collect();
    match fields.as_slice() {
        [] | ["?"] => (*start != Position::default()).then(|| start.to_string()),
        _ => Some(fields.join(" ")),
    }
}

pub(super) fn replay(game: &Game, head: Option<&GameHead>) -> Result<cif_chess::Game, Refusal> {
    let header = head::read(head, fields::CHESS);
    let outcome = header.closing_result.map(|text| {
        Outcome::from_marker(&text).ok_or_else(|| format!("{} is no result", quoted(&text)))
    });
    let tags = (header.tags.into_iter()).map(|(name, value)| Tag::new(name, value));
    let tags = tags.collect::<Result<_, _>>().map_err(reason)?;
    let mut replay = Replay {
        builder: start(tags, super::stated_start(game))?,
        tables: TableReader::new(game.info.moveinfo.as_ref()),
        clocks: None,
        depth: 0,
    };
    lines::walk(&game.moves.content, &mut |token| replay.take(token))?;
    replay.add_clocks();
    replay.builder.finish(outcome.transpose()?).map_err(reason)
}

/// A `startposition` that no tag gives becomes a FEN tag.
fn start(mut tags: Vec<Tag>, stated: Option<String>) -> Result<GameBuilder, Refusal> {
    let Some(stated) = stated else {
        return GameBuilder::new(tags).map_err(reason);
    };
    let builder = GameBuilder::new(tags.clone()).map_err(reason)?;
    let is_fen = |tag: &Tag| tag.name().eq_ignore_ascii_case("FEN");
    match start_text(&tags, builder.position()) {
        Some(from_tags) if from_tags == stated => Ok(builder),
        from_tags if tags.iter().any(is_fen) => {
            let from_tags = from_tags.unwrap_or_else(|| builder.position().to_string());
            Err(super::start_disagrees(&stated, &from_tags))
        }
        _ => {
            for (name, value) in [("SetUp", "1"), ("FEN", &stated)] {
                tags.push(Tag::new(name, value).map_err(reason)?);
            }
            GameBuilder::new(tags).map_err(reason)
        }
    }
}

struct Replay<'a> {
    builder: GameBuilder,
    tables: TableReader<'a>,
    /// For the main line's latest move while its annotations last: what the tables hold, and what
    /// its comments do.
    clocks: Option<(Readings<'a>, Readings<'a>)>,
    depth: usize,
}

impl<'a> Replay<'a> {
    fn take(&mut self, token: MoveToken<'a>) -> Result<(), Refusal> {
        match token {
            MoveToken::Word(word) => match super::nag(word, u16::MAX) {
                Some(number) => self.builder.annotate(Annotation::Nag(number?)),
                None => self.play(word)?,
            },
            MoveToken::Comment(comment) => {
                let text = comment.value.as_str();
                if let Some((_, present)) = &mut self.clocks {
                    clocks::gather(present, text);
                }
                self.builder.annotate(Annotation::Comment(text.to_owned()));
            }
            MoveToken::StartVariation => {
                self.add_clocks();
                self.depth += 1;
                self.builder.start_variation().map_err(reason)?;
            }
            MoveToken::EndVariation => {
                self.depth -= 1;
                self.builder.end_variation().map_err(reason)?;
            }
            MoveToken::Other(_) => {}
        }
        Ok(())
    }

    fn play(&mut self, word: &str) -> Result<(), Refusal> {
        self.add_clocks();
        self.builder.play_coordinates(word).map_err(reason)?;
        if self.depth == 0 {
            self.clocks = Some((self.tables.next_move(), Readings::default()));
        }
        Ok(())
    }

    fn add_clocks(&mut self) {
        let clocks = self.clocks.take();
        if let Some(text) = clocks.and_then(|it| clocks::missing_comment(&it.0, &it.1)) {
            self.builder.annotate(Annotation::Comment(text));
        }
    }
}
