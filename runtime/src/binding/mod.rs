//! What generated files call. Nothing here is meant to be used by hand.
//!
//! A release may change any of it. It then raises the format, so that older files are told to be
//! generated again.
//!
//! What a macro expands to is free to change. Its methods are `#[inline]`, so that only those in use
//! are compiled.

mod conveniences;
mod enums;
mod features;
mod simple;
pub mod stale;
mod structs;
mod views;
mod wrappers;

#[cfg(feature = "serde")]
pub use serde;
pub use smol_str::SmolStr;

pub use crate::__require_schematron as require_schematron;
#[cfg(feature = "xsd11")]
pub use crate::OpenElement;
#[cfg(feature = "soap")]
pub use crate::soap;
#[cfg(feature = "serde")]
pub use crate::typed::floats;
#[cfg(feature = "schematron")]
pub use crate::{Report, rules::StoredRules, rules::report_document};

pub use crate::typed::{
    Reader, Result, Schema, TEXT, Term, UNDECLARED, Writer, or_default, read_document,
    try_or_default, validate_document, write_document,
};
pub use crate::{
    __base_fields as base_fields, __iterates as iterates, __shares as shares, __wraps as wraps,
};
pub use crate::{
    __binary_type as binary_type, __branches as branches, __choice as choice,
    __collection as collection, __complex as complex, __enumeration as enumeration,
    __equals_str as equals_str, __from_foreign as from_foreign, __from_members as from_members,
    __mixed_equality as mixed_equality, __named as named, __no_element as no_element,
    __sequence as sequence, __serde_as_text as serde_as_text, __text_type as text_type,
    __union_type as union_type, __value_type as value_type,
};
pub use crate::{
    __require_format as require_format, __require_soap as require_soap,
    __require_xsd11 as require_xsd11,
};
pub use crate::{
    AnyAttribute, AnyContent, AnyElement, AnyNode, Base64Binary, Date, DateTime, Decimal,
    Defaulted, Document, Duration, Element, Error, GDay, GMonth, GMonthDay, GYear, GYearMonth,
    HexBinary, Integer, Nillable, NonEmpty, QName, ReadOptions, Spelled, Time, WriteOptions,
};
