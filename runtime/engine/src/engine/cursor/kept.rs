//! The checked attributes of the last start tag.

use std::ops::Range;

use crate::chars::part;
use crate::engine::values::Normalised;
use crate::limits::USUAL_COUNT;

#[derive(Default)]
pub(super) struct KeptAttributes {
    all: Vec<Kept>,
    /// A bit for each of their numbers, modulo 64.
    pub(super) numbers: u64,
    /// For each number, its place in the last start tag that had it.
    places: Vec<u32>,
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn clear(&mut self) {
        self.all.clear();
        self.rewritten.clear();
        self.numbers = 0;
    }

    /// `value` is a range of the reader's window, or else the text is `other`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn push(
        &mut self,
        index: usize,
        number: Option<u32>,
        value: Normalised,
        other: &str,
    ) {
        let (value, is_rewritten) = match value {
            Normalised::Given(range) => (range, false),
            Normalised::Scratch => {
                let start = self.rewritten.len();
                self.rewritten.push_str(other);
                (start..self.rewritten.len(), true)
            }
        };
        if let Some(number) = number {
            if self.places.len() <= number as usize {
                self.make_room(number as usize);
            }
            self.places[number as usize] = self.all.len() as u32;
            self.numbers |= 1 << (number % 64);
        }
        self.all.push(Kept {
            index,
            number,
            value,
            is_rewritten,
        });
    }

    #[cold]
    fn make_room(&mut self, number: usize) {
        self.all.reserve(USUAL_COUNT);
        self.places.resize(number + 4 * USUAL_COUNT, 0);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn with_number(&self, number: u32) -> Option<usize> {
        let place = *self.places.get(number as usize)? as usize;
        (self.all.get(place)?.number == Some(number)).then_some(place)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn value<'t>(&'t self, kept: &Kept, window: &'t str) -> &'t str {
        let source = match kept.is_rewritten {
            true => &self.rewritten,
            false => window,
        };
        part(source, kept.value.clone())
    }
}
