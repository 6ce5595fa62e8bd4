//! Reads documents into generated types, and writes them back.

mod holders;
pub(crate) mod read;
mod schema;
mod term;
mod value;
pub(crate) mod write;

pub use self::read::{Reader, TEXT, UNDECLARED, read_document, validate_document};
pub use self::schema::{FORMAT, Schema, pack_schema, require_format};
pub use self::term::{Content, ElementContent, Term};
pub use self::value::{Text, Value, display, from_user_text, is_plain_value, or_default, to_text};
pub use self::write::{Writer, write_document};
use crate::tables::Tables;

pub type Result<T> = std::result::Result<T, crate::Error>;
