//! Reads a whole document, or one part of one.

use std::io::Read;

use super::Reader;
use crate::bind::{Result, Schema, Tables, Term};
use crate::engine::{Cursor, Root};
use crate::{Document, ReadOptions};

pub fn read_document<T: Term>(
    schema: &Schema,
    input: &mut dyn Read,
    options: &ReadOptions,
) -> Result<Document<T>> {
    let (tables, root) = (schema.tables(), Root::Document);
    read_root(
        Cursor::new(tables, Box::new(input), root, options),
        tables,
        root,
        options,
    )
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
        ty: u32,
        xml: &str,
        options: &ReadOptions,
    ) -> Result<Document<T>> {
        let (tables, root) = (self.tables(), Root::Type(ty));
        read_root(
            Cursor::from_text(tables, xml, root, options),
            tables,
            root,
            options,
        )
    }
}

pub(crate) fn read_root<T: Term>(
    cursor: Cursor,
    tables: &Tables,
    root: Root,
    options: &ReadOptions,
) -> Result<Document<T>> {
    let mut reader = Reader::new(cursor, tables, root, options);
    let read = |reader: &mut Reader| {
        let prefixes = reader.prolog()?;
        let root = T::read(reader, 0)?;
        reader.peek()?;
        Ok((root, prefixes))
    };
    let (root, prefixes) = read(&mut reader).map_err(|first| reader.cursor.fail(first))?;
    reader.extras.skipped = reader.cursor.skipped().into();
    Ok(Document::assemble(root, prefixes, reader.extras))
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
