//! `cif games`

use std::io::{self, BufWriter, IsTerminal, Write};

use cif_chess::Flags;

use crate::arguments::Games;
use crate::record::Entry;
use crate::report::{Reporter, Stop};
use crate::source;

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
        let flags = entry.flags();
        if options.flags.iter().all(|&flag| flags.contains(flag)) {
            write_row(&mut out, &entry, flags, options.why).map_err(unwritten)?;
        }
    }
    out.flush().map_err(unwritten)
}

fn write_row(out: &mut impl Write, entry: &Entry, flags: Flags, why: bool) -> io::Result<()> {
    write!(
        out,
        "{}\t{}\t{}\t{flags}",
        entry.number,
        entry.plies(),
        entry.position()
    )?;
    if why {
        let explain = |flag| Some(format!("{flag}: {}", entry.cause(flag)?));
        let causes: Vec<_> = flags.iter().filter_map(explain).collect();
        match causes.as_slice() {
            [] => write!(out, "\t-")?,
            _ => write!(out, "\t{}", causes.join(", "))?,
        }
    }
    writeln!(out)
}
