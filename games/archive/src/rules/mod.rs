//! The rules that CIF states only in prose.

mod game;
mod head;
mod index;
mod namebase;
mod styles;
mod values;

use std::fmt::Display;

use chess_cif::{ArchiveDataItem, ArchiveInfo, ArchiveInfoItem, IndexItem};
use cif_chess::Flag;

use crate::error::{Error, ErrorKind, Place};
use crate::flags::Inherited;
use crate::{Entry, Part, Parts};
pub(crate) use values::is_round_in_range;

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
    let mut rules = Rules::default();
    let mut findings = Findings {
        report: &mut report,
        place: Place::default(),
        summary: Summary::default(),
        has_gaps: false,
    };
    while let Some(part) = parts.next() {
        findings.place = parts.place();
        match part {
            Ok(part) => rules.check(part, &mut findings),
            Err(error) => {
                findings.has_gaps = true;
                findings.add(Severity::Error, error);
            }
        }
    }
    if !findings.has_gaps {
        rules.names.finish(&mut findings);
        rules.index.finish(&mut findings);
        rules.styles.finish(&mut findings);
    }
    findings.summary.games = parts.games();
    findings.summary
}

struct Findings<'a> {
    report: &'a mut dyn FnMut(Severity, Error),
    /// That of the part in hand.
    place: Place,
    summary: Summary,
    /// Whether a part could not be read. Anything that seems to be missing may be in that part.
    has_gaps: bool,
}

impl Findings<'_> {
    fn add(&mut self, severity: Severity, finding: Error) {
        match severity {
            Severity::Error => self.summary.errors += 1,
            Severity::Warning => self.summary.warnings += 1,
        }
        (self.report)(severity, finding);
    }

    fn at(&mut self, place: Place, severity: Severity, message: impl Display) {
        self.add(severity, Error::new(ErrorKind::Rule, message, place));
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

#[derive(Default)]
struct Rules {
    names: namebase::Names,
    index: index::Index,
    styles: styles::Styles,
    inherited: Inherited,
}

impl Rules {
    fn check(&mut self, part: Part, findings: &mut Findings<'_>) {
        self.inherited.observe(&part);
        match part {
            Part::Game(game) => self.game(game, findings),
            Part::Document(document) => self.index.document(*document.id, findings),
            Part::DataEntry(entry) => {
                if let ArchiveDataItem::Movestyle(style) = &*entry {
                    self.styles.define(style, findings);
                }
            }
            Part::NamebaseEntry(entry) => self.names.define(*entry, findings),
            Part::Index(attributes) => self.index.start(&attributes),
            Part::IndexEntry(entry) => {
                if let IndexItem::Game(game) = &*entry {
                    head::check(&head::parts_of!(game), &mut self.names, findings);
                }
                self.index.define(&entry, findings);
            }
            Part::Info(info) => check_info(&info, findings),
            Part::Data | Part::Namebase(_) => {}
        }
    }

    fn game(&mut self, game: Box<chess_cif::Game>, findings: &mut Findings<'_>) {
        self.index.game(&game, findings);
        if let Some(head) = &game.info.head {
            head::check(&head::parts_of!(head), &mut self.names, findings);
        }
        game::check_attributes(&game, findings);
        game::check_references(&game, findings);
        let seen = game::check_moves(&game, &mut self.styles, findings);

        let flags = self.inherited.flags_of(&game);
        let entry = match Entry::replay(game, flags, findings.place) {
            Ok(entry) => entry,
            Err(error) => return findings.add(Severity::Error, error),
        };
        let Some(record) = entry.record() else {
            findings.summary.unchecked_games += 1;
            game::check_tables(entry.stored(), seen.main_words, findings);
            return seen.check_unreplayed(entry.claimed_flags(), findings);
        };
        game::check_tables(entry.stored(), record.plies(), findings);
        game::check_ply_count(entry.stored(), record.plies(), findings);
        for (flag, finding) in entry.untrue_flags() {
            // The page says "should" of these two, and "if and only if" of the others.
            let severity = match flag {
                Flag::Annotated | Flag::Recursive => Severity::Warning,
                _ => Severity::Error,
            };
            findings.add(severity, finding);
        }
    }
}

/// The counts that the schema's keys cannot express.
fn check_info(info: &ArchiveInfo, findings: &mut Findings<'_>) {
    let (mut contents, mut descriptions) = (0, 0);
    for item in &info.items {
        match item {
            ArchiveInfoItem::Content(_) => contents += 1,
            ArchiveInfoItem::Description(description) => {
                descriptions += 1;
                (description.text.iter()).for_each(|text| values::language(text, findings));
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
