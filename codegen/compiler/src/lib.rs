//! Compiles XML Schema, whole or in fragments, into a resolved schema and validation tables.

mod amend;
mod bindings;
mod compiled;
mod compiler;
mod conditions;
mod diagnostic;
mod fragments;
mod input;
mod limits;
mod lower;
mod namespace_change;
mod print;
mod relations;
mod repair_log;
mod resolve;
mod rules;
mod simple;
mod source;
mod syntax;
mod version;
mod wildcard;

#[doc(hidden)]
pub mod content;
#[doc(hidden)]
pub mod identity;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod order;
#[doc(hidden)]
pub mod pattern;
#[doc(hidden)]
pub mod records;
#[doc(hidden)]
pub mod search;
#[doc(hidden)]
pub mod service;

#[doc(hidden)]
pub use amend::Hint;
pub use amend::Patch;
pub use compiled::{Compiled, Validator};
pub use compiler::Compiler;
#[doc(hidden)]
pub use diagnostic::printable;
pub use diagnostic::{Diagnostic, Diagnostics, Failure, Severity};
#[doc(hidden)]
pub use input::{SNAPSHOT_SETTINGS, is_snapshot, path_or_file_address};
pub use limits::Limits;
#[doc(hidden)]
pub use source::{FileId, Sources, Span};
pub use version::XsdVersion;
#[doc(hidden)]
pub use {input::Document, input::Loader, simple::built_in_name};
