//! Compiles XML Schema 1.0, whole or in fragments, into a resolved schema and validation tables.

mod diagnostic;
mod limits;
mod source;

#[doc(hidden)]
pub mod input;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod simple;

pub use diagnostic::{Diagnostic, Severity};
pub use limits::Limits;
#[doc(hidden)]
pub use source::{FileId, Sources, Span};
