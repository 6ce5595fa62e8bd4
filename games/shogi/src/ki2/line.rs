//! The kinds of line in KI2 and KIF.

use super::notation::starts_move;
use super::{NOTE, diagram, ending, kanji};
use crate::input::is_blank;

pub(super) const HANDICAP: &str = "手合割";
/// It gives the date, unless the time of the start does.
pub(super) const GAME_DAY: &str = "対局日";

/// Any other name is the same in both formats. Of two keys for one tag, the first is written.
pub(super) const NAMES: [(&str, &str); 11] = [
    ("先手", "Sente"),
    ("下手", "Sente"),
    ("後手", "Gote"),
    ("上手", "Gote"),
    ("開始日時", "Date"),
    (GAME_DAY, "Date"),
    ("棋戦", "Event"),
    ("場所", "Site"),
    ("戦型", "Opening"),
    ("持ち時間", "Time"),
    (HANDICAP, "Handicap"),
];

/// The key and value of a header line. An ASCII colon needs a known key, or every mail header
/// and web address would be one.
fn split_header(line: &str) -> Option<(&str, &str)> {
    let is_known = |key: &str| NAMES.iter().any(|row| row.0 == key.trim_matches(is_blank));
    let (key, value) = (line.split_once(':').filter(|(key, _)| is_known(key)))
        .or_else(|| line.split_once('：'))?;
    let key = key.trim_matches(is_blank);
    (!key.is_empty()).then_some((key, value.trim_matches(is_blank)))
}

const FLIP_BOARD: [&str; 2] = ["盤面反転", "盤面回転"];

pub(super) enum Line<'a> {
    Blank,
    /// Remarks on the file, KIF's column titles, and the order to show the board upside down.
    Remark,
    Note(&'a str),
    Comment(&'a str),
    Header(&'a str, &'a str),
    Diagram,
    /// One KIF move, after its number.
    Numbered(u64, &'a str),
    Moves,
    Variation(&'a str),
    Summary(&'a str),
    Unknown,
}

pub(super) fn classify(raw: &str) -> Line<'_> {
    let line = raw.trim_matches(is_blank);
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    if line.is_empty() {
        Line::Blank
    } else if let Some(note) = line.strip_prefix(NOTE) {
        Line::Note(note)
    } else if line.starts_with('#') || line.starts_with("手数--") || FLIP_BOARD.contains(&line) {
        Line::Remark
    } else if let Some(comment) = raw.trim_start_matches(is_blank).strip_prefix('*') {
        Line::Comment(comment)
    } else if line.starts_with('&') && !line.starts_with("&#") {
        // A bookmark.
        Line::Comment(line)
    } else if let Some(summary) = line.strip_prefix("まで") {
        Line::Summary(summary)
    } else if diagram::is_part(line) {
        Line::Diagram
    } else if starts_move(line) {
        Line::Moves
    } else if let Some(number) = ["変化：", "変化:"]
        .iter()
        .find_map(|it| line.strip_prefix(it))
    {
        Line::Variation(number)
    } else if let Some((key, value)) = split_header(line) {
        Line::Header(key, value)
    } else if line.starts_with(kanji::SIDE_MARKS) || ending::from_word(line).is_some() {
        Line::Moves
    } else if unnumbered.len() < line.len() && unnumbered.starts_with(is_blank) {
        let number = line[..line.len() - unnumbered.len()].parse();
        Line::Numbered(
            number.unwrap_or(u64::MAX),
            unnumbered.trim_start_matches(is_blank),
        )
    } else {
        Line::Unknown
    }
}
