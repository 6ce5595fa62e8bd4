//! The spellings of a move: algebraic notation as people write it, SAN, and coordinates.

mod coordinates;
mod resolve;
mod san;
mod written;

pub(crate) use coordinates::write_marks;
pub(crate) use resolve::Guess;
pub(crate) use written::ParsedMove;
