//! Fragment mode: ordinary XSD out of saved pages that mix declarations with prose.
//!
//! A page is decoded, reduced to the text that a browser shows, and cut down to its declarations
//! with their syntax mended. Then the repairs run over all pages together.

mod decode;
mod html;
mod lift;
pub(crate) mod repair;
mod tag;

pub(crate) use decode::decode;

use crate::input::{Document, markup};
use crate::repair_log::Log;

/// The declarations of a page as a schema document, or `None` if it holds none.
pub(crate) fn lift(mut page: Document, log: &mut Log) -> Option<Document> {
    page.is_page = true;
    let whole = page.clone().simplified();
    if (whole.parse()).is_ok_and(|tree| markup::kind(tree.root_element()) == "schema") {
        return Some(whole);
    }
    let page = match html::hides_declarations(&page.text) {
        true => page.edited(html::to_text(&page.text)),
        false => page,
    };
    lift::declarations(&page.edited(html::plain_spaces(&page.text)), log)
}
