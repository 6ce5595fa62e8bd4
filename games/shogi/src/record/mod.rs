//! A game as data, whatever format it came from.

mod builder;
mod flags;
mod game;
mod items;
mod ply;
mod replay;
pub(crate) mod start;
mod tag;

pub use builder::GameBuilder;
pub use flags::Cause;
pub use game::{Game, Outcome};
pub use items::{Annotation, Item};
pub use ply::{Clock, Ply};
pub(crate) use replay::Replay;
pub use tag::Tag;

/// The moves. Each line of play carries the comment before its first move.
pub(crate) type Tree = cif_game_common::Tree<Ply, String>;
