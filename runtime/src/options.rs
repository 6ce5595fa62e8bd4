//! How a document is read and written.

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

/// How a document is written. By default it is validated, and no white space is added.
#[derive(Debug, Clone)]
pub struct WriteOptions {
    pub(crate) limits: Limits,
    pub(crate) indent: Option<usize>,
    pub(crate) prefixes: Vec<(String, String)>,
    pub(crate) validate: bool,
}

impl Default for WriteOptions {
    fn default() -> Self {
        Self {
            limits: Limits::new(),
            indent: None,
            prefixes: Vec::new(),
            validate: true,
        }
    }
}

impl WriteOptions {
    /// The default options.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts each element on its own line, indented by `spaces` a level, wherever white space is
    /// not content.
    #[must_use]
    pub fn indent(mut self, spaces: usize) -> Self {
        self.indent = Some(spaces);
        self
    }

    /// Declares a prefix on the root. The empty prefix is the default namespace.
    #[must_use]
    pub fn prefix(mut self, prefix: impl Into<String>, namespace: impl Into<String>) -> Self {
        self.prefixes.push((prefix.into(), namespace.into()));
        self
    }

    /// With `false`, writes a value even if it breaks a count, key or other rule of the schema.
    #[must_use]
    pub fn validate(mut self, validate: bool) -> Self {
        self.validate = validate;
        self
    }

    /// Replaces the default limits.
    #[must_use]
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }
}
