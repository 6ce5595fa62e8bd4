//! A type of another crate in place of a simple type.

use std::ops::Deref;

/// Lets any type with `FromStr` and `Display` stand for a simple type: give the generator's
/// `map_type` a path such as `::xsdc_runtime::Parsed<::std::net::IpAddr>`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Parsed<T>(pub T);

impl<T> Deref for Parsed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
