//! Fills generated types from a reader. Each of their fields and variants is one call into here.

mod branches;
mod entry;
mod fields;
mod lists;
#[cfg(feature = "xsd11")]
mod open;
mod values;

pub(crate) use entry::check_no_source_is_kept;
pub use entry::{read_document, validate_document};
