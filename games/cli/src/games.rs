//! `cif games`

use std::io::{self, BufWriter, IsTerminal, Write};

use chess_cif::GameFlag;
use cif_archive::Record;

use crate::arguments::Games;
use crate::entry::{Entry, UNCHECKED};
use crate::format::Format;
use crate::formats;
use crate::report::{Reporter, Stop, escape_controls};
use crate::selection::has_all;

pub fn run(options: &Games, reporter: &mut Reporter) -> Result<(), Stop> {
    let mut source = formats::source(&options.file, &options.reading, reporter)?;
    let stdout = io::stdout().lock();
    let mut tags = Vec::from_iter(options.tags.iter().map(|name| name.trim()));
    if tags.is_empty() && stdout.is_terminal() {
        tags.extend(
            match Format::of_input(options.reading.from, &options.file)? {
                Format::Cif | Format::Pgn => ["White", "Black", "Date", "Result"],
                Format::Psn | Format::Ki2 | Format::Ki2u | Format::Kif => {
                    ["Sente", "Gote", "Date", "Result"]
                }
            },
        );
    }
    // On a terminal the rows are the progress, and each must appear in step with the messages.
    let buffer = if stdout.is_terminal() {
        reporter.hide_progress();
        0
    } else {
        64 << 10
    };
    let mut out = BufWriter::with_capacity(buffer, stdout);
    let unwritten = |error| Stop::writing("standard output", &error);

    let header = ["game", "plies", "position", "flags"].into_iter();
    let header = header
        .chain(options.why.then_some("why"))
        .chain(tags.iter().copied());
    writeln!(
        out,
        "{}",
        Vec::from_iter(header.map(escape_controls)).join("\t")
    )
    .map_err(unwritten)?;
    while let Some(entry) = source.next(reporter)? {
        if has_all(&entry, &options.filter.flags) {
            write_row(&mut out, &entry, options.why, &tags).map_err(unwritten)?;
        }
    }
    out.flush().map_err(unwritten)
}

fn write_row(out: &mut impl Write, entry: &Entry, why: bool, tags: &[&str]) -> io::Result<()> {
    let mut flags = Vec::from_iter(entry.flags().items.iter().map(GameFlag::name));
    flags.sort_unstable();
    flags.dedup();
    write!(out, "{}\t", entry.number())?;
    match entry.record() {
        Some(record) => write!(out, "{}\t{}", record.plies(), record.final_position())?,
        None => {
            flags.push(UNCHECKED);
            write!(out, "?\t?")?;
        }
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
    for name in tags {
        let mut value = entry.tag(name).unwrap_or_default();
        let is_shogi = matches!(entry.record(), Some(Record::Shogi(_)));
        if is_shogi && name.eq_ignore_ascii_case("Result") && names_colours(tags) {
            value = from_white_s_side(value);
        }
        write_cell(out, &escape_controls(&value))?;
    }
    writeln!(out)
}

/// Whether the columns call the players White and Black, so that `1-0` says that White won.
fn names_colours(tags: &[&str]) -> bool {
    let has = |name: &str| tags.iter().any(|tag| tag.eq_ignore_ascii_case(name));
    (has("White") || has("Black")) && !has("Sente") && !has("Gote")
}

/// A shogi result gives sente's score first, and sente is Black.
fn from_white_s_side(result: String) -> String {
    let turned = |dash| {
        let (win, loss) = (format!("1{dash}0"), format!("0{dash}1"));
        let swap = |old: &str, new: &str| Some(format!("{new}{}", result.strip_prefix(old)?));
        swap(&win, &loss).or_else(|| swap(&loss, &win))
    };
    let turned = ["-", " - ", "–", ":"].into_iter().find_map(turned);
    turned.unwrap_or(result)
}

fn write_cell(out: &mut impl Write, text: &str) -> io::Result<()> {
    write!(out, "\t{}", if text.is_empty() { "-" } else { text })
}
