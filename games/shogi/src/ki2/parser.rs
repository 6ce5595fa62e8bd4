//! Reads KI2 and KIF line by line.

use std::io::Read;
use std::mem;

use cif_game_common::TagLayout;
use shogi_core::Color;

use super::body::{Body, unknown};
use super::header::Header;
use super::line::{Line, classify};
use super::notation::starts_move;
use super::{kanji, text};
use crate::faults::Faults;
use crate::input::{Lines, is_blank};
use crate::{Error, Game};

pub(crate) struct Parser<R> {
    lines: Lines<R>,
    /// Whether the current line is yet to be used.
    is_held: bool,
    has_found_game: bool,
}

impl<R: Read> Parser<R> {
    pub fn new(lines: Lines<R>) -> Self {
        Self {
            lines,
            is_held: false,
            has_found_game: false,
        }
    }

    pub fn lines(&mut self) -> &mut Lines<R> {
        &mut self.lines
    }

    /// `None` without a fault is the end of the input.
    pub fn next_game(&mut self, faults: &mut Faults) -> Option<Game> {
        let (header, comment) = self.header(faults)?;
        let first_line = self.lines.text().trim_start_matches(is_blank);
        let first_mover = kanji::marked_side(first_line).unwrap_or(Color::Black);
        let diagram_square = header.last_destination();
        let started = header.finish(first_mover, self.lines.place(1));
        let builder = started.map_err(|error| faults.add(error)).ok();
        let mut body = builder.map(|builder| Body::new(builder, comment, diagram_square));
        while self.advance() {
            let line = classify(self.lines.text());
            let restarts =
                (body.as_ref()).is_some_and(|it| it.is_followed_by(&line, self.lines.text()));
            if restarts || matches!(line, Line::Header(..) | Line::Diagram) {
                self.is_held = true;
                break;
            }
            if let Some(Err(error)) = body
                .as_mut()
                .map(|body| body.add(line, &self.lines, faults))
            {
                faults.add(error);
            }
        }
        body.map(Body::finish)
    }

    fn advance(&mut self) -> bool {
        mem::take(&mut self.is_held) || self.lines.advance()
    }

    /// The header and the comment before the first move; `None` if no game is left.
    fn header(&mut self, faults: &mut Faults) -> Option<(Header, String)> {
        let (mut header, mut comment) = (Header::default(), String::new());
        let mut after_blank_line = false;
        let mut layout = None;
        while self.advance() {
            let (raw, place) = (self.lines.text(), self.lines.place(1));
            let line = classify(raw);
            // A remark at the top may name the encoding, so no tag goes before it.
            if !matches!(line, Line::Blank) && !raw.trim_start_matches(is_blank).starts_with('#') {
                layout.get_or_insert(TagLayout::new(place));
            }
            match line {
                Line::Blank => after_blank_line = true,
                Line::Remark => {}
                Line::Header(key, _) if after_blank_line && header.has(key) => self.is_held = true,
                Line::Header(key, value) => {
                    header.add(key, value, place);
                    if let Some(layout) = &mut layout {
                        layout.add(key, place..self.lines.end());
                    }
                    after_blank_line = false;
                }
                Line::Diagram => header.add_diagram_line(raw.trim_matches(is_blank), place),
                Line::Comment(line) => comment.extend([&text::unescape(line), "\n"]),
                Line::Numbered(_, text) if starts_move(text) => self.is_held = true,
                Line::Moves if starts_move(raw.trim_start_matches(is_blank)) => self.is_held = true,
                _ if header.is_empty() => {
                    self.lines.first_prose.get_or_insert(place);
                    comment.clear();
                    layout = None;
                    self.lines.skip_to_here();
                }
                Line::Unknown => faults.add(unknown(raw).at(place)),
                _ => self.is_held = true,
            }
            if self.is_held {
                break;
            }
        }
        if let Some(layout) = layout {
            self.lines.layout = layout;
        }
        let is_game = self.is_held || !header.is_empty();
        if let Some(place) = self
            .lines
            .first_prose
            .take_if(|_| !is_game && !self.has_found_game)
        {
            let reason =
                "no game found: expected a header such as 先手： or a move such as ▲７六歩";
            faults.add(Error::syntax(reason).at(place));
        }
        self.has_found_game |= is_game;
        is_game.then_some((header, comment))
    }
}
