//! Decides what the user hears of each repair: an error, a warning or nothing.
//!
//! The stages know nothing of the option `repair`. They work around a fault, report it as an error,
//! and mark it as repairable. [`Log::settle`] then makes it a warning if the option is on.

use std::collections::BTreeMap;

use crate::diagnostic::Repair;
use crate::input::MissingFile;
use crate::model::Schema;
use crate::{Diagnostic, Severity, Span};

/// Of the warnings that [`Log::settle`] gives for one rule, this many are shown in full.
const SHOWN: usize = 3;
/// The sum of the others names this many declarations.
const NAMED: usize = 10;

/// `rule` or `rule:Declaration`, and where the settings have it.
type Acknowledgement = (String, Span);

/// What becomes of a fault that is repairable.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Policy {
    Refuse,
    Warn,
    /// For a snapshot, whose faults were accepted when it was taken.
    Accept,
}

/// Collects diagnostics, leaving out the repairs that are acknowledged.
pub(crate) struct Log<'a> {
    /// Each with whether it has been of use.
    acknowledged: Vec<(&'a Acknowledgement, bool)>,
    pub found: &'a mut Vec<Diagnostic>,
}

impl<'a> Log<'a> {
    pub fn new(acknowledged: &'a [Acknowledgement], found: &'a mut Vec<Diagnostic>) -> Self {
        for (text, span) in acknowledged {
            let rule = text.split(':').next().unwrap_or(text);
            if !Repair::NAMES.contains(&rule) {
                let error = Diagnostic::usage(*span, format!("there is no repair called `{rule}`"));
                found.push(error.suggest(rule, Repair::NAMES.iter().copied()));
            }
        }
        let acknowledged = acknowledged.iter().map(|one| (one, false)).collect();
        Self {
            acknowledged,
            found,
        }
    }

    /// Records that `rule` mended the global declaration `subject`: what it has, and how it is read.
    pub fn repair(&mut self, rule: Repair, span: Span, subject: &str, defect: &str, reading: &str) {
        if !self.is_acknowledged(rule, subject) {
            let warning = Diagnostic::warning(rule.name(), span, format!("`{subject}` {defect}"));
            (self.found).push(warning.note(reading).note(advice(rule, subject)));
        }
    }

    /// Refuses the schema for each of these files that is not acknowledged. XSD would let it go on,
    /// but it would then pass documents that the missing rules forbid.
    pub fn missing_files(&mut self, files: Vec<MissingFile>, policy: Policy) {
        let rule = Repair::MissingFile;
        for MissingFile { name, reason, span } in files {
            if !self.is_acknowledged(rule, &name) && policy != Policy::Accept {
                let message = format!("a part of the schema is missing: {reason}");
                let advice = format!("acknowledge \"{}:{name}\" to go on without it", rule.name());
                self.found
                    .push(Diagnostic::error(rule.name(), span, message).note(advice));
            }
        }
    }

    /// Applies the `policy` to the repairable faults found so far.
    pub fn settle(&mut self, schema: &Schema, policy: Policy) {
        let marked = self.found.extract_if(.., |found| found.repair.is_some());
        let mut marked: Vec<_> = marked.collect();
        if marked.is_empty() || policy == Policy::Accept {
            return;
        }
        marked.sort_by_key(|fault| fault.span);
        let globals = global_names(schema);
        let mut unshown = BTreeMap::<_, (usize, Vec<_>)>::new();
        for mut fault in marked {
            let Some(rule) = fault.repair.take() else {
                continue;
            };
            let reading = rule.reading();
            let enclosing = globals.range(..=fault.span).next_back();
            let subject = enclosing.map_or("schema", |(_, name)| name);
            if fault.is_error() && policy == Policy::Refuse {
                let note = format!("with `--repair` (the setting `repair`), this is {reading}");
                self.found.push(fault.note(note));
            } else if !self.is_acknowledged(rule, subject) {
                let (seen, rest) = unshown.entry(rule).or_default();
                *seen += 1;
                if *seen > SHOWN {
                    rest.push((fault.span, subject));
                    continue;
                }
                (fault.severity, fault.rule) = (Severity::Warning, rule.name());
                fault.message = format!("in `{subject}`, {}", fault.message);
                (self.found).push(fault.note(reading).note(advice(rule, subject)));
            }
        }
        let sums = unshown
            .into_iter()
            .filter_map(|(rule, (_, rest))| sum(rule, &rest));
        self.found.extend(sums);
    }

    fn is_acknowledged(&mut self, rule: Repair, subject: &str) -> bool {
        let key = format!("{}:{subject}", rule.name());
        let mut is_known = false;
        for ((text, _), used) in &mut self.acknowledged {
            if *text == key || *text == rule.name() {
                (*used, is_known) = (true, true);
            }
        }
        is_known
    }

    /// Warns of acknowledgements of a single repair that was not needed.
    pub fn finish(self) {
        for ((text, span), used) in self.acknowledged {
            if !used && text.contains(':') {
                let message = format!("the repair `{text}` is acknowledged but no longer needed");
                self.found.push(Diagnostic::warning(
                    "unused-acknowledgement",
                    *span,
                    message,
                ));
            }
        }
    }
}

fn advice(rule: Repair, subject: &str) -> String {
    let rule = rule.name();
    format!("acknowledge \"{rule}:{subject}\" to accept this without a warning")
}

/// One warning for the `rest` of a rule's places, each with its declaration.
fn sum(rule: Repair, rest: &[(Span, &str)]) -> Option<Diagnostic> {
    let &(span, _) = rest.first()?;
    let mut names: Vec<_> = rest.iter().map(|&(_, subject)| subject).collect();
    names.dedup();
    let others = if names.len() > NAMED {
        " and others"
    } else {
        ""
    };
    names.truncate(NAMED);
    let (rule, names) = (rule.name(), names.join("`, `"));
    let count = match rest.len() {
        1 => "1 more place".into(),
        count => format!("{count} more places"),
    };
    let message = format!("`{rule}` applies in {count}, in `{names}`{others}");
    let advice = format!("acknowledge \"{rule}\" to accept all of them without a warning");
    Some(Diagnostic::warning(rule, span, message).note(advice))
}

/// Where each global declaration starts. A fault belongs to the last one before it.
fn global_names(schema: &Schema) -> BTreeMap<Span, &str> {
    let mut names = Vec::new();
    names.extend(schema.types.iter().map(|own| (own.span, own.name.as_ref())));
    names.extend(
        schema
            .groups
            .iter()
            .map(|own| (own.span, own.name.as_ref())),
    );
    names.extend((schema.attribute_groups.iter()).map(|own| (own.span, Some(&own.name))));
    names.extend((schema.elements.iter()).map(|own| (own.span, own.global.then_some(&own.name))));
    names.extend((schema.attributes.iter()).map(|own| (own.span, own.global.then_some(&own.name))));
    let named = names.into_iter();
    named
        .filter_map(|(span, name)| Some((span, name?.local.as_str())))
        .collect()
}
