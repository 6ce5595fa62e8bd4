//! The moves of a game in KI2 or KIF, with their comments and variations.

use std::io::Read;
use std::mem;

use cif_game_common::{Place, quoted};
use shogi_core::{Color, Square};

use super::line::Line;
use super::notation::{read_move, starts_move};
use super::{ending, kanji, text};
use crate::faults::Faults;
use crate::input::{Lines, is_blank};
use crate::{Clock, Error, Game, GameBuilder, Outcome};

pub(super) fn unknown(line: &str) -> Error {
    let found = quoted(line.trim());
    Error::syntax(format!(
        "expected a header, moves, or a comment that starts with `*`, found {found}"
    ))
}

/// The moves of a game that is being read.
pub(super) struct Body {
    builder: GameBuilder,
    /// Comment lines that are not yet with their move.
    comment: String,
    /// What 同 means in the first move: the square of the move that led to the diagram.
    diagram_square: Option<Square>,
    /// The number that KIF gives the first move, from which variations are counted.
    first_number: Option<u64>,
    progress: Progress,
    is_main_line: bool,
    /// After a bad move, nothing counts until a variation that branches before it.
    is_skipping: bool,
}

/// How far the text of the current line of play has come, whether or not it could be read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    NoMove,
    Moves,
    SummedUp,
}

impl Body {
    pub fn new(builder: GameBuilder, comment: String, diagram_square: Option<Square>) -> Self {
        Self {
            builder,
            comment,
            diagram_square,
            first_number: None,
            progress: Progress::NoMove,
            is_main_line: true,
            is_skipping: false,
        }
    }

    /// Whether `line`, whose text is `raw`, is the first move of another game without a header.
    pub fn is_followed_by(&self, line: &Line<'_>, raw: &str) -> bool {
        let has_ended = self.builder.has_ended() && !self.is_skipping;
        match *line {
            Line::Numbered(1, text) => self.progress != Progress::NoMove && starts_move(text),
            Line::Moves if has_ended || self.progress == Progress::SummedUp => {
                starts_move(raw.trim_start_matches(is_blank))
            }
            _ => false,
        }
    }

    pub fn finish(mut self) -> Game {
        self.builder.comment(&self.comment);
        // KIF may end with a word such as 投了, and no sentence after it.
        let game = self.builder.game();
        if let Some(result) = game.result().filter(|_| game.tag("Result").is_none()) {
            self.builder.outcome(result);
        }
        self.builder.finish()
    }

    pub fn add<R: Read>(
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
        self.progress = match line {
            Line::Variation(_) => Progress::NoMove,
            Line::Moves | Line::Numbered(..) => Progress::Moves,
            Line::Summary(_) => Progress::SummedUp,
            _ => self.progress,
        };
        let outcome = match line {
            Line::Variation(number) => self.variation(number),
            _ if self.is_skipping => Ok(()),
            Line::Moves => return self.moves(raw.trim_matches(is_blank), place, faults),
            Line::Numbered(number, text) => {
                if self.is_main_line && self.builder.next_ply() == 1 {
                    self.first_number = Some(number);
                }
                self.play(text, place, faults)
            }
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
        let mut position = self.builder.position().clone();
        if self.builder.next_ply() == 1 {
            position.last_destination = self.diagram_square;
        }
        (self
            .builder
            .play_written(read_move(&position, text), text, place))
        .inspect_err(|_| self.is_skipping = true)?;
        faults.warn(self.builder.broken_rule_in_variation(), place);
        timed.map_or(Ok(()), |(_, clock)| self.builder.clock(clock))
    }

    fn variation(&mut self, text: &str) -> Result<(), Error> {
        let first = (self.first_number).unwrap_or(self.builder.game().start_position().number);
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
        self.progress = Progress::SummedUp;
        let counted = kanji::split_number(text.trim_start_matches([' ', '、', ',']));
        let sentence = counted.map_or(text, |(_, rest)| rest.trim_start_matches(['手', 'で']));
        let mover = self.builder.position().side();
        let (end, winner) = ending::read_sentence(&self.with_sides_for_names(sentence), mover);
        let winner = winner.filter(|_| self.is_main_line || end.is_some());
        if let Some(winner) = winner.filter(|_| self.is_main_line) {
            self.builder.outcome(Outcome::won_by(winner));
        }
        match end {
            Some(_) if self.builder.has_ended() => {}
            Some(end) => return self.builder.play(end.into()),
            None if winner.is_some() => {}
            None => self.builder.comment(sentence),
        }
        Ok(())
    }

    /// Turns 羽生の勝ち into 先手の勝ち, if that is the name of sente alone.
    fn with_sides_for_names(&self, sentence: &str) -> String {
        let named = |tag| {
            let name = self
                .builder
                .game()
                .tag(tag)
                .filter(|name| !name.is_empty())?;
            sentence
                .strip_prefix(name)
                .filter(|rest| rest.starts_with('の'))
        };
        match (named("Sente"), named("Gote")) {
            _ if kanji::split_player(sentence).is_some() => sentence.to_owned(),
            (Some(rest), None) => kanji::player(Color::Black, false).to_owned() + rest,
            (None, Some(rest)) => kanji::player(Color::White, false).to_owned() + rest,
            _ => sentence.to_owned(),
        }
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
