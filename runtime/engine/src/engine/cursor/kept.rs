//! The checked attributes of the last start tag.

use std::ops::Range;

use crate::engine::values::Normalised;
use crate::limits::USUAL_COUNT;

pub(super) struct KeptAttributes {
    all: Vec<Kept>,
    /// The values that do not stand in the reader's window as they are.
    rewritten: String,
}

pub(super) struct Kept {
    /// Its place in the reader.
    pub(super) index: usize,
    pub(super) number: Option<u32>,
    value: Range<usize>,
    is_rewritten: bool,
}

impl std::ops::Deref for KeptAttributes {
    type Target = [Kept];

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn deref(&self) -> &[Kept] {
        &self.all
    }
}

impl KeptAttributes {
    pub(super) fn new() -> Self {
        Self {
            all: Vec::with_capacity(USUAL_COUNT),
            rewritten: String::new(),
        }
    }
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.rewritten.clear();
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn push(&mut self, index: usize, number: Option<u32>, value: &str, window: &str) {
        let (value, is_rewritten) = match Normalised::of(value, window) {
            Normalised::Given(range) => (range, false),
            Normalised::Scratch => {
                let start = self.rewritten.len();
                self.rewritten.push_str(value);
                (start..self.rewritten.len(), true)
            }
        };
        self.all.push(Kept {
            index,
            number,
            value,
            is_rewritten,
        });
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn value<'t>(&'t self, kept: &Kept, window: &'t str) -> &'t str {
        let source = match kept.is_rewritten {
            true => &self.rewritten,
            false => window,
        };
        &source[kept.value.clone()]
    }
}
