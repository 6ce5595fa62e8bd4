//! What the text of a move says, before any board is consulted.

use crate::board::{Role, Square, file_mask, rank_mask};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ParsedMove {
    Null,
    Castle { short: bool },
    Piece(PieceMove),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct PieceMove {
    pub(super) role: Option<Role>,
    pub(super) file: Option<u8>,
    pub(super) rank: Option<u8>,
    pub(super) captures: bool,
    pub(super) to: Square,
    pub(super) promotion: Option<Role>,
}

impl PieceMove {
    pub(super) fn origin(self) -> Option<Square> {
        Some(Square::at(self.file?, self.rank?))
    }

    /// The squares that the text allows the piece to come from.
    pub(super) fn origins(self) -> u64 {
        let pushes = matches!(self.role, None | Some(Role::Pawn)) && !self.captures;
        let file = self.file.or(pushes.then(|| self.to.file()));
        file.map_or(u64::MAX, file_mask) & self.rank.map_or(u64::MAX, rank_mask)
    }
}

impl ParsedMove {
    /// The move that `text` starts with, and the text after it.
    #[inline]
    pub(crate) fn scan(text: &[u8]) -> Option<(Self, &[u8])> {
        match text {
            [b'-', b'-', rest @ ..]
            | [b'Z', b'0', rest @ ..]
            | [b'0', b'0', b'0', b'0', rest @ ..]
            | [b'@', b'@', b'@', b'@', rest @ ..] => Some((Self::Null, rest)),
            [letter @ (b'O' | b'0' | b'o'), rest @ ..] => {
                let rest = another_ring(*letter, rest)?;
                let long = another_ring(*letter, rest);
                let short = long.is_none();
                Some((Self::Castle { short }, long.unwrap_or(rest)))
            }
            _ => scan_piece_move(text).map(|(mv, rest)| (Self::Piece(mv), rest)),
        }
    }
}

/// Passes a hyphen, or the dash that a word processor made of it.
fn after_dash(text: &[u8]) -> Option<&[u8]> {
    match text {
        [b'-', rest @ ..]
        | [0xE2, 0x80, 0x90..=0x94, rest @ ..]
        | [0xE2, 0x88, 0x92, rest @ ..] => Some(rest),
        _ => None,
    }
}

/// Passes the next `-O` of a castling. Only capital letters may go without the hyphen.
fn another_ring(letter: u8, text: &[u8]) -> Option<&[u8]> {
    match (after_dash(text), text) {
        (Some([b'O' | b'0' | b'o', rest @ ..]), _) => Some(rest),
        (None, [b'O', rest @ ..]) if letter == b'O' => Some(rest),
        _ => None,
    }
}

fn scan_role(text: &[u8]) -> (Option<Role>, &[u8]) {
    match text {
        // A small b is a file.
        [b'a'..=b'h', ..] | [] => (None, text),
        // The figurines U+2654 to U+265F: king to pawn in white, then in black.
        [0xE2, 0x99, figurine @ 0x94..=0x9F, rest @ ..] => {
            let letter = b"KQRBNP"[usize::from(figurine - 0x94) % 6];
            (Role::from_letter(letter), rest)
        }
        [letter, rest @ ..] => Role::from_letter(*letter).map_or((None, text), |r| (Some(r), rest)),
    }
}

/// Passes the sign between origin and target, and says whether it means a capture.
fn scan_separator(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [b'x' | b'X' | b':', rest @ ..] | [0xC3, 0x97, rest @ ..] => (true, rest),
        _ => (false, after_dash(text).unwrap_or(text)),
    }
}

fn scan_coordinate(first: u8, text: &[u8]) -> (Option<u8>, &[u8]) {
    match text {
        [symbol, rest @ ..] if symbol.wrapping_sub(first) < 8 => (Some(symbol - first), rest),
        _ => (None, text),
    }
}

#[inline]
fn scan_piece_move(text: &[u8]) -> Option<(PieceMove, &[u8])> {
    let (role, text) = scan_role(text);
    let (file, rest) = scan_coordinate(b'a', text);
    let (rank, after_square) = scan_coordinate(b'1', rest);
    let (captures, rest) = scan_separator(after_square);
    let (file, rank, captures, to, rest) = match Square::parse(rest) {
        Some(to) if role.is_some() || file.is_some() => (file, rank, captures, to, &rest[2..]),
        _ => (None, None, false, Square::at(file?, rank?), after_square),
    };
    let (promotion, rest) = match role {
        None | Some(Role::Pawn) => scan_promotion(to, rest),
        Some(_) => (None, rest),
    };
    let mv = PieceMove {
        role,
        file,
        rank,
        captures,
        to,
        promotion,
    };
    Some((mv, rest))
}

/// Reads `=Q` and a final `q` anywhere, and `Q`, `(Q)` or `/Q` on the outer ranks.
fn scan_promotion(to: Square, text: &[u8]) -> (Option<Role>, &[u8]) {
    let (role, rest) = match text {
        [b'=', 0xE2, ..] => scan_role(&text[1..]),
        [b'=', letter, rest @ ..] => (Role::from_letter(*letter), rest),
        [letter @ b'a'..=b'z'] => (Role::from_letter(*letter), &[][..]),
        _ if !matches!(to.rank(), 0 | 7) => (None, text),
        [0xE2, ..] => scan_role(text),
        [b'(', letter, b')', rest @ ..] | [b'/', letter, rest @ ..] | [letter, rest @ ..] => {
            (Role::from_letter(*letter), rest)
        }
        [] => (None, text),
    };
    (role, if role.is_some() { rest } else { text })
}
