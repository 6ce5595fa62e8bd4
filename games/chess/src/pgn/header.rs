//! The tag section of a game.

use std::ops::Range;

use cif_game_common::{FLAGS_TAG, quoted};

use super::lexer::{Lexer, Token};
use super::tag;
use super::warnings::Warnings;
use crate::board::Position;
use crate::game::{Annotation, GameBuilder, Tag, stated_fen};
use cif_game_common::{Error, ErrorKind};

#[derive(Default)]
pub(super) struct Header {
    tags: Vec<Tag>,
    /// Comments among the tags and before the first move.
    comments: Vec<Annotation>,
    /// Which tags of the roster have come.
    roster: [bool; ROSTER.len()],
    pub(super) offsets: TagOffsets,
    variant_offset: Option<usize>,
    fen_offset: Option<usize>,
    set_up_offset: Option<usize>,
}

/// Where a game's tags stand in its text.
#[derive(Default)]
pub(super) struct TagOffsets {
    pub(super) end: Option<usize>,
    pub(super) flags_tags: Vec<Range<usize>>,
}

/// The tags that say which game this is, so that no game has one twice.
const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];

impl Header {
    pub(super) fn read(lexer: &mut Lexer<'_>, warnings: &mut Warnings) -> Self {
        Self::read_until(usize::MAX, lexer, warnings)
    }

    fn read_until(limit: usize, lexer: &mut Lexer<'_>, warnings: &mut Warnings) -> Self {
        let mut header = Self::default();
        let first = lexer.end;
        // The offset of the latest tag after a blank line, and the roster's tags before it.
        let mut paragraph: Option<(usize, [bool; ROSTER.len()])> = None;
        loop {
            let previous_end = lexer.end;
            lexer.skip_blanks();
            let start = lexer.end;
            let gap = &lexer.text()[previous_end..start];
            let is_tag = (header.has_tags() && gap == "\n") || tag::starts_tag(lexer.rest());
            if let Some(scanned) = is_tag.then(|| tag::scan(lexer.rest())).flatten() {
                let is_set_off = gap.len() > 1 && gap.matches('\n').count() > 1;
                if start >= limit || header.belongs_to_next_game(&scanned.tag, is_set_off) {
                    return header;
                }
                if is_set_off {
                    paragraph = Some((start, header.roster));
                }
                if let Some(index) = ROSTER.iter().position(|&name| name == scanned.tag.name()) {
                    // The tags before the blank line turn out to be a game without moves.
                    if let Some((next_game, _)) = paragraph.filter(|(_, before)| before[index]) {
                        lexer.seek(first);
                        warnings.kept.clear();
                        return Self::read_until(next_game, lexer, warnings);
                    }
                    header.roster[index] = true;
                }
                if scanned.is_damaged {
                    warnings.warn(start, || damage_report(&scanned.tag));
                }
                lexer.seek(start + scanned.length);
                header.add(scanned.tag, start..lexer.end);
            } else if let Token::Comment(text) | Token::LineComment(text) = lexer.next() {
                header.comments.push(Annotation::Comment(text.to_owned()));
            } else {
                lexer.seek(start);
                return header;
            }
        }
    }

    fn has_tags(&self) -> bool {
        !self.tags.is_empty()
    }

    /// A game may be nothing but tags. Then only a repeated tag shows where the next one starts.
    fn belongs_to_next_game(&self, tag: &Tag, is_set_off: bool) -> bool {
        let [has_event, ..] = self.roster;
        let repeats_first = || self.tags.first().is_some_and(|it| it.name() == tag.name());
        (has_event && tag.name() == "Event") || (is_set_off && repeats_first())
    }

    fn add(&mut self, tag: Tag, extent: Range<usize>) {
        let offset = extent.start;
        self.offsets.end = Some(extent.end);
        if tag.name() == FLAGS_TAG {
            self.offsets.flags_tags.push(extent);
        } else if tag.name().eq_ignore_ascii_case("Variant") {
            self.variant_offset.get_or_insert(offset);
        } else if tag.name().eq_ignore_ascii_case("FEN") {
            self.fen_offset.get_or_insert(offset);
        } else if tag.name().eq_ignore_ascii_case("SetUp") {
            self.set_up_offset.get_or_insert(offset);
        }
        self.tags.push(tag);
    }

    pub(super) fn check_set_up(&self, warnings: &mut Warnings) {
        let Some(offset) = self.set_up_offset else {
            return;
        };
        let is_unusual = |fen: &str| fen.parse() != Ok(Position::default());
        let message = match (Tag::find(&self.tags, "SetUp"), stated_fen(&self.tags)) {
            (Some("0"), Some(fen)) if is_unusual(fen) => {
                "`SetUp` is 0, but a `FEN` tag sets up a position; the game starts from the FEN"
            }
            (Some("1"), None) => {
                "`SetUp` is 1, but no `FEN` tag gives a position; the game starts from the usual one"
            }
            _ => return,
        };
        warnings.warn(offset, || Error::syntax(message));
    }

    /// Starts the game, or gives the error and the offset of the tag at fault.
    pub(super) fn into_builder(self) -> Result<GameBuilder, (usize, Error)> {
        let mut builder = GameBuilder::new(self.tags).map_err(|error| {
            let offset = match error.kind() {
                ErrorKind::Variant => self.variant_offset,
                _ => self.fen_offset,
            };
            (offset.unwrap_or_default(), error)
        })?;
        for comment in self.comments {
            builder.annotate(comment);
        }
        Ok(builder)
    }
}

fn damage_report(tag: &Tag) -> Error {
    let (name, value) = (quoted(tag.name()), quoted(tag.value()));
    Error::syntax(format!(
        "the tag {name} is not of the form [Name \"value\"]; its value is read as {value}"
    ))
}
