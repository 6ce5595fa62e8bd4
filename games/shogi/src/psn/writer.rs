//! Writes a game as PSN.

use super::{MARKS, comment, tags};
use crate::board::{full_move, minimal_move};
use crate::record::Replay;
use crate::{Annotation, Game, Item, Outcome, Ply, Position};

const WIDTH: usize = 80;

/// Whether the game's text ends with a result, which a game without moves always does.
pub(crate) fn is_closed(game: &Game) -> bool {
    game.outcome().is_some() || game.main_line().next().is_none()
}

pub(crate) fn write_game(game: &Game, is_minimal: bool) -> String {
    let mut out = GameText::default();
    for tag in game.tags() {
        out.text.extend([&tags::write(tag), "\n"]);
    }
    if game.tags().is_empty() && !starts_with_move(game) {
        // Nothing else would show a reader that a game starts here.
        out.text.push_str("[Event \"?\"]\n");
    }
    let mut replay = Replay::new(game.start_position().clone());
    for item in game.items() {
        match item {
            Item::Move(ply) => out.ply(ply, replay.position(), is_minimal),
            Item::Annotation(Annotation::Comment(text)) => out.word(&comment::write(text)),
            // Glyphs are written with their move, before its times.
            Item::Annotation(Annotation::Nag(_)) => {}
            Item::StartVariation => out.opens_variation = true,
            Item::EndVariation => out.close_variation(),
        }
        replay.follow(item);
    }
    if is_closed(game) {
        out.word(game.outcome().map_or("*", Outcome::as_str));
    }
    out.text + "\n"
}

fn starts_with_move(game: &Game) -> bool {
    let first = game.main_line().next();
    first.is_some_and(|ply| ply.played().ending().is_none())
}

/// Text that is filled into lines.
#[derive(Default)]
struct GameText {
    text: String,
    column: usize,
    opens_variation: bool,
}

impl GameText {
    fn word(&mut self, word: &str) {
        let opener = if self.opens_variation { "(" } else { "" };
        self.opens_variation = false;
        if self.column > 0 {
            let fits = self.column + 1 + opener.len() + word.len() < WIDTH;
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        self.text.extend([opener, word]);
        self.column += opener.len() + word.len();
    }

    fn close_variation(&mut self) {
        if self.column >= WIDTH {
            self.text.push('\n');
            self.column = 0;
        }
        self.text.push(')');
        self.column += 1;
    }

    fn ply(&mut self, ply: &Ply, position: &Position, is_minimal: bool) {
        let action = ply.played().0;
        let mut word = match is_minimal {
            true => minimal_move(position, action),
            false => format!("{}.{}", position.number, full_move(position, action)),
        };
        let mut glyphs = ply.glyphs();
        if let [first @ 1..=6, others @ ..] = glyphs {
            word.push_str(MARKS[usize::from(first - 1)]);
            glyphs = others;
        }
        self.word(&word);
        for glyph in glyphs {
            self.word(&format!("${glyph}"));
        }
        if let Some(clock) = ply.clock() {
            self.word(&format!("({clock})"));
        }
        if let Some(minutes) = ply.minutes() {
            self.word(&format!("{{{minutes}}}"));
        }
    }
}
