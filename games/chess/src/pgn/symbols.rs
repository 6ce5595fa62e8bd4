//! The fixed signs of movetext: results, and the glyphs that stand for NAGs.

use crate::game::Outcome;

/// In each table, a sign comes before any other that it starts with.
const RESULTS: [(&str, Outcome); 20] = [
    ("1-0", Outcome::WhiteWins),
    ("0-1", Outcome::BlackWins),
    ("1/2-1/2", Outcome::Draw),
    ("*", Outcome::Unknown),
    ("1 - 0", Outcome::WhiteWins),
    ("1–0", Outcome::WhiteWins),
    ("1:0", Outcome::WhiteWins),
    ("1-O", Outcome::WhiteWins),
    ("0 - 1", Outcome::BlackWins),
    ("0–1", Outcome::BlackWins),
    ("0:1", Outcome::BlackWins),
    ("O-1", Outcome::BlackWins),
    ("1/2 - 1/2", Outcome::Draw),
    ("1/2–1/2", Outcome::Draw),
    ("1/2:1/2", Outcome::Draw),
    ("1/2", Outcome::Draw),
    ("½-½", Outcome::Draw),
    ("½–½", Outcome::Draw),
    ("½:½", Outcome::Draw),
    ("0.5-0.5", Outcome::Draw),
];

const GLYPHS: [(&str, u16); 25] = [
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("!", 1),
    ("?", 2),
    ("‼", 3),
    ("⁇", 4),
    ("⁉", 5),
    ("⁈", 6),
    ("□", 7),
    ("∞", 13),
    ("+=", 14),
    ("+/=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("=/+", 15),
    ("⩱", 15),
    ("=", 10),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
];

/// Words that only say what the board shows anyway.
const REDUNDANT: [&str; 8] = [
    "(e.p.)",
    "(ep)",
    "e.p.",
    "e.p",
    "ep",
    "checkmate",
    "mate",
    "ch",
];

fn lookup<T: Copy>(table: &[(&str, T)], text: &str) -> Option<(T, usize)> {
    let (sign, meaning) = table.iter().find(|(sign, _)| text.starts_with(sign))?;
    Some((*meaning, sign.len()))
}

/// The result that `text` starts with, and its length.
pub(super) fn result(text: &str) -> Option<(Outcome, usize)> {
    lookup(&RESULTS, text).filter(|&(outcome, length)| {
        outcome == Outcome::Unknown || !text[length..].starts_with(|c: char| c.is_ascii_digit())
    })
}

/// The NAG whose glyph `text` starts with, and the glyph's length.
pub(super) fn glyph(text: &str) -> Option<(u16, usize)> {
    lookup(&GLYPHS, text)
}

/// The length of a redundant word at the start of `text`.
pub(super) fn redundant(text: &str) -> Option<usize> {
    let word = REDUNDANT.iter().find(|word| text.starts_with(*word))?;
    let runs_on = word.ends_with(char::is_alphabetic)
        && text[word.len()..].starts_with(char::is_alphanumeric);
    (!runs_on).then_some(word.len())
}
