//! Cuts a large document between the children of its root, since a tree is several times the size
//! of its text.

use std::ops::Range;

use super::markup::tag_length;

/// A part is cut off once it has this many bytes.
const PART: usize = 128 << 10;

/// For each part: the root's start tag, some of its content, and its end tag. `text` is well-formed
/// and has no DOCTYPE. A small document gives no parts.
pub(super) fn cut(text: &str) -> Vec<[Range<usize>; 3]> {
    let mut parts = Vec::new();
    let (mut root, mut part_start, mut depth, mut at) = (0..0, 0, 0, 0);
    while let Some(offset) = text[at..].find('<').filter(|_| text.len() > 2 * PART) {
        let (start, rest) = (at + offset, &text[at + offset..]);
        let through = |open: usize, end: &str| open + rest[open..].find(end).unwrap_or(0);
        at = start
            + match rest.as_bytes() {
                [_, b'!', b'-', ..] => through("<!--".len(), "-->"),
                [_, b'!', ..] => through(1, "]]>"),
                [_, b'?', ..] => through(1, "?>"),
                _ => tag_length(rest),
            };
        if rest.starts_with("</") {
            depth -= 1;
            if depth == 0 {
                parts.push(part_start..start);
                let whole = |part| [root.clone(), part, start..at];
                return parts.into_iter().map(whole).collect();
            }
        } else if !rest[1..].starts_with(['!', '?']) {
            if depth == 0 {
                (root, part_start) = (start..at, at);
            } else if depth == 1 && start - part_start >= PART.max(root.len()) {
                // Each part repeats the start tag, which may be long.
                parts.push(part_start..start);
                part_start = start;
            }
            depth += usize::from(!text[..at].ends_with("/>"));
        }
    }
    Vec::new()
}
