//! Changes to a schema that leave its files as they were published: patches, overlays and hints.

mod hint;
pub(crate) mod overlay;
mod patch;
mod target;

pub use hint::Hint;
pub use patch::Patch;
