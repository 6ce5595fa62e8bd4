//! From what a setter is given to what its field holds.

pub use std::option::Option::Some as some;

pub fn boxed<T>(value: T) -> Option<Box<T>> {
    Some(Box::new(value))
}

pub fn text(value: impl Into<String>) -> Option<String> {
    Some(value.into())
}

pub fn list<T>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    items.into_iter().collect()
}
