//! The engine, driven by a document: a pull cursor whose every event has been validated.

mod kept;
mod outside;
mod plain;
mod start_tag;

use std::ops::{Deref, DerefMut};

use super::values::{Normalised, Value};
use super::{Engine, Event, Holds, Root, Site};
use crate::names::{PrefixList, Prefixes};
use crate::tables::Tables;
use crate::xml::{Input, Mark, Namespaces, Origins, Reader, Supply};
use crate::{Error, ReadOptions};
use kept::KeptAttributes;
pub use start_tag::CheckedAttribute;

/// Reads and validates a document, one event at a time.
///
/// What it tells of a start tag holds only until it next reads.
///
/// Whoever owns a cursor knows the type of its input, so it is `Send` when that is. Its methods are
/// those of the unsized `Cursor<'a>`, which it dereferences to, so they are compiled only once.
pub struct Cursor<'a, I: ?Sized = dyn Supply + 'a> {
    reader: Reader,
    engine: Engine<'a>,
    attributes: KeptAttributes,
    has_xsi: bool,
    /// The value that `read_value` has read, until the next event.
    value: Option<Value<'a>>,
    /// The declaration of that value's element.
    valued: Option<u32>,
    /// Where that value's text is.
    origin: Origin,
    default_prefixes: PrefixList<'a>,
    leaf: Option<plain::Leaf>,
    envelope: outside::Envelope,
    input: I,
}

#[derive(Clone, Copy)]
enum Origin {
    Window,
    LastText,
    Pieces,
}

impl<'a> Cursor<'a, Input<'a>> {
    /// Reads text that is already decoded, whatever encoding it declares.
    pub fn from_text(tables: &'a Tables, text: &'a str, root: Root, options: &ReadOptions) -> Self {
        Self::new(tables, Input::text(text), root, options)
    }
}

impl<'a, I: Supply + 'a> Cursor<'a, I> {
    pub fn new(tables: &'a Tables, input: I, root: Root, options: &ReadOptions) -> Self {
        let mut reader = Reader::new(&options.limits);
        (reader.namespaces_mut()).number_scope(|namespace| tables.namespace_number(namespace));
        Self {
            reader,
            engine: Engine::new(tables, root, options),
            attributes: KeptAttributes::new(),
            has_xsi: false,
            value: None,
            valued: None,
            origin: Origin::LastText,
            default_prefixes: PrefixList(&[]),
            leaf: None,
            envelope: outside::Envelope::new(options),
            input,
        }
    }

    /// Validates the whole document.
    pub fn validate(mut self) -> Result<(), Error> {
        self.validate_rest()
    }
}

impl<'a, I: Supply + 'a> Deref for Cursor<'a, I> {
    type Target = Cursor<'a>;

    fn deref(&self) -> &Cursor<'a> {
        self
    }
}

impl<'a, I: Supply + 'a> DerefMut for Cursor<'a, I> {
    fn deref_mut(&mut self) -> &mut Cursor<'a> {
        self
    }
}

impl<'a> Cursor<'a> {
    /// The next event. Text comes only where it is content: decoded, not normalised.
    #[allow(clippy::should_implement_trait)]
    pub fn next(&mut self) -> Result<Event, Error> {
        self.open_leaf();
        self.value = None;
        loop {
            let event = self.advance::<true>()?;
            self.engine.verdict()?;
            if let Some(event) = event {
                return Ok(event);
            }
        }
    }

    /// Like [`Cursor::next`], but gives the event along with what was wrong up to it.
    pub(crate) fn next_with_faults(&mut self) -> Result<(Event, Vec<Error>), Error> {
        loop {
            if let Some(event) = self.advance::<true>()? {
                return Ok((event, std::mem::take(&mut self.engine.found)));
            }
        }
    }

    /// Passes one token through the engine, and gives its event if it has one. `KEEP` keeps what
    /// only the accessors need.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance<const KEEP: bool>(&mut self) -> Result<Option<Event>, Error> {
        let event = match self.engine.frames.last() {
            Some(frame) => self
                .reader
                .next(&mut self.input, frame.holds == Holds::Elements)
                .map_err(|error| self.with_path(error))?,
            None => self.token_outside_root()?,
        };
        let site = Site::Read(&self.reader, Mark::StartTag);
        let is_shown = match event {
            Event::Start => self.start::<KEEP>() || self.omit_element().map(|()| false)?,
            Event::Text => self.engine.text(self.reader.text(), &site),
            Event::End => {
                self.engine.end(&site);
                true
            }
            Event::Eof => {
                self.engine.finish();
                true
            }
        };
        Ok(is_shown.then_some(event))
    }

    #[cold]
    fn with_path(&self, error: Error) -> Error {
        self.engine
            .place(error, &Site::Read(&self.reader, Mark::Token))
    }

    /// The reader's next token, away from the inner loops.
    #[inline(never)]
    fn token(&mut self) -> Result<Event, Error> {
        self.reader
            .next(&mut self.input, false)
            .map_err(|error| self.with_path(error))
    }

    #[cold]
    fn omit_element(&mut self) -> Result<(), Error> {
        let mut depth = 1;
        while depth > 0 {
            match self.token()? {
                Event::Start => depth += 1,
                Event::End | Event::Eof => depth -= 1,
                Event::Text => {}
            }
        }
        Ok(())
    }

    /// After the start of an element with simple or empty content, reads through its end tag.
    /// [`Cursor::text`] is then the normalised value.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn read_value(&mut self) -> Result<(), Error> {
        let Some(leaf) = self.leaf.take() else {
            return self.read_opened_value();
        };
        self.reader.pass_plain(leaf.after);
        let text = leaf.text.unwrap_or(Value::EMPTY.text);
        (self.valued, self.origin) = (Some(leaf.element), Origin::Window);
        self.value = Some(Value {
            text,
            default: None,
        });
        Ok(())
    }

    fn read_opened_value(&mut self) -> Result<(), Error> {
        (self.valued, self.origin) = (self.element(), Origin::LastText);
        let value = match self.engine.holds() {
            Holds::Value(ty) if self.reader.text_and_end() => {
                let site = Site::Read(&self.reader, Mark::StartTag);
                self.engine
                    .end_with_value(ty, self.reader.text(), false, &site)
            }
            Holds::Nothing if self.reader.end_of_empty_element() => {
                self.engine.end(&Site::Read(&self.reader, Mark::StartTag))
            }
            _ => self.read_pieces()?,
        };
        if let Some(default) = value.default {
            self.default_prefixes = default.prefixes();
        }
        self.value = Some(value);
        self.engine.verdict()
    }

    #[inline(never)]
    fn read_pieces(&mut self) -> Result<Value<'a>, Error> {
        let depth = self.engine.frames.len();
        self.origin = Origin::Pieces;
        loop {
            let event = self.token()?;
            let site = Site::Read(&self.reader, Mark::StartTag);
            match event {
                Event::Text => drop(self.engine.text(self.reader.text(), &site)),
                Event::Start => self.start_in_value()?,
                Event::End | Event::Eof => {
                    let value = self.engine.end(&site);
                    if self.engine.frames.len() < depth.max(1) {
                        return Ok(value);
                    }
                }
            }
            self.engine.verdict()?;
        }
    }

    #[inline(never)]
    fn start_in_value(&mut self) -> Result<(), Error> {
        match self.start::<false>() {
            true => Ok(()),
            false => self.omit_element(),
        }
    }

    /// Validates what is left of the document.
    pub fn validate_rest(&mut self) -> Result<(), Error> {
        self.run().map_err(|first| self.fail(first))
    }

    /// Runs to the end of the document, or to the next error.
    fn run(&mut self) -> Result<(), Error> {
        self.open_leaf();
        loop {
            let event = match self.pass_leaves() {
                None => self.advance::<false>()?,
                plain => plain,
            };
            match event {
                Some(Event::Eof) => return self.engine.verdict(),
                Some(Event::Start) => {
                    if let Holds::Value(ty) = self.engine.holds()
                        && self.reader.text_and_end()
                    {
                        let site = Site::Read(&self.reader, Mark::StartTag);
                        self.engine
                            .end_with_value(ty, self.reader.text(), false, &site);
                    }
                }
                _ => {}
            }
            self.engine.verdict()?;
        }
    }

    /// If all errors are wanted, validates the rest and appends what that finds to `first`.
    pub fn fail(&mut self, first: Error) -> Error {
        let limit = self.engine.all_errors.then_some(self.engine.limits.errors);
        Engine::gather(first, limit, || self.run())
    }

    /// Takes the notes on what a lenient read has left out or mended so far.
    pub fn skipped(&mut self) -> Vec<Error> {
        let mut notes = std::mem::take(&mut self.engine.skipped);
        // Those of the mender were there from the start.
        notes.sort_by_key(|note| (note.line().is_none(), note.line(), note.column()));
        notes
    }

    /// The last piece of text, or the value that [`Cursor::read_value`] has read.
    #[inline]
    pub fn text(&self) -> &str {
        let Some(value) = &self.value else {
            return self.reader.text();
        };
        let given = match (self.origin, value.default) {
            (Origin::Window, _) => self.reader.window(),
            (_, Some(default)) => &default.text,
            (Origin::Pieces, None) => &self.engine.pieces,
            (Origin::LastText, None) => self.reader.text(),
        };
        match &value.text {
            Normalised::Given(range) => &given[range.clone()],
            Normalised::Scratch => &self.engine.scratch,
        }
    }

    /// Whether the element that [`Cursor::read_value`] has read was empty and took its default.
    #[inline]
    pub fn defaulted(&self) -> bool {
        self.value
            .as_ref()
            .is_some_and(|value| value.default.is_some())
    }

    /// The prefixes for [`Cursor::text`]: the schema's for a default, otherwise the element's.
    #[inline]
    pub fn value_prefixes(&self) -> &dyn Prefixes {
        match self.defaulted() {
            true => &self.default_prefixes,
            false => self.reader.namespaces(),
        }
    }

    /// The prefixes in scope for the element that has just started or ended.
    #[inline]
    pub fn namespaces(&self) -> &Namespaces {
        self.reader.namespaces()
    }

    /// The line and column of the last start tag. Asking in document order is cheap.
    pub fn position(&self) -> (u64, u64) {
        let position = self.reader.position(Mark::StartTag);
        (position.line, position.column)
    }

    /// The path to the innermost open element.
    pub fn path(&self) -> String {
        self.path_to(self.leaf.as_ref().map(|leaf| leaf.element))
    }

    /// The path to the element of [`Cursor::text`], which may be closed by now.
    pub fn value_path(&self) -> String {
        match self.value {
            Some(_) => self.path_to(self.valued),
            None => self.path(),
        }
    }

    fn path_to(&self, child: Option<u32>) -> String {
        match child.map(|child| self.engine.tables.element(child).name) {
            Some(name) => self.engine.path_to_child(self.engine.expanded(name)),
            None => self.engine.path(),
        }
    }

    /// How many elements are open.
    #[inline]
    pub fn depth(&self) -> usize {
        self.engine.frames.len() + usize::from(self.leaf.is_some())
    }

    /// Makes the positions those of the text that this one was made from, with these notes on it.
    pub(crate) fn continue_mending(&mut self, origins: Origins, notes: Vec<Error>) {
        self.reader.set_origins(origins);
        self.engine.skipped = notes;
    }

    pub fn xml_1_1(&self) -> bool {
        self.reader.xml_1_1()
    }

    /// The DOCTYPE as it stands in the document.
    pub fn doctype(&self) -> Option<&str> {
        self.reader.doctype()
    }

    /// The names of the DOCTYPE's unparsed entities, sorted.
    pub fn unparsed_entities(&self) -> Vec<&str> {
        let mut names: Vec<&str> = self.reader.unparsed_entities().collect();
        names.sort_unstable();
        names
    }
}
