//! What a schema's author wrote beside a declaration.

use std::sync::Arc;

use roxmltree::Node;
use xsdc_engine::chars::trim;

/// The text inside an `xs:documentation`, without markup; `None` if it is blank.
pub(super) fn documentation(element: Node<'_, '_>) -> Option<Arc<str>> {
    let pieces = element.descendants().filter(Node::is_text);
    let text: String = pieces.filter_map(|node| node.text()).collect();
    (!trim(&text).is_empty()).then(|| text.into())
}

/// The comment that follows an element, or else its start tag, on the same line.
pub(super) fn trailing_comment(element: Node<'_, '_>) -> Option<String> {
    let after = element.next_sibling().and_then(comment_at);
    after.or_else(|| comment_at(element.first_child()?))
}

fn comment_at(mut next: Node<'_, '_>) -> Option<String> {
    if next.is_text() {
        if !next
            .text()?
            .bytes()
            .all(|byte| matches!(byte, b' ' | b'\t'))
        {
            return None;
        }
        next = next.next_sibling()?;
    }
    let comment = next.text().filter(|_| next.is_comment())?.trim();
    (!comment.is_empty()).then(|| comment.to_owned())
}
