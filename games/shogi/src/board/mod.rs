//! The board, its rules and the moves played on it.

mod ending;
mod moves;
mod names;
mod position;
mod resolve;
mod rules;
mod setup;
mod sfen;
mod spelling;

pub use ending::Ending;
pub(crate) use moves::Action;
pub use moves::Move;
pub(crate) use names::{
    SquareName, kind_of_letter, letters, parse_square, rank_letter, rank_of_letter, side_name,
};
pub use position::Position;
pub(crate) use position::Undo;
pub(crate) use resolve::MovePattern;
pub(crate) use rules::{can_promote, unpromoted};
pub(crate) use setup::Setup;
pub(crate) use spelling::{full_move, minimal_move};
