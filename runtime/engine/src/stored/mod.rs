//! Reads the tables that a generated file carries.

mod records;

pub use records::{Keys, read_records};

use crate::tables::Tables;

/// The format of generated files: their tables, and the macros that they call. A file names its
/// own, and a runtime compiles no other.
pub const FORMAT: u32 = 3;

/// All that a generated file stores.
pub struct Stored {
    pub tables: Tables,
    /// Each namespace with its usual prefix.
    pub prefixes: Vec<(String, String)>,
    /// Whether any element is in no namespace, which a default namespace would get in the way of.
    pub has_unqualified: bool,
}

impl Stored {
    pub fn new(tables: Tables, prefixes: Vec<(String, String)>) -> Self {
        let mut names = tables.elements.iter().map(|own| tables.name(own.name));
        let has_unqualified = names.any(|(namespace, _)| namespace.is_empty());
        Self {
            tables,
            prefixes,
            has_unqualified,
        }
    }
}
