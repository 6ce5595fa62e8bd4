//! Pieces, numbers and players in Japanese.

use shogi_core::{Color, PieceKind, Square};

/// The first name is written in moves, and the first of one character in diagrams.
const PIECES: [(PieceKind, &[&str]); 14] = [
    (PieceKind::Pawn, &["歩"]),
    (PieceKind::Lance, &["香"]),
    (PieceKind::Knight, &["桂"]),
    (PieceKind::Silver, &["銀"]),
    (PieceKind::Gold, &["金"]),
    (PieceKind::Bishop, &["角"]),
    (PieceKind::Rook, &["飛"]),
    (PieceKind::King, &["玉", "王"]),
    (PieceKind::ProPawn, &["と"]),
    (PieceKind::ProLance, &["成香", "杏"]),
    (PieceKind::ProKnight, &["成桂", "圭"]),
    (PieceKind::ProSilver, &["成銀", "全"]),
    (PieceKind::ProBishop, &["馬"]),
    (PieceKind::ProRook, &["龍", "竜"]),
];

const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
const WIDE_DIGITS: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];

pub(super) const SIDE_MARKS: [char; 6] = ['▲', '△', '☗', '☖', '▼', '▽'];

/// The side whose mark `text` starts with.
pub(super) fn marked_side(text: &str) -> Option<Color> {
    let index = SIDE_MARKS.iter().position(|&mark| text.starts_with(mark))?;
    Some([Color::Black, Color::White][index % 2])
}

pub(super) fn piece(kind: PieceKind) -> &'static str {
    PIECES[kind.array_index()].1[0]
}

pub(super) fn diagram_piece(kind: PieceKind) -> &'static str {
    let mut names = PIECES[kind.array_index()].1.iter();
    names.find(|name| name.chars().count() == 1).unwrap_or(&"")
}

pub(super) fn split_piece(text: &str) -> Option<(PieceKind, &str)> {
    PIECES.iter().find_map(|&(kind, names)| {
        let rest = names.iter().find_map(|name| text.strip_prefix(name))?;
        Some((kind, rest))
    })
}

pub(super) fn numeral(number: u8) -> char {
    NUMERALS[usize::from(number) - 1]
}

pub(super) fn wide_digit(number: u8) -> char {
    WIDE_DIGITS[usize::from(number) - 1]
}

/// 1 to 9, in any script.
pub(super) fn digit(character: char) -> Option<u8> {
    (1..=9).find(|&n| [char::from(b'0' + n), wide_digit(n), numeral(n)].contains(&character))
}

pub(super) fn split_square(text: &str) -> Option<(Square, &str)> {
    let mut characters = text.chars();
    let mut next = || digit(characters.next()?);
    let square = Square::new(next()?, next()?)?;
    Some((square, characters.as_str()))
}

/// 1 to 99 in numerals.
pub(super) fn count(number: u8) -> String {
    let (tens, ones) = (number / 10, number % 10);
    let parts = [
        (tens > 1).then(|| numeral(tens)),
        (tens > 0).then_some('十'),
        (ones > 0).then(|| numeral(ones)),
    ];
    parts.into_iter().flatten().collect()
}

/// The number at the start of `text`, in digits or numerals, and what follows it.
pub(super) fn split_number(text: &str) -> Option<(u32, &str)> {
    let is_part = |c| matches!(c, '0' | '０' | '十') || digit(c).is_some();
    let rest = text.trim_start_matches(is_part);
    let (mut tens, mut number) = (0u32, 0u32);
    for character in text[..text.len() - rest.len()].chars() {
        if character == '十' {
            (tens, number) = (number.max(1).checked_mul(10)?, 0);
        } else {
            let digit = digit(character).map_or(0, u32::from);
            number = number.checked_mul(10)?.checked_add(digit)?;
        }
    }
    (rest.len() < text.len()).then_some((tens.checked_add(number)?, rest))
}

/// The players have other names in a handicap game.
pub(super) fn player(side: Color, is_handicap: bool) -> &'static str {
    match (side, is_handicap) {
        (Color::Black, false) => "先手",
        (Color::White, false) => "後手",
        (Color::Black, true) => "下手",
        (Color::White, true) => "上手",
    }
}

pub(super) fn split_player(text: &str) -> Option<(Color, &str)> {
    Color::all().into_iter().find_map(|side| {
        let named = |is_handicap| text.strip_prefix(player(side, is_handicap));
        Some((side, named(false).or_else(|| named(true))?))
    })
}
