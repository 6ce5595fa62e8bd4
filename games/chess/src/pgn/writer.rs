//! Writing games as PGN.

use std::fmt::{self, Write as _};
use std::io::{self, Write};

use cif_game_common::{Event, LineId};

use super::comment::fits_braces;
use crate::board::{Color, Move, Position};
use crate::game::{Annotation, Game, Replay, Tag};

/// The standard keeps lines under 80 characters.
const LINE_WIDTH: usize = 79;

/// Writes games as UTF-8 PGN, with every tag, move, variation, comment and NAG in its place.
#[derive(Debug)]
pub struct PgnWriter<W> {
    sink: W,
    out: GameText,
}

impl<W: Write> PgnWriter<W> {
    /// A writer that hands each game to `sink` in one piece.
    pub fn new(sink: W) -> Self {
        let out = GameText::default();
        Self { sink, out }
    }

    /// Writes a game and the blank line after it.
    ///
    /// # Errors
    /// If the sink fails.
    pub fn write(&mut self, game: &Game) -> io::Result<()> {
        self.out.lay_out(game);
        self.out.text.push('\n');
        self.sink.write_all(self.out.text.as_bytes())
    }

    /// Flushes the sink and gives it back.
    ///
    /// # Errors
    /// If the sink fails.
    pub fn finish(mut self) -> io::Result<W> {
        self.sink.flush()?;
        Ok(self.sink)
    }
}

impl fmt::Display for Game {
    /// Writes the game as PGN.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = GameText::default();
        out.lay_out(self);
        f.write_str(&out.text)
    }
}

/// The text of one game. Formatting into its strings cannot fail, so those results are dropped.
#[derive(Debug, Default)]
struct GameText {
    text: String,
    /// What goes on the line next, unbroken.
    word: String,
    column: usize,
    /// Whether anything came between White's move and Black's, which then repeats the number.
    interrupted: bool,
}

impl GameText {
    fn lay_out(&mut self, game: &Game) {
        self.text.clear();
        (self.column, self.interrupted) = (0, true);
        self.tags(game.tags());
        let tree = game.tree();
        self.annotations(tree[LineId::MAIN].opening());
        let mut replay = Replay::new(game.start_position().clone());
        for event in tree.walk() {
            match event {
                Event::Move(id) => self.ply(replay.position(), tree[id].played()),
                Event::Enter(_) => self.open_variation(),
                Event::Leave(_) => self.close_variation(),
            }
            self.annotations(game.annotations_after(event));
            replay.follow(tree, event);
        }
        self.word.push_str(game.outcome().as_str());
        self.place_word();
        self.end_line();
    }

    fn tags(&mut self, tags: &[Tag]) {
        if tags.is_empty() {
            // Without a tag, nothing would show where the game starts.
            self.text.push_str("[Event \"?\"]\n");
        }
        for tag in tags {
            self.text.extend(["[", tag.name(), " \""]);
            for character in tag.value().chars() {
                if matches!(character, '"' | '\\') {
                    self.text.push('\\');
                }
                self.text.push(character);
            }
            self.text.push_str("\"]\n");
        }
        self.text.push('\n');
    }

    fn ply(&mut self, before: &Position, mv: Move) {
        if self.interrupted || before.turn() == Color::White {
            _ = write!(self.word, "{} ", before.number_label());
        }
        before.write_san(mv, &mut self.word);
        self.place_word();
        self.interrupted = false;
    }

    fn open_variation(&mut self) {
        self.word.push('(');
        self.interrupted = true;
    }

    fn close_variation(&mut self) {
        if self.word.is_empty() && (1..LINE_WIDTH).contains(&self.column) {
            self.text.push(')');
            self.column += 1;
        } else {
            self.word.push(')');
            self.place_word();
        }
        self.interrupted = true;
    }

    fn annotations(&mut self, annotations: &[Annotation]) {
        for annotation in annotations {
            match annotation {
                Annotation::Nag(number) => {
                    _ = write!(self.word, "${number}");
                    self.place_word();
                }
                Annotation::Comment(text) => self.comment(text),
            }
        }
    }

    /// A comment keeps its own line breaks and gets no others. One that braces cannot hold goes
    /// after `;`, line by line.
    fn comment(&mut self, text: &str) {
        self.interrupted = true;
        if fits_braces(text) {
            self.word.extend(["{", text, "}"]);
            return self.place_word();
        }
        for line in text.split(['\n', '\r']) {
            self.word.extend(["; ", line]);
            self.place_word();
            self.end_line();
        }
    }

    fn place_word(&mut self) {
        let first_line = self.word.find('\n').unwrap_or(self.word.len());
        if self.column > 0 && self.column + 1 + first_line > LINE_WIDTH {
            self.end_line();
        } else if self.column > 0 {
            self.text.push(' ');
            self.column += 1;
        }
        self.text.push_str(&self.word);
        self.column = match self.word.rsplit_once('\n') {
            Some((_, last_line)) => last_line.len(),
            None => self.column + self.word.len(),
        };
        self.word.clear();
    }

    fn end_line(&mut self) {
        self.text.push('\n');
        self.column = 0;
    }
}
