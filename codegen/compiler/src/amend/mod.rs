//! Changes to a schema that leave its files as they were published: patches and overlays.

pub(crate) mod overlay;
mod patch;
mod target;

pub use patch::Patch;
