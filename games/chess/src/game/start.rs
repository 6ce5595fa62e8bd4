//! The start position that a game's `Variant` and `FEN` tags describe.

use cif_game_common::quoted;

use super::Tag;
use crate::board::{CastlingStyle, Position};
use cif_game_common::{Error, ErrorKind};

const USUAL: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";
const WILD_0: &str = "rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq";

pub(crate) fn stated_fen(tags: &[Tag]) -> Option<&str> {
    Tag::find(tags, "FEN").filter(|fen| !matches!(fen.trim(), "" | "?"))
}

pub(crate) fn start_position(tags: &[Tag]) -> Result<Position, Error> {
    let variant = Tag::find(tags, "Variant").unwrap_or_default();
    let fen = stated_fen(tags);
    let key = variant
        .to_lowercase()
        .replace(|c: char| !c.is_alphanumeric(), "");
    let (style, default) = match key.as_str() {
        // Servers also put the speed of the game or the kind of start position in this tag.
        "" | "standard" | "chess" | "normal" | "classical" | "orthodox" | "fromposition"
        | "setup" | "thematic" | "odds" | "oddschess" | "handicap" | "shuffle" | "nocastle"
        | "rapid" | "blitz" | "bullet" | "lightning" | "untimed" | "wild2" | "wild3" | "wild4"
        | "wild5" | "wild8" | "wild8a" => (None, None),
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "fischerrandomchess" | "frc"
        | "dfrc" | "freestyle" | "wildfr" => (Some(CastlingStyle::Chess960), Some(USUAL)),
        "wild0" => (Some(CastlingStyle::Wild), Some(WILD_0)),
        "wild1" | "wildcastle" => (Some(CastlingStyle::Wild), Some(USUAL)),
        _ => {
            let message = format!(
                "the variant {} is not supported; chess, Chess960, wild/0 and wild/1 are",
                quoted(variant)
            );
            return Err(Error::new(ErrorKind::Variant, message));
        }
    };
    match fen.or(default) {
        Some(fen) => Position::from_fen(fen, style),
        None => Ok(Position::default()),
    }
}
