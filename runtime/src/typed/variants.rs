//! What a generated enum of derived types or substitutes needs of its variants, as tables.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use foldhash::HashMap;

use super::parts::{HashedPart, Part, name_at};
use super::read::VariantKeys;
use super::{Reader, Result, Term, WriteTerm};

/// The value in a variant, for an enum with each set of traits. The names are the macro's words.
#[expect(non_camel_case_types)]
pub mod held {
    pub type derived = dyn super::WriteTerm;
    pub type PartialEq = dyn super::Compared;
    pub type Eq = dyn super::Hashed;
}

pub trait Compared: WriteTerm + Part {}

pub trait Hashed: WriteTerm + HashedPart {}

impl<T: WriteTerm + Part> Compared for T {}

impl<T: WriteTerm + HashedPart> Hashed for T {}

/// The constructor of a variant of `E`, whatever that variant holds.
pub trait Constructor<E>: Sync {
    fn read(&self, reader: &mut Reader) -> Result<E>;

    fn with_clone_of(&self, value: &dyn Any) -> Option<E>;
}

impl<T: Term + Clone + 'static, E> Constructor<E> for fn(T) -> E {
    fn read(&self, reader: &mut Reader) -> Result<E> {
        reader.variant(0, *self)
    }

    fn with_clone_of(&self, value: &dyn Any) -> Option<E> {
        value.downcast_ref().cloned().map(self)
    }
}

/// Unlike a cast, this settles the types at once. Thousands of open casts take quadratic time.
pub const fn constructor<T, E>(variant: fn(T) -> E) -> fn(T) -> E {
    variant
}

/// The variants of `E`, in order. A last one for undeclared elements has no key.
pub struct Variants<E: 'static> {
    pub keys: VariantKeys,
    /// With spaces between them.
    names: &'static str,
    constructors: &'static [&'static dyn Constructor<E>],
    places: OnceLock<HashMap<&'static str, usize>>,
}

impl<E> Variants<E> {
    pub const fn new(
        keys: &'static [&'static str],
        names: &'static str,
        constructors: &'static [&'static dyn Constructor<E>],
    ) -> Self {
        Self {
            keys: VariantKeys::new(keys),
            names,
            constructors,
            places: OnceLock::new(),
        }
    }

    pub fn read(&self, reader: &mut Reader, place: usize) -> Result<E> {
        match self.constructors.get(place) {
            Some(variant) => variant.read(reader),
            None => reader.unexpected(),
        }
    }

    pub fn clone_of(&self, key: &str, value: &dyn Part) -> E {
        let clone = self.constructors[self.place(key)].with_clone_of(value.as_any());
        clone.expect("a variant's constructor takes that variant's value")
    }

    pub fn debug(&self, key: &str, value: &dyn Part, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple(name_at(self.names, self.place(key)))
            .field(&value)
            .finish()
    }

    fn place(&self, key: &str) -> usize {
        let keys = self.keys.keys;
        let places = self
            .places
            .get_or_init(|| keys.iter().copied().zip(0..).collect());
        places.get(key).copied().unwrap_or(keys.len())
    }
}

pub fn hash((key, value): (&str, &dyn Hashed), mut state: &mut dyn Hasher) {
    key.hash(&mut state);
    value.hash_into(state);
}
