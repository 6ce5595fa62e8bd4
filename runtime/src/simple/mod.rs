//! Checks text against simple types.

mod prefixes;

pub use prefixes::{NoPrefixes, PrefixList, Prefixes};
