//! The board, its rules and the moves played on it.

mod ending;
mod moves;
mod names;
mod position;
mod resolve;
mod rules;
mod setup;
mod sfen;
pub(crate) mod start;

pub use ending::Ending;
pub(crate) use moves::Action;
pub use moves::Move;
pub(crate) use names::{
    Latin, kind_of_letter, letters, parse_square, rank_letter, rank_of_letter, side_name,
};
pub use position::Position;
pub(crate) use position::Undo;
pub(crate) use resolve::Pattern;
pub(crate) use rules::{can_promote, unpromoted};
pub(crate) use setup::Setup;
