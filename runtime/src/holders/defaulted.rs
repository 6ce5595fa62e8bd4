//! An element that takes a default when it is empty.

use std::fmt;
use std::ops::Deref;

/// The value of an element that has a default or fixed value.
///
/// An element that was read empty gives the schema's value, and is written back empty. Moved to an
/// element with another default, it is written out. It compares and hashes as the value alone.
#[derive(Clone, Copy)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Defaulted<T> {
    pub(crate) value: T,
    pub(crate) is_default: bool,
}

impl<T> Defaulted<T> {
    /// A value that is written out.
    pub fn new(value: T) -> Self {
        Self {
            value,
            is_default: false,
        }
    }

    /// Whether the element was empty, so that the value is the schema's.
    pub fn is_default(&self) -> bool {
        self.is_default
    }

    /// The value.
    pub fn into_inner(self) -> T {
        self.value
    }
}

/// Shows the value, and says so if it is the schema's.
impl<T: fmt::Debug> fmt::Debug for Defaulted<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(out)?;
        out.write_str(if self.is_default { " (default)" } else { "" })
    }
}

compares_as_value!(Defaulted);

impl<T> Deref for Defaulted<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> From<T> for Defaulted<T> {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}
