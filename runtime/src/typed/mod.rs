//! Reads documents into generated types, and writes them back.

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
mod untyped;
mod value;
pub mod variants;
pub(crate) mod write;

pub use self::read::{Reader, TEXT, UNDECLARED, read_document, validate_document};
pub use self::schema::Schema;
pub use self::term::{ComplexType, ElementContent, Term, WriteTerm, joined};
pub use self::untyped::BuiltIn;
pub use self::value::{
    Text, Value, from_user_text, is_plain_value, or_default, to_text, try_or_default,
};
pub use self::write::{Writer, write_document};
use crate::tables::Tables;

pub type Result<T> = std::result::Result<T, crate::Error>;
