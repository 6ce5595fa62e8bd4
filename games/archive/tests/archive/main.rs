//! Archives as their users see them.

mod faults;
mod inheriting;
mod random;
mod real;
mod rewriting;
mod rules;
mod storing;
mod styles;

use cif_archive::{Entry, Parts, Reader, Record, Severity, Writer, validate};

const FOREIGN: &str = include_str!("../fixtures/foreign.cif");

fn chess(pgn: impl AsRef<[u8]>) -> Vec<Record> {
    let games = cif_chess::PgnReader::new(pgn.as_ref());
    games.map(|it| Record::Chess(it.unwrap().into())).collect()
}

fn shogi(psn: impl AsRef<[u8]>) -> Vec<Record> {
    let games = cif_shogi::Reader::new(psn.as_ref(), cif_shogi::Format::Psn);
    games.map(|it| Record::Shogi(it.unwrap().into())).collect()
}

#[track_caller]
fn store(records: &[Record]) -> String {
    let mut archive = Vec::new();
    let mut writer = Writer::new(&mut archive);
    for record in records {
        writer.write(record).unwrap();
    }
    writer.finish().unwrap();
    String::from_utf8(archive).unwrap()
}

#[track_caller]
fn entries(archive: &str) -> Vec<Entry> {
    let entries: Result<_, _> = Reader::new(archive.as_bytes()).collect();
    entries.unwrap()
}

/// Each as `error: …` or `warning: …`.
fn findings(archive: &str) -> Vec<String> {
    let mut found = Vec::new();
    validate(Parts::new(archive.as_bytes()), |severity, finding| {
        let is_error = severity == Severity::Error;
        found.push(format!(
            "{}: {finding}",
            if is_error { "error" } else { "warning" }
        ));
    });
    found
}

/// The archive is valid, and gives back exactly these games with their true flags.
#[track_caller]
fn assert_holds(archive: &str, records: &[Record]) {
    let entries = entries(archive);
    assert_eq!(entries.len(), records.len());
    for (entry, record) in entries.iter().zip(records) {
        assert_eq!(entry.record(), Some(record));
        assert!(entry.untrue_flags().is_empty() && entry.left_out_paths().is_empty());
    }
    let found = findings(archive);
    assert!(
        found.iter().all(|it| it.starts_with("warning")),
        "{found:?}"
    );
}

/// Makes one change to a text.
#[track_caller]
fn with(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "no {old} in {text}");
    text.replacen(old, new, 1)
}
