//! A streaming reader for XML 1.0 and 1.1 with namespaces.
//!
//! Bytes pass through three stages: `decode` turns them into text, `input` checks the characters
//! and holds a window on them, and `reader` cuts the window into tokens.

mod decode;
mod encoding;
mod namespaces;
mod position;

pub use decode::decode;
pub use namespaces::{Namespaces, XML_NAMESPACE, XMLNS_NAMESPACE, XSI_NAMESPACE};

use crate::{Error, ErrorKind};

/// A breach of XML's own rules.
#[cold]
fn ill_formed(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Syntax, "well-formed", message)
}
