//! The traits through which generated types are read and written.

use super::{Reader, Result, Schema, Tables, Writer};
use crate::holders::mixed::{Piece, pieces};

/// A schema, and the key of one of its complex types.
pub type ComplexType = Option<(&'static Schema, &'static str)>;

/// The Rust type for an element, or for a group of them.
pub trait Term: Sized {
    /// For a group, how many particles it spans.
    const GROUP: Option<u32> = None;

    /// Reads the element, or one round of the group, that the reader has peeked at. `at` is the
    /// number of its first particle in the parent's type.
    fn read(reader: &mut Reader, at: u32) -> Result<Self>;

    fn write(&self, writer: &mut Writer, at: u32);

    /// Whether it can stand for an element of type `ty`. Asked only where a caller picks the type.
    fn fits(tables: &Tables, ty: u32) -> bool {
        match Self::complex_type() {
            Some((schema, own)) => schema.fits(own, tables, ty),
            None => Self::GROUP.is_none(),
        }
    }

    /// For the struct of a complex type, that type.
    fn complex_type() -> ComplexType {
        None
    }

    /// For an item of mixed content, the text that it is.
    fn as_text(&self) -> Option<&str> {
        None
    }
}

/// How many particles a field of this type stands for.
pub(super) const fn span<T: Term>() -> u32 {
    match T::GROUP {
        Some(particles) => particles,
        None => 1,
    }
}

/// The half of [`Term`] that works without knowing the type.
pub trait WriteTerm {
    fn write_to(&self, writer: &mut Writer, at: u32);
}

impl<T: Term> WriteTerm for T {
    fn write_to(&self, writer: &mut Writer, at: u32) {
        self.write(writer, at);
    }
}

/// Mixed content in the form in which it is compared.
pub fn joined<T: Term>(items: &[T]) -> Vec<Piece<'_, T>> {
    pieces(items, T::as_text)
}

impl<T: Term> Term for Box<T> {
    const GROUP: Option<u32> = T::GROUP;

    fn read(reader: &mut Reader, at: u32) -> Result<Self> {
        // A box that comes before what it holds is quicker to drop.
        let room = Box::new_uninit();
        Ok(Box::write(room, T::read(reader, at)?))
    }

    fn write(&self, writer: &mut Writer, at: u32) {
        T::write(self, writer, at);
    }

    fn fits(tables: &Tables, ty: u32) -> bool {
        T::fits(tables, ty)
    }
}

/// A type that can be the content of an element: a generated one, or a built-in datatype.
///
/// It is a bound for generic code, and cannot be implemented by hand.
pub trait ElementContent: Term {}

impl<T: Term> ElementContent for T {}
