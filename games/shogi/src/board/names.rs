//! Squares and pieces in Latin letters.

use std::fmt;

use shogi_core::{Color, PieceKind, Square};

const KINDS: [(PieceKind, &str, &str); 14] = [
    (PieceKind::Pawn, "P", "pawn"),
    (PieceKind::Lance, "L", "lance"),
    (PieceKind::Knight, "N", "knight"),
    (PieceKind::Silver, "S", "silver"),
    (PieceKind::Gold, "G", "gold"),
    (PieceKind::Bishop, "B", "bishop"),
    (PieceKind::Rook, "R", "rook"),
    (PieceKind::King, "K", "king"),
    (PieceKind::ProPawn, "+P", "tokin"),
    (PieceKind::ProLance, "+L", "promoted lance"),
    (PieceKind::ProKnight, "+N", "promoted knight"),
    (PieceKind::ProSilver, "+S", "promoted silver"),
    (PieceKind::ProBishop, "+B", "horse"),
    (PieceKind::ProRook, "+R", "dragon"),
];

pub(crate) fn letters(kind: PieceKind) -> &'static str {
    KINDS[kind.array_index()].1
}

pub(crate) fn kind_name(kind: PieceKind) -> &'static str {
    KINDS[kind.array_index()].2
}

/// The unpromoted kind that a capital letter stands for.
pub(crate) fn kind_of_letter(letter: u8) -> Option<PieceKind> {
    let row = KINDS.iter().find(|row| row.1.as_bytes() == [letter])?;
    Some(row.0)
}

pub(crate) fn side_name(side: Color) -> &'static str {
    match side {
        Color::Black => "sente",
        Color::White => "gote",
    }
}

pub(crate) fn rank_letter(rank: u8) -> char {
    char::from(b'a' + rank - 1)
}

pub(crate) fn rank_of_letter(letter: u8) -> Option<u8> {
    matches!(letter, b'a'..=b'i').then(|| letter - b'a' + 1)
}

pub(crate) fn parse_square(text: &[u8]) -> Option<Square> {
    match *text {
        [file @ b'1'..=b'9', rank] => Square::new(file - b'0', rank_of_letter(rank)?),
        _ => None,
    }
}

/// Shows a square as `7f`.
pub(crate) struct SquareName(pub Square);

impl fmt::Display for SquareName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.0.file(), rank_letter(self.0.rank()))
    }
}
