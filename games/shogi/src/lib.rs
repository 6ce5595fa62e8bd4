//! Shogi records: PSN with the MacShogi extensions, and the Japanese KI2 and KIF.
//!
//! A [`Reader`] replays each game on a board and yields it as a [`Game`]; a [`Writer`] spells it
//! in another [`Style`].
//!
//! ```
//! use cif_shogi::{Format, Reader, Style};
//!
//! let psn = "P7g-7f P3c-3d B8hx2b+ {3} S3ax2b";
//! let game = Reader::new(psn.as_bytes(), Format::Psn).next().unwrap()?;
//! assert_eq!(game.plies(), 4);
//! assert_eq!(game.to_text(Style::Minimal), "P7f P3d B2b+ {3} xS\n");
//! # Ok::<(), cif_shogi::Error>(())
//! ```
//!
//! [`Game::items`] takes a game apart and [`GameBuilder`] puts it together again.

mod board;
mod faults;
mod input;
mod ki2;
mod psn;
mod reader;
mod record;
mod writer;

pub use board::{Ending, Move, Position};
pub use cif_game_common::{Error, ErrorKind, Flag, Flags};
pub use faults::ReadError;
pub use input::Encoding;
pub use reader::{Format, Reader};
pub use record::{Annotation, Cause, Clock, Game, GameBuilder, Item, Outcome, Ply, Tag};
pub use writer::{Style, Writer};

#[cfg(doctest)]
#[doc = include_str!("../docs/shogi.md")]
struct Manual;
