//! The report for programs.

use serde_json::{Value, json};

use super::{Change, Impact, Report, Verdict};
use crate::api::{Effect, Format};

const FORMAT: u32 = 1;

impl Report {
    /// The report as one JSON object. Later versions may add keys and rules.
    pub fn to_json(&self) -> String {
        let impact = Impact::of(&self.changes);
        let counts = self
            .counts()
            .into_iter()
            .map(|(rule, count)| (rule, json!({"all": count.all, "breaking": count.breaking})));
        let report = json!({
            "format": FORMAT,
            "breaking": self.is_breaking(),
            "old_documents_valid": self.documents(0),
            "new_documents_valid": self.documents(1),
            "code_compiles": impact.compiles(),
            "bump": impact.bump(),
            "stored_values": self.stored_json(&self.changes),
            "migration": self.migration.command(),
            "counts": Value::from_iter(counts),
            "changes": Vec::from_iter(self.listed().map(|change| self.change_json(change))),
        });
        format!("{report:#}\n")
    }

    fn stored_json(&self, changes: &[Change]) -> Value {
        let entry = |(format, word)| match format {
            Format::WithNames => ("with_names", word),
            Format::WithoutNames => ("without_names", word),
        };
        match self.formats.is_empty() {
            true => Value::Null,
            false => Value::from_iter(self.stored(changes).into_iter().map(entry)),
        }
    }

    fn change_json(&self, change: &Change) -> Value {
        let position = |side| {
            self.position(change, side)
                .map(|at| json!({"file": at.file, "line": at.line, "column": at.column}))
        };
        let witness = |side: usize| match &change.documents[side] {
            Verdict::No(witness) => {
                json!({"document": witness.document, "type": witness.root_type, "error": witness.error})
            }
            _ => Value::Null,
        };
        let rust = change.code.iter().map(|api| {
            json!({
                "item": api.item,
                "message": api.message,
                "bump": Impact(Some(api.effect)).bump(),
                "breaks_including_crate": matches!(api.effect, Effect::AddsForDependents | Effect::Breaks),
            })
        });
        let impact = Impact::of([change]);
        json!({
            "rule": change.rule,
            "subject": change.subject,
            "message": change.message,
            "breaking": change.is_breaking(),
            "needed_by": change.needed_by,
            "old": position(0),
            "new": position(1),
            "old_documents_valid": change.documents[0].word(),
            "old_witness": witness(0),
            "new_documents_valid": change.documents[1].word(),
            "new_witness": witness(1),
            "code_compiles": impact.compiles(),
            "bump": impact.bump(),
            "stored_values": self.stored_json(std::slice::from_ref(change)),
            "rust": Vec::from_iter(rust),
        })
    }
}
