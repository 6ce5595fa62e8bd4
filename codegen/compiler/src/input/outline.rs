//! Where a document can be cut between the children of its root.

use std::ops::Range;

/// A part is cut off once it has this many bytes.
const PART: usize = 128 << 10;

#[derive(Default)]
pub(super) struct Outline {
    pub start_tag: Range<usize>,
    /// From the root's end tag on.
    pub rest: Range<usize>,
    cuts: Vec<usize>,
}

impl Outline {
    /// Notes that a child of the root starts here.
    pub(super) fn child(&mut self, at: usize) {
        let last = self.cuts.last().copied().unwrap_or(self.start_tag.end);
        // Each part repeats the start tag, which may be long.
        if at.saturating_sub(last) >= PART.max(self.start_tag.len()) {
            self.cuts.push(at);
        }
    }

    /// For each part: the root's start tag, some of its content, and its end tag.
    pub(super) fn parts(&self, text: &str) -> Vec<[Range<usize>; 3]> {
        let (prolog, rest) = (&text[..self.start_tag.start], &text[self.rest.clone()]);
        // Any part may need the entities of a DOCTYPE.
        let Some(length) = rest.find('>').filter(|_| !prolog.contains("<!DOCTYPE")) else {
            return Vec::new();
        };
        let end_tag = self.rest.start..self.rest.start + length + 1;
        let starts = [&self.start_tag.end].into_iter().chain(&self.cuts);
        let ends = self.cuts.iter().chain([&end_tag.start]);
        (starts.zip(ends))
            .map(|(&start, &end)| [self.start_tag.clone(), start..end, end_tag.clone()])
            .collect()
    }
}
