//! Finding a document's encoding from its first bytes.

use std::borrow::Cow;

#[cfg(feature = "encodings")]
use super::charset::Charset;
use super::ill_formed;
use crate::Error;
use crate::chars::trim;

/// The longest XML declaration, in characters.
pub(super) const DECLARATION_SIZE: usize = 1024;

pub(super) enum Encoding {
    Utf8,
    Utf16 {
        big_endian: bool,
    },
    Latin1,
    Ascii,
    #[cfg(feature = "encodings")]
    Other(Charset, encoding_rs::Decoder),
}

impl Encoding {
    /// The encoding of the document that starts with `head`, and the length of its byte order mark.
    /// As in RFC 7303, a `given` name overrules the declaration, and a mark overrules both.
    pub(super) fn detect(head: &[u8], given: Option<&str>) -> Result<(Self, usize), Error> {
        let utf16 = |big_endian| Some(Self::Utf16 { big_endian });
        let (evident, mark) = match head {
            [0, 0, 0xFE, 0xFF, ..] | [0xFF, 0xFE, 0, 0, ..] => return Err(unsupported("UTF-32")),
            [0, 0, 0, b'<', ..] | [b'<', 0, 0, 0, ..] => return Err(unsupported("UTF-32")),
            [0x4C, 0x6F, 0xA7, 0x94, ..] => return Err(unsupported("EBCDIC")),
            [0xEF, 0xBB, 0xBF, ..] => (Some(Self::Utf8), 3),
            [0xFE, 0xFF, ..] => (utf16(true), 2),
            [0xFF, 0xFE, ..] => (utf16(false), 2),
            [0, b'<', ..] => (utf16(true), 0),
            [b'<', 0, ..] => (utf16(false), 0),
            _ => (None, 0),
        };
        if let Some(given) = given {
            return Ok(match (evident, Self::named(given)?) {
                (Some(evident), _) if mark > 0 => (evident, mark),
                (Some(with_order), Self::Utf16 { .. }) => (with_order, 0),
                (_, named) => (named, 0),
            });
        }
        let declaration = declaration(&head[mark..], matches!(evident, Some(Self::Utf16 { .. })));
        let Some(label) = declared(&declaration, "encoding") else {
            if evident.is_some() && mark == 0 {
                let error = ill_formed("the document is in UTF-16 but does not say so");
                return Err(error.with_expected("a byte order mark, or an XML declaration"));
            }
            return Ok((evident.unwrap_or(Self::Utf8), mark));
        };
        match (evident, Self::named(label)?) {
            (Some(Self::Utf8), Self::Utf8 | Self::Ascii) => Ok((Self::Utf8, mark)),
            (Some(Self::Utf16 { big_endian }), Self::Utf16 { .. }) => {
                let opposite = if big_endian { "utf-16le" } else { "utf-16be" };
                match label.eq_ignore_ascii_case(opposite) {
                    true => Err(contradiction(label, "the other byte order")),
                    false => Ok((Self::Utf16 { big_endian }, mark)),
                }
            }
            (Some(evident), _) => Err(contradiction(label, evident.name())),
            (None, Self::Utf16 { .. }) => Err(contradiction(label, "a one-byte encoding or UTF-8")),
            (None, named) => Ok((named, mark)),
        }
    }

    /// Knows every name that IANA registers for the built-in encodings, since WHATWG's table, which
    /// has the others, gives many of those to Windows-1252.
    pub(super) fn named(label: &str) -> Result<Self, Error> {
        if label.eq_ignore_ascii_case("utf-8") {
            return Ok(Self::Utf8);
        }
        Ok(match label.trim_ascii().to_ascii_lowercase().as_str() {
            "utf-8" | "utf8" | "csutf8" | "unicode-1-1-utf-8" | "unicode11utf8"
            | "unicode20utf8" | "x-unicode20utf8" => Self::Utf8,
            "utf-16le" | "csutf16le" | "unicodefeff" => Self::Utf16 { big_endian: false },
            "utf-16" | "utf16" | "csutf16" | "utf-16be" | "csutf16be" | "iso-10646-ucs-2"
            | "ucs-2" | "unicode" | "csunicode" | "unicodefffe" => Self::Utf16 { big_endian: true },
            "iso-8859-1" | "iso_8859-1" | "iso8859-1" | "iso88591" | "latin1" | "latin-1"
            | "l1" | "cp819" | "ibm819" | "iso-ir-100" | "csisolatin1" | "iso_8859-1:1987" => {
                Self::Latin1
            }
            "us-ascii" | "ascii" | "us" | "iso646-us" | "iso-ir-6" | "ansi_x3.4-1968"
            | "ansi_x3.4-1986" | "ibm367" | "cp367" | "csascii" => Self::Ascii,
            // IANA has this name and WHATWG lacks it.
            "latin-9" => return Self::other("iso-8859-15"),
            _ => return Self::other(label),
        })
    }

    #[cfg(feature = "encodings")]
    fn other(label: &str) -> Result<Self, Error> {
        let charset = Charset::named(&label.to_ascii_lowercase());
        let charset = charset.ok_or_else(|| unsupported(label))?;
        Ok(Self::Other(charset, charset.decoder()))
    }

    #[cfg(not(feature = "encodings"))]
    fn other(label: &str) -> Result<Self, Error> {
        Err(unsupported(label).with_expected(
            "UTF-8, UTF-16, ISO-8859-1 or US-ASCII; others need xsdc-runtime's feature `encodings`",
        ))
    }

    pub(super) fn name(&self) -> &'static str {
        match self {
            Self::Utf8 => "UTF-8",
            Self::Utf16 { .. } => "UTF-16",
            Self::Latin1 => "ISO-8859-1",
            Self::Ascii => "US-ASCII",
            #[cfg(feature = "encodings")]
            Self::Other(charset, _) => charset.name,
        }
    }
}

/// What may be the XML declaration. That is ASCII, so UTF-16 needs only its zero bytes taken out.
fn declaration(head: &[u8], is_utf16: bool) -> Cow<'_, str> {
    let head = head[..memchr::memchr(b'>', head).unwrap_or(head.len())].trim_ascii_start();
    if is_utf16 {
        let ascii = head
            .iter()
            .filter(|&&byte| byte != 0)
            .take(DECLARATION_SIZE);
        return ascii.map(|&byte| char::from(byte)).collect();
    }
    let length = if head.starts_with(b"<?xml") {
        head.len().min(DECLARATION_SIZE)
    } else {
        0
    };
    let head = &head[..length];
    str::from_utf8(head).map_or_else(|_| String::from_utf8_lossy(head), Cow::Borrowed)
}

/// The value of a part of the XML declaration at the start of `text`. This only peeks: the reader
/// checks the declaration's syntax once the text is decoded.
pub fn declared<'t>(text: &'t str, part: &str) -> Option<&'t str> {
    let text = text.trim_ascii_start().strip_prefix("<?xml")?;
    let text = text.strip_prefix([' ', '\t', '\n', '\r'])?;
    let text = &text[..memchr::memchr(b'>', text.as_bytes()).unwrap_or(text.len())];
    let mut starts = memchr::memchr_iter(part.as_bytes()[0], text.as_bytes());
    let rest = starts.find_map(|start| text[start..].strip_prefix(part))?;
    let rest = trim(trim(rest).strip_prefix('=')?);
    let quote = rest.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    Some(rest[1..].split_once(quote)?.0)
}

fn unsupported(label: &str) -> Error {
    ill_formed(format!("the encoding `{label}` is not supported"))
}

fn contradiction(label: &str, actual: &str) -> Error {
    ill_formed(format!(
        "the document declares the encoding `{label}`, but its first bytes are those of {actual}"
    ))
}
