//! Writing an archive game by game.

mod output;
mod rewrite;

use std::collections::HashMap;
use std::fmt;
use std::io::Write;
use std::time::SystemTime;

use chess_cif::{Game, relaxed};

use crate::error::{Error, ErrorKind, Place, RELAXED_HINT, of_xml};
use crate::origin::Definitions;
use crate::rules::{Finding, Rules, Severity};
use crate::{Entry, Part, Record, Replayed, mapping};
use output::Output;

/// Writes an archive, and refuses whatever [`validate`](crate::validate) would call an error. The
/// archive is complete only after [`Writer::finish`].
///
/// A game that was read from an archive is written as it was stored there, after that archive's
/// styles and the namebase entries that it refers to.
///
/// After an error of the kind [`ErrorKind::Unstorable`] or a refused style, more may be written.
/// Any other error ends the writing.
pub struct Writer<'a> {
    output: Output<'a>,
    is_relaxed: bool,
    rules: Rules,
    /// A refused part may have left traces in `rules`, which then no longer describe the output.
    has_refused_part: bool,
    /// The archives that games have come from, and how many of each one's styles are dealt with.
    sources: Vec<(Definitions, usize)>,
    /// Every style that is written, and whether it came along with a game.
    styles: HashMap<relaxed::MoveStyle, bool>,
}

impl<'a> Writer<'a> {
    /// Starts an archive in UTF-8. It buffers its output.
    pub fn new(output: impl Write + 'a) -> Self {
        Self::open(output, false)
    }

    /// Like [`Writer::new`], but a move style may have several properties. A program that follows
    /// the published schema will refuse an archive with such a style.
    pub fn relaxed(output: impl Write + 'a) -> Self {
        Self::open(output, true)
    }

    fn open(output: impl Write + 'a, is_relaxed: bool) -> Self {
        Self {
            output: Output::new(output, is_relaxed),
            is_relaxed,
            rules: Rules::default(),
            has_refused_part: false,
            sources: Vec::new(),
            styles: HashMap::new(),
        }
    }

    /// Sets the archive's time of creation, which by default is now.
    #[must_use]
    pub fn created(mut self, time: SystemTime) -> Self {
        self.output.created = time;
        self
    }

    /// Stores a game with the flags that it earns and those that a user has set.
    ///
    /// # Errors
    /// If its variations nest deeper than [`MAX_VARIATION_DEPTH`](crate::MAX_VARIATION_DEPTH), it
    /// has a character that XML cannot hold, it breaks a rule, or the output fails.
    pub fn write(&mut self, record: &Record) -> Result<(), Error> {
        match (record.origin(), record) {
            (Some(origin), _) => self.write_again(origin, Some(record.all_flags())),
            (None, Record::Chess(game)) => self.write_new(mapping::chess::store(game)),
            (None, Record::Shogi(game)) => self.write_new(mapping::shogi::store(game)),
        }
    }

    /// Like [`Writer::write`], for a game of chess, bare or out of a [`Record`].
    ///
    /// # Errors
    /// As for [`Writer::write`].
    pub fn write_chess(
        &mut self,
        game: &(impl Clone + Into<Replayed<cif_chess::Game>>),
    ) -> Result<(), Error> {
        self.write(&Record::Chess(game.clone().into()))
    }

    /// Like [`Writer::write`], for a game of shogi, bare or out of a [`Record`].
    ///
    /// # Errors
    /// As for [`Writer::write`].
    pub fn write_shogi(
        &mut self,
        game: &(impl Clone + Into<Replayed<cif_shogi::Game>>),
    ) -> Result<(), Error> {
        self.write(&Record::Shogi(game.clone().into()))
    }

    /// Stores a game of another archive, even one that cannot be replayed.
    ///
    /// # Errors
    /// As for [`Writer::write`].
    pub fn write_entry(&mut self, entry: &Entry) -> Result<(), Error> {
        match entry.record() {
            Some(record) => self.write(record),
            None => self.write_again(&entry.origin, None),
        }
    }

    /// Writes a part as it is. An entry outside its section starts one. A [`Part::Info`] is kept
    /// for the end, in place of the writer's own.
    ///
    /// # Errors
    /// If the part breaks the schema or a rule, or the output fails.
    pub fn write_part(&mut self, part: &Part) -> Result<(), Error> {
        self.write_at(part, Place::default())
    }

    /// Writes the archive's `info`, and flushes the output.
    ///
    /// # Errors
    /// If the archive as a whole breaks a rule, a given `info` breaks the schema, or the output
    /// fails.
    pub fn finish(mut self) -> Result<(), Error> {
        for (definitions, _) in self.sources.clone() {
            self.bring_styles(&definitions)?;
        }
        self.check_not_stopped()?;
        first_error(self.rules.finish())?;
        self.output.finish().map_err(|error| of_xml(&error))
    }

    fn write_new(&mut self, game: Result<Game, String>) -> Result<(), Error> {
        self.check_not_stopped()?;
        let game = game.map_err(|why| Error::new(ErrorKind::Unstorable, why))?;
        first_error(self.rules.check_new_game(&game))?;
        (self.output.write(&Part::Game(Box::new(game)))).map_err(|error| of_xml(&error))
    }

    /// `place` is where the part stood in another archive.
    fn write_at(&mut self, part: &Part, place: Place) -> Result<(), Error> {
        self.check_not_stopped()?;
        let style = part.style();
        if let (Part::RelaxedStyle(style), false) = (part, self.is_relaxed) {
            let name = cif_game_common::quoted(style.identifier.as_str());
            let message = format!("the style {name} has several properties; {RELAXED_HINT}");
            return Err(place.error(ErrorKind::Schema, message));
        }
        // A program may copy a style by hand that has already come along with a game.
        let came_with_game = style.as_ref().and_then(|style| self.styles.get_mut(style));
        if came_with_game.is_some_and(std::mem::take) {
            return Ok(());
        }
        first_error(self.rules.check(part, place))
            .inspect_err(|_| self.has_refused_part = style.is_none())?;
        self.styles.extend(style.map(|style| (style, false)));
        self.output.write(part).map_err(|error| of_xml(&error))
    }

    fn check_not_stopped(&self) -> Result<(), Error> {
        match self.has_refused_part {
            true => Err(Error::new(
                ErrorKind::Rule,
                "writing has stopped at an earlier error",
            )),
            false => Ok(()),
        }
    }
}

fn first_error(findings: Vec<Finding>) -> Result<(), Error> {
    let mut errors = findings.into_iter().filter(|it| it.0 == Severity::Error);
    errors.next().map_or(Ok(()), |(_, error)| Err(error))
}

impl fmt::Debug for Writer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").finish_non_exhaustive()
    }
}
