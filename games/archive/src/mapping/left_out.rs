//! What PGN and PSN cannot hold of a stored game.
//!
//! The game is copied with only the parts that replaying reads. Whatever the copy lacks is left
//! out, so a part that the schema gains is reported without any code here.

use std::borrow::Cow;

use chess_cif::{
    Comment, Game, GameInfo, MoveSection, TextFormat, Variation, VariationContent as Content,
};

use super::{clocks, fields, head, shogi};
use crate::origin::Origin;
use crate::record::Record;
use crate::{inherit, paths};

/// The paths from the `game` element of whatever `record` lacks.
pub(crate) fn left_out(origin: &Origin, record: &Record) -> Vec<String> {
    let mut game = Cow::Borrowed(&*origin.stored);
    if let Some(head) = &origin.full_head {
        game.to_mut().info.head = Some(head.clone());
    }
    let read = interpreted(&game, matches!(record, Record::Shogi(_)));
    let mut paths = match read == *game {
        true => Vec::new(),
        false => paths::missing(&*game, &read),
    };
    if let (Some(head), Some(entry)) = (&origin.stored.info.head, &origin.index_entry)
        && let Err(missing) = inherit::take_in(&mut head.clone(), entry)
    {
        paths.extend(missing.iter().map(|path| format!("info/head/{path}")));
    }
    paths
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
