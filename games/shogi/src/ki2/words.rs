//! The kifu words that tell apart pieces of one kind: right, left, straight, up, back, sideways.
//!
//! Every direction is as the mover sees it.

use std::cmp::Ordering;

use shogi_core::{Color, PieceKind, Square};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Direction {
    Right,
    Left,
    Straight,
    Up,
    Back,
    Sideways,
}

impl Direction {
    pub fn from_kanji(character: char) -> Option<Self> {
        match character {
            '右' => Some(Self::Right),
            '左' => Some(Self::Left),
            '直' => Some(Self::Straight),
            '上' | '行' | '入' => Some(Self::Up),
            '引' | '下' => Some(Self::Back),
            '寄' => Some(Self::Sideways),
            _ => None,
        }
    }

    pub fn kanji(self) -> char {
        ['右', '左', '直', '上', '引', '寄'][self as usize]
    }
}

/// The mover's pieces of one kind that reach one square.
pub(super) struct Candidates<'a> {
    pub side: Color,
    pub kind: PieceKind,
    pub to: Square,
    pub origins: &'a [Square],
}

impl Candidates<'_> {
    /// The fewest words that single out `from`, in the order of the Japan Shogi Association's
    /// rules. `None` if there are none, which takes more pieces than a set has.
    pub fn words_for(&self, from: Square) -> Option<Vec<Direction>> {
        let (motion, side) = (self.motion(from), self.side_of(from));
        let choices = [
            Some(vec![]),
            Some(vec![motion]),
            (!self.is_dragon_or_horse()).then(|| vec![Direction::Straight]),
            side.map(|side| vec![side]),
            side.map(|side| vec![side, motion]),
        ];
        let mut choices = choices.into_iter().flatten();
        choices.find(|words| self.select(words) == [from])
    }

    /// The origins that fit every word.
    pub fn select(&self, words: &[Direction]) -> Vec<Square> {
        let fits = |from: &Square| words.iter().all(|&word| self.fits(*from, word));
        self.origins.iter().copied().filter(fits).collect()
    }

    /// As [`Self::select`], but with right and left as some people use them: the piece furthest
    /// to that side, wherever the destination is.
    pub fn select_loosely(&self, words: &[Direction]) -> Vec<Square> {
        let is_side = |word: &Direction| matches!(word, Direction::Right | Direction::Left);
        let (sides, others): (Vec<Direction>, Vec<Direction>) =
            words.iter().copied().partition(is_side);
        let mut origins = self.select(&others);
        let files = origins.iter().map(|from| from.relative_file(self.side));
        let furthest = match sides.as_slice() {
            [Direction::Right] if origins.len() > 1 => files.min(),
            [Direction::Left] if origins.len() > 1 => files.max(),
            _ => None,
        };
        origins.retain(|from| Some(from.relative_file(self.side)) == furthest);
        origins
    }

    fn fits(&self, from: Square, word: Direction) -> bool {
        match word {
            Direction::Right | Direction::Left => self.side_of(from) == Some(word),
            Direction::Straight => {
                from.file() == self.to.file() && self.motion(from) == Direction::Up
            }
            Direction::Up | Direction::Back | Direction::Sideways => self.motion(from) == word,
        }
    }

    fn is_dragon_or_horse(&self) -> bool {
        matches!(self.kind, PieceKind::ProBishop | PieceKind::ProRook)
    }

    fn motion(&self, from: Square) -> Direction {
        let rank = |square: Square| square.relative_rank(self.side);
        match rank(self.to).cmp(&rank(from)) {
            Ordering::Less => Direction::Up,
            Ordering::Equal => Direction::Sideways,
            Ordering::Greater => Direction::Back,
        }
    }

    /// A dragon or horse is compared with the other one, and all else with the destination.
    fn side_of(&self, from: Square) -> Option<Direction> {
        let reference = match *self.origins {
            [one, other] | [other, one] if one == from && self.is_dragon_or_horse() => other,
            _ => self.to,
        };
        let file = |square: Square| square.relative_file(self.side);
        match file(from).cmp(&file(reference)) {
            Ordering::Less => Some(Direction::Right),
            Ordering::Equal => None,
            Ordering::Greater => Some(Direction::Left),
        }
    }
}
