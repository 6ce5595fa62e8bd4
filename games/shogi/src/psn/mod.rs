//! Portable Shogi Notation.

mod comment;
mod lexer;
mod notation;
mod parser;
mod piece_list;
mod tags;
mod words;
mod writer;

pub(crate) use notation::read_move;
pub(crate) use parser::Parser;
pub(crate) use writer::{is_closed, write_game};

/// The glyphs 1 to 6.
const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];
