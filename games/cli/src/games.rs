//! `cif games`

use std::io::{self, BufWriter, IsTerminal, Write};

use crate::arguments::Games;
use crate::record::Entry;
use crate::report::{Reporter, Stop};
use crate::source;

/// Follows the flags of a game whose moves cannot be replayed.
pub const UNCHECKED: &str = "unchecked";

pub fn run(options: &Games, reporter: &mut Reporter) -> Result<(), Stop> {
    let mut source = source::open(&options.file, &options.reading, reporter)?;
    let stdout = io::stdout().lock();
    // On a terminal the rows are the progress, and each must appear in step with the messages.
    let buffer = if stdout.is_terminal() {
        reporter.hide_progress();
        0
    } else {
        64 << 10
    };
    let mut out = BufWriter::with_capacity(buffer, stdout);
    let unwritten = |error| Stop::writing("standard output", &error);

    let why = if options.why { "\twhy" } else { "" };
    writeln!(out, "game\tplies\tposition\tflags{why}").map_err(unwritten)?;
    while let Some(entry) = source.next(reporter)? {
        let mut flags = entry.flags();
        flags.extend(entry.record().is_none().then_some(UNCHECKED));
        if options.flags.iter().all(|flag| flags.contains(&&**flag)) {
            write_row(&mut out, &entry, &flags, options.why).map_err(unwritten)?;
        }
    }
    out.flush().map_err(unwritten)
}

fn write_row(out: &mut impl Write, entry: &Entry, flags: &[&str], why: bool) -> io::Result<()> {
    write!(out, "{}\t", entry.number)?;
    match entry.record() {
        Some(record) => write!(out, "{}\t{}", record.plies(), record.final_position())?,
        None => write!(out, "?\t?")?,
    }
    write_cell(out, &flags.join(","))?;
    if why {
        let explain = |name: &&str| {
            let cause = entry.record()?.cause(name.parse().ok()?)?;
            Some(format!("{name}: {cause}"))
        };
        let causes: Vec<_> = flags.iter().filter_map(explain).collect();
        write_cell(out, &causes.join(", "))?;
    }
    writeln!(out)
}

fn write_cell(out: &mut impl Write, text: &str) -> io::Result<()> {
    write!(out, "\t{}", if text.is_empty() { "-" } else { text })
}
