//! What may lie around the root: an envelope that the schema does not describe, or further documents.

use super::Cursor;
use super::start_tag::expand;
use crate::engine::{Event, Root, Site};
use crate::names::{SOAP_1_1_NAMESPACE, SOAP_1_2_NAMESPACE};
use crate::xml::Mark;
use crate::{Error, ReadOptions};

/// An error shows this many characters of a SOAP fault.
const LONGEST_FAULT: usize = 1000;

/// How far the reading of an envelope has come.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wrapper {
    None,
    BeforePayload,
    AfterPayload,
    /// In a SOAP envelope, with this many elements open.
    BeforeBody(usize),
    InBody,
    AfterBody,
}

impl Wrapper {
    pub(super) fn new(options: &ReadOptions) -> Self {
        if options.in_soap_body {
            Self::BeforeBody(0)
        } else if options.in_envelope {
            Self::BeforePayload
        } else {
            Self::None
        }
    }
}

impl Cursor<'_> {
    /// Passes any prolog, and says whether the next start tag is that of the root, under its own name.
    #[cold]
    pub(super) fn is_at_root(&mut self) -> Result<bool, Error> {
        let is_at_tag = self.reader.pass_prolog(&mut self.input);
        Ok(is_at_tag.map_err(|error| self.with_path(error))?
            && self.wrapper == Wrapper::None
            && !self.engine.other_names.are_listed())
    }

    /// The next token while no element is open in the engine: the root's start, or the end.
    #[cold]
    pub(super) fn token_outside_root(&mut self) -> Result<Event, Error> {
        loop {
            let event = self.token()?;
            if event == Event::Start && self.wrapper != Wrapper::None {
                // The payload may use the prefixes of what is around it.
                let tables = self.engine.tables;
                (self.reader.namespaces_mut())
                    .number_scope(|namespace| tables.namespace_number(namespace));
            }
            match (event, self.wrapper) {
                (event, Wrapper::None)
                | (event @ Event::Eof, Wrapper::AfterPayload | Wrapper::AfterBody) => {
                    return Ok(event);
                }
                (Event::Start, Wrapper::BeforePayload) if self.is_payload() => {
                    self.wrapper = Wrapper::AfterPayload;
                    return Ok(Event::Start);
                }
                (Event::Eof, _) => {
                    self.wrapper = Wrapper::None;
                    return Err(self
                        .reader
                        .position(Mark::Token)
                        .locate(self.engine.missing_payload()));
                }
                (Event::Start, _) if self.is_soap("Fault") => return Err(self.soap_fault()?),
                (Event::Start, Wrapper::BeforeBody(1)) if self.is_soap("Body") => {
                    self.wrapper = Wrapper::InBody
                }
                (Event::Start, Wrapper::BeforeBody(open)) => {
                    self.wrapper = Wrapper::BeforeBody(open + 1)
                }
                (Event::End, Wrapper::BeforeBody(open)) => {
                    self.wrapper = Wrapper::BeforeBody(open - 1)
                }
                (Event::Start, Wrapper::InBody) => {
                    self.wrapper = Wrapper::AfterBody;
                    return Ok(Event::Start);
                }
                (Event::Start, Wrapper::AfterBody) => self.refuse_after_payload()?,
                _ => {}
            }
        }
    }

    fn is_soap(&self, local: &str) -> bool {
        let name = self.reader.name();
        let namespace = self.reader.namespaces().bound(name.binding);
        name.local() == local && [SOAP_1_1_NAMESPACE, SOAP_1_2_NAMESPACE].contains(&namespace)
    }

    /// Reads the fault that has just started, and gives its codes and reason as an error.
    fn soap_fault(&mut self) -> Result<Error, Error> {
        let position = self.reader.position(Mark::StartTag);
        let (mut said, mut open, mut is_detail) = (String::new(), 1, false);
        while open > 0 {
            match self.token()? {
                Event::Start => {
                    is_detail |= self.reader.name().local().eq_ignore_ascii_case("detail");
                    open += 1;
                    said.push(' ');
                }
                Event::Text if !is_detail && said.len() < LONGEST_FAULT => {
                    said += self.reader.text()
                }
                Event::Text => {}
                Event::End | Event::Eof => {
                    open -= 1;
                    is_detail &= open > 1;
                }
            }
        }
        self.wrapper = Wrapper::AfterPayload;
        let said = Vec::from_iter(said.split_whitespace()).join(" ");
        let said = String::from_iter(said.chars().take(LONGEST_FAULT));
        Ok(position.locate(Error::invalid(
            "soap-fault",
            format!("the envelope holds a SOAP fault: {said}"),
        )))
    }

    /// Only one element can be the payload, so another is an error unless the read is lenient.
    fn refuse_after_payload(&mut self) -> Result<(), Error> {
        let message = format!(
            "`{}` is not allowed after the payload",
            self.reader.name().local()
        );
        let (error, site) = (
            Error::invalid("soap", message),
            Site::Read(&self.reader, Mark::StartTag),
        );
        match self.engine.lenient {
            true => self.engine.skip(&site, |_| error),
            false => self.engine.report(&site, |_| error),
        }
        self.omit_element()
    }

    fn is_payload(&self) -> bool {
        let tables = self.engine.tables;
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
