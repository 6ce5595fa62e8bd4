//! `cif convert`

mod copy;

use std::path::{Path, PathBuf};

use crate::arguments::Convert;
use crate::entry::Entry;
use crate::format::Format;
use crate::formats::{self, Sink, Unwritten};
use crate::input::{is_same_file, is_standard_stream};
use crate::output::Output;
use crate::report::{Finding, Reporter, Stop};
use crate::selection::has_all;

/// How many of the paths that one game loses are named.
const SHOWN_PATHS: usize = 12;

pub fn run(options: &Convert, reporter: &mut Reporter) -> Result<(), Stop> {
    let Some((path, inputs @ [first, ..])) = options.files.split_last() else {
        return Err(Stop::usage(
            "expected one or more inputs, and then the output",
        ));
    };
    let format = output_format(inputs, path, options)?;
    let is_in_place = inputs.iter().any(|input| is_same_file(input, path));
    if is_in_place && is_standard_stream(path) {
        return Err(Stop::usage(
            "standard output goes to a file that is also an input",
        ));
    }
    let is_whole = inputs.len() == 1 && options.games.is_none() && options.filter.flags.is_empty();
    if is_whole && [format, Format::of_input(options.reading.from, first)?] == [Format::Cif; 2] {
        return copy::run(first, path, options, reporter);
    }

    let (output, writer) = Output::create(path, options.force, reporter)?;
    let mut conversion = Conversion {
        options,
        path,
        format,
        sink: formats::sink(format, writer, options.minimal, &options.reading)?,
        earlier_games: 0,
        written: 0,
        has_left_out: false,
    };
    (inputs.iter()).try_for_each(|input| conversion.add(input, reporter))?;
    conversion.finish(is_in_place, reporter)?;
    output.commit(path)
}

fn output_format(inputs: &[PathBuf], path: &Path, options: &Convert) -> Result<Format, Stop> {
    let formats = (inputs.iter()).map(|input| Format::of_input(options.reading.from, input));
    let formats: Vec<Format> = formats.collect::<Result<_, _>>()?;
    let to = Format::of_output(options.to, path)?;
    if !formats.iter().all(|from| from.converts_to(to)) {
        return Err(Stop::usage("cannot convert between chess and shogi"));
    }
    if options.minimal && to != Format::Psn {
        return Err(Stop::usage("--minimal applies only when writing PSN"));
    }
    Ok(to)
}

struct Conversion<'a> {
    options: &'a Convert,
    path: &'a Path,
    format: Format,
    sink: Box<dyn Sink>,
    /// How many games the inputs before the current one have.
    earlier_games: u64,
    written: u64,
    /// Whether anything that could be read is not in the output.
    has_left_out: bool,
}

impl Conversion<'_> {
    fn add(&mut self, input: &Path, reporter: &mut Reporter) -> Result<(), Stop> {
        let (numbers, earlier) = (self.options.games.clone(), self.earlier_games);
        let is_wanted = move |number| {
            numbers
                .as_ref()
                .is_none_or(|it| it.contains(earlier + number))
        };
        reporter.restrict_to(is_wanted.clone());
        let mut source = formats::source(input, &self.options.reading, reporter)?;
        while let Some(entry) = source.next(reporter)? {
            if is_wanted(entry.number()) && has_all(&entry, &self.options.filter.flags) {
                self.write(&entry, reporter)?;
            }
        }
        self.earlier_games += source.count();
        self.has_left_out |= source.is_incomplete();

        let rest = source.into_archive().map(|it| self.sink.write_rest(&it));
        if let Some(count @ 1..) = rest.transpose().map_err(|it| it.into_stop(self.path))? {
            let what = format!("documents, data or other parts that are no games ({count} in all)");
            self.leave_out(None, &what, reporter);
        }
        Ok(())
    }

    fn write(&mut self, entry: &Entry, reporter: &mut Reporter) -> Result<(), Stop> {
        let number = Some(entry.number());
        match self.sink.write(entry) {
            Ok(()) => self.written += 1,
            Err(Unwritten::Refused(message)) => {
                reporter.error(&Finding::about(number, message));
                return Ok(());
            }
            Err(Unwritten::Invalid(message)) => {
                reporter.error(&Finding::about(number, message));
                return Err(Stop::not_written(
                    self.path,
                    "it would not be a valid archive",
                ));
            }
            Err(failure) => return Err(failure.into_stop(self.path)),
        }
        if entry.archived().is_none() {
            entry.warn_of_broken_rules(reporter);
        }
        let archived = entry.archived().filter(|_| self.format != Format::Cif);
        if let Some(paths @ [_, ..]) = archived.map(|entry| entry.left_out_paths()) {
            let mut what = paths[..paths.len().min(SHOWN_PATHS)].join(", ");
            if paths.len() > SHOWN_PATHS {
                what += &format!(" and {} more", paths.len() - SHOWN_PATHS);
            }
            self.leave_out(number, &what, reporter);
        }
        Ok(())
    }

    fn leave_out(&mut self, game: Option<u64>, what: &str, reporter: &Reporter) {
        self.has_left_out = true;
        reporter.warning(&Finding::about(game, format!("left out: {what}")));
    }

    fn finish(self, is_in_place: bool, reporter: &Reporter) -> Result<(), Stop> {
        let has_errors = reporter.errors() > 0;
        if has_errors && self.written == 0 {
            return Err(Stop::not_written(self.path, "no game could be converted"));
        }
        if is_in_place && (has_errors || self.has_left_out || self.written < self.earlier_games) {
            let reason = "it is the input, and whatever is not converted would be lost";
            return Err(Stop::not_written(self.path, reason));
        }
        let beyond = (self.options.games.as_ref()).and_then(|it| it.beyond(self.earlier_games));
        if let Some(reason) = beyond.as_ref().filter(|_| self.written == 0) {
            return Err(Stop::not_written(self.path, reason));
        }
        let none =
            (self.written == 0 && self.earlier_games > 0).then(|| "no game is selected".into());
        if let Some(message) = beyond.or(none) {
            reporter.warning(&Finding::about(None, message));
        }
        self.sink.finish().map_err(|it| it.into_stop(self.path))
    }
}
