//! Typed reading and writing of one global element.

use std::fmt;
use std::io::{self, Read, Write};
use std::marker::PhantomData;

use crate::document::Surroundings;
use crate::engine::{Cursor, Root};
use crate::source::{self, Source};
use crate::typed::Reader;
use crate::typed::fill::check_no_source_is_kept;
use crate::typed::write::Output;
use crate::typed::{ElementContent, Result, Schema, Writer};
use crate::xml::Input;
use crate::{AnyElement, Error, ErrorKind};
use crate::{Document, ReadOptions, StreamReader, StreamWriter, WriteOptions};

/// A global element whose content is a `T`. Generated code has a constant for each, in the module
/// `elements`.
pub struct Element<T> {
    /// A function, since before Rust 1.90 a constant cannot refer to a static that changes.
    pub(crate) schema: fn() -> &'static Schema,
    key: &'static str,
    content: PhantomData<fn() -> T>,
}

impl<T> Element<T> {
    #[doc(hidden)]
    pub const fn with_key(schema: fn() -> &'static Schema, key: &'static str) -> Self {
        Self {
            schema,
            key,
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

    pub(crate) fn root(&self) -> Root {
        Root::Element(self.id())
    }

    /// Starts to read a large document a child at a time, just inside its root.
    pub fn stream<'a, R: Read + 'a>(
        &self,
        input: R,
        options: &ReadOptions,
    ) -> Result<StreamReader<'a, R>> {
        let tables = (self.schema)().tables();
        check_no_source_is_kept(options)?;
        (self.schema)().check_streaming(self.root(), options.skips_rules)?;
        let cursor = source::open(tables, Source::Bytes(input), self.root(), options)?;
        StreamReader::new(Reader::new(cursor, tables, self.root(), options), options)
    }

    /// Starts to write a large document a child at a time, just inside its root.
    pub fn stream_to<'a, W: Write + 'a>(
        &self,
        output: W,
        options: &WriteOptions,
    ) -> StreamWriter<'a, W> {
        let mut writer = Writer::with_sink(
            (self.schema)(),
            self.root(),
            Output::Document,
            Surroundings::default(),
            options,
            output,
        );
        writer.note(
            (self.schema)().check_streaming(self.root(), options.skips_rules || !options.validate),
        );
        StreamWriter::new(writer)
    }
}

impl<T: ElementContent> Element<T> {
    /// Reads and validates a document with this root.
    pub fn read(&self, input: impl Read) -> Result<T> {
        self.read_value(Source::bytes(input))
    }

    /// Like [`Element::read`], with limits, all errors or leniency, and keeping the prefixes.
    pub fn read_with(&self, input: impl Read, options: &ReadOptions) -> Result<Document<T>> {
        (self.schema)().read_editable(Source::bytes(input), self.root(), options)
    }

    /// Like [`Element::read`], for text that is already decoded.
    pub fn from_xml(&self, xml: &str) -> Result<T> {
        self.read_value(Source::Text(xml.into()))
    }

    /// Like [`Element::read_with`], for text that is already decoded. That has no source to keep.
    pub fn from_xml_with(&self, xml: &str, options: &ReadOptions) -> Result<Document<T>> {
        (self.schema)().read_editable(Source::Text(xml.into()), self.root(), options)
    }

    fn read_value(&self, source: Source) -> Result<T> {
        (self.schema)()
            .read_root(source, self.root(), &ReadOptions::new())?
            .into_part()
    }

    /// Reads documents that follow one another in one input, such as a log or a connection. Each
    /// comes as soon as its root has ended. The first error is the last item.
    pub fn read_each<'a, R: Read + 'a>(
        &self,
        input: R,
        options: &ReadOptions,
    ) -> impl Iterator<Item = Result<Document<T>>> + use<'a, T, R> {
        let (tables, options) = ((self.schema)().tables(), options.clone());
        let cursor = Cursor::new(
            tables,
            Input::with_options(input, &options),
            self.root(),
            &options,
        );
        let mut reader = Some(Reader::new(cursor, tables, self.root(), &options));
        let may_stream = (self.schema)().check_streaming(self.root(), options.skips_rules);
        std::iter::from_fn(move || {
            let open = reader.as_mut()?;
            let next = may_stream
                .clone()
                .and_then(|()| next_document(open, &options))
                .transpose();
            reader.take_if(|_| !matches!(next, Some(Ok(_))));
            next
        })
    }

    /// Converts a value to the untyped form that a wildcard holds, and validates it on the way.
    pub fn to_any(&self, value: &T) -> Result<AnyElement> {
        self.to_any_with(value, &WriteOptions::new())
    }

    /// Like [`Element::to_any`], with options.
    pub fn to_any_with(&self, value: &T, options: &WriteOptions) -> Result<AnyElement> {
        let tree = self.writer(Output::Tree, options).write_tree(value)?;
        let options = ReadOptions::new().limits(options.limits.clone());
        AnyElement::read_from(Source::Tree(tree.into()), &options)
    }

    /// Validates an element that a wildcard holds, and converts it. It must have this element's name.
    pub fn from_any(&self, element: &AnyElement) -> Result<T> {
        self.from_any_with(element, &ReadOptions::new())?
            .into_part()
    }

    /// Like [`Element::from_any`], with options. The document has the notes on what they skip or mend.
    pub fn from_any_with(
        &self,
        element: &AnyElement,
        options: &ReadOptions,
    ) -> Result<Document<T>> {
        let tree = element.to_tree(&options.limits)?;
        (self.schema)().read_editable(Source::Tree(tree.into()), self.root(), options)
    }

    /// Whether an element that a wildcard holds has this element's name.
    pub fn matches(&self, element: &AnyElement) -> bool {
        self.name() == (element.name.namespace(), element.name.local())
    }

    /// Validates a document with this root as it writes it. After an error, `output` may hold a
    /// part of it.
    pub fn write(&self, value: &T, mut output: impl Write) -> Result<()> {
        let (around, options) = (Surroundings::default(), WriteOptions::new());
        (self.schema)().write_document(self.root(), value, around, &mut output, &options)
    }

    /// Like [`Element::write`], with options. A document that kept its source changes only where it
    /// was edited.
    pub fn write_with(
        &self,
        document: &Document<T>,
        mut output: impl Write,
        options: &WriteOptions,
    ) -> Result<()> {
        (self.schema)().write_document(
            self.root(),
            &document.root,
            document.surroundings(),
            &mut output,
            options,
        )
    }

    /// Like [`Element::write`], as text without an XML declaration.
    pub fn to_xml(&self, value: &T) -> Result<String> {
        self.to_xml_with(value, &WriteOptions::new())
    }

    /// Like [`Element::to_xml`], with options. Those for the declaration and the encoding do not apply.
    pub fn to_xml_with(&self, value: &T, options: &WriteOptions) -> Result<String> {
        self.writer(Output::Text, options).write_root(value)
    }

    /// Checks a value as a whole document, keys and references included.
    /// [`Error::all`](crate::Error::all) gives every error.
    pub fn validate(&self, value: &T) -> Result<()> {
        self.validate_with(value, &WriteOptions::new())
    }

    /// Like [`Element::validate`], with other limits.
    pub fn validate_with(&self, value: &T, options: &WriteOptions) -> Result<()> {
        let options = options.clone().validate(true);
        self.writer(Output::Errors, &options)
            .write_root(value)
            .map(drop)
    }

    pub(crate) fn writer(
        &self,
        output: Output,
        options: &WriteOptions,
    ) -> Writer<'static, io::Sink> {
        let around = Surroundings::default();
        Writer::new((self.schema)(), self.root(), output, around, options)
    }
}

fn next_document<T: ElementContent>(
    reader: &mut Reader,
    options: &ReadOptions,
) -> Result<Option<Document<T>>> {
    check_no_source_is_kept(options)?;
    if options.mends_tree() {
        let message = "`mend_values` and `mend_order` need one whole document";
        return Err(Error::new(ErrorKind::Misuse, "options", message));
    }
    if !reader.next_document(options)? {
        return Ok(None);
    }
    let mut value = None;
    let rest = reader.document(
        &mut |reader| T::read(reader, 0).map(|read| value = Some(read)),
        options,
    )?;
    Ok(value.map(|value| rest.with_root(value)))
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
