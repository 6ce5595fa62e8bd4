//! Opens a document for reading, by way of the mender if the options ask for that.

use std::borrow::Cow;
use std::io::Read;

use crate::engine::{Cursor, Root};
use crate::tables::Tables;
use crate::xml::{self, Input};
use crate::{Error, ReadOptions, mend};

/// Where a document comes from.
pub enum Source<'a, R = Box<dyn Read + 'a>> {
    Bytes(R),
    /// Already decoded, whatever encoding it declares.
    Text(Cow<'a, str>),
}

impl<'a> Source<'a> {
    /// Boxes the input, so that what reads it is compiled once for all types.
    pub fn bytes(input: impl Read + 'a) -> Self {
        Self::Bytes(Box::new(input))
    }
}

impl<'a, R: Read> Source<'a, R> {
    fn into_text(self) -> Result<Cow<'a, str>, Error> {
        match self {
            Self::Text(text) => Ok(text),
            Self::Bytes(mut input) => {
                let mut bytes = Vec::new();
                input.read_to_end(&mut bytes)?;
                Ok(xml::decode(&bytes)?.into())
            }
        }
    }
}

/// The cursor, and the elements that were taken as absent, as nodes of the text's `Spans`.
pub fn open<'a, R: Read + 'a>(
    tables: &'a Tables,
    source: Source<'a, R>,
    root: Root,
    options: &ReadOptions,
) -> Result<(Cursor<'a, Input<'a, R>>, Vec<usize>), Error> {
    let input = match source {
        _ if options.mend_values || options.mend_order => {
            return mend::open(tables, &source.into_text()?, root, options);
        }
        Source::Bytes(bytes) => Input::bytes(bytes),
        Source::Text(text) => Input::text(text),
    };
    Ok((Cursor::new(tables, input, root, options), Vec::new()))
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
