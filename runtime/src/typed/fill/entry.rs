//! Reads a whole document, or one part of one.

use std::io::Read;
use std::sync::Arc;

use crate::edit::KeptSource;
use crate::engine::{Cursor, Root};
use crate::source::{self, Source};
use crate::typed::{Reader, Result, RuleCheck, Schema, Term};
use crate::xml::Input;
use crate::{Document, Error, ErrorKind, ReadOptions, xml};

pub fn read_document<T: Term>(
    schema: &Schema,
    input: &mut dyn Read,
    options: &ReadOptions,
) -> Result<Document<T>> {
    schema.read_editable(Source::bytes(input), Root::Document, options)
}

pub fn validate_document(
    schema: &Schema,
    input: &mut dyn Read,
    options: &ReadOptions,
) -> Result<()> {
    let (tables, source) = (schema.tables(), Source::bytes(input));
    let Some(rules) = schema.rules(Root::Document, options.skips_rules) else {
        return source::validate(tables, source, Root::Document, options).0;
    };
    let tree = source::validate_for_rules(tables, source, Root::Document, options).0?;
    rules.verdict(&tree, &options.limits).map(drop)
}

/// Refuses `keep_source` where no document will be written.
pub(crate) fn check_no_source_is_kept(options: &ReadOptions) -> Result<()> {
    match options.keep_source {
        true => Err(Error::new(
            ErrorKind::Misuse,
            "options",
            "`keep_source` needs one whole document, from `read_with`",
        )),
        false => Ok(()),
    }
}

impl Schema {
    pub(crate) fn read_part<T: Term>(
        &self,
        ty: u32,
        xml: &str,
        options: &ReadOptions,
    ) -> Result<Document<T>> {
        self.read_root(Source::Text(xml.into()), Root::Type(ty), options)
    }

    /// Like [`Schema::read_root`], for a document that may be edited and written.
    pub(crate) fn read_editable<T: Term>(
        &self,
        source: Source,
        root: Root,
        options: &ReadOptions,
    ) -> Result<Document<T>> {
        let mut document: Document<T> = self.read_root(source, root, options)?;
        if options.keep_source || !document.extras.extra_attributes.is_empty() {
            let around = document.surroundings();
            let as_read = self.version(root, &document.root, around, &options.limits, false)?;
            document.extras.as_read = Some(Arc::new(as_read));
        }
        Ok(document)
    }

    pub(crate) fn read_root<T: Term>(
        &self,
        source: Source,
        root: Root,
        options: &ReadOptions,
    ) -> Result<Document<T>> {
        let mut value = None;
        let mut read = |reader: &mut Reader| T::read(reader, 0).map(|read| value = Some(read));
        let rest = match self.rules(root, options.skips_rules) {
            Some(rules) => self.read_with_rules(rules, source, root, options, &mut read)?,
            None => self.read_around_root(source, root, options, &mut read)?,
        };
        Ok(rest.with_root(value.expect("a read that succeeds has read the root")))
    }

    fn read_with_rules(
        &self,
        rules: &dyn RuleCheck,
        source: Source,
        root: Root,
        options: &ReadOptions,
        read_root: &mut dyn FnMut(&mut Reader) -> Result<()>,
    ) -> Result<Document<()>> {
        let (source, tree) = match source {
            source if options.keep_source => (source, None),
            source => source
                .into_tree(options)
                .map(|tree| (Source::Tree(tree.clone()), Some(tree)))?,
        };
        let mut document = self.read_around_root(source, root, options, read_root)?;
        let kept = || {
            document
                .extras
                .source
                .as_ref()
                .map(|kept| kept.tree.clone())
        };
        let tree = tree
            .or_else(kept)
            .expect("a source that is kept has its tree");
        let tree = source::for_rules(self.tables(), tree, root, options, document.skipped())?;
        let warnings = rules.verdict(&tree, &options.limits)?;
        document.extras.skipped.extend(warnings);
        Ok(document)
    }

    /// All that need not be compiled again for each type.
    fn read_around_root(
        &self,
        source: Source,
        root: Root,
        options: &ReadOptions,
        read_root: &mut dyn FnMut(&mut Reader) -> Result<()>,
    ) -> Result<Document<()>> {
        let tables = self.tables();
        let mut input = match source {
            Source::Bytes(input) if options.keep_source => input,
            source => {
                check_no_source_is_kept(options)?;
                let mut read = |reader: &mut Reader| reader.document(read_root, options);
                // Without `open` where possible, which would move the large cursor once more.
                return match source.into_input(options) {
                    Ok(input) => {
                        let cursor = Cursor::new(tables, input, root, options);
                        read(&mut Reader::new(cursor, tables, root, options))
                    }
                    Err(source) => {
                        let cursor = source::open(tables, source, root, options)?;
                        read(&mut Reader::new(cursor, tables, root, options))
                    }
                };
            }
        };
        let mut bytes = Vec::new();
        input.read_to_end(&mut bytes)?;
        let reader = xml::Reader::with_options(options);
        let tree = Arc::new(reader.into_tree(&mut Input::with_options(&bytes[..], options), true)?);
        let (cursor, stand_ins) =
            source::open_tree::<Box<dyn Read>>(tables, tree.clone(), root, options)?;
        let mut reader = Reader::new(cursor, tables, root, options);
        let mut document = reader.document(read_root, options)?;
        let kept = KeptSource::new(bytes, tree, stand_ins, reader.cursor.take_taken(), options);
        document.extras.source = Some(Arc::new(kept));
        Ok(document)
    }
}

impl Reader<'_> {
    /// Reads a document, whose root `read_root` takes, and gives what surrounds that.
    pub(crate) fn document(
        &mut self,
        read_root: &mut dyn FnMut(&mut Reader) -> Result<()>,
        options: &ReadOptions,
    ) -> Result<Document<()>> {
        let mut read = |reader: &mut Reader| {
            // Those of an envelope are no part of its payload.
            reader.cursor.keep_asides(!options.in_envelope);
            reader.peek()?;
            reader.cursor.keep_asides(false);
            let (before_root, prefixes) = (reader.cursor.take_asides(), reader.root_prefixes());
            reader.extras.prolog = reader.cursor.prolog();
            read_root(reader)?;
            reader.cursor.keep_asides(!options.in_envelope);
            reader.peek().map(|_| (before_root, prefixes))
        };
        let (before_root, prefixes) = read(self).map_err(|first| self.cursor.fail(first))?;
        self.extras.skipped = self.cursor.skipped();
        let mut document = Document::assemble((), prefixes, std::mem::take(&mut self.extras));
        document.before_root = before_root.collect();
        document.after_root = self.cursor.take_asides().collect();
        Ok(document)
    }

    /// Begins the next of several documents in a row; false if the input has ended.
    pub(crate) fn next_document(&mut self, options: &ReadOptions) -> Result<bool> {
        (self.ordinal, self.typed) = (0, 0);
        self.consume();
        self.reset_stack();
        self.cursor.keep_asides(!options.in_envelope);
        self.cursor.next_document(options)
    }

    /// The prefixes that the root declares. One for a mended namespace stands for the schema's.
    fn root_prefixes(&self) -> Vec<(String, String)> {
        let bound = self
            .cursor
            .declarations()
            .filter(|(_, namespace)| !namespace.is_empty());
        bound
            .map(|(prefix, own)| {
                (
                    prefix.to_owned(),
                    self.cursor.meant_namespace(own).to_owned(),
                )
            })
            .collect()
    }
}
