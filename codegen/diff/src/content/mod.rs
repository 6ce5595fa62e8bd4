//! Content models: how two of them differ, and the lists of children that each takes.

mod align;
mod search;

pub(crate) use self::align::{Edit, align};
pub(crate) use self::search::{MatchedChild, SharedChild, search};
