//! Between a game of chess or shogi and CIF's `game` element.
//!
//! Archives store this mapping, so what has been written must keep its meaning. A mapping that
//! gave it another would need a new signature.

pub(crate) mod chess;
mod clocks;
mod fields;
mod head;
mod left_out;
pub(crate) mod shogi;
mod values;

use chess_cif::{AnyNode, Comment, Game, GameHead, GameInfo, MoveSection, StartPosition, Tag};
use cif_game_common::{Error, quoted};

pub(crate) use left_out::left_out;
pub(crate) use values::{is_number, is_round_in_range};

use crate::record::Record;

/// The `signature` of each game whose moves are in our coordinate spelling, with its version.
pub const SIGNATURE: &str = "chess-cif/coordinates/1";

/// How deeply the variations of a stored game may nest. With the elements around them, they stay
/// within the depth of 256 that XML readers allow by default.
pub const MAX_VARIATION_DEPTH: usize = 250;

const TOO_NEW: &str = "it holds something that this version of cif-archive does not know";

/// Why a game cannot be stored or replayed.
type Refusal = String;

/// `head` is the game's with what it inherits. `None` if the moves are in another application's spelling.
pub(crate) fn replay(game: &Game, head: Option<&GameHead>) -> Result<Option<Record>, Refusal> {
    if game.signature.as_deref() != Some(SIGNATURE) {
        return Ok(None);
    }
    let variant = game.variant.as_ref().map(ToString::to_string);
    Ok(Some(match variant.as_deref() {
        None | Some(":Chess") => chess::replay(game, head)?.into(),
        Some(shogi::VARIANT) => shogi::replay(game, head)?.into(),
        Some(other) => {
            let other = quoted(other);
            return Err(format!(
                "the signature `{SIGNATURE}` covers `:Chess` and `:Shogi`, not the variant {other}"
            ));
        }
    }))
}

/// The value that a tag of the game would have in PGN.
pub(crate) fn tag_of(head: Option<&GameHead>, name: &str) -> Option<String> {
    let mut tags = head::read(head, fields::CHESS).tags.into_iter();
    tags.find(|tag| tag.0.eq_ignore_ascii_case(name))
        .map(|tag| tag.1)
}

fn reason(error: Error) -> Refusal {
    error.message().to_owned()
}

fn signed(info: GameInfo, moves: MoveSection, start: Option<String>) -> Game {
    let mut game = Game::new(info, moves).with_signature(SIGNATURE);
    game.startposition = start.and_then(|start| start.parse().ok());
    game
}

/// The start position as text, unless it is the variant's own.
fn stated_start(game: &Game) -> Option<String> {
    let start = game.startposition.as_ref().map(StartPosition::to_string);
    start.filter(|start| start != ":standard")
}

fn start_disagrees(stated: &str, from_tags: &str) -> Refusal {
    let (stated, from_tags) = (quoted(stated), quoted(from_tags));
    format!("`startposition` is {stated}, but the tags give {from_tags}")
}

fn check_depth(depth: usize) -> Result<(), Refusal> {
    match depth > MAX_VARIATION_DEPTH {
        true => Err(format!(
            "its variations nest {depth} deep, and an archive's depth limit is {MAX_VARIATION_DEPTH}"
        )),
        false => Ok(()),
    }
}

fn is_xml_char(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\r' | ' '..='\u{FFFD}' | '\u{10000}'..)
}

fn check_characters(text: &str, holder: impl FnOnce() -> String) -> Result<(), Refusal> {
    match text.chars().find(|&character| !is_xml_char(character)) {
        Some(character) => Err(format!(
            "XML cannot hold the character U+{:04X} in {}",
            u32::from(character),
            holder()
        )),
        None => Ok(()),
    }
}

/// A comment in some language, which is what CIF asks for one from PGN.
fn comment(text: &str) -> Result<Comment, Refusal> {
    check_characters(text, || format!("the comment {}", quoted(text)))?;
    let mut comment = Comment::new(text);
    comment.lang = "*".parse().ok();
    Ok(comment)
}

fn tag(name: &str, value: &str) -> Tag {
    let text = (!value.is_empty()).then(|| AnyNode::Text(value.to_owned()));
    Tag::new().with_name(name).with_content(text)
}

/// The name and value of a tag that holds nothing else.
pub(crate) fn plain_tag(tag: &Tag) -> Option<(&str, &str)> {
    let name = tag.name.as_deref()?;
    match tag.content.as_slice() {
        _ if !tag.any_attributes.is_empty() => None,
        [] => Some((name, "")),
        [AnyNode::Text(value)] => Some((name, value)),
        _ => None,
    }
}

/// The number of a word such as `$14`; `None` for a word that does not start with `$`.
fn nag<T: std::str::FromStr + std::fmt::Display>(
    word: &str,
    most: T,
) -> Option<Result<T, Refusal>> {
    let digits = word.strip_prefix('$')?;
    let number = digits.parse().ok().filter(|_| !digits.starts_with('+'));
    Some(number.ok_or_else(|| format!("{} is not a NAG from $0 to ${most}", quoted(word))))
}
