//! XPath 2.0, as far as XSD 1.1 lets an expression see: one element, what lies in it, and the
//! built-in types.
//!
//! An [`Expression`] is parsed once, and evaluated on any [`Tree`] within a budget of steps and
//! memory. It cannot open a file. An error's rule is its code in the specification.

#![allow(missing_docs, reason = "only the crates of xsdc use this one")]

use xsdc_base::{Error, Limits, chars, limits, names, pattern, value};

mod arithmetic;
mod atomic;
mod calendar;
mod cast;
mod compare;
mod evaluate;
mod exact;
mod expression;
mod functions;
mod meter;
mod node_test;
mod parse;
mod reach;
mod regex;
mod sequence;
mod syntax;
mod tree;
mod types;

pub use atomic::Atomic;
pub use expression::Expression;
pub use parse::{Scope, SyntaxError};
pub use reach::Reach;
pub use sequence::Sequence;
pub use tree::{Kind, StartTag, Tree};
pub use types::AtomicType;
