//! CIF archives of chess and shogi games, read and written game by game.
//!
//! A [`Writer`] stores games with the flags that their moves earn. A [`Reader`] replays them, so
//! its flags are true whatever the archive says. [`validate`] checks the schema and the rules that
//! CIF states only in prose. [`Parts`] gives all that an archive holds, as it is stored. A
//! [`StyleSheet`] gives the style of each move.
//!
//! ```
//! use cif_archive::{Reader, Writer};
//! use cif_chess::PgnReader;
//!
//! let mut archive = Vec::new();
//! let mut writer = Writer::new(&mut archive);
//! for game in PgnReader::new("1. e4 f5 2. Qh5+ Nc6 *".as_bytes()) {
//!     writer.write_chess(&game?)?;
//! }
//! writer.finish()?;
//!
//! let entry = Reader::new(archive.as_slice()).next().unwrap()?;
//! assert_eq!(entry.flags().unwrap().to_string(), "illegalMove");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod byte_limit;
mod entry;
mod error;
mod flags;
mod index;
mod inherit;
mod lines;
mod mapping;
mod namebase;
mod origin;
mod part;
mod parts;
mod paths;
mod reader;
mod record;
mod rules;
mod section_entry;
mod styles;
mod writer;

pub use entry::Entry;
pub use error::{Error, ErrorKind};
pub use mapping::{MAX_VARIATION_DEPTH, SIGNATURE};
pub use part::Part;
pub use parts::Parts;
pub use reader::Reader;
pub use record::{Record, Replayed};
pub use rules::{Severity, Summary, validate};
pub use styles::{StyleSheet, StyledItem, StyledMove};
pub use writer::Writer;

#[cfg(doctest)]
#[doc = include_str!("../docs/archives.md")]
struct Manual;
