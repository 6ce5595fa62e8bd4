//! What rules say of a document.

use std::fmt;

use xsdc_base::xml::Position;

use crate::{Error, ErrorKind};

/// Which of Schematron's two kinds of assertion made a finding.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum FindingKind {
    /// An `assert` whose test is false.
    Assert,
    /// A `report` whose test is true.
    Report,
}

/// Whether a finding makes a document invalid.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The document is valid all the same.
    Information,
    /// The document is valid all the same, but the rules advise against it.
    Warning,
    /// The document is invalid.
    Error,
}

impl FindingKind {
    /// `assert` or `report`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Assert => "assert",
            Self::Report => "report",
        }
    }
}

impl Severity {
    /// `info`, `warning` or `error`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Information => "info",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }

    /// The severity with this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        [Self::Information, Self::Warning, Self::Error]
            .into_iter()
            .find(|own| own.name() == name)
    }
}

/// A diagnostic or a property of a finding.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    /// The id by which the assertion refers to it.
    pub id: String,
    /// Its `xml:lang`.
    pub language: Option<String>,
    /// Its `role`.
    pub role: Option<String>,
    /// Its text, with the values filled in.
    pub text: String,
}

/// One place at which a document breaks a rule, or at which a rule has something to say.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Whether an `assert` or a `report` made it.
    pub kind: FindingKind,
    /// Whether it makes the document invalid.
    pub severity: Severity,
    /// The assertion's `id`, such as `BR-02`.
    pub id: Option<String>,
    /// The assertion's `flag`.
    pub flag: Option<String>,
    /// The assertion's `role`.
    pub role: Option<String>,
    /// The assertion's test, on one line.
    pub test: String,
    /// The message, on one line and with the values filled in.
    pub text: String,
    /// The path to the node that the rule is about, such as `/order/line[2]/@unit`.
    pub path: String,
    /// An XPath expression that finds the assertion's `subject`, or else that node.
    pub location: String,
    /// The line of that node's element, counted from 1. Values built in code have none.
    pub line: Option<u64>,
    /// The column of that element in characters, counted from 1.
    pub column: Option<u64>,
    /// Further explanations.
    pub diagnostics: Vec<Remark>,
    /// Further facts, for programs.
    pub properties: Vec<Remark>,
}

/// The finding as an error. Its [`rule`](Error::rule) is the id, or `schematron` if there is none.
impl From<&Finding> for Error {
    fn from(finding: &Finding) -> Self {
        let message = match (finding.text.as_str(), finding.kind) {
            ("", FindingKind::Assert) => format!("`{}` is false", finding.test),
            ("", FindingKind::Report) => format!("`{}` is true", finding.test),
            (text, _) => text.to_owned(),
        };
        let hints: Vec<_> = finding
            .diagnostics
            .iter()
            .map(|own| own.text.as_str())
            .collect();
        let error = Error::new(ErrorKind::Invalid, "schematron", message)
            .with_path(&finding.path)
            .with_hint(Some(hints.join(" ").as_str()).filter(|hint| !hint.is_empty()));
        let error = finding
            .id
            .iter()
            .fold(error, |error, id| error.with_rule(id));
        let position = finding
            .line
            .zip(finding.column)
            .map(|(line, column)| Position { line, column });
        Position::locate_if_known(position, error)
    }
}

/// One line, as an [`Error`] has it.
impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Error::from(self).fmt(out)
    }
}

/// All that a schema and its rules say of one document.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Report {
    /// The findings of each rule file, in the order of the document.
    pub findings: Vec<Finding>,
    /// What is wrong and is no finding: faults against the schema, and rules that cannot be evaluated.
    pub errors: Vec<Error>,
    /// What was skipped or mended, and contexts or diagnostics that cannot be evaluated.
    pub warnings: Vec<Error>,
}

impl Report {
    /// Whether there is no error, and no finding that counts as one.
    pub fn is_valid(&self) -> bool {
        self.errors.is_empty()
            && self
                .findings
                .iter()
                .all(|own| own.severity != Severity::Error)
    }

    /// Adds what another check of the same document found.
    #[doc(hidden)]
    pub fn append(&mut self, mut other: Self) {
        self.findings.append(&mut other.findings);
        self.errors.append(&mut other.errors);
        self.warnings.append(&mut other.warnings);
    }
}
