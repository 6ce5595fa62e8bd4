//! What `cif-chess`, `cif-shogi` and `cif-archive` share. It has no stable API of its own: they ask
//! for its exact version, and none of its types appears in theirs.

mod id;
mod quote;
mod sniff;
mod tree;
mod walk;

pub use id::{LineId, MoveId};
pub use quote::quoted;
pub use sniff::{unmarked_utf16, why_not_text};
pub use tree::Tree;
pub use walk::{Event, Walk};
