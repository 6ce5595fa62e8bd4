//! The engine, driven by a document: a pull cursor whose every event has been validated.

mod accepted;
mod guides;
mod kept;
mod outside;
mod plain;
mod plain_attributes;
mod start_tag;

use std::io::Read;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use super::report::FaultLog;
use super::values::{Normalised, Value};
use super::{Engine, Event, Fault, Holds, Root, Site};
use crate::chars::part;
use crate::names::{PrefixList, Prefixes};
use crate::tables::Tables;
use crate::tree::{NodeId, Prolog, Tree};
use crate::xml::{Aside, Input, Mark, Namespaces, Reader, StandIns, Supply};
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
    wrapper: outside::Wrapper,
    /// The elements of a tree that have been read, if that is wanted.
    taken: Option<Vec<Taken>>,
    input: I,
}

/// An element of a tree, and what the engine took it for.
#[derive(Debug, Clone, Copy)]
pub struct Taken {
    pub node: NodeId,
    pub particle: u32,
    /// `None` where nothing is validated.
    pub r#type: Option<u32>,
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

impl<'a, R: Read + 'a> Cursor<'a, Input<'a, R>> {
    /// Reads a tree as it is, without mends.
    pub fn of_tree(tables: &'a Tables, tree: Arc<Tree>, root: Root, options: &ReadOptions) -> Self {
        Self::of_mended_tree(tables, tree, Default::default(), root, options)
    }

    /// `mends` are the stand-ins to read, and the notes on them.
    pub(crate) fn of_mended_tree(
        tables: &'a Tables,
        tree: Arc<Tree>,
        mends: (Arc<StandIns>, Vec<Error>),
        root: Root,
        options: &ReadOptions,
    ) -> Self {
        let notes = [tree.notes.clone(), mends.1].concat();
        let reader = Reader::of_tree(tree, mends.0, &options.limits);
        let mut cursor = Self::with_reader(tables, reader, Input::text(""), root, options);
        (cursor.engine.skipped, cursor.taken) = (notes, options.keep_source.then(Vec::new));
        cursor
    }
}

impl<'a, I: Supply + 'a> Cursor<'a, I> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(tables: &'a Tables, input: I, root: Root, options: &ReadOptions) -> Self {
        Self::with_reader(tables, Reader::with_options(options), input, root, options)
    }

    // Inlined, since copying a cursor shows in the time of a small message.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn with_reader(
        tables: &'a Tables,
        mut reader: Reader,
        input: I,
        root: Root,
        options: &ReadOptions,
    ) -> Self {
        (reader.namespaces_mut()).number_scope(|namespace| tables.namespace_number(namespace));
        Self {
            reader,
            engine: Engine::new(tables, root, options),
            attributes: KeptAttributes::default(),
            has_xsi: false,
            value: None,
            valued: None,
            origin: Origin::LastText,
            default_prefixes: PrefixList(&[]),
            leaf: None,
            wrapper: outside::Wrapper::new(options),
            taken: None,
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
                if self.taken.is_some() && event == Event::Start {
                    self.note_taken();
                }
                return Ok(event);
            }
        }
    }

    #[cold]
    fn note_taken(&mut self) {
        let (node, particle, r#type) = (self.node(None), self.particle(), self.type_id());
        (self.taken.get_or_insert_default()).push(Taken {
            node,
            particle,
            r#type,
        });
    }

    /// With `keep_source`, the elements of the tree in the order in which they were read.
    pub fn take_taken(&mut self) -> Vec<Taken> {
        self.taken.take().unwrap_or_default()
    }

    /// From now on an invalid part is no error, and is left for [`Cursor::take_faults`].
    pub(crate) fn log_faults(&mut self) {
        self.engine.fault_log = Some(FaultLog::new(self.engine.limits.errors));
    }

    /// Once the faults of a whole document are logged, whether it refers to this ID and lacks it.
    pub(crate) fn lacks_id(&self, id: &str) -> bool {
        self.engine.references.is_waiting_for(id)
    }

    pub(crate) fn take_faults(&mut self) -> impl Iterator<Item = Fault> {
        self.engine.take_faults()
    }

    /// Passes one token through the engine, and gives its event if it has one. `KEEP` keeps what
    /// only the accessors need.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance<const KEEP: bool>(&mut self) -> Result<Option<Event>, Error> {
        let event = match self.engine.frames.last().map(|frame| frame.holds) {
            Some(holds) => (self.reader.next(&mut self.input, holds == Holds::Elements))
                .map_err(|error| self.with_path(error))?,
            None if self.is_at_root()? && self.plain_root::<KEEP>().is_some() => {
                return Ok(Some(Event::Start));
            }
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
            let event = match self.plain_step::<false>() {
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
        notes.extend(self.reader.take_notes());
        notes.sort_by_key(|note| (note.line().is_none(), note.line(), note.column()));
        notes
    }

    /// The last piece of text, or the value that [`Cursor::read_value`] has read.
    #[cfg_attr(not(debug_assertions), inline(always))]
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
            Normalised::Given(range) => part(given, range.clone()),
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

    /// What has stood before the root.
    pub fn prolog(&self) -> Prolog {
        self.reader.prolog()
    }

    /// Says whether to keep comments and instructions from now on, and gives the last answer.
    pub fn keep_asides(&mut self, keeps: bool) -> bool {
        self.reader.keep_asides(keeps)
    }

    /// Those that have been kept since the last call. They stand before the last event.
    pub fn take_asides(&mut self) -> impl Iterator<Item = Aside> + use<> {
        (self.reader.take_asides().into_iter()).map(|found| found.aside)
    }
}
