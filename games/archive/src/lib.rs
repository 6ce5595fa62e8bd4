//! CIF archives of chess and shogi games, read and written game by game.
//!
//! A [`Writer`] stores games with the flags that their moves earn. A [`Reader`] replays them, so
//! its flags are true whatever the archive says. [`validate`] checks the schema and the rules that
//! CIF states only in prose. [`Parts`] gives all that an archive holds, as it is stored.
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

mod entry;
mod error;
mod flags;
mod lines;
mod mapping;
mod meter;
mod parts;
mod reader;
mod rules;
mod writer;

pub use entry::{Entry, Record};
pub use error::{Error, ErrorKind};
pub use mapping::{MAX_VARIATION_DEPTH, SIGNATURE};
pub use parts::{Part, Parts};
pub use reader::Reader;
pub use rules::{Severity, Summary, validate};
pub use writer::Writer;

#[cfg(doctest)]
#[doc = include_str!("../docs/archives.md")]
struct Manual;
