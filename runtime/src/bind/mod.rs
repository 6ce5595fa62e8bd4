//! What generated code calls. Nothing here is meant to be used by hand.
//!
//! A generated file names [`FORMAT`]; whatever it uses of this module, and the packed tables, stay
//! as they are for as long as that number does.

mod macros;
pub(crate) mod read;
mod schema;
mod term;
mod value;
pub(crate) mod write;

#[cfg(feature = "serde")]
pub use serde;
pub use smol_str::SmolStr;

pub use self::read::{Reader, TEXT, UNDECLARED, read_document, validate_document};
pub use self::schema::{FORMAT, Schema, pack_schema, require_format};
pub use self::term::{Content, Term};
pub use self::value::{Text, Value, display, from_user_text, is_plain_value, or_default, to_text};
pub use self::write::{Writer, write_document};
pub use crate::simple::Prefixes;
pub use crate::tables::Tables;
pub use crate::{
    __binary_type as binary_type, __by_name as by_name, __collection as collection,
    __complex_type as complex_type, __enumeration_type as enumeration_type,
    __no_element as no_element, __serde_as_text as serde_as_text, __setter as setter,
    __text_type as text_type, __union_type as union_type, __value_type as value_type,
};
pub use crate::{
    AnyAttribute, AnyContent, AnyElement, AnyNode, Base64Binary, Date, DateTime, Decimal,
    Defaulted, Document, Duration, Element, Error, GDay, GMonth, GMonthDay, GYear, GYearMonth,
    HexBinary, Integer, Nillable, NonEmpty, QName, ReadOptions, Spelled, Time, WriteOptions,
};

pub type Result<T> = std::result::Result<T, Error>;

/// Whether this is one of the attributes that speak to the validator.
fn is_instruction(namespace: &str, local: &str) -> bool {
    let names = ["type", "nil", "schemaLocation", "noNamespaceSchemaLocation"];
    namespace == crate::xml::XSI_NAMESPACE && names.contains(&local)
}
