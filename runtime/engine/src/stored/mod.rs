//! Reads the tables that a generated file carries, in every format that was ever released.
//!
//! Each reader gives `None` for text that has been damaged.

mod numbers;
mod records;

pub use numbers::read_numbers;
pub use records::{Keys, read_records};

use crate::tables::Tables;

/// The newest format. A generated file names its own, so that an older runtime refuses it. A new
/// kind of record needs a new number, but no new reader.
pub const FORMAT: u32 = 2;

/// All that a generated file stores.
pub struct Stored {
    pub tables: Tables,
    /// Each namespace with its usual prefix.
    pub prefixes: Vec<(String, String)>,
    /// Whether any element is in no namespace, which a default namespace would get in the way of.
    pub has_unqualified: bool,
}
