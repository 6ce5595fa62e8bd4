//! The engine's events, as those who fill generated types see them.
//!
//! The engine has checked order and counts, and every child comes with its particle's number, so
//! looking one child ahead is all it takes to know where it goes.

mod named;
#[cfg(feature = "xsd11")]
pub(super) mod open;
mod unordered;
pub(super) mod untyped;

pub use named::VariantKeys;

use std::ops::{Deref, DerefMut};

use super::schema::translate_element;
use super::{Result, Schema, Tables};
use crate::document::Extras;
use crate::engine::{Cursor, Root};
use crate::limits::Stack;
use crate::xml::{Event, Supply};
use crate::{Error, ReadOptions};

/// Stands for an element without a declaration where an element's number is expected.
pub const UNDECLARED: u32 = u32::MAX - 5;
/// An error is waiting in [`Reader::failure`].
pub(super) const FAILED: u32 = u32::MAX - 4;
/// Stands for character data where a particle's number is expected.
pub const TEXT: u32 = u32::MAX - 3;
/// The parent's end tag is next.
pub(crate) const END: u32 = u32::MAX - 2;
/// The parent's end tag has been read along with its value.
pub(super) const CLOSED: u32 = u32::MAX - 1;
const UNREAD: u32 = u32::MAX;

/// Like its cursor, it is sized for its owner and unsized for all who use it.
pub struct Reader<'a, I: ?Sized = dyn Supply + 'a> {
    pub(crate) tables: &'a Tables,
    root: Root,
    /// The particle of the child that has been peeked at, or one of the marks above.
    pub(super) next: u32,
    /// How many elements have started.
    pub(super) ordinal: u64,
    /// The ordinal of the last element whose `xsi:type` chose a variant.
    pub(super) typed: u64,
    /// The error of a field that may be absent, until something that can fail hands it on.
    pub(super) failure: Option<Error>,
    pub(crate) extras: Extras,
    unordered: unordered::Unordered,
    untyped: untyped::Cache,
    /// For each open element that has a field for open content, innermost last.
    #[cfg(feature = "xsd11")]
    pub(super) open: Vec<open::Gathered>,
    stack: Stack,
    pub(crate) cursor: Cursor<'a, I>,
}

impl<'a, I> Reader<'a, I> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(
        cursor: Cursor<'a, I>,
        tables: &'a Tables,
        root: Root,
        options: &ReadOptions,
    ) -> Self {
        Self {
            cursor,
            tables,
            root,
            next: UNREAD,
            ordinal: 0,
            typed: 0,
            failure: None,
            extras: Extras::default(),
            unordered: Default::default(),
            untyped: untyped::Cache::default(),
            #[cfg(feature = "xsd11")]
            open: Vec::new(),
            stack: Stack::new(&options.limits),
        }
    }
}

impl<'a, I: Supply + 'a> Deref for Reader<'a, I> {
    type Target = Reader<'a>;

    fn deref(&self) -> &Reader<'a> {
        self
    }
}

impl<'a, I: Supply + 'a> DerefMut for Reader<'a, I> {
    fn deref_mut(&mut self) -> &mut Reader<'a> {
        self
    }
}

impl Reader<'_> {
    /// Counts the stack from the caller's frame, for a reader that outlives a call.
    pub(crate) fn reset_stack(&mut self) {
        self.stack.reset();
        // A value that failed may have left some.
        if self.unordered.is_active() {
            self.unordered = Default::default();
        }
        #[cfg(feature = "xsd11")]
        self.open.clear();
    }

    #[inline]
    fn check_stack(&self) -> Result<()> {
        self.stack.check().map_err(|error| self.here(error))
    }

    /// The next child's particle, [`TEXT`] or [`END`].
    #[inline]
    pub(crate) fn peek(&mut self) -> Result<u32> {
        if self.next == UNREAD {
            self.advance()?;
        }
        Ok(self.next)
    }

    fn advance(&mut self) -> Result<()> {
        self.take_event()?;
        #[cfg(feature = "xsd11")]
        while !self.open.is_empty() && self.next < UNDECLARED && self.gather_child()? {
            self.take_event()?;
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_event(&mut self) -> Result<()> {
        self.next = match self.cursor.next_quickly()? {
            Event::Start => {
                self.ordinal += 1;
                if self.unordered.is_active() {
                    self.note_unordered_child(self.cursor.particle());
                }
                self.cursor.particle()
            }
            Event::Text => TEXT,
            Event::End | Event::Eof => END,
        };
        Ok(())
    }

    /// Moves past what was peeked at; for a start tag, into the element.
    #[inline]
    pub(crate) fn consume(&mut self) {
        self.next = UNREAD;
    }

    /// For when the cursor has passed the parent's end tag without an event.
    pub(crate) fn stand_at_end(&mut self) {
        self.next = END;
    }

    /// The next child's particle, counted from `at`.
    #[inline]
    pub fn branch(&mut self, at: u32) -> Result<u32> {
        Ok(self.peek()?.wrapping_sub(at))
    }

    #[inline]
    pub(super) fn is_at(&mut self, at: u32, particles: u32) -> Result<bool> {
        Ok(self.branch(at)? < particles)
    }

    /// An element without attributes or content.
    #[inline]
    pub fn marker<E>(&mut self, variant: E) -> Result<E> {
        self.empty_element().map(|()| variant)
    }

    fn empty_element(&mut self) -> Result<()> {
        self.consume();
        if self.cursor.has_xsi() {
            self.keep_xsi()?;
        }
        self.cursor.read_value()
    }

    pub fn text<E>(&mut self, variant: fn(String) -> E) -> Result<E> {
        self.characters().map(variant)
    }

    /// All the text up to the next tag.
    pub(crate) fn characters(&mut self) -> Result<String> {
        let mut text = String::new();
        while self.peek()? == TEXT {
            text.push_str(self.cursor.text());
            self.consume();
        }
        Ok(text)
    }

    #[inline]
    pub(super) fn enter(&mut self) -> Result<()> {
        self.check_stack()?;
        self.consume();
        if self.cursor.has_xsi() {
            self.keep_xsi()?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn leave(&mut self) -> Result<()> {
        match self.peek()? {
            END | CLOSED => {
                self.consume();
                Ok(())
            }
            _ => self.unexpected(),
        }
    }

    /// The number in `schema` of the element that was peeked at.
    pub fn element_in(&self, schema: &Schema) -> u32 {
        let own = |element| translate_element(self.tables, element, schema.tables()).unwrap_or(END);
        self.cursor.element().map_or(UNDECLARED, own)
    }

    /// The number in `schema` of the type of the element that was peeked at.
    pub fn type_in(&mut self, schema: &Schema) -> u32 {
        if self.is_retyped() {
            self.typed = self.ordinal;
        }
        self.cursor
            .type_id()
            .and_then(|ty| schema.own_type(self.tables, ty))
            .unwrap_or(END)
    }

    /// Whether `xsi:type` has given the element a type that its declaration does not offer.
    fn is_retyped(&self) -> bool {
        match (self.cursor.element(), self.root, self.cursor.type_id()) {
            (Some(element), _, ty) => !ty.is_some_and(|ty| self.tables.element(element).offers(ty)),
            (None, Root::Type(declared), ty) => ty != Some(declared),
            (None, _, ty) => ty.is_some(),
        }
    }

    pub fn unexpected<T>(&mut self) -> Result<T> {
        Err(self.first_error(self.misfit()))
    }

    /// Valid content outside what was generated: other roots, or another crate's additions.
    #[cold]
    pub(super) fn misfit(&self) -> Error {
        self.here(Error::invalid(
            "generated-type",
            "the element is valid, but the Rust type has no place for it",
        ))
    }

    #[cold]
    pub(crate) fn here(&self, error: Error) -> Error {
        let (line, column) = self.cursor.position();
        error.at(line, column).with_path(self.cursor.path())
    }

    /// The error that is waiting, or else `error`.
    #[cold]
    pub(super) fn first_error(&mut self, error: Error) -> Error {
        self.failure.take().unwrap_or(error)
    }

    /// Places the error of a Rust type that does not take a valid value.
    #[cold]
    pub(super) fn refused(&self, error: Error) -> Error {
        self.here(error).with_path(self.cursor.value_path())
    }
}
