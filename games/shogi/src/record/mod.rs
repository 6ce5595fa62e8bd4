//! A game as data, whatever format it came from.

mod builder;
mod flags;
mod game;
mod ply;
mod replay;
mod tag;

pub use builder::GameBuilder;
pub use flags::Flag;
pub use game::{Event, Game, Outcome};
pub use ply::{Clock, Ply};
pub(crate) use replay::Replay;
pub use tag::Tag;

/// The moves. Each line of play carries the comment before its first move.
pub(crate) type Tree = cif_game_common::Tree<Ply, String>;
