//! XPath's regular expressions: XSD's, with anchors, groups, back-references and reluctant repeats.
//!
//! Matching backtracks, but never tries one fork twice at one place. So without back-references it
//! takes time in line with the text.

mod compile;
mod search;

use std::ops::Range;

pub(super) use compile::group_number;

use crate::pattern::set::CharSet;

const UNSET: usize = usize::MAX;

#[derive(Debug)]
pub(super) struct Regex {
    program: Vec<Instruction>,
    sets: Vec<CharSet>,
    /// The whole match counts as the first.
    pub groups: usize,
    refers_back: bool,
    ignores_case: bool,
    is_multiline: bool,
}

/// Jumps are relative, so that a piece of a program can be copied.
#[derive(Debug, Clone, Copy)]
enum Instruction {
    Take(usize),
    /// Goes on at the first, and if that fails at the second.
    Fork(isize, isize),
    Jump(isize),
    /// Notes the place: in the slot 2n where group n starts, and in the next where it ends.
    Save(usize),
    SameAs(usize),
    LineStart,
    LineEnd,
}

/// Where each group starts and ends.
pub(super) struct Match(Vec<usize>);

impl Match {
    pub fn group(&self, number: usize) -> Range<usize> {
        match self.0.get(2 * number..2 * number + 2) {
            Some(&[start, end]) if start <= end && end != UNSET => start..end,
            _ => 0..0,
        }
    }
}

/// A character, and those that differ from it only in case.
fn cases(character: char) -> impl Iterator<Item = char> {
    let (lower, upper) = (character.to_lowercase(), character.to_uppercase());
    let (lower, upper) = (
        (lower.len() == 1).then_some(lower),
        (upper.len() == 1).then_some(upper),
    );
    lower
        .into_iter()
        .flatten()
        .chain(upper.into_iter().flatten())
        .chain([character])
}
