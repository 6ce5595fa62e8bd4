//! Reads KI2 and KIF line by line.

use std::io::Read;
use std::mem;

use cif_game_common::{Place, quoted};
use shogi_core::Color;

use super::header::{self, Header};
use super::notation::{read_move, starts_move};
use super::{NOTE, diagram, ending, kanji, text};
use crate::faults::Faults;
use crate::input::{Lines, is_blank};
use crate::{Clock, Error, Game, GameBuilder};

const FLIP_BOARD: [&str; 2] = ["盤面反転", "盤面回転"];

enum Line<'a> {
    Blank,
    /// Remarks on the file, KIF's column titles, and the order to show the board upside down.
    Remark,
    Note(&'a str),
    Comment(&'a str),
    Header(&'a str, &'a str),
    Diagram,
    /// One KIF move, without its number.
    Numbered(&'a str),
    Moves,
    Variation(&'a str),
    Summary(&'a str),
    Unknown,
}

fn classify(raw: &str) -> Line<'_> {
    let line = raw.trim_matches(is_blank);
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    if line.is_empty() {
        Line::Blank
    } else if let Some(note) = line.strip_prefix(NOTE) {
        Line::Note(note)
    } else if line.starts_with('#') || line.starts_with("手数--") || FLIP_BOARD.contains(&line) {
        Line::Remark
    } else if let Some(comment) = raw.trim_start_matches(is_blank).strip_prefix('*') {
        Line::Comment(comment)
    } else if line.starts_with('&') && !line.starts_with("&#") {
        // A bookmark.
        Line::Comment(line)
    } else if let Some(summary) = line.strip_prefix("まで") {
        Line::Summary(summary)
    } else if diagram::is_part(line) {
        Line::Diagram
    } else if starts_move(line) {
        Line::Moves
    } else if let Some(number) = ["変化：", "変化:"]
        .iter()
        .find_map(|it| line.strip_prefix(it))
    {
        Line::Variation(number)
    } else if let Some((key, value)) = header::split(line) {
        Line::Header(key, value)
    } else if line.starts_with(kanji::SIDE_MARKS) || ending::from_word(line).is_some() {
        Line::Moves
    } else if unnumbered.len() < line.len() && unnumbered.starts_with(is_blank) {
        Line::Numbered(unnumbered.trim_start_matches(is_blank))
    } else {
        Line::Unknown
    }
}

pub(super) fn is_header_line(line: &str) -> bool {
    matches!(classify(line), Line::Header(..))
}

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
        let gote_starts =
            (self.lines.text().trim_start_matches(is_blank)).starts_with(['△', '☖', '▽']);
        let first_mover = if gote_starts {
            Color::White
        } else {
            Color::Black
        };
        let started = header.finish(first_mover, self.lines.place(1));
        let builder = started.map_err(|error| faults.add(error)).ok();
        let mut body = builder.map(|builder| Body::new(builder, comment));
        while self.advance() {
            let line = classify(self.lines.text());
            let has_ended = body.as_ref().is_some_and(Body::has_ended);
            let restarts = has_ended && starts_move(self.lines.text().trim_start_matches(is_blank));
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
        while self.advance() {
            let (raw, place) = (self.lines.text(), self.lines.place(1));
            match classify(raw) {
                Line::Blank => after_blank_line = true,
                Line::Remark => {}
                Line::Header(key, _) if after_blank_line && header.has(key) => self.is_held = true,
                Line::Header(key, value) => {
                    header.add(key, value, place);
                    after_blank_line = false;
                }
                Line::Diagram => header.add_diagram_line(raw.trim_matches(is_blank), place),
                Line::Comment(line) => comment.extend([&text::unescape(line), "\n"]),
                Line::Numbered(text) if starts_move(text) => self.is_held = true,
                Line::Moves if starts_move(raw.trim_start_matches(is_blank)) => self.is_held = true,
                _ if header.is_empty() => {
                    self.lines.first_prose.get_or_insert(place);
                    comment.clear();
                    self.lines.skip_to_here();
                }
                Line::Unknown => faults.add(unknown(raw).at(place)),
                _ => self.is_held = true,
            }
            if self.is_held {
                break;
            }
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

fn unknown(line: &str) -> Error {
    let found = quoted(line.trim());
    Error::syntax(format!(
        "expected a header, moves, or a comment that starts with `*`, found {found}"
    ))
}

/// The moves of a game that is being read.
struct Body {
    builder: GameBuilder,
    /// Comment lines that are not yet with their move.
    comment: String,
    is_main_line: bool,
    /// After a bad move, nothing counts until a variation that branches before it.
    is_skipping: bool,
}

impl Body {
    fn new(builder: GameBuilder, comment: String) -> Self {
        Self {
            builder,
            comment,
            is_main_line: true,
            is_skipping: false,
        }
    }

    fn has_ended(&self) -> bool {
        self.builder.has_ended() && !self.is_skipping
    }

    fn finish(mut self) -> Game {
        self.builder.comment(&self.comment);
        self.builder.finish()
    }

    fn add<R: Read>(
        &mut self,
        line: Line<'_>,
        lines: &Lines<R>,
        faults: &mut Faults,
    ) -> Result<(), Error> {
        if !matches!(line, Line::Comment(_) | Line::Blank | Line::Remark) {
            self.builder.comment(&mem::take(&mut self.comment));
        }
        let raw = lines.text();
        let place = lines.place(raw.chars().take_while(|&c| is_blank(c)).count() as u64 + 1);
        let outcome = match line {
            Line::Variation(number) => self.variation(number),
            _ if self.is_skipping => Ok(()),
            Line::Moves => return self.moves(raw.trim_matches(is_blank), place, faults),
            Line::Numbered(text) => self.play(text, place, faults),
            Line::Summary(text) => self.summary(text),
            Line::Note(note) => self.note(note),
            Line::Comment(line) => {
                self.comment.extend([&text::unescape(line), "\n"]);
                Ok(())
            }
            Line::Unknown => Err(unknown(raw)),
            Line::Blank | Line::Remark | Line::Header(..) | Line::Diagram => Ok(()),
        };
        outcome.map_err(|error| error.at(place))
    }

    fn moves(
        &mut self,
        mut rest: &str,
        mut place: Place,
        faults: &mut Faults,
    ) -> Result<(), Error> {
        while !rest.is_empty() {
            let (text, after) = rest.split_at(move_length(rest));
            match text.strip_prefix("まで") {
                Some(summary) => self.summary(summary.trim_end_matches(is_blank)),
                None => self.play(text, place, faults),
            }
            .map_err(|error| error.at(place))?;
            place.column += text.chars().count() as u64;
            rest = after;
        }
        Ok(())
    }

    /// A move, with KIF's time and its `+` for "has variations".
    fn play(&mut self, text: &str, place: Place, faults: &mut Faults) -> Result<(), Error> {
        let text = text.trim_end_matches(|c| is_blank(c) || c == '+');
        let timed = text.rfind('(').and_then(|index| {
            let (clock, length) = Clock::in_parentheses(&text[index..])?;
            (index + length == text.len())
                .then(|| (text[..index].trim_end_matches(is_blank), clock))
        });
        let text = timed.map_or(text, |(text, _)| text);
        let ply = self.builder.next_ply();
        let played = read_move(self.builder.position(), text);
        if let Err(error) = played.and_then(|played| self.builder.play_checked(played)) {
            self.is_skipping = true;
            return Err(error.in_move(ply, text));
        }
        faults.warn(self.builder.illegal_in_variation(), place);
        timed.map_or(Ok(()), |(_, clock)| self.builder.clock(clock))
    }

    fn variation(&mut self, text: &str) -> Result<(), Error> {
        let first = self.builder.game().start_position().number;
        let index = kanji::split_number(text.trim_start_matches(is_blank))
            .and_then(|(number, _)| u64::from(number).checked_sub(first)?.try_into().ok());
        let has_branched = index.is_some_and(|index| self.builder.branch(index));
        self.is_main_line = false;
        if mem::replace(&mut self.is_skipping, !has_branched) || has_branched {
            return Ok(());
        }
        let found = quoted(text);
        Err(Error::syntax(format!(
            "the variation at {found} replaces no move of the line before it"
        )))
    }

    fn summary(&mut self, text: &str) -> Result<(), Error> {
        let counted = kanji::split_number(text.trim_start_matches([' ', '、', ',']));
        let sentence = counted.map_or(text, |(_, rest)| rest.trim_start_matches(['手', 'で']));
        let (end, outcome) = ending::read_sentence(sentence, self.builder.position().side());
        if let Some(outcome) = outcome.filter(|_| self.is_main_line) {
            self.builder.outcome(outcome);
        }
        match end {
            _ if self.builder.has_ended() => {}
            Some(end) => return self.builder.play(end.into()),
            None if outcome.is_some() && self.is_main_line => {}
            None => self.builder.comment(sentence),
        }
        Ok(())
    }

    fn note(&mut self, note: &str) -> Result<(), Error> {
        let bad = || Error::syntax(format!("the note {} is not understood", quoted(note)));
        match note.split_once(' ').ok_or_else(bad)? {
            ("glyph", value) => self.builder.glyph(value.parse().map_err(|_| bad())?),
            ("minutes", value) => self.builder.minutes(value.parse().map_err(|_| bad())?),
            ("clock", value) => self.builder.clock(value.parse()?),
            ("result", value) => value.parse().map(|outcome| self.builder.outcome(outcome)),
            _ => Err(bad()),
        }
    }
}

/// A move runs to the next mark, or to a space that the next move or the summary follows.
fn move_length(text: &str) -> usize {
    let mut has_piece = false;
    let mut after_blank = false;
    for (index, character) in text.char_indices() {
        let rest = &text[index..];
        let is_next = kanji::SIDE_MARKS.contains(&character)
            || (has_piece && rest.starts_with("まで"))
            || (has_piece
                && after_blank
                && !is_blank(character)
                && (starts_move(rest) || ending::from_word(rest).is_some()));
        if index > 0 && is_next {
            return index;
        }
        has_piece = has_piece || kanji::split_piece(rest).is_some();
        after_blank = is_blank(character);
    }
    text.len()
}
