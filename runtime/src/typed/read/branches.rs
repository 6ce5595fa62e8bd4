//! Finds the variant of an enum by going through them in order, so that generated code needs no
//! numbers. The optimiser turns that into one jump.

use std::sync::OnceLock;

use foldhash::HashMap;

use super::{END, Reader, TEXT, UNDECLARED};
use crate::NonEmpty;
use crate::typed::{Key, Result, Schema, Term};

pub struct Branches<'r, 'a> {
    reader: &'r mut Reader<'a>,
    /// The group's first particle, from which the others here are counted.
    at: u32,
    found: u32,
    /// The particles of the variant that was tried last.
    start: u32,
    end: u32,
}

/// The keys of the elements or types that an enum's variants stand for.
pub struct Variants {
    keys: &'static [&'static str],
    places: OnceLock<HashMap<u32, u32>>,
}

impl Variants {
    pub const fn new(keys: &'static [&'static str]) -> Self {
        Self {
            keys,
            places: OnceLock::new(),
        }
    }

    /// The place of the variant for the element or type `id`. `number` gives the id of a key.
    fn place(&self, id: u32, number: &dyn Fn(Key) -> u32) -> u32 {
        let ids = self.keys.iter().map(|&key| number(key.into()));
        let places = self
            .places
            .get_or_init(|| ids.zip(0..).chain([(UNDECLARED, UNDECLARED)]).collect());
        places.get(&id).copied().unwrap_or(END)
    }
}

impl<'a> Reader<'a> {
    /// For a choice. `same` pairs a particle with the earlier one whose variant it shares.
    #[inline]
    pub fn branches(&mut self, at: u32, same: &[(u32, u32)]) -> Result<Branches<'_, 'a>> {
        let found = self.branch(at)?;
        let first = same.iter().find(|&&(later, _)| later == found);
        Ok(self.starting_at(at, first.map_or(found, |&(_, first)| first)))
    }

    #[inline]
    pub fn by_element(&mut self, schema: &Schema, variants: &Variants) -> Branches<'_, 'a> {
        let found = variants.place(self.element_in(schema), &|key| schema.element_id(key));
        self.starting_at(0, found)
    }

    #[inline]
    pub fn by_type(&mut self, schema: &Schema, variants: &Variants) -> Branches<'_, 'a> {
        let found = variants.place(self.type_in(schema), &|key| schema.type_id(key));
        self.starting_at(0, found)
    }

    #[inline]
    fn starting_at(&mut self, at: u32, found: u32) -> Branches<'_, 'a> {
        Branches {
            reader: self,
            at,
            found,
            start: 0,
            end: 0,
        }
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
    pub fn is_undeclared(&self) -> bool {
        self.found == UNDECLARED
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
