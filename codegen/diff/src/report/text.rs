//! The report for people.

use std::cmp::Reverse;
use std::fmt::{self, Formatter};

use xsdc_compiler::printable;

use super::{Change, Count, Impact, NAMESPACE_RULE, Report, Verdict, Witness};
use crate::api::Effect;

/// JSON has all of a longer witness, and all of the Rust changes.
const WITNESS_LINES: usize = 40;
const LINE_CHARACTERS: usize = 400;
const RUST_LINES: usize = 10;

const NOTE_ON_GROWTH: &str = "note: in the crate that includes the generated file, \
    a new field or variant breaks struct literals and exhaustive matches";

impl fmt::Display for Report {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return writeln!(out, "no changes");
        }
        self.write_summary(out)?;
        let mut listed: Vec<_> = self.listed().collect();
        // A changed namespace explains how to read the rest.
        listed.sort_by_key(|change| (change.rule != NAMESPACE_RULE, !change.is_breaking()));
        (listed.into_iter()).try_for_each(|change| self.write_change(out, change))
    }
}

impl Report {
    fn write_summary(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let count = self.changes.len();
        let plural = if count == 1 { "" } else { "s" };
        let not = if self.is_breaking() { "" } else { "not " };
        writeln!(out, "{count} change{plural}, {not}breaking")?;
        let mut counts = Vec::from_iter(self.counts());
        counts.sort_by_key(|(_, count)| Reverse((count.breaking, count.all)));
        for (rule, Count { all, breaking }) in counts {
            match breaking {
                0 => writeln!(out, "{all:>6} {rule}")?,
                _ => writeln!(out, "{all:>6} {rule} ({breaking} breaking)")?,
            }
        }
        let impact = Impact::of(&self.changes);
        write_verdicts(out, [self.documents(0), self.documents(1)], impact)?;
        self.write_stored(out, &self.changes)?;
        let mut api = self.listed().flat_map(|change| &change.code);
        if api.any(|api| api.effect == Effect::AddsForDependents) {
            line(out, 2, NOTE_ON_GROWTH)?;
        }
        if let Some(command) = self.migration.command() {
            let proviso = match self.migration.renames.is_empty() {
                true => "",
                false => ", if these names mean the same",
            };
            writeln!(out, "  to migrate an old document{proviso}:\n    {command}")?;
        }
        Ok(())
    }

    fn write_stored(&self, out: &mut Formatter<'_>, changes: &[Change]) -> fmt::Result {
        let verdicts = self.stored(changes).into_iter();
        let verdicts = Vec::from_iter(verdicts.map(|(format, word)| format!("{word} ({format})")));
        match verdicts.is_empty() {
            true => Ok(()),
            false => writeln!(
                out,
                "  stored values still read the same:   {}",
                verdicts.join(", ")
            ),
        }
    }

    fn write_change(&self, out: &mut Formatter<'_>, change: &Change) -> fmt::Result {
        writeln!(out)?;
        line(
            out,
            0,
            &format!("{}: {} [{}]", change.subject, change.message, change.rule),
        )?;
        for (side, label) in ["old", "new"].into_iter().enumerate() {
            if let Some(at) = self.position(change, side) {
                line(
                    out,
                    2,
                    &format!("{label}: {}:{}:{}", at.file, at.line, at.column),
                )?;
            }
        }
        if let Some(holder) = &change.needed_by {
            line(out, 2, &format!("needed by: {holder}"))?;
        }
        let impact = Impact::of([change]);
        write_verdicts(out, change.documents.each_ref().map(Verdict::word), impact)?;
        self.write_stored(out, std::slice::from_ref(change))?;
        for api in change.code.iter().take(RUST_LINES) {
            line(out, 4, &format!("{}: {}", api.item, api.message))?;
        }
        write_rest(out, change.code.len(), RUST_LINES)?;
        match &change.documents[0] {
            Verdict::No(witness) => write_witness(out, witness),
            _ => Ok(()),
        }
    }
}

fn write_verdicts(out: &mut Formatter<'_>, [old, new]: [&str; 2], impact: Impact) -> fmt::Result {
    writeln!(out, "  old documents still valid:           {old}")?;
    writeln!(out, "  new documents valid for old readers: {new}")?;
    writeln!(
        out,
        "  dependent code still compiles:       {} ({})",
        impact.compiles(),
        impact.bump()
    )
}

fn write_witness(out: &mut Formatter<'_>, witness: &Witness) -> fmt::Result {
    match &witness.root_type {
        Some(name) => line(out, 2, &format!("valid before as the type {name}:"))?,
        None => line(out, 2, "valid before:")?,
    }
    witness
        .document
        .lines()
        .take(WITNESS_LINES)
        .try_for_each(|text| line(out, 4, text))?;
    write_rest(out, witness.document.lines().count(), WITNESS_LINES)?;
    line(out, 2, &format!("refused now: {}", witness.error))
}

fn write_rest(out: &mut Formatter<'_>, total: usize, shown: usize) -> fmt::Result {
    match total.saturating_sub(shown) {
        0 => Ok(()),
        rest => line(
            out,
            4,
            &format!("… and {rest} more lines, which --json gives"),
        ),
    }
}

fn line(out: &mut Formatter<'_>, indent: usize, text: &str) -> fmt::Result {
    let (shown, mark) = text
        .char_indices()
        .nth(LINE_CHARACTERS)
        .map_or((text, ""), |(end, _)| (&text[..end], "…"));
    writeln!(out, "{:indent$}{}{mark}", "", printable(shown))
}
