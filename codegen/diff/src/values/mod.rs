//! Compares simple types as sets of texts, and by what those texts mean.

mod inclusion;
mod meaning;
mod probes;

pub(crate) use self::inclusion::{Aspect, missing};
