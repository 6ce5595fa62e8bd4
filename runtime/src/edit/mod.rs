//! Carries the edits of a value over to the document that it was read from.
//!
//! Typed values know nothing of their source. So the value is written into a tree twice, as it was
//! read and as it is now, and comparing those two versions shows what has changed. Each element of the
//! first belongs to the node of the source that it was read from, and only the changed ones get new
//! bytes.

mod arrange;
mod children;
mod layout;
mod merger;
mod pairs;
mod source;
mod splice;
mod tag;
mod text;
mod version;

pub(crate) use merger::merge;
pub(crate) use pairs::new_ordinals;
pub(crate) use source::KeptSource;
pub(crate) use version::Version;
