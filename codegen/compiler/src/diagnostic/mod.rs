//! Errors and warnings about a schema.

mod excerpt;
mod repair;
mod report;

use std::path::Path;

use xsdc_engine::chars;

use crate::Span;
use excerpt::Excerpt;
pub(crate) use repair::Repair;
pub use report::{Diagnostics, Failure};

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
    /// The repair that lets this pass.
    pub(crate) repair: Option<Repair>,
    /// For `span`, then for each of `related`; filled in by [`Diagnostics`].
    excerpts: Box<[Option<Excerpt>]>,
}

impl Diagnostic {
    /// Whether it stops the schema from being used.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The rule that was broken or the repair that was made, such as `src-resolve`.
    pub fn rule(&self) -> &str {
        self.rule
    }

    /// What is wrong, in one sentence.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The file it points into.
    pub fn path(&self) -> Option<&Path> {
        Some(&self.place()?.path)
    }

    /// The line in the file as written, counted from 1.
    pub fn line(&self) -> Option<u64> {
        Some(self.place()?.line as u64)
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> Option<u64> {
        Some(self.place()?.column as u64)
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Marks a fault that the stage has worked around, so that the user may choose to accept it.
    pub(crate) fn repairable(mut self, repair: Repair) -> Self {
        self.repair = Some(repair);
        self
    }

    pub(crate) fn into_error(mut self) -> Self {
        self.severity = Severity::Error;
        self
    }

    fn place(&self) -> Option<&Excerpt> {
        self.excerpts.first()?.as_ref()
    }

    fn spans(&self) -> impl Iterator<Item = Span> {
        std::iter::once(self.span).chain(self.related.iter().map(|(span, _)| *span))
    }
}

/// One line: `PATH:LINE:COLUMN: message [rule]`.
impl std::fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if let Some(place) = self.place() {
            write!(
                out,
                "{}:{}:{}: ",
                place.file_name(),
                place.line,
                place.column
            )?;
        }
        write!(out, "{} [{}]", printable(&self.message), self.rule)
    }
}

/// Escapes the characters with which text could drive a terminal or break a line.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match is_unprintable(character) {
            true => shown.extend(character.escape_default()),
            false => shown.push(character),
        }
    }
    shown
}

fn is_unprintable(character: char) -> bool {
    chars::is_unprintable(character) || character == report::END_OF_PLACE
}

/// The candidate that `word` is most likely a misspelling of.
fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(100).collect();
    let lower = word.to_lowercase();
    let distance = |candidate: &str| strsim::osa_distance(&lower, &candidate.to_lowercase());
    (candidates.into_iter())
        .map(|candidate| (distance(candidate), candidate))
        .filter(|(distance, _)| *distance <= lower.len().div_ceil(3))
        // Case only settles a tie.
        .map(|(distance, near)| (distance, strsim::osa_distance(&word, near), near))
        .min()
        .map(|(.., candidate)| candidate)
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
            repair: None,
            excerpts: Box::default(),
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
    pub fn io(verb: &str, path: &Path, error: &std::io::Error) -> Self {
        let message = format!("cannot {verb} `{}`: {error}", path.display());
        Self::error("io", Span::NOWHERE, message)
    }

    #[must_use]
    pub fn into_warning(mut self) -> Self {
        self.severity = Severity::Warning;
        self
    }

    /// Points at a second place.
    #[must_use]
    pub fn related(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related.push((span, label.into()));
        self
    }

    /// Adds "did you mean", if one of `candidates` is near `word`.
    #[must_use]
    pub fn suggest<'a>(self, word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(word, candidates) {
            Some(near) => self.note(format!("did you mean `{near}`?")),
            None => self,
        }
    }

    #[must_use]
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }
}
