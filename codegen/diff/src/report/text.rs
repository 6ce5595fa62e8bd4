//! The report for people.

use std::fmt::{self, Formatter};

use xsdc_compiler::printable;

use super::{Change, Impact, Report, Verdict, Witness};
use crate::api::Effect;

/// JSON has all of a longer witness, and all of the Rust changes.
const WITNESS_LINES: usize = 40;
const LINE_CHARACTERS: usize = 400;
const RUST_LINES: usize = 10;

impl fmt::Display for Report {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let count = match self.changes.len() {
            0 => return writeln!(out, "no changes"),
            1 => "1 change".to_owned(),
            count => format!("{count} changes"),
        };
        self.changes
            .iter()
            .try_for_each(|change| self.write_change(out, change))?;
        writeln!(
            out,
            "{count}, {}",
            if self.is_breaking() {
                "breaking"
            } else {
                "not breaking"
            }
        )?;
        write_verdicts(
            out,
            [self.documents(0), self.documents(1)],
            Impact::of(&self.changes),
        )
    }
}

impl Report {
    fn write_change(&self, out: &mut Formatter<'_>, change: &Change) -> fmt::Result {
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
        let impact = Impact::of([change]);
        write_verdicts(out, change.documents.each_ref().map(Verdict::word), impact)?;
        for api in change.code.iter().take(RUST_LINES) {
            line(out, 4, &format!("{}: {}", api.item, api.message))?;
        }
        write_rest(out, change.code.len(), RUST_LINES)?;
        if impact.0 == Some(Effect::AddsForDependents) {
            line(
                out,
                4,
                "note: in the crate that includes the generated file, this breaks struct literals and exhaustive matches",
            )?;
        }
        if let Verdict::No(witness) = &change.documents[0] {
            write_witness(out, witness)?;
        }
        writeln!(out)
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
