//! Reads the fields of a struct one after another, so that generated code needs no numbers.
//!
//! A field that may be absent gives its value without a `Result`, which makes generated code much
//! smaller. Its error waits in the reader, where it makes all later fields look absent.

use crate::typed::read::{FAILED, Reader, UNDECLARED};
use crate::typed::term::span;
use crate::typed::{Result, Term, Value};
use crate::{AnyAttribute, Error};

pub struct Fields<'r, 'a> {
    pub(super) reader: &'r mut Reader<'a>,
    /// The numbers of the next field's particle and attribute.
    particle: u32,
    attribute: u32,
    is_element: bool,
}

impl<'a> Reader<'a> {
    /// Enters the element that was peeked at, or else begins the `group` at particle `at`.
    #[inline]
    pub fn fields(&mut self, at: u32, group: Option<u32>) -> Result<Fields<'_, 'a>> {
        let is_element = group.is_none();
        if is_element {
            self.enter()?;
        }
        let particle = if is_element { 0 } else { at };
        Ok(Fields {
            reader: self,
            particle,
            attribute: 0,
            is_element,
        })
    }

    #[cold]
    fn postpone(&mut self, error: Error) {
        self.failure.get_or_insert(error);
        self.next = FAILED;
    }

    #[inline(never)]
    fn optional_child<T: Term>(&mut self, at: u32) -> Option<T> {
        T::read(self, at).map_err(|error| self.postpone(error)).ok()
    }

    #[inline(never)]
    fn children<T: Term>(&mut self, at: u32) -> Vec<T> {
        self.many(at)
            .map_err(|error| self.postpone(error))
            .unwrap_or_default()
    }
}

impl<'r, 'a> Fields<'r, 'a> {
    /// Passes over particles that have no field.
    #[inline]
    pub fn after(&mut self, gap: u32) -> &mut Self {
        self.particle += gap;
        self
    }

    /// Moves on by a field of so many particles, and gives the first if the next child is among them.
    #[inline]
    fn next_field(&mut self, particles: u32) -> Option<u32> {
        let at = self.particle;
        self.particle += particles;
        (self.peek().wrapping_sub(at) < particles).then_some(at)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn peek(&mut self) -> u32 {
        self.reader.peek().unwrap_or_else(|error| {
            self.reader.postpone(error);
            FAILED
        })
    }

    #[inline]
    pub fn one<T: Term>(&mut self) -> Result<T> {
        match self.next_field(const { span::<T>() }) {
            Some(at) => T::read(self.reader, at),
            None => self.reader.unexpected(),
        }
    }

    #[inline]
    pub fn optional<T: Term>(&mut self) -> Option<T> {
        let at = self.next_field(const { span::<T>() })?;
        self.reader.optional_child(at)
    }

    #[inline]
    pub fn many<T: Term>(&mut self) -> Vec<T> {
        match self.next_field(const { span::<T>() }) {
            Some(at) => self.reader.children(at),
            None => Vec::new(),
        }
    }

    #[inline]
    pub fn one_or_more<T: Term>(&mut self) -> Vec<T> {
        self.many()
    }

    pub fn mixed<T: Term>(&mut self) -> Result<Vec<T>> {
        self.reader.mixed()
    }

    #[inline]
    pub fn content<T: Value>(&mut self) -> Result<T> {
        match self.reader.next {
            FAILED => self.reader.unexpected(),
            _ => self.reader.content(),
        }
    }

    #[inline]
    pub fn attribute<T: Value>(&mut self) -> Result<T> {
        self.attribute += 1;
        let value = self.reader.attribute(self.attribute - 1);
        value.map_err(|error| self.reader.first_error(error))
    }

    #[inline]
    pub fn optional_attribute<T: Value>(&mut self) -> Option<T> {
        self.attribute += 1;
        let value = self.reader.optional_attribute(self.attribute - 1);
        value.map_err(|error| self.reader.postpone(error)).ok()?
    }

    pub fn any_attributes(&mut self) -> Vec<AnyAttribute> {
        self.reader.wildcard_attributes()
    }

    /// Leaves the element, or gives the error that is waiting.
    #[inline]
    pub fn finish(self) -> Option<Error> {
        if self.is_element {
            self.reader.leave().err()
        } else {
            None
        }
    }

    pub fn in_any_order(self) -> Rounds<'r, 'a> {
        self.reader.begin_unordered();
        Rounds {
            fields: self,
            elements_before: None,
        }
    }
}

/// Reads an `all` group by offering the next child to each field in turn, until none is left.
pub struct Rounds<'r, 'a> {
    pub(super) fields: Fields<'r, 'a>,
    /// How many elements had started when the last round began.
    elements_before: Option<u64>,
}

impl Rounds<'_, '_> {
    /// Begins a round, unless all children are read or the last round found no field for one.
    pub fn another(&mut self) -> bool {
        let reader = &mut *self.fields.reader;
        self.fields.particle = 0;
        let Some(before) = self.elements_before.replace(reader.ordinal) else {
            return true;
        };
        let next = reader.peek().map_err(|error| reader.postpone(error));
        next.is_ok_and(|next| next < UNDECLARED) && reader.ordinal > before
    }

    pub fn after(&mut self, gap: u32) -> &mut Self {
        self.fields.after(gap);
        self
    }

    pub fn one<T: Term>(&mut self, field: &mut Option<T>) {
        if let Some(value) = self.fields.optional() {
            *field = Some(value);
        }
    }

    pub fn optional<T: Term>(&mut self, field: &mut Option<Option<T>>) {
        self.one(field.get_or_insert(None));
    }

    pub fn many<T: Term>(&mut self, field: &mut Option<Vec<T>>) {
        field
            .get_or_insert_default()
            .append(&mut self.fields.many());
    }

    pub fn attribute<T: Value>(&mut self, field: &mut Option<T>) {
        if field.is_none() && self.fields.reader.next != FAILED {
            *field = self.fields.optional_attribute();
        }
    }

    pub fn optional_attribute<T: Value>(&mut self, field: &mut Option<Option<T>>) {
        field.get_or_insert_with(|| self.fields.optional_attribute());
    }

    pub fn any_attributes(&mut self, field: &mut Option<Vec<AnyAttribute>>) {
        field.get_or_insert_with(|| self.fields.any_attributes());
    }

    pub fn filled<T>(&mut self, field: Option<T>) -> Result<T> {
        field.map_or_else(|| self.fields.reader.unexpected(), Ok)
    }

    pub fn finish(self) -> Result<()> {
        self.fields.reader.end_unordered();
        self.fields.finish().map_or(Ok(()), Err)
    }
}
