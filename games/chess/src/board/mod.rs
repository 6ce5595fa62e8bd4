//! A chess board that can hold any arrangement of pieces and play any move.

mod attacks;
mod castling;
mod fen;
mod moves;
mod piece;
mod position;
mod square;

pub(crate) use castling::{CastlingStyle, Wing};
pub(crate) use moves::Action;
pub use moves::Move;
pub use piece::{Color, Role};
pub use position::Position;
pub use square::Square;
pub(crate) use square::{file_mask, rank_mask, squares};
