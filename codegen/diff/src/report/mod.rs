//! The changes between two schemas, with their verdicts.

mod json;
mod text;

use std::collections::BTreeMap;

use foldhash::HashMap;
use xsdc_compiler::{Diagnostic, Diagnostics, Sources, Span};

use crate::api::{ApiChange, Effect, Format, Reading};
use crate::migration::Migration;
use crate::rules::Rule;
use crate::witness::Witness;

const NAMESPACE_RULE: &str = Rule::TargetNamespaceChanged.name();

/// Every change from one schema to another. `Display` writes it for people.
#[derive(Debug, Clone)]
pub struct Report {
    changes: Vec<Change>,
    lists_only_breaking: bool,
    /// The kinds of format in which values may be stored. Without serde there are none.
    formats: Vec<Format>,
    /// For the old and the new schema.
    positions: [HashMap<Span, Position>; 2],
    migration: Migration,
}

#[derive(Debug, Clone)]
pub(crate) struct Change {
    pub rule: &'static str,
    pub subject: String,
    pub message: String,
    pub spans: [Span; 2],
    /// Whether old documents fit the new schema, and new documents the old one.
    pub documents: [Verdict; 2],
    pub code: Vec<ApiChange>,
    /// For a new type, the first field or variant that holds it.
    pub needed_by: Option<String>,
    /// No change in the schema is known to be its cause.
    pub is_only_in_rust: bool,
}

impl Change {
    fn is_breaking(&self) -> bool {
        !matches!(self.documents[0], Verdict::Yes) || self.code.iter().any(ApiChange::is_breaking)
    }
}

/// How many changes follow one rule.
#[derive(Default)]
struct Count {
    all: usize,
    breaking: usize,
}

#[derive(Debug, Clone)]
pub(crate) enum Verdict {
    Yes,
    Unknown,
    No(Witness),
}

#[derive(Debug, Clone)]
struct Position {
    file: String,
    line: u64,
    column: u64,
}

impl Verdict {
    fn word(&self) -> &'static str {
        match self {
            Self::Yes => "yes",
            Self::Unknown => "unknown",
            Self::No(_) => "no",
        }
    }
}

/// The worst effect on the Rust, if it changes at all.
#[derive(Clone, Copy)]
struct Impact(Option<Effect>);

impl Impact {
    fn of<'a>(changes: impl IntoIterator<Item = &'a Change>) -> Self {
        Self(
            changes
                .into_iter()
                .flat_map(|change| &change.code)
                .map(|change| change.effect)
                .max(),
        )
    }

    fn compiles(self) -> &'static str {
        if self.0 == Some(Effect::Breaks) {
            "no"
        } else {
            "yes"
        }
    }

    fn bump(self) -> &'static str {
        match self.0 {
            None | Some(Effect::Keeps) => "patch",
            Some(Effect::Adds | Effect::AddsForDependents) => "minor",
            Some(Effect::Misleads | Effect::Breaks) => "major",
        }
    }
}

impl Report {
    pub(crate) fn new(
        mut changes: Vec<Change>,
        sources: [&Sources; 2],
        stores_values: bool,
        migration: Migration,
    ) -> Self {
        changes.sort_by(|one, other| one.subject.cmp(&other.subject));
        let positions = [0, 1].map(|side| {
            positions(
                changes.iter().map(|change| change.spans[side]).collect(),
                sources[side],
            )
        });
        Self {
            changes,
            lists_only_breaking: false,
            formats: Format::BOTH.into_iter().filter(|_| stores_values).collect(),
            positions,
            migration,
        }
    }

    /// Lists only the changes that break, as text and as JSON. The counts and the verdicts still
    /// cover all of them.
    #[must_use]
    pub fn only_breaking(mut self) -> Self {
        self.lists_only_breaking = true;
        self
    }

    /// Leaves out what a change does to formats without names, such as bincode and postcard. Use it
    /// if values are stored only in formats like JSON.
    #[must_use]
    pub fn stored_with_names(mut self) -> Self {
        self.formats.retain(|&format| format == Format::WithNames);
        self.changes.retain_mut(|change| {
            change
                .code
                .retain(|api| !matches!(api.stored, Some((Format::WithoutNames, _))));
            !(change.is_only_in_rust && change.code.is_empty())
        });
        self
    }

    /// Gives the arguments that name the new schema in the command that migrates old documents.
    #[doc(hidden)]
    #[must_use]
    pub fn with_schema_arguments(mut self, arguments: Vec<String>) -> Self {
        self.migration.schema = arguments;
        self
    }

    /// Whether the schemas accept the same documents in the same way, and give the same Rust API.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// Whether a dependent's code breaks, or old documents or stored values are not known to stay
    /// as they are.
    pub fn is_breaking(&self) -> bool {
        self.changes.iter().any(Change::is_breaking)
    }

    fn listed(&self) -> impl Iterator<Item = &Change> {
        (self.changes.iter()).filter(|change| change.is_breaking() || !self.lists_only_breaking)
    }

    fn counts(&self) -> BTreeMap<&'static str, Count> {
        let mut counts: BTreeMap<_, Count> = BTreeMap::new();
        for change in &self.changes {
            let count = counts.entry(change.rule).or_default();
            count.all += 1;
            count.breaking += usize::from(change.is_breaking());
        }
        counts
    }

    /// The worst verdict in one direction.
    fn documents(&self, side: usize) -> &'static str {
        let given = |word: &&str| {
            self.changes
                .iter()
                .any(|change| change.documents[side].word() == *word)
        };
        ["no", "unknown"].into_iter().find(given).unwrap_or("yes")
    }

    /// For each kind of format that counts, the worst that `changes` do to stored values.
    fn stored(&self, changes: &[Change]) -> Vec<(Format, &'static str)> {
        let verdict = |&format: &Format| {
            let stored = changes
                .iter()
                .flat_map(|change| &change.code)
                .filter_map(|api| api.stored);
            let readings = stored.filter(|own| own.0 == format).map(|own| own.1);
            let word = match readings.max().unwrap_or(Reading::Same) {
                Reading::Same => "yes",
                Reading::Refused => "refused",
                Reading::Unknown => "unknown",
                Reading::Misread => "misread",
            };
            (format, word)
        };
        self.formats.iter().map(verdict).collect()
    }

    fn position(&self, change: &Change, side: usize) -> Option<&Position> {
        self.positions[side].get(&change.spans[side])
    }
}

/// Diagnostics know how to find many lines and columns in one sweep, and come sorted by span.
fn positions(mut spans: Vec<Span>, sources: &Sources) -> HashMap<Span, Position> {
    spans.sort();
    spans.dedup();
    let located = Diagnostics::new(
        spans
            .iter()
            .map(|&span| Diagnostic::warning("", span, ""))
            .collect(),
        sources,
    );
    let position = |(span, found): (Span, &Diagnostic)| {
        let file = found.path()?.to_string_lossy().into_owned();
        Some((
            span,
            Position {
                file,
                line: found.line()?,
                column: found.column()?,
            },
        ))
    };
    spans
        .into_iter()
        .zip(located.iter())
        .filter_map(position)
        .collect()
}
