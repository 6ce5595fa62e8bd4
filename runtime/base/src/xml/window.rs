//! The part of a document that is at hand.

use std::ops::Deref;

use super::spare::Spare;

/// The bytes that the short cut sees at once. Since their number is fixed, few of its steps need to
/// check an offset.
const AHEAD: usize = 512;

pub(super) type Ahead = [u8; AHEAD];

/// The short cut gives up at a reference, so it never takes this for a part of the document.
const PADDING: &str = match str::from_utf8(&[b'&'; AHEAD]) {
    Ok(padding) => padding,
    Err(_) => "",
};

/// It dereferences to its text.
pub(super) struct Window {
    /// The text, and any padding after it.
    padded: Spare<String>,
    padding: usize,
}

impl Window {
    pub(super) fn new() -> Self {
        Self {
            padded: Spare::take(),
            padding: 0,
        }
    }

    /// Takes the padding off, so that the text can be changed.
    #[inline]
    pub(super) fn unpadded(&mut self) -> &mut String {
        let length = self.padded.len() - std::mem::take(&mut self.padding);
        self.padded.truncate(length);
        &mut self.padded
    }

    /// Makes room for so many bytes of text, along with their padding.
    pub(super) fn reserve(text: &mut String, bytes: usize) {
        text.reserve(bytes + AHEAD);
    }

    /// Lets [`Window::ahead`] reach the end of the text, until the next change.
    pub(super) fn pad(&mut self) {
        self.unpadded().push_str(PADDING);
        self.padding = PADDING.len();
    }

    /// The text with its padding, in which a range of the text is quicker to find.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn padded(&self) -> &str {
        &self.padded
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn ahead(&self, at: usize) -> Option<&Ahead> {
        // No offset has the highest bit. Saying so spares a check for overflow.
        let at = at & (usize::MAX >> 1);
        self.padded.as_bytes().get(at..at + AHEAD)?.try_into().ok()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn as_bytes(&self) -> &[u8] {
        &self.padded.as_bytes()[..self.padded.len() - self.padding]
    }
}

impl Deref for Window {
    type Target = str;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn deref(&self) -> &str {
        &self.padded[..self.padded.len() - self.padding]
    }
}

impl From<&str> for Window {
    fn from(text: &str) -> Self {
        Self {
            padded: Spare(text.into()),
            padding: 0,
        }
    }
}
