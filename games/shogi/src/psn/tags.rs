//! `[Name "value"]`, with or without PGN's escapes.

use super::words::looks_like_moves;
use crate::Tag;
use crate::input::is_blank;

/// What a word processor makes of quotes.
const CURLY_QUOTES: [char; 3] = ['“', '”', '„'];

/// Tags that no text before the first game is likely to resemble.
const USUAL_NAMES: [&str; 7] = ["Sente", "Gote", "Date", "Event", "Handicap", "SFEN", "FEN"];

/// The word after the opening bracket, and what follows it.
fn first_word(text: &str) -> Option<(&str, &str)> {
    let text = text.strip_prefix('[')?.trim_start();
    let (name, rest) = text.split_at(text.find(|c| !Tag::is_name_character(c))?);
    (!name.is_empty()).then(|| (name, rest.trim_start()))
}

/// The name, and all after the opening quote, if `text` starts like a tag.
pub(super) fn split_name(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = first_word(text)?;
    Some((name, rest.strip_prefix('"')?))
}

/// Where one of the usual tags starts inside the unclosed tag that `line` starts with.
pub(super) fn cuts_short(line: &str) -> Option<usize> {
    let next = line[1..].find(['[', ']'])? + 1;
    let (name, _) = split_name(&line[next..])?;
    // A value that quotes a whole tag is followed by a closing quote of its own.
    let is_last = at_end_of(&line[next..]) == Some(0) && line[next..].matches('"').count() == 2;
    (USUAL_NAMES.contains(&name) && is_last).then_some(next)
}

/// Where a tag starts that runs to the end of `line`.
pub(super) fn at_end_of(line: &str) -> Option<usize> {
    let start = line.rfind('[')?;
    let (_, length) = read(&line[start..])?;
    line[start + length..].trim().is_empty().then_some(start)
}

/// Whether `text` is meant as a tag, even a faulty one, so that skipping it would lose something.
pub(super) fn is_meant(text: &str, is_before_first_game: bool) -> bool {
    first_word(text).is_some_and(|(name, rest)| {
        rest.starts_with(['"', '\'', '‘', '«', '「'])
            || rest.starts_with(CURLY_QUOTES)
            || (is_before_first_game && USUAL_NAMES.contains(&name))
    })
}

/// The tag at the start of `text`, and its length.
pub(super) fn read(text: &str) -> Option<(Tag, usize)> {
    let Some((name, rest)) = split_name(text) else {
        return read_curly(text);
    };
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

fn read_curly(text: &str) -> Option<(Tag, usize)> {
    let (name, rest) = first_word(text)?;
    let (value, after) = rest.strip_prefix(CURLY_QUOTES)?.split_once(']')?;
    let value = value.trim_end().strip_suffix(CURLY_QUOTES)?;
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
    if cuts_short(&plain).is_none() && read(&plain).is_some_and(|(again, _)| again == *tag) {
        return plain;
    }
    line(&tag.value().replace('\\', "\\\\").replace('"', "\\\""))
}
