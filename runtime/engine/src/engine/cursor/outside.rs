//! What may lie around the root: an envelope that the schema does not describe, or further documents.

use super::Cursor;
use super::start_tag::expand;
use crate::engine::{Event, Root};
use crate::xml::Mark;
use crate::{Error, ReadOptions};

/// How far the reading of an envelope has come.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wrapper {
    None,
    BeforePayload,
    AfterPayload,
}

impl Wrapper {
    pub(super) fn new(options: &ReadOptions) -> Self {
        if options.in_envelope {
            Self::BeforePayload
        } else {
            Self::None
        }
    }
}

impl Cursor<'_> {
    /// The next token while no element is open in the engine: the root's start, or the end.
    #[cold]
    pub(super) fn token_outside_root(&mut self) -> Result<Event, Error> {
        loop {
            match (self.token()?, self.wrapper) {
                (event, Wrapper::None) | (event @ Event::Eof, Wrapper::AfterPayload) => {
                    return Ok(event);
                }
                (Event::Start, Wrapper::BeforePayload) if self.is_payload() => {
                    self.wrapper = Wrapper::AfterPayload;
                    return Ok(Event::Start);
                }
                (Event::Eof, Wrapper::BeforePayload) => {
                    self.wrapper = Wrapper::None;
                    return Err(self
                        .reader
                        .position(Mark::Token)
                        .locate(self.engine.missing_payload()));
                }
                _ => {}
            }
        }
    }

    fn is_payload(&mut self) -> bool {
        let tables = self.engine.tables;
        (self.reader.namespaces_mut()).number_scope(|namespace| tables.namespace_number(namespace));
        let name = expand(&self.reader, self.reader.name());
        let payload = |number, local: &str| match self.engine.root {
            Root::Element(id) => tables.find_element(number, local).filter(|&own| own == id),
            _ => tables.find_element(number, local),
        };
        matches!(self.engine.root, Root::Type(_) | Root::Unchecked)
            || payload(name.number, name.local).is_some()
            || self.engine.meant(name, &payload).is_some()
    }

    /// Begins the next of several documents in a row; false if the input has ended. From now on a
    /// document ends with its root, so that nothing waits for input that belongs to the next.
    pub fn next_document(&mut self, options: &ReadOptions) -> Result<bool, Error> {
        self.engine = crate::engine::Engine::new(self.engine.tables, self.engine.root, options);
        self.wrapper = Wrapper::new(options);
        self.reader.next_document(&mut self.input)
    }
}
