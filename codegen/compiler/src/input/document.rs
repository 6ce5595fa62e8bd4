//! XSD text that remembers where each part of it was written.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use crate::{FileId, Limits, Span};

/// One schema document: decoded, lifted out of its page and repaired.
#[derive(Debug, Clone)]
pub struct Document {
    /// The file it came from.
    pub file: FileId,
    /// Ordinary XSD. Until it is edited, the sources hold the same text.
    pub text: Arc<String>,
    /// Ordered by `at`; the first starts at 0.
    pieces: Vec<Piece>,
    pub(super) limits: Rc<Limits>,
    /// Whether it is known to be well-formed and within the limits.
    pub(super) is_checked: bool,
    /// Whether it says something else than its file, as after a patch or a repair.
    pub is_changed: bool,
    /// Whether it comes from a saved page.
    pub is_page: bool,
}

/// The text from `at` up to the next piece, and the original bytes that it stands for.
#[derive(Debug, Clone)]
struct Piece {
    at: usize,
    original: Range<usize>,
    /// Whether the text equals the original, so that offsets inside it can be mapped one to one.
    verbatim: bool,
}

/// Replaces a range of a document's text.
#[derive(Debug, Clone)]
pub(crate) struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { range, text }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub fn remove(range: Range<usize>) -> Self {
        Self::replace(range, "")
    }
}

impl Document {
    /// A file's whole text, as it is.
    pub fn new(file: FileId, text: Arc<String>, limits: &Limits) -> Self {
        let whole = Piece {
            at: 0,
            original: 0..text.len(),
            verbatim: true,
        };
        Self {
            file,
            text,
            pieces: vec![whole],
            limits: Rc::new(limits.clone()),
            is_checked: false,
            is_changed: false,
            is_page: false,
        }
    }

    /// Where a range of [`Document::text`] stands in the file as written.
    pub fn span(&self, range: Range<usize>) -> Span {
        let Range { start, end } = self.original(range);
        Span {
            file: self.file,
            start: start as u32,
            end: end as u32,
        }
    }

    fn piece_at(&self, offset: usize) -> usize {
        self.pieces.partition_point(|piece| piece.at <= offset) - 1
    }

    fn original(&self, range: Range<usize>) -> Range<usize> {
        let place = |piece: &Piece, offset: usize, otherwise: usize| match piece.verbatim {
            true => (piece.original.start + offset - piece.at).min(piece.original.end),
            false => otherwise,
        };
        let first = &self.pieces[self.piece_at(range.start)];
        let start = place(first, range.start, first.original.start);
        if range.is_empty() {
            return start..start;
        }
        let last = &self.pieces[self.piece_at(range.end - 1)];
        start..place(last, range.end, last.original.end).max(start)
    }

    /// Applies edits. Those at one place keep their order; of two that overlap, the one that
    /// starts first wins.
    pub(crate) fn edited(&self, mut edits: Vec<Edit>) -> Self {
        edits.sort_by_key(|edit| (edit.range.start, !edit.range.is_empty()));
        let mut result = self.blank(self.text.len());
        let mut done = 0;
        for edit in edits {
            if edit.range.start >= done {
                result.copy(self, done..edit.range.start);
                done = edit.range.end;
                result.push(&edit.text, self.original(edit.range), false);
            }
        }
        result.copy(self, done..self.text.len());
        if result.pieces.is_empty() {
            result.pieces.push(self.pieces[0].clone());
        }
        result
    }

    fn blank(&self, capacity: usize) -> Self {
        Self {
            file: self.file,
            text: String::with_capacity(capacity).into(),
            pieces: Vec::new(),
            limits: Rc::clone(&self.limits),
            is_checked: false,
            is_changed: true,
            is_page: self.is_page,
        }
    }

    fn copy(&mut self, from: &Self, mut range: Range<usize>) {
        while !range.is_empty() {
            let index = from.piece_at(range.start);
            let next = from.pieces.get(index + 1);
            let part = range.start..next.map_or(range.end, |next| next.at.min(range.end));
            range.start = part.end;
            let verbatim = from.pieces[index].verbatim;
            self.push(&from.text[part.clone()], from.original(part), verbatim);
        }
    }

    fn push(&mut self, text: &str, original: Range<usize>, verbatim: bool) {
        if !text.is_empty() {
            self.pieces.push(Piece {
                at: self.text.len(),
                original,
                verbatim,
            });
            Arc::make_mut(&mut self.text).push_str(text);
        }
    }

    /// The part of this document that `ranges` cover.
    pub(super) fn excerpt(&self, ranges: &[Range<usize>]) -> Self {
        let mut excerpt = self.blank(ranges.iter().map(Range::len).sum());
        for range in ranges {
            excerpt.copy(self, range.clone());
        }
        excerpt
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Sources;

    fn document(text: &str) -> Document {
        let file = Sources::default().add("a.xsd".into(), text.into());
        Document::new(file, Arc::new(text.into()), &Limits::new())
    }

    #[test]
    fn spans_survive_two_rounds_of_edits() {
        let written = "menu &lt;one&gt; prose two";
        let edits = vec![
            Edit::replace(5..9, "<"),
            Edit::replace(12..16, ">"),
            Edit::remove(0..5),
        ];
        let once = document(written).edited(edits);
        let twice = once.edited(vec![Edit::remove(5..12), Edit::insert(0, "new")]);
        assert_eq!(*twice.text, "new<one>two");
        assert_eq!(&written[twice.original(3..8)], "&lt;one&gt;");
        assert_eq!(&written[twice.original(5..7)], "ne");
        assert_eq!(&written[twice.original(8..11)], "two");
        assert_eq!(twice.original(0..3), 5..5);
    }

    #[test]
    fn a_syntax_error_points_at_its_place() {
        let error = document("<a>\n <é></c></a>").parse().unwrap_err();
        assert_eq!((error.rule, error.span.start), ("xml-syntax", 9));
    }
}
