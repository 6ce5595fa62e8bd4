//! A streaming reader for XML 1.0 and 1.1 with namespaces.
//!
//! Bytes pass through three stages: `decode` turns them into text, `input` checks the characters
//! and holds a window on them, and `reader` cuts the window into tokens.

mod bytes;
#[cfg(feature = "encodings")]
mod charset;
mod check;
mod decode;
mod doctype;
pub mod encode;
mod encoding;
mod entities;
pub mod escape;
mod input;
mod namespaces;
mod open;
mod position;
mod reader;
mod scanner;
mod simplify;
mod spans;
mod tag;
#[cfg(test)]
mod tests;

pub use check::check_schema_text;
pub use decode::{decode, decode_as};
pub use escape::{escape_attribute, escape_text};
pub use namespaces::Namespaces;
pub use reader::Event;
pub use simplify::{line_feeds, simplifications};

pub use bytes::same;
pub use encoding::declared;
pub use input::{Input, Supply};
pub use position::{Locator, Origins, Position};
pub use reader::{Mark, Markup, PlainName, RawName, Reader, TagEnd};
pub use spans::Spans;

use crate::{Error, ErrorKind};

/// A breach of XML's own rules.
#[cold]
fn ill_formed(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Syntax, "well-formed", message)
}
