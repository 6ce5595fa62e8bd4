//! KI2 and KIF, the formats of Kifu for Windows.

mod body;
mod diagram;
mod ending;
mod header;
mod kanji;
mod line;
mod notation;
mod parser;
mod text;
mod words;
mod writer;

pub(crate) use notation::{kifu_move, read_move};
pub(crate) use parser::Parser;
pub(crate) use text::to_shift_jis;
pub(crate) use writer::write_game;

/// Starts a line that holds what KI2 has no place for. Other programs skip lines with `#`.
const NOTE: &str = "#psn ";
