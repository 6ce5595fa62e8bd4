//! The characters of XML: tags, escaping and indentation.

use std::io::Write;

use crate::typed::Result;
use crate::xml::escape::{self, Place};

/// Output is handed on in pieces of about this size.
const BUFFER: usize = 64 << 10;

pub(super) struct Markup<'a> {
    pub out: String,
    /// Without one, everything stays in `out`.
    sink: Option<Box<dyn Write + 'a>>,
    indent: Option<String>,
    pub xml_1_1: bool,
    /// The names of the open elements, one after another.
    names: String,
    /// Where each open element's name starts, and whether white space may go between its children.
    open: Vec<(usize, bool)>,
    /// Where the name in the unfinished start tag stands in `out`.
    name: std::ops::Range<usize>,
}

impl<'a> Markup<'a> {
    pub fn new(sink: Option<Box<dyn Write + 'a>>, indent: Option<String>) -> Self {
        Self {
            out: String::new(),
            sink,
            indent,
            xml_1_1: false,
            names: String::new(),
            open: Vec::new(),
            name: 0..0,
        }
    }

    #[inline]
    pub fn start_tag(&mut self, qualifier: &str, local: &str) {
        if self.indent.is_some() && self.open.last().is_some_and(|&(_, may_indent)| may_indent) {
            self.new_line();
        }
        self.out.push('<');
        let start = self.out.len();
        self.out.push_str(qualifier);
        if !local.is_empty() {
            self.out.push_str(local);
        }
        self.name = start..self.out.len();
    }

    fn new_line(&mut self) {
        if let Some(indent) = &self.indent {
            self.out.push('\n');
            self.open.iter().for_each(|_| self.out.push_str(indent));
        }
    }

    pub fn attribute(&mut self, qualifier: &str, local: &str, value: &str) -> Result<()> {
        self.out.push(' ');
        self.out.push_str(qualifier);
        self.out.push_str(local);
        self.out.push_str("=\"");
        let written = self.escape(value, Place::Attribute);
        self.out.push('"');
        written
    }

    /// Ends the start tag of an element that stays open.
    pub fn begin_content(&mut self, may_indent: bool) {
        self.open.push((self.names.len(), may_indent));
        self.names.push_str(&self.out[self.name.clone()]);
        self.out.push('>');
    }

    /// Ends the start tag, and the element after `text`.
    #[inline]
    pub fn whole_element(&mut self, text: &str) -> Result<()> {
        if text.is_empty() {
            self.out.push_str("/>");
        } else {
            self.out.push('>');
            self.escape(text, Place::Text)?;
            self.out.push_str("</");
            self.out.extend_from_within(self.name.clone());
            self.out.push('>');
        }
        self.spill()
    }

    pub fn text(&mut self, text: &str) -> Result<()> {
        self.escape(text, Place::Text)?;
        self.spill()
    }

    pub fn end_tag(&mut self) -> Result<()> {
        if let Some((start, may_indent)) = self.open.pop() {
            if may_indent {
                self.new_line();
            }
            self.out.push_str("</");
            self.out.push_str(&self.names[start..]);
            self.out.push('>');
            self.names.truncate(start);
        }
        self.spill()
    }

    #[inline]
    fn escape(&mut self, text: &str, place: Place) -> Result<()> {
        escape::push(&mut self.out, text, place, self.xml_1_1)
    }

    #[inline]
    fn spill(&mut self) -> Result<()> {
        if self.out.len() >= BUFFER {
            self.hand_on()
        } else {
            Ok(())
        }
    }

    fn hand_on(&mut self) -> Result<()> {
        if let Some(sink) = &mut self.sink {
            sink.write_all(self.out.as_bytes())?;
            self.out.clear();
        }
        Ok(())
    }

    /// Ends the last line of a document, and flushes it.
    pub fn finish(&mut self) -> Result<()> {
        if self.sink.is_some() {
            self.out.push('\n');
        }
        self.hand_on()?;
        Ok(self.sink.as_mut().map_or(Ok(()), Write::flush)?)
    }
}
