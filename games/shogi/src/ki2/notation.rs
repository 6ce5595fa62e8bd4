//! One move in Japanese notation, read and written.

use shogi_core::{PieceKind, Square};

use super::words::{Candidates, Direction};
use super::{ending, kanji};
use crate::board::{Action, MovePattern, can_promote, side_name};
use crate::input::is_blank;
use crate::{Error, Move, Position};

const PASS: &str = "パス";

pub(crate) fn kifu_move(position: &Position, action: Action) -> String {
    let mut text = String::from(if position.is_sente_to_move() {
        '▲'
    } else {
        '△'
    });
    match action.destination() {
        Some(to) if position.last_destination == Some(to) => text.push('同'),
        Some(to) => text.extend([kanji::wide_digit(to.file()), kanji::numeral(to.rank())]),
        None => {}
    }
    match action {
        Action::Board { from, to, promote } => text + &board_move(position, from, to, promote),
        Action::Drop { kind, to } => {
            let word = if position.candidates(kind, to).is_empty() && position.allows(action) {
                ""
            } else {
                "打"
            };
            text + kanji::piece(kind) + word
        }
        Action::Pass => text + PASS,
        Action::End(end) => text + ending::word(end),
    }
}

/// All that follows the destination.
fn board_move(position: &Position, from: Square, to: Square, promote: bool) -> String {
    let kind = position.kind_at(from).expect("the move was checked");
    let (side, origins) = (position.side(), &position.candidates(kind, to));
    let words = Candidates {
        side,
        kind,
        to,
        origins,
    }
    .words_for(from);
    let mut text = kanji::piece(kind).to_owned();
    text.extend(words.iter().flatten().map(|word| word.kanji()));
    if promote || can_promote(kind, side, from, to) {
        text.push_str(if promote { "成" } else { "不成" });
    }
    // Without its origin, a move that leaves the king in check could be read as a legal drop.
    match words.filter(|_| position.allows(Action::Board { from, to, promote })) {
        Some(_) => text,
        None => format!("{text}({}{})", from.file(), from.rank()),
    }
}

pub(crate) fn read_move(position: &Position, text: &str) -> Result<Move, Error> {
    let unmarked = text.strip_prefix(kanji::SIDE_MARKS).unwrap_or(text);
    let unmarked = unmarked.trim_matches(is_blank);
    if let Some(end) = ending::from_word(unmarked) {
        return Ok(end.into());
    }
    let marked = kanji::marked_side(text).unwrap_or(position.side());
    if marked != position.side() {
        let (marked, due) = (side_name(marked), side_name(position.side()));
        let reason = format!("the move is marked as {marked}'s, but {due} is to move");
        return Err(Error::invalid(reason));
    }
    if unmarked == PASS {
        return Ok(Move::PASS);
    }
    let expected = || Error::syntax("expected a move such as ▲７六歩, △同銀 or ▲５八金右");
    let written = ParsedMove::parse(unmarked).ok_or_else(expected)?;
    written.resolve(position)
}

/// Whether a move starts here, with or without its mark.
pub(super) fn starts_move(text: &str) -> bool {
    let text = text.strip_prefix(kanji::SIDE_MARKS).unwrap_or(text);
    let destination = split_destination(text.trim_start_matches(is_blank));
    text.starts_with(PASS)
        || destination.is_some_and(|(_, rest)| kanji::split_piece(rest).is_some())
}

/// What a move's text says, before the board is asked.
struct ParsedMove {
    /// `None` is the previous move's destination.
    to: Option<Square>,
    kind: PieceKind,
    words: Vec<Direction>,
    promote: Option<bool>,
    is_drop: bool,
    /// KIF gives it in parentheses.
    from: Option<Square>,
}

/// Books may give both the square and 同.
fn split_destination(text: &str) -> Option<(Option<Square>, &str)> {
    let (to, rest) = kanji::split_square(text).map_or((None, text), |(to, rest)| (Some(to), rest));
    match rest.strip_prefix(['同', '仝']) {
        Some(rest) => Some((to, rest.trim_start_matches(is_blank))),
        None => to.map(|to| (Some(to), rest)),
    }
}

impl ParsedMove {
    fn parse(text: &str) -> Option<Self> {
        let (to, rest) = split_destination(text)?;
        let (kind, rest) = kanji::split_piece(rest)?;
        let words: Vec<Direction> = rest
            .chars()
            .map_while(Direction::from_kanji)
            .take(2)
            .collect();
        let rest = &rest[words.len() * '右'.len_utf8()..];
        let (action, from) = match rest.split_once('(') {
            // Some programs give a drop an origin that is no square.
            Some(("" | "打", "00)")) => ("打", None),
            Some((action, origin)) => {
                let (from, _) = kanji::split_square(origin).filter(|&(_, rest)| rest == ")")?;
                (action, Some(from))
            }
            None => (rest, None),
        };
        let (promote, is_drop) = match action {
            "" => (None, false),
            "成" => (Some(true), false),
            "不成" | "生" => (Some(false), false),
            "打" | "合" if words.is_empty() && from.is_none() => (None, true),
            _ => return None,
        };
        Some(Self {
            to,
            kind,
            words,
            promote,
            is_drop,
            from,
        })
    }

    fn resolve(self, position: &Position) -> Result<Move, Error> {
        let Self { kind, promote, .. } = self;
        let to = self.to.map_or_else(|| position.same_square(), Ok)?;
        let (pattern, drop) = (MovePattern { kind, to, promote }, Action::Drop { kind, to });
        if let Some(from) = self.from {
            return position.resolve_from(pattern, from);
        }
        if self.is_drop {
            return position.checked(drop);
        }
        let (side, origins) = (position.side(), &position.candidates(kind, to));
        if self.words.is_empty() && promote.is_none() && position.means_drop(kind, to, origins) {
            return position.checked(drop);
        }
        let candidates = Candidates {
            side,
            kind,
            to,
            origins,
        };
        let mut selected = candidates.select(&self.words);
        if selected.is_empty() {
            selected = candidates.select_loosely(&self.words);
        }
        position.resolve(pattern, &selected)
    }
}
