//! Writes a game as KI2.

use cif_game_common::LineId;
use shogi_core::Color;

use super::line::{Line, classify};
use super::{NOTE, ending, header, kifu_move, text};
use crate::record::Replay;
use crate::{Ending, Game, Outcome, Ply};

const MOVES_PER_ROW: usize = 6;
/// In columns, of which each Japanese character takes two.
const MOVE_WIDTH: usize = 12;

pub(crate) fn write_game(game: &Game) -> String {
    let mut out = GameText {
        game,
        text: String::new(),
        replay: Replay::new(game.start_position().clone()),
        is_handicap: header::is_handicap(game),
        moves_in_row: 0,
        padding: 0,
        stated_outcome: None,
    };
    header::write(&mut out.text, game);
    out.text.push('\n');
    let mut waiting = Vec::new();
    out.line_of_play(LineId::MAIN, &mut waiting);
    out.close_main_line();
    // A variation branches from the line before it, so the latest branch comes first.
    while let Some((line, index)) = waiting.pop() {
        out.replay.rewind(index);
        out.row(&format!("\n変化：{}手", out.replay.position().number));
        out.line_of_play(line, &mut waiting);
    }
    out.end_row();
    out.text
}

struct GameText<'a> {
    game: &'a Game,
    text: String,
    replay: Replay,
    is_handicap: bool,
    moves_in_row: usize,
    /// The spaces due before the next move of the row.
    padding: usize,
    /// The winner that the latest closing sentence names.
    stated_outcome: Option<Outcome>,
}

impl GameText<'_> {
    fn line_of_play(&mut self, line: LineId, waiting: &mut Vec<(LineId, usize)>) {
        let tree = &self.game.tree;
        self.comment(&tree[line]);
        for id in tree.moves(line) {
            let (start, index) = (waiting.len(), self.replay.length());
            waiting.extend(tree.variations(id).map(|variation| (variation, index)));
            waiting[start..].reverse();
            let ply = &tree[id];
            match ply.played().ending() {
                Some(end) => self.summary(end, line),
                None => self.played(ply),
            }
            self.notes(ply);
            self.replay.play(ply.played());
        }
    }

    fn close_main_line(&mut self) {
        if self.replay.length() == 0 {
            // Without it, the next game's header would continue this one's.
            self.row(&format!("まで{}手", self.replay.position().number - 1));
        }
        if let Some(outcome) = self.game.outcome()
            && self.stated_outcome != Some(outcome)
        {
            self.row(&format!("{NOTE}result {}", outcome.as_str()));
        }
    }

    fn played(&mut self, ply: &Ply) {
        let mut word = kifu_move(self.replay.position(), ply.played().0);
        if word.chars().count() == 3 {
            word = word.replace('同', "同　");
        }
        if self.moves_in_row == MOVES_PER_ROW {
            self.end_row();
        }
        self.text.extend([&" ".repeat(self.padding), word.as_str()]);
        self.padding = MOVE_WIDTH.saturating_sub(2 * word.chars().count());
        self.moves_in_row += 1;
    }

    fn summary(&mut self, end: Ending, line: LineId) {
        let position = self.replay.position();
        let winner = match self.game.result().filter(|_| line == LineId::MAIN) {
            Some(result) => Color::all()
                .into_iter()
                .find(|&side| Outcome::won_by(side) == result),
            None => end.winner(position.side()),
        };
        let sentence = ending::sentence(end, position.side(), winner, self.is_handicap);
        self.stated_outcome = ending::read_sentence(&sentence, position.side())
            .1
            .map(Outcome::won_by);
        self.row(&format!("まで{}手で{sentence}", position.number - 1));
    }

    fn notes(&mut self, ply: &Ply) {
        for glyph in ply.glyphs() {
            self.row(&format!("{NOTE}glyph {glyph}"));
        }
        if let Some(minutes) = ply.minutes() {
            self.row(&format!("{NOTE}minutes {minutes}"));
        }
        if let Some(clock) = ply.clock() {
            self.row(&format!("{NOTE}clock {clock}"));
        }
        self.comment(ply.comment().unwrap_or_default());
    }

    fn comment(&mut self, comment: &str) {
        for line in comment.lines() {
            let line = text::escape(line);
            let is_bookmark =
                line.starts_with('&') && matches!(classify(&line), Line::Comment(it) if it == line);
            self.row(&if is_bookmark {
                line
            } else {
                format!("*{line}")
            });
        }
    }

    fn row(&mut self, row: &str) {
        self.end_row();
        self.text.extend([row, "\n"]);
    }

    fn end_row(&mut self) {
        if self.moves_in_row > 0 {
            self.text.push('\n');
        }
        (self.moves_in_row, self.padding) = (0, 0);
    }
}
