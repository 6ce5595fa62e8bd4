//! Portable Game Notation.
//!
//! Text becomes tokens in `lexer`, and `header` and `movetext` make a game of them. `section` tells
//! games from the text around them, and `reader` feeds it.

mod comment;
mod header;
mod lexer;
mod movetext;
mod reader;
mod section;
mod symbols;
mod tag;
mod warnings;
mod writer;

pub use reader::PgnReader;
pub use writer::PgnWriter;
