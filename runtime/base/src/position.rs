//! Lines and columns.

use std::cell::Cell;

use crate::Error;

/// A line and a column in characters, both counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u64,
    pub column: u64,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    /// Stands for a node of a tree that was not read from text. [`Error::node`] gives it back.
    pub fn of_node(node: u32) -> Self {
        let (line, column) = (0, node.into());
        Self { line, column }
    }

    /// Where `text` ends if it starts here.
    pub fn after(self, text: &str) -> Self {
        match memchr::memrchr(b'\n', text.as_bytes()) {
            _ if self.line == 0 => self,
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

    pub fn locate(self, error: Error) -> Error {
        error.at(self.line, self.column)
    }

    /// Leaves the error as it is if there is no position.
    pub fn locate_if_known(position: Option<Self>, error: Error) -> Error {
        match position {
            Some(position) => position.locate(error),
            None => error,
        }
    }
}

fn line_ends(text: &str) -> u64 {
    memchr::memchr_iter(b'\n', text.as_bytes()).count() as u64
}

/// Finds positions in a window. It counts from the last one it found, so that asking in document
/// order costs one pass in all.
pub struct Locator {
    window_start: Position,
    last: Cell<(usize, Position)>,
}

impl Locator {
    pub fn new(window_start: Position) -> Self {
        Self {
            window_start,
            last: Cell::new((0, window_start)),
        }
    }

    pub fn find(&self, window: &str, offset: usize) -> Position {
        let (last_offset, last) = self.last.get();
        let found = match window.get(last_offset..offset) {
            Some(between) => last.after(between),
            None => self.before(last, &window[offset..last_offset], &window[..offset]),
        };
        self.last.set((offset, found));
        found
    }

    /// Where `between` starts, if it follows `earlier` and ends at `end`.
    fn before(&self, end: Position, between: &str, earlier: &str) -> Position {
        let lines = line_ends(between);
        let column = match lines {
            0 => end.column - between.chars().count() as u64,
            _ => {
                let line_end = memchr::memrchr(b'\n', earlier.as_bytes());
                let line = &earlier[line_end.unwrap_or(0)..];
                self.window_start.after(line).column
            }
        };
        Position {
            line: end.line - lines,
            column,
        }
    }
}
