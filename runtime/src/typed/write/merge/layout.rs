//! How the text is laid out in lines, so that edits can follow it.

use std::ops::Range;

use crate::xml::Spans;

const BLANKS: [char; 2] = [' ', '\t'];

/// The blanks before a node, if nothing else stands before it on its line.
pub(super) fn indentation<'t>(spans: &Spans<'t>, node: usize) -> Option<&'t str> {
    let before = &spans.text[..spans.nodes[node].whole.start];
    let line_start = before.trim_end_matches(BLANKS);
    line_start
        .ends_with('\n')
        .then(|| &before[line_start.len()..])
}

/// One level of indentation, as the root's children have it or else as the options say.
pub(super) fn unit(spans: &Spans, root: usize, indent: Option<usize>) -> String {
    let inner = spans
        .children(root)
        .find_map(|child| indentation(spans, child));
    let own = inner.and_then(|inner| inner.strip_prefix(indentation(spans, root).unwrap_or("")));
    own.map_or_else(|| " ".repeat(indent.unwrap_or(0)), str::to_owned)
}

/// The indentation for a new child after `previous`; `None` if children do not get lines here.
pub(super) fn margin_of_children(
    spans: &Spans,
    parent: usize,
    previous: Option<usize>,
    unit: &str,
) -> Option<String> {
    let first = spans
        .children(parent)
        .find(|&child| spans.nodes[child].is_element());
    match previous.or(first) {
        Some(neighbour) => indentation(spans, neighbour).map(str::to_owned),
        None => indentation(spans, parent)
            .filter(|_| !unit.is_empty())
            .map(|outer| [outer, unit].concat()),
    }
}

/// The end of the line if only blanks and comments follow `offset` on it, or else `offset`.
pub(super) fn after_remarks(text: &str, offset: usize) -> usize {
    let mut rest = text[offset..].trim_start_matches(BLANKS);
    while let Some((_, after)) = rest
        .strip_prefix("<!--")
        .and_then(|comment| comment.split_once("-->"))
    {
        rest = after.trim_start_matches(BLANKS);
    }
    if rest.starts_with(['\r', '\n']) {
        text.len() - rest.len()
    } else {
        offset
    }
}

/// An element with the line end and indentation before it, if it has its lines to itself.
pub(super) fn own_lines(spans: &Spans, node: usize) -> Range<usize> {
    let whole = spans.nodes[node].whole.clone();
    let after = spans.text[whole.end..].trim_start_matches(BLANKS);
    match indentation(spans, node).filter(|_| after.starts_with(['\r', '\n'])) {
        Some(blanks) => {
            let before = &spans.text[..whole.start - blanks.len() - 1];
            before.strip_suffix('\r').unwrap_or(before).len()..spans.text.len() - after.len()
        }
        None => whole,
    }
}
