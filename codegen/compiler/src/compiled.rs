//! A schema that is ready to validate documents.

use std::fmt;

use crate::model::Schema;
use crate::{Diagnostics, Sources};

/// A valid schema. One can serve many threads.
#[non_exhaustive]
pub struct Compiled {
    #[doc(hidden)]
    pub schema: Schema,
    #[doc(hidden)]
    pub sources: Sources,
    #[doc(hidden)]
    pub warnings: Diagnostics,
}

impl Compiled {
    /// The repairs that are not acknowledged, and other warnings.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }
}

impl fmt::Debug for Compiled {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let files: Vec<_> = self.sources.paths().collect();
        out.debug_struct("Compiled")
            .field("files", &files)
            .finish_non_exhaustive()
    }
}
