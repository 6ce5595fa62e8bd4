//! Assertions on complex types, and type alternatives.

mod alternatives;
mod assertions;
mod kept;
mod typed_nodes;

pub(super) use alternatives::Selection;
pub(super) use assertions::Watch;
