//! Reads a document a child at a time.

use std::fmt;
use std::io::Read;

use super::names::{Prospect, prospect};
use super::{is_called, misuse, wrong_type};
use crate::limits::exceeded;
use crate::tables::ANY_TYPE;
use crate::typed::read::END;
use crate::typed::{Reader, Result, TEXT};
use crate::xml::Input;
use crate::{AnyAttribute, ElementContent, Error, ErrorKind, ReadOptions};

/// Reads a document a child at a time, from [`Element::stream`](crate::Element::stream).
///
/// It stands inside one element, at first the root. Each child can be read as a typed value,
/// entered or skipped; all of it is validated. The document is valid only once
/// [`finish`](Self::finish) has succeeded or [`each`](Self::each) has ended without an error.
///
/// It is `Send` when its input `R` is.
pub struct StreamReader<'a, R = Box<dyn Read + 'a>> {
    reader: Reader<'a, Input<'a, R>>,
    /// How many elements have been entered and not left.
    depth: usize,
    root_type: u32,
    attributes: Vec<AnyAttribute>,
    text: String,
    has_failed: bool,
    resumes: bool,
    most_errors: usize,
}

impl<'a, R: Read + 'a> StreamReader<'a, R> {
    pub(crate) fn new(reader: Reader<'a, Input<'a, R>>, options: &ReadOptions) -> Result<Self> {
        let mut stream = Self {
            reader,
            depth: 0,
            root_type: ANY_TYPE,
            attributes: Vec::new(),
            text: String::new(),
            has_failed: false,
            resumes: false,
            most_errors: options.limits.errors,
        };
        stream.enter()?;
        stream.root_type = stream.reader.cursor.type_id().unwrap_or(ANY_TYPE);
        Ok(stream)
    }

    /// From now on, an invalid child fails only the call that meets it. The error holds all that is
    /// wrong with that child, and reading goes on after it. The document is then valid only if no
    /// call has failed.
    pub fn resume_after_invalid(&mut self) {
        self.resumes = true;
    }

    /// Whether an error has ended the reading, so that every later call fails too.
    pub fn has_stopped(&self) -> bool {
        self.has_failed
    }

    /// The local name of the next child; `None` at the end of the current element.
    pub fn peek(&mut self) -> Result<Option<&str>> {
        Ok(self
            .step(Self::find_child)?
            .then(|| self.reader.cursor.name().2))
    }

    /// The namespace of the child that [`peek`](Self::peek) has found.
    pub fn namespace(&self) -> &str {
        self.reader.cursor.name().0
    }

    /// The line and column of the child that [`peek`](Self::peek) has found.
    pub fn position(&self) -> (u64, u64) {
        self.reader.cursor.position()
    }

    /// The text that [`peek`](Self::peek) has passed since the last tag, where text is content.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The attributes of the element that was entered last.
    pub fn attributes(&self) -> &[AnyAttribute] {
        &self.attributes
    }

    /// Reads the next child as a `T`, which is the type of its field in the generated code.
    pub fn read<T: ElementContent>(&mut self) -> Result<T> {
        self.step(|stream| {
            stream.expect_child()?;
            let reader = &mut *stream.reader;
            if !T::fits(reader.tables, reader.cursor.type_id().unwrap_or_default()) {
                return Err(reader.here(wrong_type::<T>(reader.cursor.name().2)));
            }
            reader.reset_stack();
            let value = T::read(reader, 0)?;
            let extra_attributes = std::mem::take(&mut reader.extras.extra_attributes);
            extra_attributes
                .iter()
                .try_for_each(|extra| extra.check_value_stands_alone())?;
            Ok(value)
        })
    }

    /// Goes into the next child.
    pub fn enter(&mut self) -> Result<()> {
        self.step(|stream| {
            stream.expect_child()?;
            stream.attributes = stream.reader.attributes_where(&|_| true);
            stream.reader.consume();
            stream.depth += 1;
            Ok(())
        })
    }

    /// Validates and passes over the next child.
    pub fn skip(&mut self) -> Result<()> {
        self.step(|stream| {
            stream.expect_child()?;
            stream.reader.consume();
            stream.pass_content()
        })
    }

    /// Validates and passes over the rest of the current element, and goes on in its parent.
    pub fn leave(&mut self) -> Result<()> {
        self.step(|stream| {
            stream.depth = stream
                .depth
                .checked_sub(1)
                .ok_or_else(|| misuse("no element is open"))?;
            stream.pass_content()
        })
    }

    /// Takes the notes on what a lenient read has left out so far.
    pub fn skipped(&mut self) -> Vec<Error> {
        self.reader.cursor.skipped()
    }

    /// Validates the rest of the document.
    pub fn finish(&mut self) -> Result<()> {
        while self.depth > 0 {
            self.leave()?;
        }
        self.step(|stream| stream.reader.peek().map(drop))
    }

    /// Every remaining element called `local` or `{namespace}local`, at any depth, as a `T`. The
    /// iterator ends with the document, or after an error that has [stopped](Self::has_stopped) the
    /// reading.
    ///
    /// A name that the schema does not declare below the root is an error. Where a wildcard could
    /// admit it, the error comes last, and only if `T` is not untyped and no element had the name.
    pub fn each<T: ElementContent>(&mut self, name: &str) -> impl Iterator<Item = Result<T>> {
        let (tables, name) = (self.reader.tables, name.to_owned());
        let (mut at_once, mut if_none) = match prospect(tables, self.root_type, &name) {
            Prospect::Impossible(error) => (Some(error), None),
            Prospect::Undeclared(error) if !T::fits(tables, ANY_TYPE) => (None, Some(error)),
            _ => (None, None),
        };
        std::iter::from_fn(move || {
            if self.has_failed {
                return None;
            }
            if at_once.is_none()
                && let Some(item) = self.next_called(&name).transpose()
            {
                if_none.take_if(|_| item.is_ok());
                return Some(item);
            }
            let error = at_once.take().or_else(|| if_none.take())?;
            self.has_failed = true;
            Some(Err(error))
        })
    }

    fn next_called<T: ElementContent>(&mut self, name: &str) -> Result<Option<T>> {
        while self.depth > 0 {
            if self.peek()?.is_none() {
                self.leave()?;
                continue;
            }
            let (namespace, _, local) = self.reader.cursor.name();
            if is_called((namespace, local), name) {
                return self.read().map(Some);
            }
            self.enter()?;
        }
        self.finish().map(|()| None)
    }

    /// After an error the place in the document is lost, so every later call fails too.
    fn step<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.has_failed {
            return Err(misuse("reading has stopped at an earlier error"));
        }
        step(self).map_err(|first| {
            if self.resumes {
                return self.resume(first);
            }
            self.has_failed = true;
            self.reader.cursor.fail(first)
        })
    }

    /// Validates the rest of the child in which `error` was found.
    #[cold]
    fn resume(&mut self, mut error: Error) -> Error {
        let can_go_on = |one: &Error| matches!(one.kind(), ErrorKind::Invalid | ErrorKind::Misuse);
        let is_fatal = |error: &Error| !error.all().all(can_go_on);
        self.has_failed = is_fatal(&error);
        let mut count = 1;
        while !self.has_failed && self.reader.cursor.depth() > self.depth {
            let Err(later) = self.reader.cursor.next() else {
                continue;
            };
            self.has_failed = is_fatal(&later);
            if count < self.most_errors || self.has_failed {
                error = error.followed_by(later);
            } else if count == self.most_errors {
                error = error.followed_by(exceeded("errors", count, "there are more errors"));
            }
            count += 1;
        }
        self.text.clear();
        // An error about the current element as a whole comes in place of its end tag.
        match self.depth == 0 || self.reader.cursor.depth() < self.depth {
            true => self.reader.stand_at_end(),
            false => self.reader.consume(),
        }
        error
    }

    fn find_child(&mut self) -> Result<bool> {
        if self.reader.peek()? == TEXT {
            self.text = self.reader.characters()?;
        }
        Ok(self.reader.peek()? != END)
    }

    fn expect_child(&mut self) -> Result<()> {
        let has_child = self.find_child()?;
        self.text.clear();
        has_child
            .then_some(())
            .ok_or_else(|| self.reader.here(misuse("the element has no further child")))
    }

    /// Reads through the end tag of the innermost open element.
    fn pass_content(&mut self) -> Result<()> {
        let mut open = 1_usize;
        while open > 0 {
            match self.reader.peek()? {
                END => open -= 1,
                TEXT => {}
                _ => open += 1,
            }
            self.reader.consume();
        }
        self.text.clear();
        Ok(())
    }
}

impl<'a, R: Read + 'a> fmt::Debug for StreamReader<'a, R> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("StreamReader")
            .field("path", &self.reader.cursor.path())
            .finish_non_exhaustive()
    }
}
