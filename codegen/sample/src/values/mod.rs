//! The texts of simple types: which are valid, and how to make one up.

mod language;
mod numbers;
mod pattern;
mod readable;
mod stock;
mod types;
mod words;

pub use self::language::{Language, normalised, spelling};
pub use self::readable::{Values, Vocabulary};
pub use self::types::{SimpleTypes, Value};

/// The longest text or list that is made up.
const MAX_LENGTH: u64 = 1_000_000;
