//! The rules that CIF states only in prose.

mod game;
mod head;
mod index;
mod namebase;
mod styles;
mod values;

use std::fmt::Display;

use chess_cif::{ArchiveInfo, ArchiveInfoItem, Game, IndexItem};
use cif_chess::Flag;

use crate::error::{Error, ErrorKind, Place};
use crate::index::IndexEntries;
use crate::inherit::{as_head, full_head};
use crate::origin::Definitions;
use crate::{Part, Parts, flags, mapping};

/// How much a finding weighs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The archive is invalid.
    Error,
    /// The archive goes against advice, or is probably not what was meant.
    Warning,
}

/// What [`validate`] has seen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The number of games.
    pub games: u64,
    /// The games whose moves are in another application's spelling, so that their flags could not
    /// be checked.
    pub unchecked_games: u64,
    /// The number of errors. The archive is valid if there is none.
    pub errors: u64,
    /// The number of warnings.
    pub warnings: u64,
}

/// Checks an archive against the schema and the prose rules, and its flags against its moves.
///
/// Each finding goes to `report`, a failure to read among them. Memory grows only with the
/// namebase, the index and the names of styles.
pub fn validate(mut parts: Parts<'_>, mut report: impl FnMut(Severity, Error)) -> Summary {
    let (mut rules, mut summary) = (Rules::default(), Summary::default());
    let mut pass_on = |(severity, finding)| {
        match severity {
            Severity::Error => summary.errors += 1,
            Severity::Warning => summary.warnings += 1,
        }
        report(severity, finding);
    };
    while let Some(part) = parts.next() {
        match part {
            Ok(part) => rules
                .check(&part, parts.place())
                .into_iter()
                .for_each(&mut pass_on),
            Err(error) => {
                rules.has_gaps = true;
                pass_on((Severity::Error, error));
            }
        }
    }
    let unchecked_games = rules.unchecked_games;
    rules.finish().into_iter().for_each(pass_on);
    Summary {
        games: parts.games(),
        unchecked_games,
        ..summary
    }
}

pub(crate) type Finding = (Severity, Error);

/// What is found in one part.
#[derive(Default)]
struct Findings {
    found: Vec<Finding>,
    place: Place,
    has_gaps: bool,
}

impl Findings {
    fn at(&mut self, place: Place, severity: Severity, message: impl Display) {
        self.found
            .push((severity, place.error(ErrorKind::Rule, message)));
    }

    fn error(&mut self, message: impl Display) {
        self.at(self.place, Severity::Error, message);
    }

    fn warning(&mut self, message: impl Display) {
        self.at(self.place, Severity::Warning, message);
    }

    fn missing(&mut self, message: impl Display) {
        if !self.has_gaps {
            self.error(message);
        }
    }

    /// Reports what was kept in a hash map, in the order of the archive.
    fn in_order(&mut self, severity: Severity, found: impl Iterator<Item = (Place, String)>) {
        let mut found: Vec<_> = found.collect();
        found.sort();
        for (place, message) in found {
            self.at(place, severity, message);
        }
    }
}

/// Checks the parts of one archive in their order, for [`validate`] and for the writer.
#[derive(Default)]
pub(crate) struct Rules {
    names: namebase::Names,
    index: index::Index,
    styles: styles::Styles,
    index_entries: IndexEntries,
    unchecked_games: u64,
    /// Whether a part could not be read. Anything that seems to be missing may be in that part.
    has_gaps: bool,
}

impl Rules {
    pub fn check(&mut self, part: &Part, place: Place) -> Vec<Finding> {
        let findings = &mut Findings {
            found: Vec::new(),
            place,
            has_gaps: self.has_gaps,
        };
        self.index_entries.observe(part);
        match part {
            Part::Game(game) => self.game(game, findings),
            Part::Document(document) => self.index.document(*document.id, findings),
            Part::DataEntry(_) | Part::RelaxedStyle(_) => self.styles.define(part, findings),
            Part::NamebaseEntry(entry) => self.names.define(entry, findings),
            Part::Index(attributes) => self.index.start(attributes),
            Part::IndexEntry(entry) => {
                if let IndexItem::Game(game) = &**entry {
                    head::check(&as_head(game), &mut self.names, findings);
                }
                self.index.define(entry, findings);
            }
            Part::Info(info) => check_info(info, findings),
            Part::Data | Part::Namebase(_) | Part::OtherSection(_) => {}
        }
        std::mem::take(&mut findings.found)
    }

    /// For a game that we have just made from a record. Only an index can be against it.
    pub fn check_new_game(&mut self, game: &Game) -> Vec<Finding> {
        let mut findings = Findings::default();
        self.index.game(game, &mut findings);
        findings.found
    }

    /// What can be found only at the end, such as an entry that nothing refers to.
    pub fn finish(self) -> Vec<Finding> {
        let mut findings = Findings::default();
        if !self.has_gaps {
            self.names.finish(&mut findings);
            self.index.finish(&mut findings);
            self.styles.finish(&mut findings);
        }
        findings.found
    }

    pub fn has_index(&self) -> bool {
        self.index.exists
    }

    /// Whether the namebase has this very entry.
    pub fn has_name(&self, item: &chess_cif::NamebaseItem) -> bool {
        self.names.contains(item)
    }

    fn game(&mut self, game: &Game, findings: &mut Findings) {
        self.index.game(game, findings);
        if let Some(head) = &game.info.head {
            head::check(head, &mut self.names, findings);
        }
        game::check_attributes(game, findings);
        game::check_references(game, findings);
        let seen = game::check_moves(game, &mut self.styles, findings);

        // Nothing in the namebase bears on the moves or the flags.
        let entry = self.index_entries.take(game);
        let full = entry.and_then(|entry| full_head(game, Some(&entry), &Definitions::default()));
        let head = full.as_deref().or(game.info.head.as_deref());
        let flags = flags::of_head(head);
        let record = match mapping::replay(game, head) {
            Ok(Some(record)) => record,
            Ok(None) => {
                self.unchecked_games += 1;
                game::check_tables(game, seen.main_words, findings);
                return seen.check_unreplayed(flags, findings);
            }
            Err(reason) => {
                let error = findings.place.error(ErrorKind::Replay, reason);
                return findings.found.push((Severity::Error, error));
            }
        };
        game::check_tables(game, record.plies(), findings);
        game::check_ply_count(game, record.plies(), findings);
        for (flag, message) in record.untrue_flags(flags) {
            // The page says "should" of these two, and "if and only if" of the others.
            match flag {
                Flag::Annotated | Flag::Recursive => findings.warning(message),
                _ => findings.error(message),
            }
        }
    }
}

/// The counts that the schema's keys cannot express.
fn check_info(info: &ArchiveInfo, findings: &mut Findings) {
    let (mut contents, mut descriptions) = (0, 0);
    for item in &info.items {
        match item {
            ArchiveInfoItem::Content(_) => contents += 1,
            ArchiveInfoItem::Description(description) => {
                descriptions += 1;
                (description.text.iter())
                    .for_each(|text| values::language(text.lang.as_deref(), findings));
            }
            _ => {}
        }
    }
    if contents != 1 {
        findings.error(format!("`info` has {contents} of `content`; expected one"));
    }
    if descriptions > 1 {
        findings.error(format!(
            "`info` has {descriptions} of `description`; expected at most one"
        ));
    }
}
