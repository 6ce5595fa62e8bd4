//! A chess board that can hold any arrangement of pieces and play any move.

mod attacks;
mod castling;
mod fen;
mod moves;
mod piece;
mod play;
mod position;
mod rights;
mod square;

pub(crate) use moves::Action;
pub use moves::Move;
pub use piece::{Color, Role};
pub use position::Position;
pub(crate) use rights::{CastlingStyle, Wing};
pub use square::Square;
pub(crate) use square::{file_mask, rank_mask, squares};
