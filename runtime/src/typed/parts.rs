//! `Debug`, `PartialEq` and `Hash` for large generated types, from one list of a value's parts.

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

/// Takes the name of the variant, if the value is one, and the parts.
pub type Visit<'v, P> = &'v mut dyn FnMut(Option<&str>, &[&P]);

/// A generated struct or enum.
pub trait Whole {
    type Part: Part + ?Sized;

    fn parts(&self, visit: Visit<'_, Self::Part>);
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

pub fn debug<P: Part + ?Sized>(
    whole: &dyn Whole<Part = P>,
    name: &str,
    fields: &str,
    out: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let mut written = Ok(());
    whole.parts(&mut |variant, parts| {
        written = match variant {
            Some(variant) => out.debug_tuple(variant).field(&parts[0]).finish(),
            None => {
                let mut shown = out.debug_struct(name);
                for (field, part) in words(fields).zip(parts) {
                    shown.field(field, part);
                }
                shown.finish()
            }
        };
    });
    written
}

pub fn equal<P: Part + ?Sized>(left: &dyn Whole<Part = P>, right: &dyn Whole<Part = P>) -> bool {
    let mut is_equal = false;
    left.parts(&mut |variant, parts| {
        right.parts(&mut |other_variant, others| {
            let mut pairs = parts.iter().zip(others);
            is_equal = variant == other_variant
                && pairs.all(|(own, other)| P::equals(own, P::as_any(other)));
        });
    });
    is_equal
}

pub fn hash(whole: &dyn Whole<Part = dyn HashedPart>, mut state: &mut dyn Hasher) {
    whole.parts(&mut |variant, parts| {
        variant.hash(&mut state);
        parts.iter().for_each(|&part| part.hash_into(state));
    });
}
