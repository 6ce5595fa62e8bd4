//! XPath 2.0 on the tree, for the assertions of XSD 1.1 and for Schematron's rules.
//!
//! An [`Expression`] is parsed and optimized once, and evaluated in any [`Context`] within a budget
//! of steps and memory. It cannot open a file. An error's rule is its code in the specification.

#![allow(missing_docs, reason = "only the crates of xsdc use this one")]
#![cfg_attr(
    not(feature = "schematron"),
    allow(dead_code, reason = "only rules use XSLT's parts")
)]

use xsdc_base::{Error, ErrorKind, Limits, chars, limits, names, pattern, value};

// Each module uses only those in its own group and the groups above it.
mod arithmetic;
mod atomic;
mod calendar;
mod cast;
mod compare;
mod exact;
mod index;
mod meter;
mod regex;
mod sequence;
mod types;
mod uri;

mod axes;
mod forest;
mod name_index;
mod node_test;

mod dependence;
mod functions;
mod program;
mod syntax;

mod evaluate;
mod optimize;
mod parse;
mod reach;

mod expression;
#[cfg(feature = "schematron")]
pub mod rules;
#[cfg(all(test, feature = "schematron"))]
mod tests;

pub use atomic::Atomic;
pub use expression::{Context, Expression, Scope};
pub use forest::Types;
pub use parse::SyntaxError;
pub use reach::Reach;
pub use sequence::{Item, Node, Sequence};
pub use types::AtomicType;
