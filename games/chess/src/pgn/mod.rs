//! Portable Game Notation.
//!
//! Bytes become text in `input`, text becomes tokens in `lexer`, and `header` and `movetext` make a
//! game of them. `section` tells games from the text around them, and `reader` feeds it.

mod header;
mod input;
mod lexer;
mod movetext;
mod reader;
mod section;
mod symbols;
mod tag;
mod writer;

pub use reader::PgnReader;
pub use writer::PgnWriter;
