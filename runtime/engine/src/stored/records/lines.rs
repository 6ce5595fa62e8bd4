//! The syntax of records: lines of words, nested by their indentation.

use std::str::FromStr;

/// A line, with the more deeply indented lines that follow it.
#[derive(Clone, Copy)]
pub(super) struct Record<'r, 't> {
    pub keyword: &'t str,
    /// What has not been taken of the line yet.
    pub rest: &'t str,
    below: &'r [Line<'t>],
}

pub(super) struct Line<'t> {
    text: &'t str,
    /// How many of the next lines are indented more.
    below: usize,
}

pub(super) fn split(text: &str) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = Vec::new();
    // The place and indentation of each line that may still get lines below it.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', text.as_bytes()) {
        let line = &text[std::mem::replace(&mut start, end + 1)..end];
        let Some(indentation) = line.bytes().position(|byte| byte != b' ') else {
            continue;
        };
        while open.pop_if(|(_, outer)| *outer >= indentation).is_some() {}
        open.iter().for_each(|&(outer, _)| lines[outer].below += 1);
        open.push((lines.len(), indentation));
        lines.push(Line {
            text: &line[indentation..],
            below: 0,
        });
    }
    lines
}

/// The outermost records among `lines`.
pub(super) struct Records<'r, 't>(pub &'r [Line<'t>]);

impl<'r, 't> Iterator for Records<'r, 't> {
    type Item = Record<'r, 't>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.0.split_off_first()?;
        let below = self.0.split_off(..line.below)?;
        let mut record = Record {
            keyword: "",
            rest: line.text,
            below,
        };
        record.keyword = record.word()?;
        Some(record)
    }
}

impl<'r, 't> Record<'r, 't> {
    pub fn parts(&self) -> Records<'r, 't> {
        Records(self.below)
    }

    pub fn has_parts(&self) -> bool {
        !self.below.is_empty()
    }

    pub fn word(&mut self) -> Option<&'t str> {
        let end = self.rest.bytes().position(|byte| byte == b' ');
        let word = &self.rest[..end.unwrap_or(self.rest.len())];
        self.rest = end.map_or("", |end| &self.rest[end + 1..]);
        (!word.is_empty()).then_some(word)
    }

    pub fn number<T: FromStr>(&mut self) -> Option<T> {
        self.word()?.parse().ok()
    }

    /// Reads items up to the end of the line.
    pub fn all<T>(&mut self, mut read: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while !self.rest.is_empty() {
            items.push(read(self)?);
        }
        Some(items)
    }

    /// The rest of the line as free text, in which `\u{…}` stands for a character.
    pub fn text(&self) -> Option<String> {
        let mut pieces = self.rest.split("\\u{");
        let mut text = pieces.next()?.to_owned();
        for piece in pieces {
            let (code, rest) = piece.split_once('}')?;
            text.push(char::from_u32(u32::from_str_radix(code, 16).ok()?)?);
            text.push_str(rest);
        }
        Some(text)
    }
}
