//! Chess games: reads and writes PGN, replays it, and works out CIF's seven game flags.
//!
//! ```
//! use cif_chess::{Flag, PgnReader};
//!
//! let pgn = "1. e4 f5 2. Qh5+ Nc6 3. Nf3 *";
//! let game = PgnReader::new(pgn.as_bytes()).next().unwrap()?;
//! assert_eq!(game.flags().to_string(), "illegalMove");
//! assert_eq!(game.cause(Flag::IllegalMove).unwrap().to_string(), "2... Nc6");
//! # Ok::<(), cif_chess::Error>(())
//! ```

mod board;
mod game;
mod notation;
mod pgn;

pub use board::{Color, Move, Position, Role, Square};
pub use cif_game_common::{Error, ErrorKind, Flag, Flags};
pub use game::{Annotation, Cause, Game, GameBuilder, Item, Outcome, Ply, Tag};
pub use pgn::{PgnReader, PgnWriter};

#[cfg(doctest)]
#[doc = include_str!("../docs/chess.md")]
struct Manual;
