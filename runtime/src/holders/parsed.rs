//! A type of another crate in place of a simple type.

use std::fmt::Display;
use std::ops::Deref;
use std::str::FromStr;

use crate::bind::{Prefixes, Result, Text, Value, from_user_text, is_plain_value};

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

impl<T: FromStr<Err: Display> + Display> Value for Parsed<T> {
    fn from_text(text: &str, _: &dyn Prefixes) -> Result<Self> {
        from_user_text(text).map(Self)
    }

    fn write_text(&self, out: &mut Text) -> Result<()> {
        out.push_display(&self.0)
    }
}

crate::__value_term!([T: FromStr<Err: Display> + Display] Parsed<T>, |tables, ty| is_plain_value(tables, ty));
