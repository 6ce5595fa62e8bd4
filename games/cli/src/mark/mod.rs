//! `cif mark`
//!
//! The file is read to find where the flags stand, and copied with only those bytes changed. The
//! copy replaces it only if it reads back as the same games with the new flags.

mod archive;
mod change;
mod element;
mod splice;
mod text;

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::Path;

use chess_cif::GameFlags;
use cif_archive::Reader;
use cif_game_common::FLAGS_TAG;

use crate::arguments::Mark;
use crate::entry::Entry;
use crate::format::Format;
use crate::formats::{self, Source, TextSource, cif};
use crate::input;
use crate::output::Output;
use crate::report::{Finding, Reporter, Stop};
use change::Change;

pub fn run(options: &Mark, reporter: &mut Reporter) -> Result<(), Stop> {
    let path = &options.file;
    let change = Change::new(options)?;
    if input::is_standard_stream(path) || (path.exists() && !path.is_file()) {
        return Err(Stop::usage(
            "`cif mark` changes its input, which must be a file",
        ));
    }
    if input::is_gzip(path) {
        return Err(Stop::usage(
            "`cif mark` cannot change a compressed file; unpack it first",
        ));
    }
    let format = Format::of_input(options.reading.from, path)?;
    let job = Job {
        options,
        format,
        change,
    };
    match format {
        Format::Cif => job.mark_archive(reporter),
        _ => job.mark_text(reporter),
    }
}

struct Job<'a> {
    options: &'a Mark,
    format: Format,
    change: Change<'a>,
}

impl Job<'_> {
    fn mark_text(&self, reporter: &mut Reporter) -> Result<(), Stop> {
        // A fault in another game does no harm, since its bytes are only copied.
        let numbers = self.options.game.clone();
        reporter.restrict_to(move |number| numbers.contains(number));
        let input = input::open(&self.options.file, reporter)?;
        let mut source = TextSource::new(input, self.format, &self.options.reading)?;
        let mut targets = Vec::new();
        let expected = self.survey(&mut source, reporter, |source, entry| {
            targets.extend(
                (entry.record()).map(|it| text::Target::new(source.tag_layout(), it, self.change)),
            );
        })?;
        self.rewrite(expected, reporter, |input, output| {
            text::splice(
                input,
                output,
                self.format,
                source.decoding(),
                &targets,
                self.change,
            )
        })
    }

    fn mark_archive(&self, reporter: &mut Reporter) -> Result<(), Stop> {
        let Mark {
            file,
            reading,
            game,
            ..
        } = self.options;
        cif::check(input::open(file, reporter)?, reading, reporter)?;
        self.check_no_errors(reporter)?;
        // Every warning has been given.
        reporter.quiet = true;
        let mut source = Reader::from(cif::parts(input::open(file, reporter)?, reading)?);
        let expected = self.survey(&mut source, reporter, |_, _| {})?;
        let parts = cif::parts(input::open(file, reporter)?, reading)?;
        self.rewrite(expected, reporter, |input, output| {
            archive::splice(input, output, parts, game, self.change)
        })
    }

    /// Shows `visit` each game that is to be marked, and gives the digest that the marked file
    /// should have.
    fn survey<S: Source>(
        &self,
        source: &mut S,
        reporter: &mut Reporter,
        mut visit: impl FnMut(&mut S, &Entry),
    ) -> Result<u64, Stop> {
        let mut digest = DefaultHasher::new();
        while let Some(entry) = self.next_affected(source, reporter)? {
            let mut flags = entry.flags();
            if self.options.game.contains(entry.number()) {
                if let Some(Err(error)) = entry.record().map(|record| record.user_flags()) {
                    reporter.error(&Finding::about(
                        Some(entry.number()),
                        error.message().into(),
                    ));
                }
                self.change.apply(&mut flags);
                visit(source, &entry);
            }
            add_to_digest(&entry, &flags, &mut digest);
        }
        self.check_no_errors(reporter)?;
        match self.options.game.beyond(source.count()) {
            Some(message) => Err(Stop::usage(format_args!("{}: {message}", reporter.file()))),
            None => Ok(digest.finish()),
        }
    }

    /// A new tag can change how later text is read, but a new element cannot.
    fn next_affected(
        &self,
        source: &mut dyn Source,
        reporter: &mut Reporter,
    ) -> Result<Option<Entry>, Stop> {
        match self.format == Format::Cif && source.count() >= self.options.game.last() {
            true => Ok(None),
            false => source.next(reporter),
        }
    }

    fn check_no_errors(&self, reporter: &Reporter) -> Result<(), Stop> {
        match reporter.errors() {
            0 => Ok(()),
            _ => Err(Stop::not_written(
                &self.options.file,
                "mend the errors above first",
            )),
        }
    }

    fn rewrite(
        &self,
        expected: u64,
        reporter: &mut Reporter,
        splice: impl FnOnce(File, &mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Stop> {
        let path = &self.options.file;
        let input = File::open(path).map_err(|error| Stop::reading(path.display(), error))?;
        let (output, mut writer) = Output::create(path, true, reporter)?;
        let spliced = splice(input, &mut writer).and_then(|()| writer.flush());
        drop(writer);
        spliced.map_err(|error| match error.kind() {
            io::ErrorKind::InvalidData => Stop::not_written(path, error),
            _ => Stop::writing(path.display(), &error),
        })?;
        reporter.quiet = true;
        let digest = output.draft().map(|draft| self.digest_of(draft, reporter));
        if digest.transpose()? != Some(expected) || reporter.errors() > 0 {
            let reason = "with the flags changed, it would not read back as the same games; mark a \
                          copy made by `cif convert`";
            return Err(Stop::not_written(path, reason));
        }
        output.commit(path)
    }

    fn digest_of(&self, draft: &Path, reporter: &mut Reporter) -> Result<u64, Stop> {
        let (input, reading) = (input::open(draft, reporter)?, &self.options.reading);
        let mut source = formats::source_of(input, self.format, reading)?;
        let mut digest = DefaultHasher::new();
        while let Some(entry) = self.next_affected(&mut *source, reporter)? {
            add_to_digest(&entry, &entry.flags(), &mut digest);
        }
        Ok(digest.finish())
    }
}

fn add_to_digest(entry: &Entry, flags: &GameFlags, digest: &mut DefaultHasher) {
    let mut flags = Vec::from_iter(flags.iter().map(ToString::to_string));
    flags.sort_unstable();
    (entry.number(), flags).hash(digest);
    if let Some(record) = entry.record() {
        let tags = record.tags().into_iter().filter(|tag| tag.0 != FLAGS_TAG);
        (
            tags.count(),
            record.plies(),
            record.final_position(),
            record.outcome(),
        )
            .hash(digest);
    }
}
