//! Searches the lists of children that content models accept.
//!
//! `moves` runs one model, and `side` says which children its leaves take. `compare` runs two
//! models together, to check a restriction or a new version of a schema.

mod compare;
mod moves;
mod shortest_first;
mod side;

pub use compare::{Finding, Outcome, compare};
pub(crate) use moves::{Model, Moves, Position, address};
pub use shortest_first::ShortestFirst;
pub use side::{Binding, Child, Match, Side, kinds_of_child};
