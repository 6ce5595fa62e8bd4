//! What generated files call. Nothing here is meant to be used by hand.
//!
//! Generated files are checked in and outlive the version that wrote them. So whatever a released
//! generator has written stays here for ever, with its name, its arguments and its meaning. That
//! includes the methods of [`Reader`], [`Writer`] and [`Schema`] that files of format 1 call.
//!
//! What a macro expands to is free to change. Its methods are `#[inline]`, so that only those in use
//! are compiled.

mod conveniences;
mod enums;
mod features;
mod format1;
mod simple;
mod structs;

#[cfg(feature = "serde")]
pub use serde;
pub use smol_str::SmolStr;

#[cfg(feature = "xsd11")]
pub use crate::OpenElement;
#[cfg(feature = "serde")]
pub use crate::typed::floats;

pub use crate::typed::{
    Content, Reader, Result, Schema, TEXT, Term, UNDECLARED, Writer, or_default, read_document,
    require_format, validate_document, write_document,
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
    __by_name as by_name, __complex_type as complex_type, __enumeration_type as enumeration_type,
    __require_xsd11 as require_xsd11, __setter as setter,
};
pub use crate::{
    AnyAttribute, AnyContent, AnyElement, AnyNode, Base64Binary, Date, DateTime, Decimal,
    Defaulted, Document, Duration, Element, Error, GDay, GMonth, GMonthDay, GYear, GYearMonth,
    HexBinary, Integer, Nillable, NonEmpty, QName, ReadOptions, Spelled, Time, WriteOptions,
};
