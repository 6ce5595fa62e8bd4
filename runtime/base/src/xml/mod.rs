//! A streaming reader and a writer for XML 1.0 and 1.1 with namespaces.
//!
//! Bytes pass through three stages: `decode` turns them into text, `input` checks the characters
//! and holds a window on them, and `reader` cuts the window into tokens. It can also give
//! the nodes of a tree as tokens.

mod aside;
mod bytes;
#[cfg(feature = "encodings")]
mod charset;
mod check;
mod decode;
mod doctype;
pub mod encode;
mod encoding;
mod entities;
mod entity_values;
pub mod escape;
mod input;
mod into_tree;
mod namespaces;
mod open;
mod reader;
mod scanner;
mod simplify;
mod spare;
mod tag;
#[cfg(test)]
mod tests;
mod text_mends;
mod window;
mod writer;

pub use aside::Aside;
pub use check::check_schema_text;
pub use decode::{byte_offsets, decode, decode_as, decode_given};
pub use escape::{check_characters, escape_attribute, escape_text};
pub use namespaces::Namespaces;
pub use reader::Event;
pub use simplify::{line_feeds, simplifications, with_replacements};

pub use crate::position::Position;
pub use bytes::{NameBytes, starts_alike};
pub use encoding::declared;
pub use input::{Input, Supply};
pub use reader::{InTag, Mark, Markup, PlainName, PlainText, RawName, Reader, StandIns, TagEnd};
pub use text_mends::TextMends;
pub use writer::{NAMESPACE_MARK, Scope, XmlWriter};

use crate::{Error, ErrorKind};

/// A breach of XML's own rules.
#[cold]
fn ill_formed(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Syntax, "well-formed", message)
}
