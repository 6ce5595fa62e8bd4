//! The one error type of reading, validating and writing.

use std::borrow::Cow;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::{fmt, io};

use crate::chars::is_unprintable;

/// What went wrong, in broad terms.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input or output failed.
    Io,
    /// The input is not well-formed XML.
    Syntax,
    /// The document or value breaks a rule of the schema.
    Invalid,
    /// The input goes past one of the limits.
    Limit,
    /// The program asked for what cannot be done: options that conflict, or a call that does not suit
    /// the place in a stream. The document may be fine.
    Misuse,
}

/// The kinds of fault on which our own code decides, so that it never reads a rule's name.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Cause {
    /// A text is no value of its type, or is not the fixed value.
    Value,
    /// A child is unknown, or comes at the wrong time.
    Children,
    /// Text stands where none may.
    Text,
    /// An ID, a key or a reference to one.
    Identity,
    /// An assertion of XSD 1.1.
    Assertion,
    /// The limit `depth`.
    Depth,
    /// The limit `entity_expansion`.
    Expansion,
    /// The limit `attribute_count`.
    AttributeCount,
    /// Any other.
    #[default]
    Other,
}

/// Why a document or value was refused: where, which rule, and what was expected.
///
/// When all errors were asked for, this is the first and [`Error::all`] gives every one.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    cause: Cause,
    rule: Cow<'static, str>,
    message: String,
    /// Line 0 says that the column is a node of a tree.
    position: Option<(u64, u64)>,
    /// The path with and without the numbers of its steps.
    path: Option<(String, String)>,
    value: Option<String>,
    expected: Option<String>,
    hint: Option<String>,
    /// It never changes, so no panic can leave it broken.
    source: Option<Arc<AssertUnwindSafe<io::Error>>>,
    later: Vec<Error>,
}

/// Values are cut to this many characters in messages.
const SHOWN_CHARACTERS: usize = 80;

impl Error {
    /// What went wrong, in broad terms.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The rule that was broken, by its name in the specification, such as `cvc-pattern-valid`.
    pub fn rule(&self) -> &str {
        &self.0.rule
    }

    /// What is wrong, with the value, what was expected and any hint, but without the place, the
    /// path and the rule.
    pub fn message(&self) -> String {
        let mut message = String::new();
        // Writing to a `String` cannot fail.
        let _ = self.write_message(&mut message);
        message
    }

    /// The line, counted from 1. Values built in code have none.
    pub fn line(&self) -> Option<u64> {
        self.position().map(|(line, _)| line)
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> Option<u64> {
        self.position().map(|(_, column)| column)
    }

    fn position(&self) -> Option<(u64, u64)> {
        self.0.position.filter(|&(line, _)| line > 0)
    }

    /// The node at fault, in a tree that was not read from text.
    #[doc(hidden)]
    pub fn node(&self) -> Option<u32> {
        let (_, node) = self.0.position.filter(|&(line, _)| line == 0)?;
        node.try_into().ok()
    }

    #[doc(hidden)]
    pub fn cause(&self) -> Cause {
        self.0.cause
    }

    #[doc(hidden)]
    pub fn with_cause(mut self, cause: Cause) -> Self {
        self.0.cause = cause;
        self
    }

    /// The path to the element or attribute, such as `/order/line/@unit`.
    pub fn path(&self) -> Option<&str> {
        self.0.path.as_ref().map(|(_, plain)| plain.as_str())
    }

    /// The path with a number on each element that can repeat, such as `/order/line[2]/@unit`. It
    /// counts the children of that name from 1, as XPath does.
    pub fn indexed_path(&self) -> Option<&str> {
        self.0.path.as_ref().map(|(indexed, _)| indexed.as_str())
    }

    /// The text that was refused.
    pub fn value(&self) -> Option<&str> {
        self.0.value.as_deref()
    }

    /// What would have been accepted.
    pub fn expected(&self) -> Option<&str> {
        self.0.expected.as_deref()
    }

    /// The advice that the schema's settings give for this kind of fault.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// This error and those found after it, in the order found.
    pub fn all(&self) -> impl Iterator<Item = &Error> {
        std::iter::once(self).chain(&self.0.later)
    }

    /// The same, each without those after it.
    #[doc(hidden)]
    pub fn each_alone(&self) -> impl Iterator<Item = Error> + use<> {
        let (first, later) = self.clone().split();
        std::iter::once(first).chain(later)
    }

    /// An error that breaks `rule`, for checks that go beyond a schema.
    #[cold]
    pub fn new(kind: ErrorKind, rule: &'static str, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            cause: Cause::Other,
            rule: rule.into(),
            message: message.into(),
            position: None,
            path: None,
            value: None,
            expected: None,
            hint: None,
            source: None,
            later: Vec::new(),
        }))
    }

    #[cold]
    #[doc(hidden)]
    pub fn invalid(rule: &'static str, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, rule, message)
    }

    #[doc(hidden)]
    pub fn at(mut self, line: u64, column: u64) -> Self {
        self.0.position = Some((line, column));
        self
    }

    /// For an error in text that the caller never saw.
    #[doc(hidden)]
    pub fn without_position(mut self) -> Self {
        self.0.position = None;
        self.0.later = self
            .0
            .later
            .into_iter()
            .map(Self::without_position)
            .collect();
        self
    }

    /// Takes the indexed path.
    #[doc(hidden)]
    pub fn with_path(mut self, path: impl Into<String>) -> Self {
        let indexed = path.into();
        let plain = indexed.split(['[', ']']).step_by(2).collect();
        self.0.path = Some((indexed, plain));
        self
    }

    /// Names the rule that was broken, where its name is not known until the program runs.
    #[must_use]
    pub fn with_rule(mut self, rule: impl Into<String>) -> Self {
        self.0.rule = rule.into().into();
        self
    }

    /// Sets the text that was refused.
    #[must_use]
    pub fn with_value(mut self, value: impl Into<String>) -> Self {
        self.0.value = Some(value.into());
        self
    }

    /// Sets what would have been accepted.
    #[must_use]
    pub fn with_expected(mut self, expected: impl Into<String>) -> Self {
        self.0.expected = Some(expected.into());
        self
    }

    /// Says before the message what was being done.
    #[doc(hidden)]
    pub fn within(mut self, activity: &str) -> Self {
        self.0.message = format!("{activity}: {}", self.0.message);
        self
    }

    #[doc(hidden)]
    pub fn with_hint(mut self, hint: Option<&str>) -> Self {
        self.0.hint = hint.map(String::from);
        self
    }

    /// Adds an error that was found after this one.
    #[must_use]
    pub fn followed_by(mut self, mut later: Error) -> Self {
        let rest = std::mem::take(&mut later.0.later);
        self.0.later.push(later);
        self.0.later.extend(rest);
        self
    }

    /// This error alone, and those found after it.
    #[doc(hidden)]
    pub fn split(mut self) -> (Self, Vec<Self>) {
        let later = std::mem::take(&mut self.0.later);
        (self, later)
    }
}

/// Writes `text` with control characters escaped, so that input cannot drive a terminal.
fn write_printable(out: &mut dyn fmt::Write, text: &str) -> fmt::Result {
    text.chars()
        .try_for_each(|character| match is_unprintable(character) {
            true => write!(out, "{}", character.escape_default()),
            false => write!(out, "{character}"),
        })
}

impl Error {
    fn write_message(&self, out: &mut dyn fmt::Write) -> fmt::Result {
        let details = &self.0;
        write_printable(out, &details.message)?;
        if let Some(value) = &details.value {
            let cut = value.char_indices().nth(SHOWN_CHARACTERS);
            out.write_str(": \"")?;
            write_printable(out, cut.map_or(value, |(end, _)| &value[..end]))?;
            out.write_str(if cut.is_some() { "…\"" } else { "\"" })?;
        }
        if let Some(expected) = &details.expected {
            out.write_str("; expected ")?;
            write_printable(out, expected)?;
        }
        if let Some(hint) = &details.hint {
            out.write_str("; ")?;
            write_printable(out, hint)?;
        }
        Ok(())
    }
}

/// One line: `LINE:COLUMN: PATH: message: "value"; expected …; hint [rule]`.
///
/// The cause of an I/O error is its [`source`](std::error::Error::source), so that a report of the
/// whole chain has it once. The alternate form, `{error:#}`, adds it to the line.
impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.position() {
            write!(out, "{line}:{column}: ")?;
        }
        if let Some(path) = self.indexed_path() {
            write_printable(out, path)?;
            out.write_str(": ")?;
        }
        self.write_message(out)?;
        match &self.0.source {
            Some(source) if out.alternate() => write_printable(out, &format!(": {}", source.0)),
            Some(_) => Ok(()),
            None => write_printable(out, &format!(" [{}]", self.0.rule)),
        }
    }
}

/// What `unwrap` and a failing `main` show, so it reads as `Display` does, a line for each error.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{self:#}")?;
        (self.0.later.iter()).try_for_each(|later| write!(out, "\n{later:#}"))
    }
}

/// This error alone, as `xsdc validate --json` prints it. [`Error::all`] gives the others.
#[cfg(feature = "serde")]
impl serde::Serialize for Error {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;

        let message = match self.kind() {
            ErrorKind::Io => format!("{self:#}"),
            _ => self.message(),
        };
        let mut fields = out.serialize_struct("Error", 7)?;
        fields.serialize_field("line", &self.line())?;
        fields.serialize_field("column", &self.column())?;
        fields.serialize_field("path", &self.indexed_path())?;
        fields.serialize_field("rule", self.rule())?;
        fields.serialize_field("message", &message)?;
        fields.serialize_field("value", &self.value())?;
        fields.serialize_field("expected", &self.expected())?;
        fields.end()
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.as_deref().map(|source| &source.0 as _)
    }
}

impl From<std::convert::Infallible> for Error {
    fn from(never: std::convert::Infallible) -> Self {
        match never {}
    }
}

impl From<io::Error> for Error {
    fn from(source: io::Error) -> Self {
        let mut error = Self::new(ErrorKind::Io, "io", "the input or output failed");
        error.0.source = Some(Arc::new(AssertUnwindSafe(source)));
        error
    }
}
