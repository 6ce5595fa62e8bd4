//! Assertions on complex types, and type alternatives.

mod alternatives;
mod assertions;
mod held;

pub(super) use alternatives::Selection;
pub(super) use assertions::Watch;
