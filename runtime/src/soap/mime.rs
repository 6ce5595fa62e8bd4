//! Content types, and the multipart messages of MTOM.

use std::borrow::Cow;

use memchr::memmem;

use crate::ReadOptions;
use crate::typed::Result;
use crate::{Base64Binary, Error, xml};

/// A part of a multipart message that the envelope does not include by itself.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attachment {
    /// Its `Content-ID`, without angle brackets.
    pub id: String,
    /// Its `Content-Type`.
    pub content_type: String,
    /// What it holds.
    pub bytes: Vec<u8>,
}

pub(super) fn header<'h>(headers: &'h http::HeaderMap, name: &str) -> Cow<'h, str> {
    String::from_utf8_lossy(headers.get(name).map_or(&[], |value| value.as_bytes()))
}

/// The value of a parameter in a content type. Many senders leave out quotes that are required, and
/// a strict parser would refuse those.
pub(super) fn parameter(content_type: &str, wanted: &str) -> Option<String> {
    let mut rest = content_type;
    loop {
        let (name, after) = rest.split_once(';')?.1.split_once('=')?;
        let (value, after) = unquote(after.trim_start());
        if name
            .trim_start_matches([' ', '\t', ';'])
            .trim_end()
            .eq_ignore_ascii_case(wanted)
        {
            return Some(value);
        }
        rest = after;
    }
}

/// The value that `text` starts with, which is in quotes or ends at `;`, and the rest.
pub(super) fn unquote(text: &str) -> (String, &str) {
    let Some(quoted) = text.strip_prefix('"') else {
        let (value, rest) = text.split_at(text.find(';').unwrap_or(text.len()));
        return (value.trim_end().into(), rest);
    };
    let (mut value, mut characters) = (String::new(), quoted.chars());
    while let Some(character) = characters.next().filter(|&character| character != '"') {
        value.extend(if character == '\\' {
            characters.next()
        } else {
            Some(character)
        });
    }
    (value, characters.as_str())
}

pub(super) fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}

/// The encoding that the options name overrules the charset.
pub(super) fn decode<'b>(
    bytes: &'b [u8],
    content_type: &str,
    options: &ReadOptions,
) -> Result<Cow<'b, str>> {
    let given = options
        .encoding
        .clone()
        .or_else(|| parameter(content_type, "charset"));
    match (given.as_deref(), str::from_utf8(bytes)) {
        (Some(label), Ok(text)) if label.eq_ignore_ascii_case("utf-8") => Ok(text.into()),
        (given, _) => xml::decode_given(bytes, given).map(Cow::from),
    }
}

pub(super) fn is_multipart(content_type: &str) -> bool {
    (content_type.trim_start().get(..10))
        .is_some_and(|start| start.eq_ignore_ascii_case("multipart/"))
}

pub(super) fn malformed(fault: &str) -> Error {
    Error::invalid("multipart", format!("the multipart message {fault}"))
}

/// The part that holds the envelope, and the others.
pub(super) fn split(bytes: &[u8], content_type: &str) -> Result<(Attachment, Vec<Attachment>)> {
    let boundary =
        parameter(content_type, "boundary").ok_or_else(|| malformed("names no boundary"))?;
    let delimiter = format!("--{boundary}");
    let is_own_line = |&at: &usize| {
        let after = bytes[at + delimiter.len()..].first();
        (at == 0 || bytes[at - 1] == b'\n') && after.is_none_or(|byte| b"-\r\n \t".contains(byte))
    };
    let (mut parts, mut start) = (Vec::new(), None);
    for at in memmem::find_iter(bytes, &delimiter).filter(is_own_line) {
        parts.extend(start.map(|start| part(&bytes[start..at])).transpose()?);
        let end = *start.insert(at + delimiter.len());
        if bytes[end..].starts_with(b"--") {
            let first = parameter(content_type, "start");
            let is_first = |part: &Attachment| {
                first
                    .as_ref()
                    .is_none_or(|id| part.id == id.trim_matches(['<', '>']))
            };
            let first = parts
                .iter()
                .position(is_first)
                .ok_or_else(|| malformed("lacks its envelope"))?;
            return Ok((parts.remove(first), parts));
        }
    }
    Err(malformed("is cut off before its last boundary"))
}

/// `bytes` reach from the end of one delimiter to the start of the next.
fn part(bytes: &[u8]) -> Result<Attachment> {
    let (mut head, mut length, mut ending) = (String::new(), 0, "\r\n".len());
    for (number, line) in bytes.split_inclusive(|&byte| byte == b'\n').enumerate() {
        length += line.len();
        if number > 0 && matches!(line, b"\r\n" | b"\n") {
            ending = line.len();
            break;
        }
        // A line that starts with white space continues the one before.
        head.extend((!line.starts_with(b" ") && !line.starts_with(b"\t")).then_some('\n'));
        head += String::from_utf8_lossy(line).trim_end();
    }
    let field = |wanted: &str| {
        let mut fields = head.lines().filter_map(|line| line.split_once(':'));
        fields
            .find(|(name, _)| name.eq_ignore_ascii_case(wanted))
            .map_or("", |(_, value)| value.trim())
    };
    // The last line end belongs to the delimiter.
    let content = bytes
        .get(length..bytes.len().saturating_sub(ending))
        .unwrap_or_default();
    let bytes = match &*field("Content-Transfer-Encoding").to_lowercase() {
        "" | "binary" | "8bit" | "7bit" => content.to_vec(),
        "base64" => String::from_utf8_lossy(content)
            .parse::<Base64Binary>()?
            .to_vec(),
        other => {
            return Err(
                malformed("has a transfer encoding that is not supported").with_value(other)
            );
        }
    };
    let id = field("Content-ID").trim_matches(['<', '>']).into();
    Ok(Attachment {
        id,
        content_type: field("Content-Type").into(),
        bytes,
    })
}
