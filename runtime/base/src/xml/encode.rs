//! Text to bytes, in the encoding that a document declares.

use std::borrow::Cow;
use std::fmt::Write;

use super::encoding::Encoding;
use crate::Error;

pub struct Encoder(Encoding);

/// Where a character stands, which decides whether a reference can take its place.
#[derive(Clone, Copy, PartialEq)]
pub enum Context {
    Text,
    Tag,
    /// In an attribute's value, up to this quote.
    Value(char),
    Cdata,
    /// In a comment or an instruction, up to this text.
    Aside(&'static str),
    /// Outside the root, to the end of the markup.
    Verbatim,
}

impl Encoder {
    pub fn named(label: &str) -> Result<Self, Error> {
        Encoding::named(label).map(Self)
    }

    /// The encoder for a new document, and the name to declare for it. That is the registered name,
    /// since parsers differ in the aliases that they know. `label` only gives it its case.
    pub fn for_document(label: &str, is_declared: bool) -> Result<(Self, &str), Error> {
        let (encoding, label) = (Encoding::named(label)?, label.trim_ascii());
        let is_it = |name: &str| name.eq_ignore_ascii_case(label);
        let name = match encoding.name() {
            name if is_it(name) || is_it("UTF-16LE") || is_it("UTF-16BE") => label,
            name => name,
        };
        if name.starts_with(['x', 'X']) {
            let error = Error::invalid("well-formed", "other parsers do not know this encoding");
            return Err(error
                .with_value(label)
                .with_expected("a name that IANA lists"));
        }
        // Without a declaration a parser expects UTF-8, which has only ASCII in common with the rest.
        let encoding = match encoding {
            Encoding::Utf8 | Encoding::Utf16 { .. } => encoding,
            _ if !is_declared => Encoding::Ascii,
            _ => encoding,
        };
        Ok((Self(encoding), name))
    }

    /// The encoder for the document in `bytes`, and that document's byte order mark.
    pub fn of_bytes<'b>(bytes: &'b [u8], given: Option<&str>) -> Result<(Self, &'b [u8]), Error> {
        Encoding::detect(bytes, given).map(|(encoding, mark)| (Self(encoding), &bytes[..mark]))
    }

    /// Whether a reader needs a byte order mark.
    pub fn needs_mark(&self) -> bool {
        matches!(self.0, Encoding::Utf16 { .. })
    }

    /// Whether every parser reads the bytes for `character` as that character.
    pub fn can_hold(&self, character: char) -> bool {
        match &self.0 {
            Encoding::Utf8 | Encoding::Utf16 { .. } => true,
            Encoding::Latin1 => character <= '\u{FF}',
            Encoding::Ascii => character.is_ascii(),
            #[cfg(feature = "encodings")]
            Encoding::Other(charset, _) => charset.can_hold(character),
        }
    }

    /// Replaces what the encoding lacks by references. `markup` begins in `context`.
    pub fn with_references<'m>(
        &self,
        markup: &'m str,
        mut context: Context,
    ) -> Result<Cow<'m, str>, Error> {
        if markup.chars().all(|character| self.can_hold(character)) {
            return Ok(markup.into());
        }
        let mut out = String::with_capacity(markup.len());
        for (at, character) in markup.char_indices() {
            context = match (context, character) {
                (Context::Text, '<') if markup[at..].starts_with("<![CDATA[") => Context::Cdata,
                (Context::Text, '<') if markup[at..].starts_with("<!--") => Context::Aside("-->"),
                (Context::Text, '<') if markup[at..].starts_with("<?") => Context::Aside("?>"),
                (Context::Aside(end), '>') if markup[..=at].ends_with(end) => Context::Text,
                (Context::Text, '<') => Context::Tag,
                (Context::Tag, '"' | '\'') => Context::Value(character),
                (Context::Tag, '>') => Context::Text,
                (Context::Value(quote), _) if character == quote => Context::Tag,
                (Context::Cdata, '>') if markup[..at].ends_with("]]") => Context::Text,
                _ => context,
            };
            // Writing to a `String` cannot fail.
            let _ = match context {
                _ if self.can_hold(character) => out.write_char(character),
                Context::Tag | Context::Aside(_) | Context::Verbatim => {
                    return Err(self.refusal(character));
                }
                Context::Cdata => write!(out, "]]>&#x{:X};<![CDATA[", u32::from(character)),
                Context::Text | Context::Value(_) => write!(out, "&#x{:X};", u32::from(character)),
            };
        }
        Ok(out.into())
    }

    /// Refuses a character that has no bytes at all. New text goes through
    /// [`with_references`](Self::with_references) first.
    pub fn encode<'t>(&self, text: &'t str) -> Result<Cow<'t, [u8]>, Error> {
        self.bytes(text).ok_or_else(|| {
            let is_lacking = |one: &char| self.bytes(one.encode_utf8(&mut [0; 4])).is_none();
            self.refusal(text.chars().find(is_lacking).unwrap_or_default())
        })
    }

    fn bytes<'t>(&self, text: &'t str) -> Option<Cow<'t, [u8]>> {
        Some(match &self.0 {
            Encoding::Ascii | Encoding::Latin1 if !text.chars().all(|one| self.can_hold(one)) => {
                return None;
            }
            Encoding::Utf8 | Encoding::Ascii => text.as_bytes().into(),
            Encoding::Latin1 => text.chars().map(|character| character as u8).collect(),
            Encoding::Utf16 { big_endian: true } => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            Encoding::Utf16 { .. } => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            #[cfg(feature = "encodings")]
            Encoding::Other(charset, _) => charset.encode(text)?,
        })
    }

    fn refusal(&self, character: char) -> Error {
        let message = format!(
            "{} lacks this character, and no reference can stand here",
            self.0.name()
        );
        Error::invalid("well-formed", message).with_value(character)
    }
}
