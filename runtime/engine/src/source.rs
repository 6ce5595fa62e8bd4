//! Opens a document for reading, by way of the mender if the options ask for that.

use std::borrow::Cow;
use std::io::Read;
use std::sync::Arc;

use crate::engine::{Cursor, Root};
use crate::tables::Tables;
use crate::tree::Tree;
use crate::xml::{Input, StandIns};
use crate::{Error, ReadOptions, mend};

/// Where a document comes from.
pub enum Source<'a, R = Box<dyn Read + 'a>> {
    Bytes(R),
    /// Already decoded, whatever encoding it declares.
    Text(Cow<'a, str>),
    Tree(Arc<Tree>),
}

impl<'a> Source<'a> {
    /// Boxes the input, so that what reads it is compiled once for all types.
    pub fn bytes(input: impl Read + 'a) -> Self {
        Self::Bytes(Box::new(input))
    }
}

impl<R: Read> Source<'_, R> {
    /// Reads the whole document, without a schema.
    pub fn into_tree(self, options: &ReadOptions) -> Result<Arc<Tree>, Error> {
        match self {
            Self::Bytes(bytes) => Tree::read(bytes, &options.limits).map(Arc::new),
            Self::Text(text) => Tree::parse(&text, &options.limits).map(Arc::new),
            Self::Tree(tree) => Ok(tree),
        }
    }
}

/// A cursor on a source whose bytes come from an `R`.
pub type Opened<'a, R> = Cursor<'a, Input<'a, R>>;

pub fn open<'a, R: Read + 'a>(
    tables: &'a Tables,
    source: Source<'a, R>,
    root: Root,
    options: &ReadOptions,
) -> Result<Opened<'a, R>, Error> {
    let input = match source {
        Source::Bytes(bytes) if !options.mends_tree() => Input::bytes(bytes),
        Source::Text(text) if !options.mends_tree() => Input::text(text),
        _ => return Ok(open_tree(tables, source.into_tree(options)?, root, options)?.0),
    };
    Ok(Cursor::new(tables, input, root, options))
}

/// Also gives the nodes that the mender has put in place of others.
pub fn open_tree<'a, R: Read + 'a>(
    tables: &'a Tables,
    tree: Arc<Tree>,
    root: Root,
    options: &ReadOptions,
) -> Result<(Opened<'a, R>, Arc<StandIns>), Error> {
    let mends = match options.mends_tree() {
        true => mend::find(tables, &tree, root, options)?,
        false => Default::default(),
    };
    let stand_ins = mends.0.clone();
    Ok((
        Cursor::of_mended_tree(tables, tree, mends, root, options),
        stand_ins,
    ))
}

/// Validates a whole document, and gives the notes on what was left out or mended.
pub fn validate(
    tables: &Tables,
    source: Source,
    root: Root,
    options: &ReadOptions,
) -> (Result<(), Error>, Vec<Error>) {
    match open(tables, source, root, options) {
        Ok(mut cursor) => (cursor.validate_rest(), cursor.skipped()),
        Err(error) => (Err(error), Vec::new()),
    }
}
