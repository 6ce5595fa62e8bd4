//! Errors and warnings about a schema.

use crate::Span;

/// Whether a diagnostic stops the schema from being used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The schema is refused.
    Error,
    /// The schema is used all the same.
    Warning,
}

/// One finding, with the rule and the place.
#[derive(Debug, Clone)]
pub struct Diagnostic {
    pub(crate) severity: Severity,
    pub(crate) rule: &'static str,
    pub(crate) message: String,
    pub(crate) span: Span,
    pub(crate) related: Vec<(Span, String)>,
    pub(crate) notes: Vec<String>,
}

#[doc(hidden)]
impl Diagnostic {
    pub fn error(rule: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            rule,
            message: message.into(),
            span,
            related: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn warning(rule: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(rule, span, message)
        }
    }

    /// A fault in what was asked for rather than in the schema.
    pub fn usage(span: Span, message: impl Into<String>) -> Self {
        Self::error("usage", span, message)
    }

    /// The failure to `verb` a file.
    pub fn io(verb: &str, path: &std::path::Path, error: &std::io::Error) -> Self {
        let message = format!("cannot {verb} `{}`: {error}", path.display());
        Self::error("io", Span::BUILT_IN, message)
    }

    /// Points at a second place.
    #[must_use]
    pub fn related(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related.push((span, label.into()));
        self
    }

    #[must_use]
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }
}
