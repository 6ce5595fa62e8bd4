//! The one validator of `xsdc`, and the tables that it runs on.
//!
//! Depend on `xsdc-runtime`, which has all that is meant for users. Any release may change the rest.

#![allow(missing_docs, reason = "only the crates of xsdc use this one")]

// The generator's crates reach the layers below through this one.
pub use xsdc_base::{
    __limits, Aside, Cause, Error, ErrorKind, Integer, Limits, QName, ReadOptions, WriteOptions,
    chars, limits, names, options, pattern, tree, value, xml,
};
#[cfg(feature = "xsd11")]
pub use xsdc_xpath as xpath;

// Each module uses only those in the groups above it.
pub mod condition;

pub mod identity;
mod name_map;
pub mod simple;
pub mod tables;

pub mod engine;
pub mod stored;

pub mod mend;

pub mod source;
