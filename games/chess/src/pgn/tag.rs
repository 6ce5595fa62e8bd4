//! One tag pair, as the standard has it or as editors damage it.

use crate::game::Tag;

const QUOTES: [char; 4] = ['"', '“', '”', '„'];

/// How a game starts in the middle of a line, where a file that was cut short was joined to another.
pub(super) const GAME_START: &str = "[Event \"";

pub(super) struct ScannedTag {
    pub(super) tag: Tag,
    pub(super) length: usize,
    pub(super) is_damaged: bool,
}

fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches([' ', '\t', '\u{A0}'])
}

/// The name after the `[` that `text` starts with, and what follows the name.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(Tag::name_length(text));
    (!name.is_empty()).then(|| (name, skip_spaces(rest)))
}

/// Whether `text` starts with a bracket, a name and a quote: enough to be sure it is a tag.
pub(super) fn starts_tag(text: &str) -> bool {
    split_name(text).is_some_and(|(_, rest)| rest.trim_start().starts_with(QUOTES))
}

/// Reads the tag that `text` starts with. Its value may lack quotes.
pub(super) fn scan(text: &str) -> Option<ScannedTag> {
    let (name, rest) = split_name(text)?;
    let sound = rest.trim_start().strip_prefix('"').and_then(sound_value);
    let (value, rest) = sound.unwrap_or_else(|| damaged_value(rest));
    Some(ScannedTag {
        tag: Tag::scanned(name, unescape(value)),
        length: text.len() - rest.len(),
        is_damaged: sound.is_none(),
    })
}

/// The value up to its closing quote, and the text after the bracket.
fn sound_value(text: &str) -> Option<(&str, &str)> {
    let bytes = text.as_bytes();
    let mut end = 0;
    loop {
        match bytes.get(end..)? {
            [b'"', ..] => break,
            [b'\n', ..] | [] => return None,
            [b'\\', b'"' | b'\\', ..] => end += 2,
            _ => end += 1,
        }
    }
    let rest = text[end + 1..].trim_start().strip_prefix(']')?;
    Some((&text[..end], rest))
}

/// Ends the value at the first `"]`, or else with its line. A mailer may have wrapped it once.
fn damaged_value(text: &str) -> (&str, &str) {
    let text = text.strip_prefix(QUOTES).unwrap_or(text);
    let mut line_end = None;
    for (index, sign) in text.match_indices(['[', ']', '\n']) {
        let rest = &text[index + 1..];
        if sign == "[" {
            if text[index..].starts_with(GAME_START) {
                line_end.get_or_insert(index);
                break;
            }
        } else if sign == "]" {
            if let Some(value) = text[..index].trim_end().strip_suffix(QUOTES) {
                return (value, rest);
            }
        } else if line_end.is_some() {
            break;
        } else {
            line_end = Some(index);
            if text[..index].trim_end().ends_with([']', '"']) || rest.starts_with(['[', '\n']) {
                break;
            }
        }
    }
    let (line, rest) = text.split_at(line_end.unwrap_or(text.len()));
    let value = line.trim_end();
    let value = value.strip_suffix(']').unwrap_or(value);
    (value.strip_suffix(QUOTES).unwrap_or(value), rest)
}

/// A backslash escapes only a quote or another backslash; any other is text, as in `C:\games`.
fn unescape(value: &str) -> String {
    if !value.bytes().any(|byte| matches!(byte, b'\\' | b'\n')) {
        return value.to_owned();
    }
    let mut out = String::with_capacity(value.len());
    let mut characters = value.chars().peekable();
    while let Some(character) = characters.next() {
        out.push(match character {
            '\\' => characters
                .next_if(|next| matches!(next, '"' | '\\'))
                .unwrap_or('\\'),
            '\n' => ' ',
            _ => character,
        });
    }
    out
}
