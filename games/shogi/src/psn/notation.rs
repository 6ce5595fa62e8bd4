//! Reads one move, in any of the forms that people write.

use shogi_core::{PieceKind, Square};

use crate::board::{Action, MovePattern, kind_of_letter, rank_of_letter};
use crate::{Ending, Error, Move, Position};

/// What a move's text says, before the board is asked.
#[derive(Clone, Copy, Default)]
pub(super) struct ParsedMove {
    kind: Option<PieceKind>,
    file: Option<u8>,
    rank: Option<u8>,
    /// `-`, `x` or `*`.
    joint: Option<u8>,
    /// `None` is the previous move's destination.
    to: Option<Square>,
    promote: Option<bool>,
}

pub(crate) fn read_move(position: &Position, text: &str) -> Result<Move, Error> {
    if let Some(written) = ParsedMove::parse(text) {
        return written.resolve(position);
    }
    if matches!(text, "--" | "pass") {
        return Ok(Move::PASS);
    }
    let ending = Ending::from_word(text);
    ending.map(Move::from).ok_or_else(|| {
        Error::syntax(if has_chess_square(text) {
            "this has chess-style squares as in PGN, not PSN, whose squares run from 1a to 9i"
        } else {
            "expected a move such as P7g-7f, P7f, P*5e or xP"
        })
    })
}

fn has_chess_square(text: &str) -> bool {
    let text = text.trim_end_matches(['+', '=', '#']).as_bytes();
    text.len() <= 7 && matches!(text, [.., b'a'..=b'i', b'1'..=b'9'])
}

/// One spelling for each mark, including what word processors make of them.
fn plain(character: char) -> u8 {
    match character {
        '\'' | '@' | '’' | '‘' | '´' | '`' => b'*',
        '–' | '—' | '−' | '‐' | '‑' => b'-',
        '×' | 'X' | ':' => b'x',
        _ => u8::try_from(character).unwrap_or(0),
    }
}

fn digit(byte: u8) -> Option<u8> {
    matches!(byte, b'1'..=b'9').then(|| byte - b'0')
}

fn rank(byte: u8) -> Option<u8> {
    rank_of_letter(byte).or_else(|| digit(byte))
}

fn split_piece(text: &[u8]) -> Option<(PieceKind, &[u8])> {
    match text {
        [b'+', letter, rest @ ..] => Some((kind_of_letter(*letter)?.promote()?, rest)),
        [b'T', rest @ ..] => Some((PieceKind::ProPawn, rest)),
        [b'H', rest @ ..] => Some((PieceKind::ProBishop, rest)),
        [b'D', rest @ ..] => Some((PieceKind::ProRook, rest)),
        [letter, rest @ ..] => Some((kind_of_letter(*letter)?, rest)),
        [] => None,
    }
}

impl ParsedMove {
    pub fn parse(text: &str) -> Option<Self> {
        let mut buffer = [0; 10];
        let mut length = 0;
        for character in text.trim_end_matches('#').chars() {
            *buffer.get_mut(length)? = plain(character);
            length += 1;
        }
        let (text, promote) = match &buffer[..length] {
            [text @ .., b'+'] => (text, Some(true)),
            [text @ .., b'='] => (text, Some(false)),
            text => (text, None),
        };
        let written = Self::parse_recapture(text).or_else(|| Self::parse_squares(text))?;
        let is_drop = written.joint == Some(b'*');
        let has_origin = written.file.is_some() || written.rank.is_some();
        let is_sound = !is_drop || (!has_origin && promote.is_none());
        is_sound.then_some(Self { promote, ..written })
    }

    fn parse_recapture(text: &[u8]) -> Option<Self> {
        let piece = text.strip_prefix(b"x").or(text.strip_suffix(b"x"))?;
        let (kind, rest) = split_piece(piece)?;
        rest.is_empty().then(|| Self {
            kind: Some(kind),
            joint: Some(b'x'),
            ..Self::default()
        })
    }

    fn parse_squares(text: &[u8]) -> Option<Self> {
        let (kind, rest) = split_piece(text).map_or((None, text), |(k, rest)| (Some(k), rest));
        let (origin, joint, to) = match *rest {
            // GSDB leaves out the file of a move along it: `G6ih`.
            [file, b'a'..=b'i', to @ b'a'..=b'i'] if kind.is_some() => {
                (&rest[..2], None, [file, to])
            }
            [ref origin @ .., joint @ (b'-' | b'x' | b'*'), file, to] => {
                (origin, Some(joint), [file, to])
            }
            [ref origin @ .., file, to] => (origin, None, [file, to]),
            _ => return None,
        };
        let (file, from_rank) = match *origin {
            [file, from] => (Some(digit(file)?), Some(rank(from)?)),
            [] if kind.is_some() => (None, None),
            [letter @ b'a'..=b'i'] if kind.is_some() => (None, rank(letter)),
            [file] if kind.is_some() => (Some(digit(file)?), None),
            _ => return None,
        };
        // Digits alone are a year or a score far more often than a move.
        if kind.is_none() && to[1].is_ascii_digit() {
            return None;
        }
        Some(Self {
            kind,
            file,
            rank: from_rank,
            joint,
            to: Some(Square::new(digit(to[0])?, rank(to[1])?)?),
            promote: None,
        })
    }

    pub fn resolve(self, position: &Position) -> Result<Move, Error> {
        let to = self.to.map_or_else(|| position.same_square(), Ok)?;
        let from = (self.file.zip(self.rank)).and_then(|(file, rank)| Square::new(file, rank));
        let Some(kind) = self.kind else {
            return position.checked(match from {
                Some(from) if from != to => Action::Board {
                    from,
                    to,
                    promote: self.promote == Some(true),
                },
                // GSDB fills a variation with `9a-9a` where it has no move.
                _ => Action::Pass,
            });
        };
        let promote = self.promote;
        let pattern = MovePattern { kind, to, promote };
        if let Some(from) = from {
            return position.resolve_from(pattern, from);
        }
        let mut origins = position.candidates(kind, to);
        let is_bare = self.joint.or(self.file).or(self.rank).is_none() && promote.is_none();
        if self.joint == Some(b'*') || (is_bare && position.means_drop(kind, to, &origins)) {
            return position.checked(Action::Drop { kind, to });
        }
        origins.retain(|from| {
            self.file.is_none_or(|file| file == from.file())
                && self.rank.is_none_or(|rank| rank == from.rank())
        });
        position.resolve(pattern, &origins)
    }
}
