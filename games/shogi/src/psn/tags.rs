//! `[Name "value"]`, with or without PGN's escapes.

use super::lexer::looks_like_moves;
use crate::Tag;
use crate::input::is_blank;

/// The name, and all after the opening quote, if `text` starts like a tag.
pub(super) fn split_name(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|c| !Tag::is_name_character(c))?);
    let rest = rest.trim_start().strip_prefix('"')?;
    (!name.is_empty()).then_some((name, rest))
}

/// The tag at the start of `text`, and its length.
pub(super) fn read(text: &str) -> Option<(Tag, usize)> {
    let (name, rest) = split_name(text)?;
    let (mut value, after) = match escaped_value(rest) {
        Some((value, after)) if !continues_value(after) => (value, after),
        _ => plain_value(rest)?,
    };
    // GSDB writes a lone NUL or DEL for "empty".
    if matches!(value.as_str(), "\0" | "\u{7f}") {
        value.clear();
    }
    Some((Tag::valid(name, value), text.len() - after.len()))
}

fn after_bracket(text: &str) -> Option<&str> {
    text.trim_start().strip_prefix(']')
}

/// Whether a `"]` that seemed to close the tag was only part of its value.
fn continues_value(after: &str) -> bool {
    let after = after.trim_start_matches(is_blank);
    !after.starts_with(['[', '{', ';'])
        && after.trim_end().ends_with("\"]")
        && !looks_like_moves(after)
}

fn escaped_value(text: &str) -> Option<(String, &str)> {
    let mut value = String::new();
    let mut characters = text.chars();
    loop {
        match characters.next()? {
            '"' => return Some((value, after_bracket(characters.as_str())?)),
            '\\' if characters.as_str().starts_with(['"', '\\']) => value.extend(characters.next()),
            character => value.push(character),
        }
    }
}

/// A value with bare quotes runs to the last `"]` before the next tag or the end of the line.
fn plain_value(text: &str) -> Option<(String, &str)> {
    let mut last = None;
    for (index, _) in text.match_indices('"') {
        if let Some(after) = after_bracket(&text[index + 1..]) {
            last = Some((index, after));
            if split_name(after.trim_start()).is_some() {
                break;
            }
        }
    }
    last.map(|(index, after)| (text[..index].to_owned(), after))
}

/// Older readers know no escapes, so a value gets them only where it would be misread without.
pub(super) fn write(tag: &Tag) -> String {
    let line = |value: &str| format!("[{} \"{value}\"]", tag.name());
    let plain = line(tag.value());
    if read(&plain).is_some_and(|(again, _)| again == *tag) {
        return plain;
    }
    line(&tag.value().replace('\\', "\\\\").replace('"', "\\\""))
}
