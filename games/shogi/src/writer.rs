//! Writes a file game by game.

use std::io::{self, Write};

use crate::board::{full_move, minimal_move};
use crate::record::Replay;
use crate::{Error, Game, Item, Move, Position, ki2, psn};

/// How games and moves are spelled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// PSN with numbers and origins, as most programs write it: `3.B8hx2b+ 4.S3ax2b`.
    Full,
    /// PSN with the fewest characters that still name each move: `B2b+ xS`.
    Minimal,
    /// KI2 in UTF-8, for `.ki2u` files: `▲２二角成 △同　銀`.
    Ki2,
    /// KI2 in Shift_JIS, for `.ki2` files. Other characters become references such as `&#252;`.
    Ki2ShiftJis,
}

/// Writes games one after another, so that a [`Reader`](crate::Reader) finds each again.
#[derive(Debug)]
pub struct Writer<W> {
    output: W,
    style: Style,
    /// Whether the previous game is closed so firmly that one without tags can follow it.
    previous_is_closed: Option<bool>,
}

impl<W: Write> Writer<W> {
    /// Writes to `output`, one call to it for each game.
    pub fn new(output: W, style: Style) -> Self {
        Self {
            output,
            style,
            previous_is_closed: None,
        }
    }

    /// Writes the next game.
    ///
    /// # Errors
    /// Only those of the output.
    pub fn write(&mut self, game: &Game) -> io::Result<()> {
        let is_psn = matches!(self.style, Style::Full | Style::Minimal);
        let gap = match self.previous_is_closed.replace(psn::is_closed(game)) {
            None => "",
            Some(false) if is_psn && game.tags().is_empty() => "*\n\n",
            Some(_) => "\n",
        };
        let text = gap.to_owned() + &game.to_text(self.style);
        match self.style {
            Style::Ki2ShiftJis => self.output.write_all(&ki2::to_shift_jis(&text)),
            _ => self.output.write_all(text.as_bytes()),
        }
    }

    /// Flushes the output and gives it back.
    ///
    /// # Errors
    /// Only those of the output.
    pub fn finish(mut self) -> io::Result<W> {
        self.output.flush()?;
        Ok(self.output)
    }
}

impl Game {
    /// Each move of [`Game::items`] with its number, as PSN spells it in full: `2. P3c-3d`.
    pub fn move_labels(&self) -> impl Iterator<Item = String> {
        let mut replay = Replay::new(self.start_position().clone());
        self.items().filter_map(move |item| {
            let before = replay.position();
            let label = match item {
                Item::Move(ply) => Some((before.number, full_move(before, ply.played().0))),
                _ => None,
            };
            replay.follow(item);
            label.map(|(number, text)| format!("{number}. {text}"))
        })
    }

    /// The game as text. For several games in one file, or for Shift_JIS, use a [`Writer`].
    pub fn to_text(&self, style: Style) -> String {
        match style {
            Style::Full | Style::Minimal => psn::write_game(self, style == Style::Minimal),
            Style::Ki2 | Style::Ki2ShiftJis => ki2::write_game(self),
        }
    }
}

impl Position {
    /// Spells a move that could be played here, without number or padding.
    ///
    /// # Errors
    /// If the move breaks a rule.
    pub fn spell(&self, played: Move, style: Style) -> Result<String, Error> {
        self.check(played)?;
        Ok(match style {
            Style::Full => full_move(self, played.0),
            Style::Minimal => minimal_move(self, played.0),
            Style::Ki2 | Style::Ki2ShiftJis => ki2::kifu_move(self, played.0),
        })
    }

    /// Finds the move that `text` names here, in PSN, USI or Japanese notation.
    ///
    /// # Errors
    /// If the text is no move, breaks a rule, or fits several moves.
    pub fn read_move(&self, text: &str) -> Result<Move, Error> {
        let played = match text.contains(|c| c >= '\u{3000}') {
            true => ki2::read_move(self, text.trim())?,
            false => psn::read_move(self, text.trim())?,
        };
        self.check(played).map(|()| played)
    }
}
