//! A document while it is being made: a small tree, and its text.

mod tag;
mod text;

pub use self::tag::{Tag, shrink};
pub use self::text::write;
