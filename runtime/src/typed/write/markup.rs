//! The characters of XML: tags, escaping and indentation.

use std::io::Write;

use crate::typed::Result;
use crate::xml::encode::{Context, Encoder};
use crate::xml::escape::{self, Place};

/// Output is handed on in pieces of about this size.
const BUFFER: usize = 64 << 10;

pub(super) struct Markup {
    pub out: String,
    /// Whether everything stays in `out`.
    is_kept: bool,
    indent: Option<String>,
    pub xml_1_1: bool,
    /// `None` for UTF-8.
    pub encoder: Option<Encoder>,
    /// Whether an empty element gets an end tag.
    pub end_tags: bool,
    /// Whether the text of the last start tag's element goes into CDATA sections.
    pub is_cdata: bool,
    /// The names of the open elements, one after another.
    names: String,
    open: Vec<Open>,
    /// Where the name in the unfinished start tag stands in `out`.
    name: std::ops::Range<usize>,
}

struct Open {
    /// Where its name starts.
    name: usize,
    /// Whether white space may go between its children.
    may_indent: bool,
    is_cdata: bool,
}

/// Appends a space and an attribute, whose name comes in two parts.
#[inline]
pub(super) fn push_attribute(
    out: &mut String,
    [qualifier, local]: [&str; 2],
    value: &str,
    xml_1_1: bool,
) -> Result<()> {
    out.push(' ');
    out.push_str(qualifier);
    out.push_str(local);
    out.push_str("=\"");
    let written = escape::push(out, value, Place::Attribute, xml_1_1);
    out.push('"');
    written
}

impl Markup {
    pub fn new(is_kept: bool, indent: Option<String>) -> Self {
        Self {
            out: String::with_capacity(1024),
            is_kept,
            indent,
            xml_1_1: false,
            encoder: None,
            end_tags: false,
            is_cdata: false,
            names: String::with_capacity(128),
            open: Vec::with_capacity(16),
            name: 0..0,
        }
    }

    #[inline]
    pub fn start_tag(&mut self, qualifier: &str, local: &str) {
        if self.indent.is_some() && self.open.last().is_some_and(|open| open.may_indent) {
            self.new_line();
        }
        self.out.push('<');
        let start = self.out.len();
        if !qualifier.is_empty() {
            self.out.push_str(qualifier);
        }
        self.out.push_str(local);
        self.name = start..self.out.len();
    }

    fn new_line(&mut self) {
        if let Some(indent) = &self.indent {
            self.out.push('\n');
            self.open.iter().for_each(|_| self.out.push_str(indent));
        }
    }

    pub fn attribute(&mut self, qualifier: &str, local: &str, value: &str) -> Result<()> {
        push_attribute(&mut self.out, [qualifier, local], value, self.xml_1_1)
    }

    /// Ends the start tag of an element that stays open.
    pub fn begin_content(&mut self, may_indent: bool) {
        self.open.push(Open {
            name: self.names.len(),
            may_indent,
            is_cdata: self.is_cdata,
        });
        self.names.push_str(&self.out[self.name.clone()]);
        self.out.push('>');
    }

    /// Ends the start tag, and the element after `text`.
    #[inline]
    pub fn whole_element(&mut self, text: &str) -> Result<()> {
        if text.is_empty() && !self.end_tags {
            self.out.push_str("/>");
        } else {
            self.out.push('>');
            self.escape(text, self.is_cdata)?;
            self.out.push_str("</");
            self.out.extend_from_within(self.name.clone());
            self.out.push('>');
        }
        Ok(())
    }

    pub fn text(&mut self, text: &str) -> Result<()> {
        self.escape(text, self.open.last().is_some_and(|open| open.is_cdata))
    }

    pub fn end_tag(&mut self) {
        if let Some(Open {
            name: start,
            may_indent,
            ..
        }) = self.open.pop()
        {
            if may_indent {
                self.new_line();
            }
            self.out.push_str("</");
            self.out.push_str(&self.names[start..]);
            self.out.push('>');
            self.names.truncate(start);
        }
    }

    #[inline]
    fn escape(&mut self, text: &str, is_cdata: bool) -> Result<()> {
        match is_cdata && !text.is_empty() {
            true => escape::push_cdata(&mut self.out, text, self.xml_1_1),
            false => escape::push(&mut self.out, text, Place::Text, self.xml_1_1),
        }
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.out.len() >= BUFFER && !self.is_kept
    }

    pub fn hand_on(&mut self, sink: &mut dyn Write) -> Result<()> {
        match &self.encoder {
            Some(encoder) => sink
                .write_all(&encoder.encode(&encoder.with_references(&self.out, Context::Text)?)?)?,
            None => sink.write_all(self.out.as_bytes())?,
        }
        self.out.clear();
        Ok(())
    }

    /// Writes what stands before the root, where no reference can stand for a character.
    pub fn prolog(&mut self, prolog: &str, sink: &mut dyn Write) -> Result<()> {
        match &self.encoder {
            Some(encoder) => sink.write_all(&encoder.encode(prolog)?)?,
            None => self.out.push_str(prolog),
        }
        Ok(())
    }

    /// Gives the text if it is kept. Otherwise ends the last line, and flushes the document.
    pub fn finish(&mut self, sink: &mut dyn Write) -> Result<String> {
        if !self.is_kept {
            self.out.push('\n');
            self.hand_on(sink)?;
            sink.flush()?;
        }
        Ok(std::mem::take(&mut self.out))
    }
}
