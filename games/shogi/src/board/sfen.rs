//! SFEN, and the older FEN that some PSN files use.

use std::fmt;
use std::str::FromStr;

use cif_game_common::quoted;
use shogi_core::{Color, Hand, Piece, Square};

use super::{Position, Setup, kind_of_letter, rank_letter};
use crate::Error;

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sfen = self.board.to_sfen_owned();
        let (unnumbered, _) = sfen.rsplit_once(' ').ok_or(fmt::Error)?;
        write!(f, "{unnumbered} {}", self.number)
    }
}

impl FromStr for Position {
    type Err = Error;

    /// Fields after the board may be left out. The older FEN (`board 0012001/T s 1`) is read too.
    fn from_str(text: &str) -> Result<Self, Error> {
        let fields = text.split_whitespace().skip_while(|&word| word == "sfen");
        let fields: Vec<&str> = fields.take(5).collect();
        if fields == ["startpos"] {
            return Ok(Self::default());
        }
        let field = |index, default| fields.get(index).copied().unwrap_or(default);
        let mut setup = Setup::default();
        read_board(&mut setup, field(0, ""))?;
        if let Some((sente, gote)) = field(1, "").split_once('/') {
            read_digit_hand(&mut setup, Color::Black, sente)?;
            read_digit_hand(&mut setup, Color::White, gote)?;
            setup.side = read_side(field(2, "s"))?;
        } else {
            setup.side = read_side(field(1, "b"))?;
            read_hands(&mut setup, field(2, "-"))?;
        }
        let number = field(3, "1");
        setup.number = (number.parse().ok()).ok_or_else(|| expected("a move number", number))?;
        match fields.get(4) {
            Some(extra) => Err(expected("nothing after the move number", extra)),
            None => Ok(setup.finish()),
        }
    }
}

fn expected(what: &str, found: &str) -> Error {
    let found = quoted(found);
    Error::position(format!("expected {what} in the SFEN, found {found}"))
}

fn piece_of_letter(letter: u8) -> Option<Piece> {
    let owner = match letter.is_ascii_uppercase() {
        true => Color::Black,
        false => Color::White,
    };
    let kind = kind_of_letter(letter.to_ascii_uppercase())?;
    Some(Piece::new(kind, owner))
}

fn read_side(text: &str) -> Result<Color, Error> {
    match text {
        "b" | "s" => Ok(Color::Black),
        "w" | "g" => Ok(Color::White),
        _ => Err(expected("`b` or `w`", text)),
    }
}

fn read_board(setup: &mut Setup, text: &str) -> Result<(), Error> {
    if text.split('/').count() != 9 {
        return Err(expected("nine ranks", text));
    }
    let mut ranks = (1..=9).zip(text.split('/'));
    ranks.try_for_each(|(rank, row)| read_rank(setup, rank, row))
}

fn read_rank(setup: &mut Setup, rank: u8, row: &str) -> Result<(), Error> {
    let bad = || expected(&format!("nine squares on rank {}", rank_letter(rank)), row);
    let mut file = 9u8;
    let mut bytes = row.bytes();
    while let Some(byte) = bytes.next() {
        let piece = match byte {
            b'1'..=b'9' => {
                file = file.checked_sub(byte - b'0').ok_or_else(bad)?;
                continue;
            }
            b'+' => (bytes.next().and_then(piece_of_letter)).and_then(Piece::promote),
            _ => piece_of_letter(byte),
        };
        let (piece, square) = piece.zip(Square::new(file, rank)).ok_or_else(bad)?;
        setup.place(piece, square)?;
        file -= 1;
    }
    if file == 0 { Ok(()) } else { Err(bad()) }
}

fn read_hands(setup: &mut Setup, text: &str) -> Result<(), Error> {
    if text == "-" {
        return Ok(());
    }
    let bad = || expected("hands such as `S2Pb` or `-`", text);
    for item in text.split_inclusive(|c: char| !c.is_ascii_digit()) {
        let piece = item.bytes().last().and_then(piece_of_letter);
        let (kind, owner) = piece.ok_or_else(bad)?.to_parts();
        let count = match &item[..item.len() - 1] {
            "" => 1,
            digits => digits.parse().map_err(|_| bad())?,
        };
        setup.give(owner, kind, count)?;
    }
    Ok(())
}

/// One digit for each of P L N S G B R. Pawns alone can need two.
fn read_digit_hand(setup: &mut Setup, owner: Color, text: &str) -> Result<(), Error> {
    if text == "T" {
        return setup.give_rest(owner);
    }
    if !matches!(text.len(), 7 | 8) || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(expected("a hand of seven digits or `T`", text));
    }
    let (pawns, others) = text.split_at(text.len() - 6);
    let others = others.bytes().map(|digit| u32::from(digit - b'0'));
    let counts = pawns.parse().into_iter().chain(others);
    let mut held = Hand::all_hand_pieces().zip(counts);
    held.try_for_each(|(kind, count)| setup.give(owner, kind, count))
}
