//! FEN, with the X-FEN and Shredder spellings of castling rights.

use std::fmt::{self, Write};
use std::str::FromStr;

use cif_game_common::quoted;

use super::rights::{D_FILE, E_FILE, Rights};
use super::{CastlingStyle, Color, Position, Role, Square, Wing};
use cif_game_common::{Error, ErrorKind};

impl FromStr for Position {
    type Err = Error;

    /// Reads a FEN. Fields after the first may be missing. The castling rights show whether the
    /// game is ordinary chess, Chess960 or wild/0.
    fn from_str(fen: &str) -> Result<Self, Error> {
        Self::from_fen(fen, None)
    }
}

impl Position {
    pub(crate) fn from_fen(fen: &str, style: Option<CastlingStyle>) -> Result<Self, Error> {
        let mut position = Self::default();
        position.read_fields(fen).map_err(|reason| {
            let message = format!("the FEN {} {reason}", quoted(fen));
            Error::new(ErrorKind::Position, message)
        })?;
        position.style = style.unwrap_or_else(|| position.evident_style());
        position.drop_unusable_rights();
        Ok(position)
    }

    fn read_fields(&mut self, fen: &str) -> Result<(), &'static str> {
        let mut fields = fen.split_whitespace();
        let mut field = |absent| fields.next().unwrap_or(absent);
        self.read_placement(field(""))?;
        self.turn = match field("w") {
            "w" | "W" => Color::White,
            "b" | "B" => Color::Black,
            _ => return Err("needs `w` or `b` for the side to move"),
        };
        self.read_rights(field("-"))?;
        self.en_passant = match field("-").as_bytes() {
            b"-" => None,
            name => Square::parse(name)
                .filter(|_| name.len() == 2)
                .map(Some)
                .ok_or("needs a square or `-` for en passant")?,
        };
        let mut count = || match field("-") {
            "-" => Ok(0),
            digits => digits.parse().or(Err("needs numbers for its two clocks")),
        };
        self.halfmove_clock = count()?;
        self.move_number = count()?.max(1);
        match field("") {
            "" => Ok(()),
            _ => Err("has more than six fields"),
        }
    }

    fn read_placement(&mut self, placement: &str) -> Result<(), &'static str> {
        const WIDTH: &str = "needs 8 squares in each rank";
        let ranks = placement.trim_end_matches('/').split('/');
        if ranks.clone().count() != 8 {
            return Err("needs 8 ranks with `/` between");
        }
        self.clear(u64::MAX);
        for (rank, letters) in (0..8).rev().zip(ranks) {
            let mut file = 0u8;
            for letter in letters.bytes() {
                if let b'1'..=b'8' = letter {
                    file = file.saturating_add(letter - b'0');
                    continue;
                }
                let role = Role::from_letter(letter).ok_or("has a letter that is no piece")?;
                self.put(
                    Square::new(file, rank).ok_or(WIDTH)?,
                    color_of(letter),
                    role,
                );
                file += 1;
            }
            if file != 8 {
                return Err(WIDTH);
            }
        }
        Ok(())
    }

    fn read_rights(&mut self, letters: &str) -> Result<(), &'static str> {
        self.rights = Rights::default();
        for letter in letters.bytes().filter(|&letter| letter != b'-') {
            let color = color_of(letter);
            let outer = |wing: Wing| {
                let rook = self.outer_rook(color, wing);
                rook.map_or(wing.corner_file(), Square::file)
            };
            let file = match letter.to_ascii_lowercase() {
                b'k' => outer(Wing::H),
                b'q' => outer(Wing::A),
                file @ b'a'..=b'h' => file - b'a',
                _ => return Err("needs `KQkq`, file letters or `-` for the castling rights"),
            };
            if let Some(king) = self.home_king(color).filter(|king| king.file() != file) {
                self.rights.set(color, Wing::toward(king, file), Some(file));
            }
        }
        Ok(())
    }

    /// The rights whose rook is on the board.
    fn rights_with_rooks(&self) -> impl Iterator<Item = (Color, Wing, Square)> {
        Color::BOTH.into_iter().flat_map(move |color| {
            Wing::BOTH.into_iter().filter_map(move |wing| {
                let rook = self.rights.get(color, wing)?;
                (self.pieces(color, Role::Rook) & rook.bit() != 0).then_some((color, wing, rook))
            })
        })
    }

    /// The style that the rights call for when no tag names one.
    fn evident_style(&self) -> CastlingStyle {
        let (mut from_d, mut from_e) = (false, false);
        for (color, wing, rook) in self.rights_with_rooks() {
            let in_corner = rook.file() == wing.corner_file();
            match self.home_king(color).map(Square::file) {
                Some(D_FILE) if in_corner => from_d = true,
                Some(E_FILE) if in_corner => from_e = true,
                _ => return CastlingStyle::Chess960,
            }
        }
        match (from_d, from_e) {
            // In Chess960 both kings start on one file.
            (true, true) => CastlingStyle::Wild,
            (true, false) => CastlingStyle::Chess960,
            (false, _) => CastlingStyle::Standard,
        }
    }

    fn drop_unusable_rights(&mut self) {
        for color in Color::BOTH {
            let usable = matches!(
                (self.style, self.home_king(color).map(Square::file)),
                (CastlingStyle::Chess960, _)
                    | (_, Some(E_FILE))
                    | (CastlingStyle::Wild, Some(D_FILE))
            );
            if !usable {
                self.rights.revoke(color);
            }
        }
    }

    fn write_placement(&self, out: &mut String) {
        for rank in (0..8).rev() {
            let mut gap = 0;
            for file in 0..8 {
                let Some((color, role)) = self.piece_at(Square::at(file, rank)) else {
                    gap += 1;
                    continue;
                };
                out.extend((gap > 0).then(|| char::from(b'0' + gap)));
                out.push(in_case_of(color, role.letter()));
                gap = 0;
            }
            out.extend((gap > 0).then(|| char::from(b'0' + gap)));
            out.push(if rank > 0 { '/' } else { ' ' });
        }
    }

    fn write_rights(&self, out: &mut String) {
        let start = out.len();
        for (color, wing, rook) in self.rights_with_rooks() {
            let letter = match wing {
                _ if self.outer_rook(color, wing) != Some(rook) => rook.file_letter(),
                Wing::H => 'k',
                Wing::A => 'q',
            };
            out.push(in_case_of(color, letter));
        }
        if out.len() == start {
            out.push('-');
        }
    }
}

fn color_of(letter: u8) -> Color {
    if letter.is_ascii_uppercase() {
        Color::White
    } else {
        Color::Black
    }
}

fn in_case_of(color: Color, letter: char) -> char {
    match color {
        Color::White => letter.to_ascii_uppercase(),
        Color::Black => letter.to_ascii_lowercase(),
    }
}

impl fmt::Display for Position {
    /// Writes X-FEN. It names the en passant square after every double step, and leaves out a
    /// right to castle without a rook, which other programs would refuse.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fen = String::with_capacity(96);
        self.write_placement(&mut fen);
        fen.push_str(if self.turn == Color::White {
            "w "
        } else {
            "b "
        });
        self.write_rights(&mut fen);
        match self.en_passant {
            Some(square) => write!(fen, " {square}")?,
            None => fen.push_str(" -"),
        }
        write!(f, "{fen} {} {}", self.halfmove_clock, self.move_number)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self}, {:?})", self.style)
    }
}
