//! Finds the variant of a choice by going through them in order, so that generated code needs no
//! numbers. The optimiser turns that into one jump.

use crate::NonEmpty;
use crate::typed::{Reader, Result, TEXT, Term};

pub struct Branches<'r, 'a> {
    reader: &'r mut Reader<'a>,
    /// The group's first particle, from which the others here are counted.
    at: u32,
    found: u32,
    /// The particles of the variant that was tried last.
    start: u32,
    end: u32,
}

impl<'a> Reader<'a> {
    /// For a choice. `same` pairs a particle with the earlier one whose variant it shares.
    #[inline]
    pub fn branches(&mut self, at: u32, same: &[(u32, u32)]) -> Result<Branches<'_, 'a>> {
        let found = self.branch(at)?;
        let first = same.iter().find(|&&(later, _)| later == found);
        let found = first.map_or(found, |&(_, first)| first);
        Ok(Branches {
            reader: self,
            at,
            found,
            start: 0,
            end: 0,
        })
    }
}

impl Branches<'_, '_> {
    /// Tries the next variant, which spans so many `particles` after a `gap`.
    #[inline]
    pub fn is_next(&mut self, gap: u32, particles: u32) -> bool {
        self.start = self.end + gap;
        self.end = self.start + particles;
        self.found.wrapping_sub(self.start) < particles
    }

    #[inline]
    pub fn is_text(&self) -> bool {
        self.found == TEXT
    }

    #[inline]
    pub fn one<T: Term, E>(self, variant: fn(T) -> E) -> Result<E> {
        self.reader.variant(self.at + self.start, variant)
    }

    #[inline]
    pub fn run<T: Term, E>(self, variant: fn(NonEmpty<T>) -> E) -> Result<E> {
        self.reader.run(self.at + self.start, variant)
    }

    #[inline]
    pub fn marker<E>(self, variant: E) -> Result<E> {
        self.reader.marker(variant)
    }
}
