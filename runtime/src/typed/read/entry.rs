//! Reads a whole document, or one part of one.

use std::io::Read;
use std::sync::Arc;

use super::Reader;
use crate::document::KeptSource;
use crate::engine::Root;
use crate::source::{self, Source};
use crate::typed::{Result, Schema, Term};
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
    source::validate(
        schema.tables(),
        Source::bytes(input),
        Root::Document,
        options,
    )
    .0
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
        check_no_source_is_kept(options)?;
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
            let outline =
                self.outline(root, &document.root, document.envelope(), &options.limits)?;
            document.extras.as_read = Some(Arc::new(outline));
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
        let rest = self.read_around_root(source, root, options, &mut read)?;
        Ok(rest.with_root(value.expect("a read that succeeds has read the root")))
    }

    /// All that need not be compiled again for each type.
    fn read_around_root(
        &self,
        mut source: Source,
        root: Root,
        options: &ReadOptions,
        read_root: &mut dyn FnMut(&mut Reader) -> Result<()>,
    ) -> Result<Document<()>> {
        let kept = options.keep_source.then(|| keep(&mut source)).transpose()?;
        let (cursor, mut dropped) = source::open(self.tables(), source, root, options)?;
        let mut reader = Reader::new(cursor, self.tables(), root, options);
        let mut document = reader.document(read_root)?;
        dropped.sort_unstable();
        let tags_before_root = reader.cursor.tags_before_root();
        document.extras.source = kept.map(|kept| {
            Arc::new(KeptSource {
                tags_before_root,
                dropped,
                ..kept
            })
        });
        Ok(document)
    }
}

/// Takes a copy of all that `source` holds.
#[cold]
fn keep(source: &mut Source) -> Result<KeptSource> {
    let mut kept = KeptSource::default();
    match source {
        Source::Text(text) => (kept.bytes, kept.is_decoded) = (text.as_bytes().to_vec(), true),
        Source::Bytes(input) => {
            input.read_to_end(&mut kept.bytes)?;
            *source = Source::Text(xml::decode(&kept.bytes)?.into());
        }
    }
    Ok(kept)
}

impl Reader<'_> {
    /// Reads a document, whose root `read_root` takes, and gives what surrounds that.
    pub(crate) fn document(
        &mut self,
        read_root: &mut dyn FnMut(&mut Reader) -> Result<()>,
    ) -> Result<Document<()>> {
        let mut read = |reader: &mut Reader| {
            let prefixes = reader.prolog()?;
            read_root(reader)?;
            reader.peek().map(|_| prefixes)
        };
        let prefixes = read(self).map_err(|first| self.cursor.fail(first))?;
        self.extras.skipped = self.cursor.skipped().into();
        Ok(Document::assemble(
            (),
            prefixes,
            std::mem::take(&mut self.extras),
        ))
    }

    /// Begins the next of several documents in a row; false if the input has ended.
    pub(crate) fn next_document(&mut self, options: &ReadOptions) -> Result<bool> {
        (self.ordinal, self.typed) = (0, 0);
        self.consume();
        self.reset_stack();
        self.cursor.next_document(options)
    }

    /// Reads up to the root's start tag, and gives the prefixes that it declares.
    fn prolog(&mut self) -> Result<Vec<(String, String)>> {
        self.peek()?;
        let cursor = &self.cursor;
        self.extras.xml_1_1 = cursor.xml_1_1();
        self.extras.entities = cursor
            .unparsed_entities()
            .into_iter()
            .map(str::to_owned)
            .collect();
        self.extras.doctype = cursor
            .doctype()
            .filter(|_| !self.extras.entities.is_empty())
            .map(str::to_owned);
        let bound = cursor
            .declarations()
            .filter(|(_, namespace)| !namespace.is_empty());
        Ok(bound
            .map(|(prefix, namespace)| (prefix.to_owned(), namespace.to_owned()))
            .collect())
    }
}
