//! Mixed content as a reader would give it back.

use std::borrow::Cow;

/// A whole run of text, or an element.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Piece<'i, T> {
    Text(Cow<'i, str>),
    Element(&'i T),
}

/// `items` with neighbouring texts joined and empty ones left out.
pub(crate) fn pieces<T>(items: &[T], as_text: fn(&T) -> Option<&str>) -> Vec<Piece<'_, T>> {
    let mut pieces = Vec::with_capacity(items.len());
    for item in items {
        match (as_text(item), pieces.last_mut()) {
            (None, _) => pieces.push(Piece::Element(item)),
            (Some(""), _) => {}
            (Some(text), Some(Piece::Text(earlier))) => earlier.to_mut().push_str(text),
            (Some(text), _) => pieces.push(Piece::Text(text.into())),
        }
    }
    pieces
}
