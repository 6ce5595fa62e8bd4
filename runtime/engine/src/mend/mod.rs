//! Mends the values and the order of an untidy document.
//!
//! The engine runs over the document once to find the faults. The text is then rearranged, and read
//! as strictly as any other, so whatever could not be mended is an ordinary error. Positions still
//! point into the text as it came.

mod faults;
mod order;
mod rewrite;

use std::io::Read;

use crate::engine::{Cursor, Root};
use crate::limits::exceeded;
use crate::tables::Tables;

use crate::xml::{self, Input, Spans};
use crate::{Error, ReadOptions};

/// A cursor on the mended text, and the elements that were taken as absent.
#[cold]
pub(crate) fn open<'a, R: Read + 'a>(
    tables: &'a Tables,
    text: &str,
    root: Root,
    options: &ReadOptions,
) -> Result<(Cursor<'a, Input<'a, R>>, Vec<usize>), Error> {
    let text = with_line_feeds(text);
    let mends = faults::find(tables, &text, root, options)?;
    let spans = (!mends.is_empty())
        .then(|| Spans::of(&text, &options.limits))
        .flatten();
    let Some(mut mended) = spans.map(|spans| rewrite::apply(&spans, mends)) else {
        return Ok((
            Cursor::new(tables, Input::text(text), root, options),
            Vec::new(),
        ));
    };
    let limit = options.limits.errors;
    if mended.notes.len() > limit {
        mended.notes.truncate(limit);
        mended
            .notes
            .push(exceeded("errors", limit, "more is mended from here on"));
    }
    let mut cursor = Cursor::new(tables, Input::text(mended.text), root, options);
    cursor.continue_mending(mended.origins, mended.notes);
    Ok((cursor, mended.dropped))
}

/// The text as the reader counts its lines and columns.
fn with_line_feeds(text: &str) -> String {
    let (mut out, mut copied) = (String::with_capacity(text.len()), 0);
    for (range, replacement) in xml::line_feeds(text) {
        out.extend([&text[copied..range.start], &replacement]);
        copied = range.end;
    }
    out + &text[copied..]
}
