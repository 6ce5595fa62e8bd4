//! Typed reading and writing of one global element.

use std::fmt;
use std::io::{Read, Write};
use std::marker::PhantomData;

use crate::document::Envelope;
use crate::engine::{Cursor, Root};
use crate::typed::read::Source;
use crate::typed::write::Output;
use crate::typed::{ElementContent, Key, Result, Schema, Writer};
use crate::{Document, ReadOptions, StreamReader, StreamWriter, WriteOptions};

/// A global element whose content is a `T`. Generated code has a constant for each, in the module
/// `elements`.
pub struct Element<T> {
    /// A function, since before Rust 1.90 a constant cannot refer to a static that changes.
    schema: fn() -> &'static Schema,
    key: Key,
    content: PhantomData<fn() -> T>,
}

impl<T> Element<T> {
    #[doc(hidden)]
    pub const fn new(schema: fn() -> &'static Schema, id: u32) -> Self {
        Self {
            schema,
            key: Key::Number(id),
            content: PhantomData,
        }
    }

    #[doc(hidden)]
    pub const fn with_key(schema: fn() -> &'static Schema, key: &'static str) -> Self {
        Self {
            schema,
            key: Key::Text(key),
            content: PhantomData,
        }
    }

    fn id(&self) -> u32 {
        (self.schema)().element_id(self.key)
    }

    /// The element's namespace; empty when it has none.
    pub fn namespace(&self) -> &'static str {
        self.name().0
    }

    /// The element's local name.
    pub fn local(&self) -> &'static str {
        self.name().1
    }

    fn name(&self) -> (&'static str, &'static str) {
        let tables = (self.schema)().tables();
        tables.name(tables.element(self.id()).name)
    }

    fn root(&self) -> Root {
        Root::Element(self.id())
    }

    /// Starts to read a large document a child at a time, just inside its root.
    pub fn stream<'a>(
        &self,
        input: impl Read + 'a,
        options: &ReadOptions,
    ) -> Result<StreamReader<'a>> {
        let tables = (self.schema)().tables();
        let cursor = Cursor::new(tables, Box::new(input), self.root(), options);
        StreamReader::new(cursor, tables, self.root(), options)
    }

    /// Starts to write a large document a child at a time, just inside its root.
    pub fn stream_to<'a>(
        &self,
        output: impl Write + 'a,
        options: &WriteOptions,
    ) -> StreamWriter<'a> {
        let output = Output::Document(Box::new(output));
        StreamWriter::new(Writer::new(
            (self.schema)(),
            self.root(),
            output,
            Envelope::default(),
            options,
        ))
    }
}

impl<T: ElementContent> Element<T> {
    /// Reads and validates a document with this root.
    pub fn read(&self, input: impl Read) -> Result<T> {
        self.read_with(input, &ReadOptions::new())?.into_part()
    }

    /// Like [`Element::read`], with limits, all errors or leniency, and keeping the prefixes.
    pub fn read_with(&self, mut input: impl Read, options: &ReadOptions) -> Result<Document<T>> {
        (self.schema)().read_root(Source::Bytes(&mut input), self.root(), options)
    }

    /// Like [`Element::read`], for text that is already decoded.
    pub fn from_xml(&self, xml: &str) -> Result<T> {
        (self.schema)()
            .read_root(Source::Text(xml), self.root(), &ReadOptions::new())?
            .into_part()
    }

    /// Validates a document with this root as it writes it. After an error, `output` may hold a
    /// part of it.
    pub fn write(&self, value: &T, output: impl Write) -> Result<()> {
        self.walk(
            value,
            Output::Document(Box::new(output)),
            Envelope::default(),
            &WriteOptions::new(),
        )
        .map(drop)
    }

    /// Like [`Element::write`], with indentation or prefixes.
    pub fn write_with(
        &self,
        document: &Document<T>,
        output: impl Write,
        options: &WriteOptions,
    ) -> Result<()> {
        self.walk(
            &document.root,
            Output::Document(Box::new(output)),
            document.envelope(),
            options,
        )
        .map(drop)
    }

    /// Like [`Element::write`], as text without an XML declaration.
    pub fn to_xml(&self, value: &T) -> Result<String> {
        self.walk(
            value,
            Output::Text,
            Envelope::default(),
            &WriteOptions::new(),
        )
    }

    /// Checks a value as a whole document, keys and references included.
    /// [`Error::all`](crate::Error::all) gives every error.
    pub fn validate(&self, value: &T) -> Result<()> {
        self.walk(
            value,
            Output::Errors,
            Envelope::default(),
            &WriteOptions::new(),
        )
        .map(drop)
    }

    fn walk(
        &self,
        value: &T,
        output: Output,
        envelope: Envelope,
        options: &WriteOptions,
    ) -> Result<String> {
        Writer::new((self.schema)(), self.root(), output, envelope, options).write_root(value)
    }
}

impl<T> Clone for Element<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Element<T> {}

impl<T> fmt::Debug for Element<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple("Element")
            .field(&self.namespace())
            .field(&self.local())
            .finish()
    }
}
