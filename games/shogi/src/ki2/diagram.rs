//! The board diagram that gives a start position.

use cif_game_common::quoted;
use shogi_core::{Color, Hand, Piece, Square};

use super::kanji;
use crate::board::Setup;
use crate::input::is_blank;
use crate::{Error, Position};

const FILES: &str = "  ９ ８ ７ ６ ５ ４ ３ ２ １\n";
const BORDER: &str = "+---------------------------+\n";
const PLIES_SO_FAR: &str = "手数＝";

/// A diagram that is being read.
#[derive(Default)]
pub(super) struct Diagram {
    setup: Setup,
    ranks: u8,
    /// Who holds all the pieces that are not in play.
    holds_rest: Option<Color>,
    has_pieces_in_hand: bool,
    has_turn: bool,
    /// Where the move went that led to the diagram.
    pub last_destination: Option<Square>,
}

/// The owner and the pieces, if the line lists a hand.
fn split_hand(line: &str) -> Option<(Color, &str)> {
    let (owner, rest) = kanji::split_player(line)?;
    let rest = rest
        .strip_prefix("の持駒")
        .or(rest.strip_prefix("の持ち駒"))?;
    Some((
        owner,
        rest.trim_start_matches(is_blank)
            .strip_prefix(['：', ':'])?,
    ))
}

fn turn(line: &str) -> Option<Color> {
    kanji::split_player(line).and_then(|(side, rest)| (rest == "番").then_some(side))
}

pub(super) fn is_part(line: &str) -> bool {
    let is_file_row = || {
        line.chars()
            .filter(|&c| !is_blank(c))
            .eq("９８７６５４３２１".chars())
    };
    (line.starts_with('|') && line.contains(|c: char| !c.is_ascii()))
        || line == BORDER.trim_end()
        || line.starts_with(PLIES_SO_FAR)
        || is_file_row()
        || turn(line).is_some()
        || split_hand(line).is_some()
}

impl Diagram {
    /// Takes a line for which [`is_part`] holds.
    pub fn add(&mut self, line: &str) -> Result<(), Error> {
        if let Some(row) = line.strip_prefix('|') {
            self.ranks = self.ranks.saturating_add(1);
            return self.add_rank(row);
        } else if let Some((owner, pieces)) = split_hand(line) {
            return self.add_hand(owner, pieces);
        } else if let Some(side) = turn(line) {
            (self.setup.side, self.has_turn) = (side, true);
        } else if let Some(rest) = line.strip_prefix(PLIES_SO_FAR) {
            self.add_moves_so_far(rest.trim_start());
        }
        Ok(())
    }

    /// Their number and the last of them, as in `11  ▲５二歩  まで`.
    fn add_moves_so_far(&mut self, text: &str) {
        let (plies, rest) = kanji::split_number(text).unwrap_or((0, text));
        self.setup.number = plies.saturating_add(1);
        let last_move = rest.trim_start_matches(is_blank);
        if let Some(side) = kanji::marked_side(last_move).filter(|_| !self.has_turn) {
            (self.setup.side, self.has_turn) = (side.flip(), true);
        }
        let unmarked = last_move.trim_start_matches(kanji::SIDE_MARKS);
        self.last_destination = kanji::split_square(unmarked).map(|(square, _)| square);
    }

    fn add_rank(&mut self, row: &str) -> Result<(), Error> {
        let bad = || {
            let found = quoted(row);
            Error::position(format!(
                "expected nine ranks of nine squares, found {found}"
            ))
        };
        let mut rest = row;
        for file in (1..=9).rev() {
            let square = Square::new(file, self.ranks).ok_or_else(bad)?;
            rest = rest.trim_start_matches(|c| is_blank(c) || c == '^');
            if let Some(after) = rest.strip_prefix(['・', '･']) {
                rest = after;
                continue;
            }
            let (owner, piece) = match rest.strip_prefix(['v', 'V']) {
                Some(piece) => (Color::White, piece),
                None => (Color::Black, rest),
            };
            let (kind, after) = kanji::split_piece(piece).ok_or_else(bad)?;
            self.setup.place(Piece::new(kind, owner), square)?;
            rest = after;
        }
        if rest.trim_start().starts_with('|') {
            Ok(())
        } else {
            Err(bad())
        }
    }

    fn add_hand(&mut self, owner: Color, pieces: &str) -> Result<(), Error> {
        let mut rest = pieces.trim_matches(is_blank);
        if rest.starts_with("残り") {
            self.holds_rest = Some(owner);
            return Ok(());
        }
        while !matches!(rest, "" | "なし") {
            let (kind, after) = kanji::split_piece(rest).ok_or_else(|| {
                let found = quoted(rest);
                Error::position(format!("expected pieces such as 金二　歩, found {found}"))
            })?;
            let (count, after) = kanji::split_number(after).unwrap_or((1, after));
            self.setup.give(owner, kind, count)?;
            self.has_pieces_in_hand = true;
            rest = after.trim_start_matches(is_blank);
        }
        Ok(())
    }

    /// `None` if there was no board: some programs write empty hands for any game.
    pub fn finish(mut self, first_mover: Color) -> Result<Option<Position>, Error> {
        if self.ranks == 0 && !self.has_pieces_in_hand {
            return Ok(None);
        }
        if self.ranks != 9 {
            let reason = format!("the diagram has {} ranks, not nine", self.ranks);
            return Err(Error::position(reason));
        }
        if let Some(owner) = self.holds_rest {
            self.setup.give_rest(owner)?;
        }
        if !self.has_turn {
            self.setup.side = first_mover;
        }
        Ok(Some(self.setup.finish()))
    }
}

pub(super) fn write(out: &mut String, position: &Position) {
    write_hand(out, position, Color::White);
    out.extend([FILES, BORDER]);
    for rank in 1..=9 {
        out.push('|');
        for square in (1..=9).rev().filter_map(|file| Square::new(file, rank)) {
            out.extend(match position.board.piece_at(square).map(Piece::to_parts) {
                Some((kind, Color::Black)) => [" ", kanji::diagram_piece(kind)],
                Some((kind, Color::White)) => ["v", kanji::diagram_piece(kind)],
                None => [" ", "・"],
            });
        }
        out.extend(['|', kanji::numeral(rank), '\n']);
    }
    out.push_str(BORDER);
    write_hand(out, position, Color::Black);
    if position.number > 1 {
        out.extend([PLIES_SO_FAR, &(position.number - 1).to_string(), "\n"]);
    }
    out.extend([kanji::player(position.side(), false), "番\n"]);
}

fn write_hand(out: &mut String, position: &Position, owner: Color) {
    let hand = position.board.hand_of_a_player(owner);
    let mut held: Vec<String> = Hand::all_hand_pieces()
        .filter_map(|kind| match hand.count(kind)? {
            0 => None,
            1 => Some(kanji::piece(kind).to_owned()),
            count => Some(kanji::piece(kind).to_owned() + &kanji::count(count)),
        })
        .collect();
    held.reverse();
    let pieces = if held.is_empty() {
        "なし".into()
    } else {
        held.join("　")
    };
    out.extend([kanji::player(owner, false), "の持駒：", &pieces, "\n"]);
}
