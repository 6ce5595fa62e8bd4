//! A document while it is being made. A [`Tag`] is a draft, whose parts are still added, replaced and
//! taken out. A [`Built`] is that draft as the engine's tree, which can only grow at its end.

mod built;
mod tag;

pub use self::built::Built;
pub use self::tag::{Tag, shrink};
