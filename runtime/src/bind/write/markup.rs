//! The characters of XML: tags, escaping and indentation.

use std::io::Write;

use crate::bind::Result;
use crate::{Error, chars};

/// Output is handed on in pieces of about this size.
const BUFFER: usize = 64 << 10;

const IN_TEXT: u8 = 1;
const IN_ATTRIBUTE: u8 = 2;

/// Where each byte may begin a character that cannot be written as it is.
const SPECIAL: [u8; 256] = {
    let mut special = [0; 256];
    let mut byte = 0;
    while byte < special.len() {
        special[byte] = match byte as u8 {
            b'\t' | b'\n' | b'"' => IN_ATTRIBUTE,
            0..0x20 | b'&' | b'<' | b'>' | 0x7F | 0xC2 | 0xE2 | 0xEF => IN_TEXT | IN_ATTRIBUTE,
            _ => 0,
        };
        byte += 1;
    }
    special
};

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

#[cold]
pub(crate) fn unwritable(character: char) -> Error {
    Error::invalid(
        "well-formed",
        format!(
            "XML cannot hold the character U+{:04X}",
            u32::from(character)
        ),
    )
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
    pub fn start_tag(&mut self, lead: &str, local: &str) {
        if self.indent.is_some() && self.open.last().is_some_and(|&(_, may_indent)| may_indent) {
            self.new_line();
        }
        self.out.push('<');
        let start = self.out.len();
        self.out.push_str(lead);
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

    pub fn attribute(&mut self, lead: &str, local: &str, value: &str) -> Result<()> {
        self.out.push(' ');
        self.out.push_str(lead);
        self.out.push_str(local);
        self.out.push_str("=\"");
        let written = self.escape(value, IN_ATTRIBUTE);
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
            self.escape(text, IN_TEXT)?;
            self.out.push_str("</");
            self.out.extend_from_within(self.name.clone());
            self.out.push('>');
        }
        self.spill()
    }

    pub fn text(&mut self, text: &str) -> Result<()> {
        self.escape(text, IN_TEXT)?;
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
    fn escape(&mut self, text: &str, place: u8) -> Result<()> {
        match text
            .bytes()
            .fold(0, |found, byte| found | SPECIAL[usize::from(byte)])
            & place
        {
            0 => {
                self.out.push_str(text);
                Ok(())
            }
            _ => self.escape_specials(text, place),
        }
    }

    fn can_hold(&self, character: char) -> bool {
        chars::is_xml_char(character) || (self.xml_1_1 && matches!(character, '\u{1}'..' '))
    }

    fn escape_specials(&mut self, text: &str, place: u8) -> Result<()> {
        let mut rest = text;
        while let Some(at) = rest
            .bytes()
            .position(|byte| SPECIAL[usize::from(byte)] & place != 0)
        {
            self.out.push_str(&rest[..at]);
            let mut characters = rest[at..].chars();
            match characters.next().unwrap_or_default() {
                '&' => self.out.push_str("&amp;"),
                '<' => self.out.push_str("&lt;"),
                '>' => self.out.push_str("&gt;"),
                '"' => self.out.push_str("&quot;"),
                character if !self.can_hold(character) => {
                    return Err(unwritable(character).with_value(text));
                }
                // A reader would change line ends, and XML 1.1 takes controls only in this form.
                character if character.is_control() || character == '\u{2028}' => {
                    self.out
                        .push_str(&format!("&#x{:X};", u32::from(character)));
                }
                character => self.out.push(character),
            }
            rest = characters.as_str();
        }
        self.out.push_str(rest);
        Ok(())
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
