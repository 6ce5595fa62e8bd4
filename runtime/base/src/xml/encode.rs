//! Text to bytes, in the encoding that a document declares.

use std::borrow::Cow;
use std::fmt::Write;

use super::encoding::{Encoding, declared};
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
}

impl Encoder {
    pub fn named(label: &str) -> Result<Self, Error> {
        Encoding::named(label).map(Self)
    }

    /// The encoder for the document in `bytes`, and that document's byte order mark.
    pub fn of_bytes(bytes: &[u8]) -> Result<(Self, &[u8]), Error> {
        Encoding::detect(bytes).map(|(encoding, mark)| (Self(encoding), &bytes[..mark]))
    }

    /// The encoder for what the decoded document `text` declares.
    pub fn of_text(text: &str) -> Result<Self, Error> {
        Self::named(declared(text.trim_start_matches('\u{FEFF}'), "encoding").unwrap_or("UTF-8"))
    }

    /// Whether a reader needs a byte order mark.
    pub fn needs_mark(&self) -> bool {
        matches!(self.0, Encoding::Utf16 { .. })
    }

    pub fn can_hold(&self, character: char) -> bool {
        match &self.0 {
            Encoding::Utf8 | Encoding::Utf16 { .. } => true,
            Encoding::Latin1 => character <= '\u{FF}',
            Encoding::Ascii => character.is_ascii(),
            // Some encodings write a character as one that only looks like it.
            #[cfg(feature = "encodings")]
            Encoding::Other(decoder) => {
                let text = character.to_string();
                let (bytes, ..) = decoder.encoding().encode(&text);
                decoder.encoding().decode_without_bom_handling(&bytes).0 == text
            }
        }
    }

    /// Replaces what the encoding lacks by references. `markup` begins in `context`, and holds only
    /// tags, text and CDATA sections.
    pub fn with_references<'m>(
        &self,
        markup: &'m str,
        mut context: Context,
    ) -> Result<Cow<'m, str>, Error> {
        let can_hold = |character: char| character.is_ascii() || self.can_hold(character);
        if markup.chars().all(can_hold) {
            return Ok(markup.into());
        }
        let mut out = String::with_capacity(markup.len());
        for (at, character) in markup.char_indices() {
            context = match (context, character) {
                (Context::Text, '<') if markup[at..].starts_with("<![CDATA[") => Context::Cdata,
                (Context::Text, '<') => Context::Tag,
                (Context::Tag, '"' | '\'') => Context::Value(character),
                (Context::Tag, '>') => Context::Text,
                (Context::Value(quote), _) if character == quote => Context::Tag,
                (Context::Cdata, '>') if markup[..at].ends_with("]]") => Context::Text,
                _ => context,
            };
            // Writing to a `String` cannot fail.
            let _ = match context {
                _ if can_hold(character) => out.write_char(character),
                Context::Tag => return Err(self.refusal(character)),
                Context::Cdata => write!(out, "]]>&#x{:X};<![CDATA[", u32::from(character)),
                Context::Text | Context::Value(_) => write!(out, "&#x{:X};", u32::from(character)),
            };
        }
        Ok(out.into())
    }

    /// Refuses a character that the encoding lacks.
    pub fn encode<'t>(&self, text: &'t str) -> Result<Cow<'t, [u8]>, Error> {
        if let Some(lacking) = text
            .chars()
            .find(|&one| !one.is_ascii() && !self.can_hold(one))
        {
            return Err(self.refusal(lacking));
        }
        Ok(match &self.0 {
            Encoding::Utf8 | Encoding::Ascii => text.as_bytes().into(),
            Encoding::Latin1 => text.chars().map(|character| character as u8).collect(),
            Encoding::Utf16 { big_endian: true } => {
                text.encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            Encoding::Utf16 { .. } => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            #[cfg(feature = "encodings")]
            Encoding::Other(decoder) => decoder.encoding().encode(text).0,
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
