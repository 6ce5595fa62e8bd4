//! What `cif-chess`, `cif-shogi` and `cif-archive` share. It has no stable API of its own: they ask
//! for its exact version, and export the few types that their users need.

mod error;
mod flags;
mod input;
mod layout;
mod quote;
mod tree;

pub use error::{Error, ErrorKind, Place};
pub use flags::{Flag, Flags};
pub use input::{Decoding, Input, encoding_for_label};
pub use layout::{FLAGS_TAG, TagLayout};
pub use quote::quoted;
pub use tree::{Event, LineId, MoveId, Tree, Walk};
