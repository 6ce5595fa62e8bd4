//! From what a setter is given to what its field holds.

pub use std::option::Option::Some as some;

use crate::Error;

pub fn boxed<T>(value: T) -> Option<Box<T>> {
    Some(Box::new(value))
}

pub fn text(value: impl Into<String>) -> Option<String> {
    Some(value.into())
}

pub fn list<T>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    items.into_iter().collect()
}

/// For a choice, which may be boxed.
pub fn required<T: Into<Stored>, Stored>(value: T) -> Stored {
    value.into()
}

pub fn optional<T: Into<Stored>, Stored>(value: T) -> Option<Stored> {
    Some(value.into())
}

/// Converts `foreign` to the newtype or wrapper `T` by way of its value, a `V`.
pub fn through<V, F, T>(foreign: F) -> Result<T, Error>
where
    V: TryFrom<F, Error: Into<Error>>,
    T: TryFrom<V, Error: Into<Error>>,
{
    T::try_from(V::try_from(foreign).map_err(Into::into)?).map_err(Into::into)
}

/// A field that holds a `T`, perhaps in a `Box`, an `Option` or both.
pub trait Holds<T> {
    fn held(&self) -> Option<&T>;
}

impl<T> Holds<T> for T {
    fn held(&self) -> Option<&T> {
        Some(self)
    }
}

impl<T> Holds<T> for Box<T> {
    fn held(&self) -> Option<&T> {
        Some(self)
    }
}

impl<T> Holds<T> for Option<T> {
    fn held(&self) -> Option<&T> {
        self.as_ref()
    }
}

impl<T> Holds<T> for Option<Box<T>> {
    fn held(&self) -> Option<&T> {
        self.as_deref()
    }
}
