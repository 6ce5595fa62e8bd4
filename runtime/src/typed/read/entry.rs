//! Reads a whole document, or one part of one.

use std::io::Read;

use super::Reader;
use crate::engine::{Cursor, Root};
use crate::typed::{Key, Result, Schema, Term};
use crate::{Document, ReadOptions};

/// Where a document comes from.
pub(crate) enum Source<'a> {
    Bytes(&'a mut dyn Read),
    /// Already decoded.
    Text(&'a str),
}

pub fn read_document<T: Term>(
    schema: &Schema,
    input: &mut dyn Read,
    options: &ReadOptions,
) -> Result<Document<T>> {
    schema.read_root(Source::Bytes(input), Root::Document, options)
}

pub fn validate_document(
    schema: &Schema,
    input: &mut dyn Read,
    options: &ReadOptions,
) -> Result<()> {
    Cursor::new(schema.tables(), Box::new(input), Root::Document, options).validate()
}

impl Schema {
    pub fn read_part<T: Term>(
        &self,
        ty: impl Into<Key>,
        xml: &str,
        options: &ReadOptions,
    ) -> Result<Document<T>> {
        self.read_root(
            Source::Text(xml),
            Root::Type(self.type_id(ty.into())),
            options,
        )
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
        source: Source,
        root: Root,
        options: &ReadOptions,
        read_root: &mut dyn FnMut(&mut Reader) -> Result<()>,
    ) -> Result<Document<()>> {
        let tables = self.tables();
        let cursor = match source {
            Source::Bytes(input) => Cursor::new(tables, Box::new(input), root, options),
            Source::Text(text) => Cursor::from_text(tables, text, root, options),
        };
        let mut reader = Reader::new(cursor, tables, root, options);
        let mut read = |reader: &mut Reader| {
            let prefixes = reader.prolog()?;
            read_root(reader)?;
            reader.peek().map(|_| prefixes)
        };
        let prefixes = read(&mut reader).map_err(|first| reader.cursor.fail(first))?;
        reader.extras.skipped = reader.cursor.skipped().into();
        Ok(Document::assemble((), prefixes, reader.extras))
    }
}

impl Reader<'_> {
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
