//! GSDB's start position for problems: `wK3a b+P6c wPH15 $`.

use cif_game_common::quoted;
use shogi_core::{Color, Piece};

use crate::Error;
use crate::board::{Setup, kind_of_letter, parse_square};

/// The piece, and the text that says where it is.
fn split_piece(word: &str) -> Option<(Piece, &str)> {
    let owner = match word.bytes().next()? {
        b'b' => Color::Black,
        b'w' => Color::White,
        _ => return None,
    };
    match word.as_bytes()[1..] {
        [b'+', letter, ..] => {
            let kind = kind_of_letter(letter)?.promote()?;
            Some((Piece::new(kind, owner), &word[3..]))
        }
        [letter, ..] => Some((Piece::new(kind_of_letter(letter)?, owner), &word[2..])),
        [] => None,
    }
}

pub(super) fn is_item(word: &str) -> bool {
    split_piece(word).is_some_and(|(_, place)| matches!(place.len(), 2 | 3))
}

pub(super) fn add(setup: &mut Setup, word: &str) -> Result<(), Error> {
    let bad = || {
        let found = quoted(word);
        Error::position(format!(
            "expected a piece such as wK3a or bPH2, or the `$` that closes the list, found {found}"
        ))
    };
    let (piece, place) = split_piece(word).ok_or_else(bad)?;
    match place.strip_prefix('H') {
        Some(count) => {
            let count = count.parse().map_err(|_| bad())?;
            setup.give(piece.color(), piece.piece_kind(), count)
        }
        None => setup.place(piece, parse_square(place.as_bytes()).ok_or_else(bad)?),
    }
}
