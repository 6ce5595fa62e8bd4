//! What a schema's author wrote beside a declaration.

use std::sync::Arc;

use roxmltree::Node;
use xsdc_engine::chars::trim;

/// Elements of HTML that are paragraphs or hold them, whatever their namespace.
const PROSE: &[&str] = &["div", "h1", "h2", "h3", "h4", "h5", "h6", "p", "pre"];
const XHTML_NAMESPACE: &str = "http://www.w3.org/1999/xhtml";

/// The text inside an `xs:documentation`, without markup; `None` if it is blank.
///
/// Where it is made of inner elements alone, each that has text is a line such as
/// `• Definition: An address.`, or in HTML a paragraph.
pub(super) fn documentation(element: Node<'_, '_>) -> Option<Arc<str>> {
    let (mut text, mut waiting) = (String::new(), vec![element]);
    while let Some(node) = waiting.pop() {
        let has_text =
            |child: Node| child.is_text() && child.text().is_some_and(|own| !trim(own).is_empty());
        if !node.children().any(has_text) {
            waiting.extend(node.children().rev().filter(Node::is_element));
            continue;
        }
        let pieces = node.descendants().filter(Node::is_text);
        let own: String = pieces.filter_map(|node| node.text()).collect();
        let (name, line) = (
            node.tag_name(),
            Vec::from_iter(own.split_ascii_whitespace()).join(" "),
        );
        text += &match name.name() {
            _ if node == element => own,
            "li" => format!("• {line}\n"),
            local if PROSE.contains(&local) || name.namespace() == Some(XHTML_NAMESPACE) => {
                format!("\n{line}\n\n")
            }
            local => format!("• {local}: {line}\n"),
        };
    }
    (!text.is_empty()).then(|| text.into())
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
