//! The piece of a line that a diagnostic shows.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use super::{is_unprintable, printable};
use crate::{Sources, Span};

/// How many characters are shown before, of and after a span. A whole schema may be one line.
const BEFORE: usize = 40;
const MARKED: usize = 100;
const AFTER: usize = 30;

#[derive(Debug, Clone)]
pub(super) struct Excerpt {
    pub path: PathBuf,
    pub line: usize,
    pub column: usize,
    pub text: String,
    pub marked: Range<usize>,
}

impl Excerpt {
    pub fn file_name(&self) -> String {
        printable(&self.path.to_string_lossy())
    }
}

/// Finds all excerpts in one sweep over each file.
pub(super) fn excerpts(mut spans: Vec<Span>, sources: &Sources) -> BTreeMap<Span, Excerpt> {
    spans.sort();
    let mut found = BTreeMap::new();
    for spans in spans.chunk_by(|one, other| one.file == other.file) {
        let Some((path, text)) = sources.get(spans[0].file) else {
            continue;
        };
        let (mut done, mut line, mut column) = (0, sources.first_line(spans[0].file), 1);
        for &span in spans {
            let start = boundary(text, span.start);
            for (offset, character) in text[done..start].char_indices() {
                let lone_return = character == '\r' && !text[done + offset..].starts_with("\r\n");
                (line, column) = match character == '\n' || lone_return {
                    true => (line + 1, 1),
                    false => (line, column + 1),
                };
            }
            done = start;
            let (text, marked) = cut(text, start..boundary(text, span.end).max(start));
            let path = path.to_owned();
            found.insert(
                span,
                Excerpt {
                    path,
                    line,
                    column,
                    text,
                    marked,
                },
            );
        }
    }
    found
}

fn boundary(text: &str, offset: u32) -> usize {
    let mut earlier = (0..=text.len().min(offset as usize)).rev();
    earlier
        .find(|&offset| text.is_char_boundary(offset))
        .unwrap_or(0)
}

fn cut(text: &str, span: Range<usize>) -> (String, Range<usize>) {
    let before = part_of_line(text[..span.start].chars().rev(), BEFORE);
    let mut shown: String = before.chars().rev().collect();
    let start = shown.len();
    let marked = part_of_line(text[span.clone()].chars(), MARKED);
    shown.push_str(&marked);
    let end = shown.len();
    let length = marked.chars().count();
    if length <= MARKED && text[span.clone()].chars().nth(length).is_none() {
        shown.push_str(&part_of_line(text[span.end..].chars(), AFTER));
    }
    (shown, start..end)
}

/// Up to `limit` characters, stopping at the end of the line, made safe for a terminal.
fn part_of_line(characters: impl Iterator<Item = char>, limit: usize) -> String {
    let line = characters.take_while(|character| !matches!(character, '\n' | '\r'));
    (line.take(limit + 1).enumerate())
        .map(|(count, character)| match character {
            _ if count == limit => '…',
            '\t' => ' ',
            _ if is_unprintable(character) => char::REPLACEMENT_CHARACTER,
            _ => character,
        })
        .collect()
}
