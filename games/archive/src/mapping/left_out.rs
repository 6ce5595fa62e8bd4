//! What PGN and PSN cannot hold of a stored game.
//!
//! The game is copied with only the parts that replaying reads. Whatever the copy lacks is left
//! out, so a part that the schema gains is reported without any code here.

use std::borrow::Cow;

use chess_cif::{
    Comment, Game, GameInfo, MoveSection, TextFormat, Variation, VariationContent as Content,
};

use super::{clocks, fields, head, shogi};
use crate::index::IndexEntry;
use crate::record::Record;
use crate::xml;

#[derive(Debug, Clone, Default)]
pub(crate) struct LeftOut {
    pub paths: Vec<String>,
    pub kinds: Vec<&'static str>,
}

impl LeftOut {
    pub fn of(stored: &Game, index_entry: Option<&IndexEntry>, record: Option<&Record>) -> Self {
        let is_shogi = matches!(record, Some(Record::Shogi(_)));
        let read = record.map(|_| interpreted(stored, is_shogi));
        let mut stored = Cow::Borrowed(stored);
        if let Some(entry) = index_entry
            && let Some(head) = &mut stored.to_mut().info.head
        {
            // This fails only for a part that both have, and the game's own is the one that counts.
            _ = entry.complete(head);
        }
        let Some(read) = read.filter(|read| *read != *stored) else {
            return Self::default();
        };
        let paths = xml::missing_paths(&stored.to_xml("game"), &read.to_xml("game"));
        let mut kinds = Vec::new();
        for kind in paths.iter().map(|path| kind_of(path, is_shogi)) {
            kinds.extend(Some(kind).filter(|kind| !kinds.contains(kind)));
        }
        Self { paths, kinds }
    }
}

fn kind_of(path: &str, is_shogi: bool) -> &'static str {
    match path.split('/').collect::<Vec<_>>()[..] {
        ["data"] | ["info", "links"] => "links and data",
        ["info", "head", "tags", ..] => "tags that are more than a name and a text",
        ["info", "head", ..] => "parts of the head",
        ["info", "moveinfo", ..] if is_shogi => "tables",
        ["info", "moveinfo", ..] => "tables other than the clocks",
        ["moves", .., "@lang" | "@format"] => "the language or format of comments",
        [.., last] if last.starts_with('@') => "attributes of the game or its moves",
        ["moves", ..] => "styles, drawings or other elements among the moves",
        _ => "other parts of the game",
    }
}

fn interpreted(game: &Game, is_shogi: bool) -> Game {
    let fields = if is_shogi {
        fields::SHOGI
    } else {
        fields::CHESS
    };
    let mut info = GameInfo::new();
    info.head = (game.info.head.as_ref()).map(|it| Box::new(head::interpreted(it, fields)));
    info.moveinfo = (game.info.moveinfo.as_ref().filter(|_| !is_shogi)).map(clocks::interpreted);

    let mut read = Game::new(
        info,
        MoveSection::from_iter(line(&game.moves.content, is_shogi)),
    );
    read.signature.clone_from(&game.signature);
    read.variant.clone_from(&game.variant);
    read.startposition.clone_from(&game.startposition);
    let usual_size = if is_shogi { shogi::BOARD_SIZE } else { "8x8" };
    read.boardsize = game.boardsize.clone().filter(|size| size == usual_size);
    read
}

fn line(content: &[Content], is_shogi: bool) -> Vec<Content> {
    let read = |item: &Content| {
        Some(match item {
            Content::Text(_) => item.clone(),
            Content::Prologue(it) => Content::Prologue(comment(it)),
            Content::Pre(it) => Content::Pre(comment(it)),
            Content::Post(it) => Content::Post(comment(it)),
            Content::Epilogue(it) => Content::Epilogue(comment(it)),
            Content::Var(it) => Content::Var(Variation::from_iter(line(&it.content, is_shogi))),
            other => return shogi::interpreted(other).filter(|_| is_shogi),
        })
    };
    content.iter().filter_map(read).collect()
}

/// A comment of PGN or PSN is plain text in no known language.
fn comment(stored: &Comment) -> Comment {
    let mut read = Comment::new(stored.value.as_str());
    read.lang = (stored.lang.clone()).filter(|language| matches!(language.as_str(), "" | "*"));
    read.format = stored.format.filter(|&format| format == TextFormat::Plain);
    read
}
