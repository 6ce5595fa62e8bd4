//! Reads what repeats, and the values of variants.

use crate::NonEmpty;
use crate::typed::read::END;
use crate::typed::term::span;
use crate::typed::{Reader, Result, Term};

/// Above this size, a list's first items get no spare room: most such lists stay short.
const LARGE_ITEM: usize = 48;
/// A finished list gives back its spare room if that is more than this many bytes.
const SPARE_BYTES: usize = 256;

impl Reader<'_> {
    pub fn many<T: Term>(&mut self, at: u32) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while self.is_at(at, const { span::<T>() })? {
            match items.len() {
                0 => items = Vec::with_capacity(if size_of::<T>() > LARGE_ITEM { 1 } else { 4 }),
                1 => items.reserve_exact(1),
                _ => {}
            }
            items.push(T::read(self, at)?);
        }
        if (items.capacity() - items.len()) * size_of::<T>() > SPARE_BYTES {
            items.shrink_to_fit();
        }
        Ok(items)
    }

    pub fn mixed<T: Term>(&mut self) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while self.peek()? != END {
            items.push(T::read(self, 0)?);
        }
        Ok(items)
    }

    pub fn variant<T: Term, E>(&mut self, at: u32, variant: fn(T) -> E) -> Result<E> {
        T::read(self, at).map(variant)
    }

    /// A branch that repeats.
    pub fn run<T: Term, E>(&mut self, at: u32, variant: fn(NonEmpty<T>) -> E) -> Result<E> {
        let run = NonEmpty::try_from(self.many(at)?);
        run.map(variant).or_else(|_| self.unexpected())
    }
}
