//! Opens a document for reading, and first mends its values and its order if that is asked for.
//!
//! The engine runs over the document once to find the faults. The text is then rearranged, and read
//! as strictly as any other, so whatever could not be mended is an ordinary error. Positions still
//! point into the text as it came.

mod faults;
mod order;
mod rewrite;

use std::borrow::Cow;
use std::io::Read;

use crate::engine::{Cursor, Root};
use crate::limits::exceeded;
use crate::tables::Tables;
use crate::threads::Pinned;
use crate::xml::{self, Input, Spans};
use crate::{Error, ReadOptions};

/// Where a document comes from.
pub enum Source<'a> {
    Bytes(Box<dyn Read + Send + 'a>),
    /// Already decoded, whatever encoding it declares.
    Text(Cow<'a, str>),
}

impl<'a> Source<'a> {
    /// For an input that stays on this thread.
    pub fn bytes(input: impl Read + 'a) -> Self {
        Self::Bytes(Pinned::boxed(input))
    }
}

/// The cursor, and the elements that were taken as absent, as nodes of the text's `Spans`.
pub fn open<'a>(
    tables: &'a Tables,
    source: Source<'a>,
    root: Root,
    options: &ReadOptions,
) -> Result<(Cursor<'a>, Vec<usize>), Error> {
    let input = match source {
        _ if options.mend_values || options.mend_order => {
            return open_mended(tables, source, root, options);
        }
        Source::Bytes(bytes) => Input::bytes(bytes),
        Source::Text(text) => Input::text(text),
    };
    Ok((Cursor::with_input(tables, input, root, options), Vec::new()))
}

/// Validates a whole document, and gives the notes on what was left out or mended.
pub fn validate(
    tables: &Tables,
    source: Source,
    root: Root,
    options: &ReadOptions,
) -> (Result<(), Error>, Vec<Error>) {
    match open(tables, source, root, options) {
        Ok((mut cursor, _)) => (cursor.validate_rest(), cursor.skipped()),
        Err(error) => (Err(error), Vec::new()),
    }
}

#[cold]
fn open_mended<'a>(
    tables: &'a Tables,
    source: Source,
    root: Root,
    options: &ReadOptions,
) -> Result<(Cursor<'a>, Vec<usize>), Error> {
    let text = match source {
        Source::Text(text) => with_line_feeds(&text),
        Source::Bytes(mut input) => {
            let mut bytes = Vec::new();
            input.read_to_end(&mut bytes)?;
            with_line_feeds(&xml::decode(&bytes)?)
        }
    };
    let mends = faults::find(tables, &text, root, options)?;
    let spans = (!mends.is_empty())
        .then(|| Spans::of(&text, &options.limits))
        .flatten();
    let Some(mut mended) = spans.map(|spans| rewrite::apply(&spans, mends)) else {
        return Ok((
            Cursor::with_input(tables, Input::text(text), root, options),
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
    let mut cursor = Cursor::with_input(tables, Input::text(mended.text), root, options);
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
