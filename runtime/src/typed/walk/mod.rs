//! Walks generated values into a writer. `validate()` is the same walk as writing.

mod document;
mod fields;
#[cfg(feature = "xsd11")]
mod open;
mod values;

pub use document::write_document;
