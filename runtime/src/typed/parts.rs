//! `Debug`, `PartialEq` and `Hash` for large generated structs, from one list of their fields.

use std::any::Any;
use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};

/// A field, or the value in a variant.
pub trait Part: Debug {
    fn as_any(&self) -> &dyn Any;

    fn equals(&self, other: &dyn Any) -> bool;
}

pub trait HashedPart: Part {
    fn hash_into(&self, state: &mut dyn Hasher);
}

impl<T: Debug + PartialEq + 'static> Part for T {
    fn as_any(&self) -> &dyn Any {
        self
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl<T: Part + Hash> HashedPart for T {
    fn hash_into(&self, mut state: &mut dyn Hasher) {
        self.hash(&mut state);
    }
}

/// Takes the fields of a struct.
pub type Visit<'v, P> = &'v mut dyn FnMut(&[&P]);

/// A generated struct, whose fields are `P`s.
pub trait Whole<P: ?Sized> {
    fn parts(&self, visit: Visit<'_, P>);
}

/// The name at `place` among the words of `names`, without the `r#` of a keyword.
pub fn name_at(names: &str, place: usize) -> &str {
    words(names).nth(place).unwrap_or_default()
}

fn words(names: &str) -> impl Iterator<Item = &str> {
    names
        .split_ascii_whitespace()
        .map(|name| name.trim_start_matches("r#"))
}

/// `names` has the name of the struct, and then those of its fields.
pub fn debug<P: Part + ?Sized>(
    whole: &dyn Whole<P>,
    names: &str,
    out: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let mut shown = out.debug_struct(name_at(names, 0));
    whole.parts(&mut |parts| {
        for (field, part) in words(names).skip(1).zip(parts) {
            shown.field(field, part);
        }
    });
    shown.finish()
}

pub fn equal<P: Part + ?Sized>(left: &dyn Whole<P>, right: &dyn Whole<P>) -> bool {
    let mut is_equal = false;
    left.parts(&mut |parts| {
        right.parts(&mut |others| {
            let mut pairs = parts.iter().zip(others);
            is_equal = pairs.all(|(own, other)| P::equals(own, P::as_any(other)));
        });
    });
    is_equal
}

pub fn hash(whole: &dyn Whole<dyn HashedPart>, state: &mut dyn Hasher) {
    whole.parts(&mut |parts| parts.iter().for_each(|&part| part.hash_into(state)));
}
