//! XPath's regular expressions: XSD's, with anchors, groups, back-references and reluctant repeats.
//!
//! Matching backtracks, but never tries one fork twice at one place. So without back-references it
//! takes time in line with the text.

mod compile;
mod search;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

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

/// Each character with each of its case variants, sorted. Two characters are variants if their lower
/// cases are equal or their upper cases are. Only Unicode's first two planes have any.
static VARIANTS: LazyLock<Vec<(char, char)>> = LazyLock::new(|| {
    let mut groups: BTreeMap<(bool, String), Vec<char>> = BTreeMap::new();
    for own in
        ('A'..='\u{1FFFF}').filter(|own| own.is_lowercase() || !own.to_lowercase().eq([*own]))
    {
        groups
            .entry((false, own.to_lowercase().collect()))
            .or_default()
            .push(own);
        groups
            .entry((true, own.to_uppercase().collect()))
            .or_default()
            .push(own);
    }
    let mut pairs = Vec::new();
    for group in groups.values() {
        pairs.extend(
            group
                .iter()
                .flat_map(|&one| group.iter().map(move |&other| (one, other))),
        );
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs
});

/// The case variants of the characters in a range.
fn variants(first: char, last: char) -> impl Iterator<Item = char> {
    let later = &VARIANTS[VARIANTS.partition_point(|pair| pair.0 < first)..];
    later
        .iter()
        .take_while(move |pair| pair.0 <= last)
        .map(|pair| pair.1)
}
