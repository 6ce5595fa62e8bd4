//! Reads documents into generated types, and writes them back.
//!
//! `read` and `write` know nothing of any Rust type. `term` and `value` are the traits that generated
//! types implement, and `fill` and `walk` are what those implementations call.

pub(crate) mod fill;
#[cfg(feature = "serde")]
pub mod floats;
mod foreign;
mod holders;
pub mod methods;
pub mod parts;
pub(crate) mod read;
mod schema;
#[cfg(feature = "serde")]
pub mod storage;
pub mod store;
mod term;
mod text;
mod untyped;
mod value;
pub mod variants;
mod walk;
pub(crate) mod write;

pub use self::fill::{read_document, validate_document};
pub use self::read::{Reader, TEXT, UNDECLARED};
pub use self::schema::{RuleCheck, Schema, TypeKey};
pub use self::term::{ComplexType, ElementContent, Term, WriteTerm, joined};
pub use self::text::Text;
pub use self::untyped::BuiltIn;
pub use self::value::{Value, from_user_text, is_plain_value, or_default, to_text, try_or_default};
pub use self::walk::write_document;
pub use self::write::Writer;
use crate::tables::Tables;

pub type Result<T> = std::result::Result<T, crate::Error>;
