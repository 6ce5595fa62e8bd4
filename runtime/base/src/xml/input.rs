//! Decoded text with its line ends normalised and its characters checked.

use std::borrow::Cow;
use std::io::Read;

use super::decode::{CHUNK, Decoder};
use super::encoding::declared;
use super::ill_formed;
use super::text_mends::TextMends;
use super::window::Window;
use crate::chars::{any_byte, is_xml_char};
use crate::{Error, ReadOptions};

/// An [`Input`] of any type. The reader is lent one for each token, and so is not generic.
pub trait Supply {
    /// Appends at least `wanted` bytes to `window` if there are that many; false if there are none.
    fn append(
        &mut self,
        window: &mut String,
        wanted: usize,
        mends: &mut TextMends,
    ) -> Result<bool, Error>;

    /// Whether the text so far declares XML 1.1.
    fn xml_1_1(&self) -> bool;

    /// The name of the encoding that the first bytes gave; `None` for text that came decoded.
    fn encoding(&self) -> Option<&'static str>;
}

/// Where a document comes from.
pub struct Input<'a, R = Box<dyn Read + 'a>> {
    source: Source<'a, R>,
    cleaner: Cleaner,
    /// What ended the last chunk early. It waits until the text before it has been read.
    fault: Option<Error>,
}

enum Source<'a, R> {
    /// A text, and how much of it has been read.
    Text(Cow<'a, str>, usize),
    Bytes(Decoder<R>),
}

impl<'a, R: Read> Input<'a, R> {
    pub fn text(text: impl Into<Cow<'a, str>>) -> Self {
        let text = text.into();
        let mark = text.len() - text.trim_start_matches('\u{FEFF}').len();
        Self::new(Source::Text(text, mark.min('\u{FEFF}'.len_utf8())))
    }

    pub fn bytes(source: R) -> Self {
        Self::new(Source::Bytes(Decoder::new(source)))
    }

    /// Like [`Input::bytes`], in the encoding that the options name, if they do.
    pub fn with_options(source: R, options: &ReadOptions) -> Self {
        let mut decoder = Decoder::new(source);
        decoder.given.clone_from(&options.encoding);
        Self::new(Source::Bytes(decoder))
    }

    fn new(source: Source<'a, R>) -> Self {
        Self {
            source,
            cleaner: Cleaner::default(),
            fault: None,
        }
    }
}

impl<R: Read> Supply for Input<'_, R> {
    fn xml_1_1(&self) -> bool {
        self.cleaner.xml_1_1 == Some(true)
    }

    fn encoding(&self) -> Option<&'static str> {
        match &self.source {
            Source::Bytes(decoder) => decoder.encoding_name(),
            Source::Text(..) => None,
        }
    }

    fn append(
        &mut self,
        window: &mut String,
        wanted: usize,
        mends: &mut TextMends,
    ) -> Result<bool, Error> {
        let before = window.len();
        while self.fault.is_none() && window.len() - before < wanted {
            self.fault = match self.source.next_chunk() {
                Ok(Some(chunk)) => {
                    Window::reserve(window, chunk.len());
                    self.cleaner.append(chunk, window, mends).err()
                }
                Ok(None) => break,
                Err(error) => Some(error),
            };
        }
        match self.fault.take_if(|_| window.len() == before) {
            Some(fault) => Err(fault),
            None => Ok(window.len() > before),
        }
    }
}

impl<R: Read> Source<'_, R> {
    fn next_chunk(&mut self) -> Result<Option<&str>, Error> {
        match self {
            Self::Bytes(decoder) => decoder.next_chunk(),
            Self::Text(text, read) => {
                let rest = &text[*read..];
                let cut = (CHUNK..rest.len()).find(|&cut| rest.is_char_boundary(cut));
                let chunk = &rest[..cut.unwrap_or(rest.len())];
                *read += chunk.len();
                Ok((!chunk.is_empty()).then_some(chunk))
            }
        }
    }
}

#[derive(Default)]
struct Cleaner {
    /// Unknown until the first chunk.
    xml_1_1: Option<bool>,
    after_carriage_return: bool,
}

impl Cleaner {
    fn append(
        &mut self,
        mut chunk: &str,
        out: &mut String,
        mends: &mut TextMends,
    ) -> Result<(), Error> {
        let peek = || declared(chunk, "version") == Some("1.1");
        let xml_1_1 = *self.xml_1_1.get_or_insert_with(peek);
        if !self.after_carriage_return {
            let (tidy, rest) = chunk.split_at(plain_length(chunk, is_unusual));
            out.push_str(tidy);
            chunk = rest;
        }
        while !chunk.is_empty() {
            if std::mem::take(&mut self.after_carriage_return) {
                let second_half = |next| next == '\n' || (xml_1_1 && next == '\u{85}');
                chunk = chunk.strip_prefix(second_half).unwrap_or(chunk);
            }
            let (plain, rest) = chunk.split_at(match xml_1_1 {
                false => plain_length(chunk, is_suspect),
                true => plain_length(chunk, is_suspect_in_1_1),
            });
            append_with_line_feeds(plain, out);
            self.after_carriage_return = plain.ends_with('\r');
            let mut rest = rest.chars();
            // After a carriage return, the next character may be the rest of its line end.
            if !self.after_carriage_return
                && let Some(character) = rest.next()
            {
                // A space takes the one byte that a control has, so no offset changes.
                let cleaned =
                    cleaned(character, xml_1_1).or_else(|fault| match character.is_ascii() {
                        true => mends
                            .forgive(out.len(), fault, "read as a space")
                            .map(|()| ' '),
                        false => Err(fault),
                    })?;
                out.push(cleaned);
            }
            chunk = rest.as_str();
        }
        Ok(())
    }
}

/// Appends `text` with each CR LF and lone CR as LF.
fn append_with_line_feeds(text: &str, out: &mut String) {
    let mut start = 0;
    for at in memchr::memchr_iter(b'\r', text.as_bytes()) {
        out.push_str(&text[start..at]);
        start = at + 1;
        if text.as_bytes().get(start) != Some(&b'\n') {
            out.push('\n');
        }
    }
    out.push_str(&text[start..]);
}

/// Whether `byte` is other than printable ASCII, a tab or a line feed. Most chunks have no such byte,
/// and this is the quickest test.
fn is_unusual(byte: u8) -> bool {
    !(b' '..0x7F).contains(&byte) & (byte.wrapping_sub(b'\t') > 1)
}

/// Whether `byte` may start a forbidden character, or one of XML 1.1's own line ends.
fn is_suspect(byte: u8) -> bool {
    ((byte < b' ') & (byte != b'\t') & (byte != b'\n') & (byte != b'\r')) | (byte == 0xEF)
}

fn is_suspect_in_1_1(byte: u8) -> bool {
    is_suspect(byte) | (byte == 0x7F) | (byte == 0xC2) | (byte == 0xE2)
}

/// The bytes before the first suspect one. Whole blocks are tested without a branch, which lets
/// the compiler use vector instructions.
fn plain_length(text: &str, is_suspect: impl Fn(u8) -> bool + Copy) -> usize {
    let is_plain = |block: &&[u8; 64]| !block.iter().fold(false, |any, &b| any | is_suspect(b));
    let blocks = text.as_bytes().as_chunks().0;
    let skipped = 64 * blocks.iter().take_while(is_plain).count();
    let rest = &text.as_bytes()[skipped..];
    match rest.len() < 64 && !any_byte(rest, is_suspect) {
        true => text.len(),
        false => skipped + rest.iter().take_while(|&&byte| !is_suspect(byte)).count(),
    }
}

fn cleaned(character: char, xml_1_1: bool) -> Result<char, Error> {
    let code = u32::from(character);
    match character {
        '\u{85}' | '\u{2028}' if xml_1_1 => Ok('\n'),
        '\u{1}'..='\u{1F}' | '\u{7F}'..='\u{9F}' if xml_1_1 => Err(ill_formed(format!(
            "XML 1.1 allows the character U+{code:04X} only as a reference"
        ))
        .with_expected(format!("`&#x{code:X};`"))),
        _ if is_xml_char(character) => Ok(character),
        _ => Err(ill_formed(format!(
            "XML does not allow the character U+{code:04X}"
        ))),
    }
}
