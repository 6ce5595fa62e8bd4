//! Puts the edited document together from the bytes of the old one and new text.

use std::ops::Range;

use crate::Error;
use crate::xml::encode::Encoder;
use crate::xml::{self, line_feeds, with_replacements};

pub(super) enum Piece {
    /// A range of [`SourceText::text`].
    Copy(Range<usize>),
    /// Markup that the encoding can hold.
    New(String),
}

/// A range of the text, and what takes its place.
pub(super) type Edit = (Range<usize>, Vec<Piece>);

/// What `range` consists of after the `edits`, which lie inside it.
pub(super) fn pieces(range: Range<usize>, mut edits: Vec<Edit>) -> Vec<Piece> {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut pieces, mut copied) = (Vec::new(), range.start);
    for (range, replacement) in edits {
        pieces.push(Piece::Copy(copied..range.start.max(copied)));
        pieces.extend(replacement);
        copied = range.end.max(copied);
    }
    pieces.push(Piece::Copy(copied..range.end));
    pieces
}

pub(super) struct SourceText<'s> {
    bytes: &'s [u8],
    /// The encoding that the caller named for them.
    given: Option<&'s str>,
    decoded: String,
    /// What the reader made of its line ends, in order.
    line_ends: Vec<(Range<usize>, String)>,
    /// As the reader saw it, so that the tree's spans point into it.
    pub text: String,
    pub encoder: Encoder,
    mark: &'s [u8],
}

impl<'s> SourceText<'s> {
    pub fn new(bytes: &'s [u8], given: Option<&'s str>) -> Result<Self, Error> {
        let ((encoder, mark), decoded) = (
            Encoder::of_bytes(bytes, given)?,
            xml::decode_given(bytes, given)?,
        );
        let line_ends = line_feeds(&decoded);
        let text = with_replacements(&decoded, &line_ends);
        Ok(Self {
            bytes,
            given,
            decoded,
            line_ends,
            text,
            encoder,
            mark,
        })
    }

    /// Copied pieces keep their bytes. They are never encoded again, since some encodings have two
    /// spellings for a character, or can read one that they cannot write.
    pub fn spliced(&self, pieces: &[Piece]) -> Result<Vec<u8>, Error> {
        let bounds = pieces.iter().filter_map(|piece| match piece {
            Piece::Copy(range) => Some([range.start, range.end]),
            Piece::New(_) => None,
        });
        let mut cuts: Vec<usize> = bounds.flatten().collect();
        cuts.sort_unstable();
        cuts.dedup();
        let mut in_bytes = self.in_decoded(&cuts);
        xml::byte_offsets(self.bytes, self.given, &self.decoded, &mut in_bytes)?;
        let byte = |offset| match offset == self.text.len() {
            true => self.bytes.len(),
            false => in_bytes[cuts.partition_point(|&cut| cut < offset)],
        };
        let line_end = if self.decoded.contains("\r\n") {
            "\r\n"
        } else {
            "\n"
        };
        let mut out = self.mark.to_vec();
        for piece in pieces {
            match piece {
                Piece::Copy(range) => out.extend(&self.bytes[byte(range.start)..byte(range.end)]),
                Piece::New(markup) => {
                    out.extend(&*self.encoder.encode(&markup.replace('\n', line_end))?)
                }
            }
        }
        Ok(out)
    }

    /// Ascending offsets in the text as offsets in the decoded source. CR LF is never cut in two.
    fn in_decoded(&self, offsets: &[usize]) -> Vec<usize> {
        let (mut line_ends, mut removed) = (self.line_ends.iter().peekable(), 0);
        let shifted = |&offset: &usize| {
            while let Some((old, new)) = line_ends.next_if(|(old, _)| old.start < offset + removed)
            {
                removed += old.len() - new.len();
            }
            offset + removed
        };
        offsets.iter().map(shifted).collect()
    }
}
