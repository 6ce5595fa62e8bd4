//! Lines and columns.

use crate::Error;

/// A line and a column in characters, both counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Position {
    pub(crate) line: u64,
    pub(crate) column: u64,
}

impl Position {
    pub(super) const START: Self = Self { line: 1, column: 1 };

    /// Where `text` ends if it starts here.
    pub(super) fn after(self, text: &str) -> Self {
        match memchr::memrchr(b'\n', text.as_bytes()) {
            Some(last) => Self {
                line: self.line + line_ends(&text[..=last]),
                column: 1 + text[last + 1..].chars().count() as u64,
            },
            None => Self {
                line: self.line,
                column: self.column + text.chars().count() as u64,
            },
        }
    }

    pub(crate) fn locate(self, error: Error) -> Error {
        error.at(self.line, self.column)
    }
}

pub(super) fn line_ends(text: &str) -> u64 {
    memchr::memchr_iter(b'\n', text.as_bytes()).count() as u64
}
