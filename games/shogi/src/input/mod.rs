//! From bytes to numbered lines of text.

mod encoding;
mod lines;

pub use encoding::Encoding;
pub(crate) use lines::Lines;

/// Space of any kind, and what editors and old systems leave about: a byte order mark where files
/// were joined, a zero-width space, padding, and the end-of-file mark of DOS.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\0' | '\u{1a}')
}
