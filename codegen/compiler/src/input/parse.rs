//! From a document's text to a tree.
//!
//! The runtime's reader judges the text and spells out what a DOCTYPE adds to it. So roxmltree,
//! which builds the tree, only meets the plain XML that it reads right.

use xsdc_engine::xml;
use xsdc_engine::{Cause, Error, ErrorKind};

use super::{Document, Edit, PAGES_HINT, slices};
use crate::source::offset_of;
use crate::{Diagnostic, Span};

impl Document {
    /// The same document in plain XML. One that is faulty stays as it is, and fails to parse.
    pub(crate) fn simplified(self) -> Self {
        let edits = |replacements: Vec<_>| {
            let edit = |(range, text): (_, String)| Edit::replace(range, text);
            replacements.into_iter().map(edit).collect()
        };
        let is_changed = self.is_changed;
        let mut simple = match self.check() {
            Err(_) => return self,
            Ok(true) => self,
            Ok(false) => {
                let lines = self.edited(edits(xml::line_feeds(&self.text)));
                let limits = self.reader_limits();
                lines.edited(edits(xml::simplifications(&lines.text, &limits)))
            }
        };
        (simple.is_checked, simple.is_changed) = (true, is_changed);
        simple
    }

    /// Parses the text of a [`Document::simplified`] document, or of an edited copy of one.
    pub fn parse(&self) -> Result<roxmltree::Document<'_>, Diagnostic> {
        self.check()?;
        self.tree()
    }

    /// Parses a large text in parts, each with the root and some of its children. Stops when `take`
    /// gives `None`.
    pub(crate) fn fold_parts<T>(
        &self,
        mut state: T,
        mut take: impl FnMut(T, &Self, &roxmltree::Document<'_>) -> Option<T>,
    ) -> Result<Option<T>, Diagnostic> {
        self.check()?;
        let parts = slices::cut(&self.text);
        if parts.len() < 2 {
            return Ok(take(state, self, &self.tree()?));
        }
        for ranges in parts {
            let part = self.excerpt(&ranges);
            match take(state, &part, &part.tree()?) {
                Some(next) => state = next,
                None => return Ok(None),
            }
        }
        Ok(Some(state))
    }

    /// Checks the syntax and the limits, and says whether the text is plain XML already.
    fn check(&self) -> Result<bool, Diagnostic> {
        let limit = self.limits.schema_size;
        if self.text.len() > limit {
            let message = format!("the text expands past the limit `schema-size`, {limit} bytes");
            return Err(Diagnostic::error("limit", self.span(0..0), message));
        }
        if self.is_checked {
            return Ok(true);
        }
        xml::check_schema_text(&self.text, &self.reader_limits())
            .map_err(|error| self.refusal(&error))
    }

    fn reader_limits(&self) -> xsdc_engine::Limits {
        let mut limits = xsdc_engine::Limits::new();
        for name in xsdc_engine::Limits::NAMES {
            limits.set(name, usize::MAX / 4);
        }
        limits
            .depth(self.limits.schema_depth)
            .entity_expansion(self.limits.schema_expansion)
            .attribute_count(self.limits.schema_attributes)
    }

    /// The reader's error, with its limits under the names that they have for schemas.
    fn refusal(&self, error: &Error) -> Diagnostic {
        let (depth, added) = (self.limits.schema_depth, self.limits.schema_expansion);
        let message = match error.cause() {
            Cause::Depth => format!("elements nest deeper than the limit `schema-depth`, {depth}"),
            Cause::Expansion => {
                format!("the DOCTYPE adds more than the limit `schema-expansion`, {added} bytes")
            }
            Cause::AttributeCount => format!(
                "a tag has more attributes than the limit `schema-attributes`, {}",
                self.limits.schema_attributes
            ),
            _ if error.kind() == ErrorKind::Limit => error.message(),
            _ => {
                let message = format!("this is not well-formed XML: {}", error.message());
                let refusal = Diagnostic::error("xml-syntax", self.span_of(error), message);
                return match self.text.trim_start().chars().next() {
                    None | Some('<') => refusal,
                    Some(_) => refusal.note(format!("it does not start with `<`; {PAGES_HINT}")),
                };
            }
        };
        Diagnostic::error("limit", self.span_of(error), message)
    }

    /// Where an error of the XML reader stands in the file as written.
    pub(super) fn span_of(&self, error: &Error) -> Span {
        let (line, column) = (error.line().unwrap_or(1), error.column().unwrap_or(1));
        let at = offset_of(&self.text, line, column);
        self.span(at..at)
    }

    /// Of well-formed text, roxmltree refuses the control characters that XML 1.1 allows.
    fn tree(&self) -> Result<roxmltree::Document<'_>, Diagnostic> {
        roxmltree::Document::parse(&self.text).map_err(|error| {
            let at = offset_of(&self.text, error.pos().row.into(), error.pos().col.into());
            let message = "a schema file can hold only what XML 1.0 allows here";
            Diagnostic::error("xml-syntax", self.span(at..at), message)
        })
    }
}
