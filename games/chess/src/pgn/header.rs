//! The tag section of a game.

use cif_game_common::quoted;

use super::lexer::{Lexer, Token};
use super::section::Warnings;
use super::tag;
use crate::board::Position;
use crate::error::{Error, ErrorKind};
use crate::game::{Annotation, GameBuilder, Tag, stated_fen};

#[derive(Default)]
pub(super) struct Header {
    tags: Vec<Tag>,
    /// Comments among the tags and before the first move.
    comments: Vec<Annotation>,
    has_event: bool,
    variant_offset: Option<usize>,
    fen_offset: Option<usize>,
    set_up_offset: Option<usize>,
}

impl Header {
    pub(super) fn read(lexer: &mut Lexer<'_>, warnings: &mut Warnings) -> Self {
        let mut header = Self::default();
        loop {
            let previous_end = lexer.end;
            lexer.skip_blanks();
            let start = lexer.end;
            let gap = &lexer.text()[previous_end..start];
            let is_tag = tag::starts_tag(lexer.rest()) || (header.has_tags() && gap == "\n");
            if let Some(scanned) = is_tag.then(|| tag::scan(lexer.rest())).flatten() {
                if header.belongs_to_next_game(&scanned.tag, gap) {
                    return header;
                }
                if scanned.is_damaged {
                    warnings.warn(start, || damage_report(&scanned.tag));
                }
                lexer.seek(start + scanned.length);
                header.add(scanned.tag, start);
            } else if let Token::Comment(text) | Token::LineComment(text) = lexer.next() {
                header.comments.push(Annotation::Comment(text.to_owned()));
            } else {
                lexer.seek(start);
                return header;
            }
        }
    }

    pub(super) fn has_tags(&self) -> bool {
        !self.tags.is_empty()
    }

    /// A game may be nothing but tags. Then only a repeated tag shows where the next one starts.
    fn belongs_to_next_game(&self, tag: &Tag, gap: &str) -> bool {
        let repeats_first = self
            .tags
            .first()
            .is_some_and(|first| first.name() == tag.name());
        (self.has_event && tag.name() == "Event")
            || (repeats_first && gap.matches('\n').count() > 1)
    }

    fn add(&mut self, tag: Tag, offset: usize) {
        self.has_event |= tag.name() == "Event";
        if tag.name().eq_ignore_ascii_case("Variant") {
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
