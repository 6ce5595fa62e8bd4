//! The one XML writer: tags, escaping, indentation and the encoding.

mod prolog;
mod scope;
mod tree;

use std::io::Write;

use crate::Error;
use crate::xml::Aside;
use crate::xml::encode::{Context, Encoder};
use crate::xml::escape::{self, Place};
pub use scope::{NAMESPACE_MARK, Scope};

/// Output is handed on in pieces of about this size.
const BUFFER: usize = 64 << 10;

pub struct XmlWriter {
    pub out: String,
    /// Whether it writes nothing, and only refuses what it could not write.
    pub is_mute: bool,
    indent: Option<String>,
    /// What each new line begins with, before its indentation.
    pub margin: String,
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

impl XmlWriter {
    pub fn new(indent: Option<String>) -> Self {
        Self {
            out: String::with_capacity(1024),
            is_mute: false,
            margin: String::new(),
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
        if self.is_mute {
            return;
        }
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
            self.out.extend(["\n", &self.margin]);
            self.open.iter().for_each(|_| self.out.push_str(indent));
        }
    }

    /// `qualifier` is nothing, or a prefix and a colon.
    #[inline]
    pub fn attribute(&mut self, qualifier: &str, local: &str, value: &str) -> Result<(), Error> {
        if self.is_mute {
            return escape::check_characters(value, self.xml_1_1);
        }
        self.out.push(' ');
        self.out.push_str(qualifier);
        self.out.push_str(local);
        self.out.push_str("=\"");
        let written = escape::push(&mut self.out, value, Place::Attribute, self.xml_1_1);
        self.out.push('"');
        written
    }

    /// Writes the `xmlns` attributes of the innermost scope.
    pub fn declarations(&mut self, scope: &Scope) -> Result<(), Error> {
        for (prefix, namespace) in scope.declarations() {
            scope::check_declaration(prefix, namespace)?;
            let qualifier = if prefix.is_empty() { "xmlns" } else { "xmlns:" };
            self.attribute(qualifier, prefix, namespace)?;
        }
        Ok(())
    }

    /// Ends the start tag of an element that stays open.
    #[inline]
    pub fn begin_content(&mut self, may_indent: bool) {
        if self.is_mute {
            return;
        }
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
    pub fn whole_element(&mut self, text: &str) -> Result<(), Error> {
        if self.is_mute {
            return escape::check_characters(text, self.xml_1_1);
        } else if text.is_empty() && !self.end_tags {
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

    #[inline]
    pub fn text(&mut self, text: &str) -> Result<(), Error> {
        match self.is_mute {
            true => escape::check_characters(text, self.xml_1_1),
            false => self.escape(text, self.open.last().is_some_and(|open| open.is_cdata)),
        }
    }

    pub fn aside(&mut self, aside: &Aside) -> Result<(), Error> {
        if self.is_mute {
            return aside.write_to(&mut String::new());
        } else if self.open.last().is_some_and(|open| open.may_indent) {
            self.new_line();
        }
        aside.write_to(&mut self.out)
    }

    #[inline]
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
    fn escape(&mut self, text: &str, is_cdata: bool) -> Result<(), Error> {
        match is_cdata && !text.is_empty() {
            true => escape::push_cdata(&mut self.out, text, self.xml_1_1),
            false => escape::push(&mut self.out, text, Place::Text, self.xml_1_1),
        }
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.out.len() >= BUFFER
    }

    pub fn hand_on(&mut self, sink: &mut dyn Write) -> Result<(), Error> {
        match &self.encoder {
            Some(encoder) => sink
                .write_all(&encoder.encode(&encoder.with_references(&self.out, Context::Text)?)?)?,
            None => sink.write_all(self.out.as_bytes())?,
        }
        self.out.clear();
        Ok(())
    }
}
