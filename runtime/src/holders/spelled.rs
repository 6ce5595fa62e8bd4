//! A value that keeps its spelling.

use std::borrow::Borrow;

use std::fmt;

use std::ops::Deref;

use smol_str::SmolStr;

/// A value with the text that it was read from, where the usual spelling could break a pattern or
/// read back as another member of a union. It compares and hashes as the value alone.
#[derive(Clone)]
pub struct Spelled<T> {
    pub(crate) value: T,
    pub(crate) text: Option<SmolStr>,
}

impl<T> Spelled<T> {
    /// The value.
    pub fn into_inner(self) -> T {
        self.value
    }
}

/// The value in its usual spelling.
impl<T> From<T> for Spelled<T> {
    fn from(value: T) -> Self {
        Self { value, text: None }
    }
}

impl<T> Deref for Spelled<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> Borrow<T> for Spelled<T> {
    fn borrow(&self) -> &T {
        &self.value
    }
}

impl<T: fmt::Debug> fmt::Debug for Spelled<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(out)
    }
}

compares_as_value!(Spelled);
