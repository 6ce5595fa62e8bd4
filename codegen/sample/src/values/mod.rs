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
