//! `cif mark`

use std::io::Write;

use chess_cif::{GameFlag, GameFlags};
use cif_archive::{Error, ErrorKind, Record};

use crate::arguments::Mark;
use crate::entry::Entry;
use crate::format::Format;
use crate::formats::{self, Unwritten, cif};
use crate::input;
use crate::output::Output;
use crate::report::{Finding, Reporter, Stop};
use crate::selection::FlagPattern;

pub fn run(options: &Mark, reporter: &mut Reporter) -> Result<(), Stop> {
    check_flags(options)?;
    let path = &options.file;
    if input::is_standard_stream(path) || (path.exists() && !path.is_file()) {
        return Err(Stop::usage(
            "`cif mark` replaces its input, which must be a file",
        ));
    }
    let format = Format::of_input(options.reading.from, path)?;
    let (output, writer) = Output::create(path, reporter)?;
    let count = match format {
        Format::Cif => mark_archive(options, writer, reporter)?,
        _ => mark_games(options, format, writer, reporter)?,
    };
    if reporter.errors() > 0 {
        return Err(Stop::not_written(
            path,
            "it has errors, so a part of it would be lost",
        ));
    }
    match options.game.beyond(count) {
        Some(message) => Err(Stop::usage(format_args!("{}: {message}", path.display()))),
        None => output.commit(path),
    }
}

fn check_flags(options: &Mark) -> Result<(), Stop> {
    let is_named = |flag: &&GameFlag| {
        options.set.contains(flag) || options.unset.iter().any(|it| it.matches(flag))
    };
    let mut computed = GameFlag::MARKERS.iter().filter(|flag| flag.is_computed());
    if let Some(flag) = computed.find(is_named) {
        let message = format!("`{flag}` follows from the moves, and cannot be changed by hand");
        return Err(Stop::usage(message));
    }
    match options
        .unset
        .iter()
        .any(|it| matches!(it, FlagPattern::Unchecked))
    {
        true => Err(Stop::usage("`unchecked` is not a flag that can be cleared")),
        false => Ok(()),
    }
}

fn edit(options: &Mark, flags: &mut GameFlags) {
    (flags.items).retain(|flag| !options.unset.iter().any(|it| it.matches(flag)));
    flags.extend(options.set.iter().cloned());
}

/// Says how many games there are.
fn mark_archive(
    options: &Mark,
    output: Box<dyn Write>,
    reporter: &mut Reporter,
) -> Result<u64, Stop> {
    let parts = cif::parts(input::open(&options.file, reporter)?, &options.reading)?;
    let mut writer = cif::writer(output, &options.reading);
    let copied = writer.copy_with_flags(parts, |number, flags| {
        if options.game.contains(number) {
            edit(options, flags);
        }
    });
    match copied.and_then(|count| writer.finish().map(|()| count)) {
        Ok(count) => Ok(count),
        Err(error) if error.kind() == ErrorKind::Io => {
            Err(Unwritten::from(error).into_stop(&options.file))
        }
        Err(error) => cif::report(&error, reporter).map(|()| 0),
    }
}

/// Says how many games there are.
fn mark_games(
    options: &Mark,
    format: Format,
    output: Box<dyn Write>,
    reporter: &mut Reporter,
) -> Result<u64, Stop> {
    let mut sink = formats::sink(format, output, false, &options.reading)?;
    let mut source = formats::source(&options.file, &options.reading, reporter)?;
    let unwritten = |failure: Unwritten| failure.into_stop(&options.file);
    while let Some(entry) = source.next(reporter)? {
        let number = entry.number();
        let entry = match entry {
            Entry::Text(_, record) if options.game.contains(number) => {
                marked(options, record).map(|record| Entry::Text(number, record))
            }
            other => Ok(other),
        };
        match entry {
            Ok(entry) => sink.write(&entry).map_err(unwritten)?,
            Err(error) => reporter.error(&Finding::about(Some(number), error.message().into())),
        }
    }
    if source.has_lost_bytes() {
        let reason = "the bytes that do not fit its encoding would be lost";
        return Err(Stop::not_written(&options.file, reason));
    }
    sink.finish().map_err(unwritten)?;
    Ok(source.count())
}

fn marked(options: &Mark, record: Record) -> Result<Record, Error> {
    let mut flags = record.user_flags()?;
    edit(options, &mut flags);
    record.with_user_flags(flags.items)
}
