//! Opens a document for reading, by way of the mender if the options ask for that.

use std::borrow::Cow;
use std::io::Read;
use std::sync::Arc;

use crate::engine::{Cursor, Root};
use crate::tables::Tables;
use crate::tree::Tree;
use crate::xml::{Input, Reader, StandIns};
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

impl<'a, R: Read> Source<'a, R> {
    /// The text to read in one pass, or else the source itself, if it must go by way of a tree.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn into_input(self, options: &ReadOptions) -> Result<Input<'a, R>, Self> {
        match self {
            Self::Bytes(bytes) if !options.mends_tree() => Ok(Input::with_options(bytes, options)),
            Self::Text(text) if !options.mends_tree() => Ok(Input::text(text)),
            other => Err(other),
        }
    }

    /// Reads the whole document, without a schema.
    pub fn into_tree(self, options: &ReadOptions) -> Result<Arc<Tree>, Error> {
        let mut input = match self {
            Self::Bytes(bytes) => Input::with_options(bytes, options),
            Self::Text(text) => Input::text(text),
            Self::Tree(tree) => return Ok(tree),
        };
        Reader::with_options(options)
            .into_tree(&mut input, false)
            .map(Arc::new)
    }
}

/// A cursor on a source whose bytes come from an `R`.
pub type Opened<'a, R> = Cursor<'a, Input<'a, R>>;

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn open<'a, R: Read + 'a>(
    tables: &'a Tables,
    source: Source<'a, R>,
    root: Root,
    options: &ReadOptions,
) -> Result<Opened<'a, R>, Error> {
    match source.into_input(options) {
        Ok(input) => Ok(Cursor::new(tables, input, root, options)),
        Err(source) => Ok(open_tree(tables, source.into_tree(options)?, root, options)?.0),
    }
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
    let validate = |cursor: &mut Cursor| (cursor.validate_rest(), cursor.skipped());
    // Without `open`, which would move the large cursor once more.
    match source.into_input(options) {
        Ok(input) => validate(&mut Cursor::new(tables, input, root, options)),
        Err(source) => match open(tables, source, root, options) {
            Ok(ref mut cursor) => validate(cursor),
            Err(error) => (Err(error), Vec::new()),
        },
    }
}

/// A valid document as Schematron rules see it. That is the tree itself, unless it has an envelope
/// or reading it gave `notes`. Otherwise a mended name would slip past every rule.
pub fn for_rules(
    tables: &Tables,
    tree: Arc<Tree>,
    root: Root,
    options: &ReadOptions,
    notes: &[Error],
) -> Result<Arc<Tree>, Error> {
    if notes.is_empty() && !options.in_envelope && !options.in_soap_body {
        return Ok(tree);
    }
    let (mut cursor, _) = open_tree::<std::io::Empty>(tables, tree, root, options)?;
    cursor.accepted_tree().map(Arc::new)
}

/// Like [`validate`], and gives a valid document as [`for_rules`] does.
pub fn validate_for_rules(
    tables: &Tables,
    source: Source,
    root: Root,
    options: &ReadOptions,
) -> (Result<Arc<Tree>, Error>, Vec<Error>) {
    let tree = match source.into_tree(options) {
        Ok(tree) => tree,
        Err(error) => return (Err(error), Vec::new()),
    };
    let (verdict, notes) = validate(tables, Source::Tree(tree.clone()), root, options);
    (
        verdict.and_then(|()| for_rules(tables, tree, root, options, &notes)),
        notes,
    )
}
