//! How a document is read.

use crate::Limits;

/// How a document is read. By default reading is strict and stops at the first error.
#[derive(Debug, Clone, Default)]
pub struct ReadOptions {
    pub(crate) limits: Limits,
    pub(crate) all_errors: bool,
    pub(crate) lenient: bool,
}

impl ReadOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the default limits.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Goes on after an invalid part, so that [`Error::all`](crate::Error::all) gives every error.
    #[must_use]
    pub fn all_errors(mut self, all: bool) -> Self {
        self.all_errors = all;
        self
    }

    /// Skips and reports undeclared elements and attributes, for documents from a newer schema.
    #[must_use]
    pub fn lenient(mut self, lenient: bool) -> Self {
        self.lenient = lenient;
        self
    }
}
