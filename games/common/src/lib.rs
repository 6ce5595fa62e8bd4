//! What `cif-chess`, `cif-shogi` and `cif-archive` share. It has no stable API of its own: they ask
//! for its exact version, and none of its types appears in theirs.

mod archived;
mod attachment;
mod fault;
mod flags;
mod input;
mod quote;
mod tree;

pub use archived::Archived;
pub use attachment::Attachment;
pub use fault::{Fault, Place, result_conflict_message};
pub use input::{Input, InputFailure, encoding_for_label};
pub use quote::quoted;
pub use tree::{Event, LineId, MoveId, Tree, Walk};
