//! From what a setter is given to what its field holds, and from that to what a getter shows.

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

/// A field that a method can show as a `Seen`, whatever `Box` or `Option` it is in.
pub trait Shown<'a, Seen> {
    fn shown(&'a self) -> Seen;
}

macro_rules! shown {
    ($($(<$item:ident>)? ($field:ty) => $seen:ty: $show:expr;)*) => {$(
        impl<'a $(, $item)?> Shown<'a, $seen> for $field {
            #[inline]
            fn shown(&'a self) -> $seen {
                $show(self)
            }
        }
    )*};
}

shown! {
    <T> (T) => &'a T: std::convert::identity;
    <T> (T) => Option<&'a T>: Some;
    <T> (Box<T>) => &'a T: Box::as_ref;
    <T> (Box<T>) => Option<&'a T>: |boxed| Some(Box::as_ref(boxed));
    <T> (Option<T>) => Option<&'a T>: Option::as_ref;
    <T> (Option<Box<T>>) => Option<&'a T>: Option::as_deref;
    <T> (Vec<T>) => &'a [T]: Vec::as_slice;
    (String) => &'a str: String::as_str;
    (String) => Option<&'a str>: |text| Some(String::as_str(text));
    (Option<String>) => Option<&'a str>: Option::as_deref;
}
