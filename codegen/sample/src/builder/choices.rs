//! The free choices in a document: what to include, how often, and which of several.

use std::collections::VecDeque;

use fastrand::Rng;
use foldhash::HashMap;

use crate::sizes::{IMPOSSIBLE, LAST_RESORT};
use crate::values::Vocabulary;

/// How much of what is optional a sample has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// Only what the schema requires, by the smallest branch of each choice.
    Minimal,
    /// A different selection for each seed, of up to about 200 elements and attributes.
    #[default]
    Varied,
    /// Every optional element and attribute once, and each branch of a choice that repeats.
    ///
    /// An element within another of its own type has only what is required. After 2,000
    /// optional parts, the same goes for any element whose type has been shown already.
    Full,
}

pub(super) struct Choices {
    pub detail: Detail,
    /// Whether the element at hand may have optional parts.
    pub is_generous: bool,
    /// Whether the first of equally good options is taken, in place of a random one.
    is_plain: bool,
    pub random: Rng,
    /// How many more optional elements and attributes the document may have.
    allowance: u64,
    /// How often each option has been taken, so that a full sample can take turns.
    taken: HashMap<usize, u64>,
}

impl Choices {
    pub fn new(detail: Detail, vocabulary: Vocabulary, random: Rng) -> Self {
        let mut choices = Self {
            detail,
            is_generous: false,
            is_plain: vocabulary != Vocabulary::Readable,
            random,
            allowance: 0,
            taken: HashMap::default(),
        };
        choices.set_detail(detail);
        choices
    }

    pub fn set_detail(&mut self, detail: Detail) {
        self.detail = detail;
        self.allowance = match detail {
            Detail::Minimal => 0,
            Detail::Varied => self.random.u64(40..200),
            Detail::Full => 2000,
        };
        self.is_generous &= detail != Detail::Minimal;
    }

    pub fn has_allowance(&self) -> bool {
        self.allowance > 0
    }

    pub fn is_varied(&self) -> bool {
        self.is_generous && self.detail == Detail::Varied
    }

    /// Whether to do something unusual, such as making an element nil.
    pub fn rarely(&mut self) -> bool {
        self.is_varied() && self.random.u8(..6) == 0
    }

    /// Whether mixed content gets text.
    pub fn wants_text(&mut self) -> bool {
        match self.detail {
            Detail::Minimal => false,
            Detail::Varied => self.random.u8(..4) > 0,
            Detail::Full => true,
        }
    }

    /// Whether to add an optional part of this size, which is one of `among` that compete.
    pub fn includes(&mut self, size: u64, among: usize) -> bool {
        // Of a wide type, a few parts are enough.
        let is_wanted = self.detail == Detail::Full || self.random.usize(..among.max(10)) < 6;
        let included = is_wanted && self.can_afford(size);
        self.allowance = self
            .allowance
            .saturating_sub(if included { size.max(1) } else { 0 });
        included
    }

    fn can_afford(&self, size: u64) -> bool {
        let most = match self.detail {
            Detail::Full => LAST_RESORT / 2,
            _ => self.allowance,
        };
        self.is_generous && size.max(1) <= most
    }

    /// One of some options, each of which comes with its size.
    ///
    /// `turns` gives a number that identifies an option, and how many times a full sample would
    /// take it to show all that it holds.
    pub fn one_of<T: Copy>(
        &mut self,
        options: impl Iterator<Item = (T, u64)>,
        turns: impl Fn(T) -> (usize, u64),
    ) -> Option<T> {
        let mut options = Vec::from_iter(options.filter(|&(_, size)| size != IMPOSSIBLE));
        let least = options.iter().map(|&(_, size)| size).min()?;
        options.retain(|&(_, size)| size == least || self.can_afford(size - least));
        if self.is_generous && self.detail == Detail::Full {
            let rounds_done = |option| {
                let (identity, turns) = turns(option);
                self.taken
                    .get(&identity)
                    .map_or(0, |taken| taken / turns.max(1))
            };
            let fewest = options.iter().map(|&(it, _)| rounds_done(it)).min()?;
            options.retain(|&(option, _)| rounds_done(option) == fewest);
        } else if self.is_plain && !self.is_generous {
            options.truncate(1);
        }
        let (option, size) = self.random.choice(options)?;
        if self.is_generous && self.detail == Detail::Full {
            *self.taken.entry(turns(option).0).or_default() += 1;
        }
        self.allowance = self.allowance.saturating_sub(size - least);
        Some(option)
    }

    /// The element to fill in next. A varied sample sometimes takes the newest, and so goes deep.
    pub fn next_of<T>(&mut self, queue: &mut VecDeque<T>) -> Option<T> {
        match self.detail == Detail::Varied && self.random.u8(..3) > 0 {
            true => {
                let newest = queue.len().saturating_sub(6)..queue.len();
                queue.remove(self.random.choice(newest)?)
            }
            false => queue.pop_front(),
        }
    }
}
