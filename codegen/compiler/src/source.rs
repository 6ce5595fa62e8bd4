//! The files of a schema as the user wrote them, and places in them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file in [`Sources`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

/// A range of bytes in a file's decoded text, before any repair.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    /// The file.
    pub file: FileId,
    /// The first byte.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Span {
    /// No place: for components that no file declares, and errors that are about no file.
    pub const NOWHERE: Span = Span {
        file: FileId(u32::MAX),
        start: 0,
        end: 0,
    };
}

/// Every file that was read.
#[derive(Debug, Clone, Default)]
pub struct Sources {
    files: Vec<(PathBuf, Arc<String>)>,
    watched: Vec<PathBuf>,
    /// For the texts that are only a part of their file.
    lines_before: BTreeMap<FileId, usize>,
}

impl Sources {
    /// Adds a file's decoded text.
    pub fn add(&mut self, path: PathBuf, text: String) -> FileId {
        self.share(path, text.into())
    }

    pub(crate) fn share(&mut self, path: PathBuf, text: Arc<String>) -> FileId {
        self.files.push((path, text));
        FileId(self.files.len() as u32 - 1)
    }

    /// A second id for the same path and text.
    pub(crate) fn add_again(&mut self, file: FileId) -> FileId {
        let (path, text) = self.files[file.0 as usize].clone();
        self.share(path, text)
    }

    /// The path and text of a file; `None` for built-in components.
    pub fn get(&self, file: FileId) -> Option<(&Path, &str)> {
        let (path, text) = self.files.get(file.0 as usize)?;
        Some((path, text))
    }

    pub(crate) fn set_lines_before(&mut self, file: FileId, lines: usize) {
        self.lines_before.insert(file, lines);
    }

    pub(crate) fn first_line(&self, file: FileId) -> usize {
        self.lines_before.get(&file).map_or(1, |lines| lines + 1)
    }

    /// Notes a folder that was listed, or a file that was looked for in vain.
    pub fn watch(&mut self, path: &Path) {
        self.watched.push(path.into());
    }

    /// The paths given to [`Sources::watch`].
    pub fn watched(&self) -> impl Iterator<Item = &Path> {
        self.watched.iter().map(PathBuf::as_path)
    }

    /// The paths of all files, in the order read.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(path, _)| path.as_path())
    }
}

/// The byte at a line and column, both counted from 1, the column in characters.
pub(crate) fn offset_of(text: &str, line: u64, column: u64) -> usize {
    let ends = text.match_indices(['\n', '\r']).map(|(at, _)| at);
    let mut ends = ends.filter(|&at| !text[at..].starts_with("\r\n"));
    let start = match line.checked_sub(2) {
        Some(before) => ends.nth(before as usize).map_or(text.len(), |end| end + 1),
        None => 0,
    };
    let found = text[start..]
        .char_indices()
        .nth(column.saturating_sub(1) as usize);
    found.map_or(text.len(), |(offset, _)| start + offset)
}
