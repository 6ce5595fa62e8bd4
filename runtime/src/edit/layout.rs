//! How the text is laid out in tags and lines, so that edits can follow it.

use std::ops::Range;

use crate::tree::{NodeId, Span, Tree};

const BLANKS: [char; 2] = [' ', '\t'];

/// A tree, and the text that its spans point into.
#[derive(Clone, Copy)]
pub(super) struct Layout<'t> {
    pub tree: &'t Tree,
    pub text: &'t str,
}

impl<'t> Layout<'t> {
    /// For a node that is known to stand in the text itself.
    pub fn span(self, node: NodeId) -> Span {
        self.tree.span(node).cloned().unwrap_or_default()
    }

    /// What stands between an element's tags; `None` for `<a/>`.
    pub fn content(self, element: NodeId) -> Option<Range<usize>> {
        let Span { whole, inner } = self.span(element);
        (inner.end < whole.end).then_some(inner)
    }

    /// The offset after an element's last attribute, or else after its name.
    pub fn after_attributes(self, element: NodeId) -> usize {
        let closer = if self.content(element).is_some() {
            ">"
        } else {
            "/>"
        };
        self.before_space(self.span(element).inner.start - closer.len())
    }

    /// Where the white space starts that ends at `offset`.
    pub fn before_space(self, offset: usize) -> usize {
        self.text[..offset].trim_ascii_end().len()
    }

    /// The blanks before a node, if nothing else stands before it on its line.
    pub fn indentation(self, node: NodeId) -> Option<&'t str> {
        let before = &self.text[..self.tree.span(node)?.whole.start];
        let line_start = before.trim_end_matches(BLANKS);
        (line_start.ends_with('\n')).then(|| &before[line_start.len()..])
    }

    /// One level of indentation, as the root's children have it or else as the options say.
    pub fn unit(self, root: NodeId, indent: Option<usize>) -> String {
        let inner = (self.tree.children(root)).find_map(|child| self.indentation(child));
        let own = inner.and_then(|inner| inner.strip_prefix(self.indentation(root).unwrap_or("")));
        own.map_or_else(|| " ".repeat(indent.unwrap_or(0)), str::to_owned)
    }

    /// The indentation for a new child beside `neighbour`; `None` if children do not get lines here.
    pub fn margin_of_children(
        self,
        parent: NodeId,
        neighbour: Option<NodeId>,
        unit: &str,
    ) -> Option<String> {
        match neighbour {
            Some(neighbour) => self.indentation(neighbour).map(str::to_owned),
            None => (self.indentation(parent).filter(|_| !unit.is_empty()))
                .map(|outer| [outer, unit].concat()),
        }
    }

    /// The end of the line if only blanks and comments follow `offset` on it, or else `offset`.
    pub fn after_remarks(self, offset: usize) -> usize {
        let mut rest = self.text[offset..].trim_start_matches(BLANKS);
        while let Some((_, after)) =
            (rest.strip_prefix("<!--")).and_then(|own| own.split_once("-->"))
        {
            rest = after.trim_start_matches(BLANKS);
        }
        match rest.starts_with('\n') {
            true => self.text.len() - rest.len(),
            false => offset,
        }
    }

    /// A node with the line end and indentation before it, if it has its lines to itself.
    pub fn own_lines(self, node: NodeId) -> Range<usize> {
        let whole = self.span(node).whole;
        let after = self.text[whole.end..].trim_start_matches(BLANKS);
        match self.indentation(node).filter(|_| after.starts_with('\n')) {
            Some(blanks) => whole.start - blanks.len() - 1..self.text.len() - after.len(),
            None => whole,
        }
    }
}
