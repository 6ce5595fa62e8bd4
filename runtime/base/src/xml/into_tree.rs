//! Fills a tree from the reader, without a schema.

use std::io::Read;

use super::{Event, Input, Mark, Reader, Supply};
use crate::limits::exceeded;
use crate::tree::{Span, Tree};
use crate::{Error, Limits};

/// Nodes are numbered in 32 bits, and the highest numbers have meanings of their own.
const MOST_NODES: u32 = 1 << 31;

impl Tree {
    /// Reads a whole document, with the position of each node.
    pub fn read(input: impl Read, limits: &Limits) -> Result<Self, Error> {
        Reader::new(limits).into_tree(&mut Input::bytes(input), false)
    }

    /// Like [`Tree::read`], for text that is already decoded.
    pub fn parse(text: &str, limits: &Limits) -> Result<Self, Error> {
        Reader::new(limits).into_tree(&mut <Input>::text(text), false)
    }
}

impl Reader {
    /// Reads to the end of the document. Spans count the bytes of the text once it has had its
    /// [`line_feeds`](super::line_feeds).
    pub fn into_tree(self, input: &mut dyn Supply, with_spans: bool) -> Result<Tree, Error> {
        self.into_tree_until(input, with_spans, &|_| false)
    }

    /// Stops early, with elements still open, at a start tag after which the tree `is_enough`.
    pub fn into_tree_until(
        mut self,
        input: &mut dyn Supply,
        with_spans: bool,
        is_enough: &dyn Fn(&Tree) -> bool,
    ) -> Result<Tree, Error> {
        let mut tree = Tree::new();
        self.keep_asides(true);
        loop {
            let event = self.next(input, false);
            let event = event.map_err(|error| with_path(error, &tree))?;
            for found in self.take_asides() {
                let node = tree.push_aside(&found.aside);
                tree.set_position(node, found.position);
                if let Some(whole) = found.span.filter(|_| with_spans) {
                    let inner = whole.clone();
                    tree.set_span(node, Span { whole, inner });
                }
            }
            let next = tree.node_count();
            if next >= MOST_NODES {
                let error = exceeded("nodes", MOST_NODES as usize, "the document is too large");
                return Err(self.position(Mark::Token).locate(error));
            }
            match event {
                Event::Start => self.push_start_tag(&mut tree, with_spans),
                Event::Text => {
                    tree.push_text(self.text());
                    if tree.node_count() > next {
                        tree.set_position(next, self.position(Mark::Token));
                    }
                }
                Event::End => self.push_end_tag(&mut tree),
                Event::Eof => {}
            }
            if event == Event::Eof || event == Event::Start && is_enough(&tree) {
                (tree.prolog, tree.notes) = (self.prolog(), self.take_notes());
                return Ok(tree);
            }
        }
    }

    fn push_start_tag(&self, tree: &mut Tree, with_spans: bool) {
        let intern = |tree: &mut Tree, name: super::RawName| {
            let namespace = self.namespaces().bound(name.binding);
            tree.intern(namespace, name.prefix(), name.local())
        };
        let name = intern(tree, self.name());
        let element = tree.open_element(name);
        tree.set_position(element, self.position(Mark::StartTag));
        if let Some(whole) = self.token_span().filter(|_| with_spans) {
            let inner = whole.end..whole.end;
            tree.set_span(element, Span { whole, inner });
        }
        for (prefix, namespace) in self.namespaces().declarations() {
            tree.declare(prefix, namespace);
        }
        for index in 0..self.attribute_count() {
            let (name, value) = self.attribute(index);
            let name = intern(tree, name);
            let attribute = tree.push_attribute(name, value);
            tree.set_position(attribute, self.position(Mark::Attribute(index)));
            if with_spans && let Some(span) = self.attribute_span(index) {
                tree.set_span(attribute, span);
            }
        }
    }

    fn push_end_tag(&self, tree: &mut Tree) {
        let element = tree.innermost();
        tree.set_end_position(element, self.position(Mark::Token));
        // `<a/>` is its own end tag.
        if let Some((start, end)) = tree.span(element).zip(self.token_span())
            && start.whole != end
        {
            let (whole, inner) = (start.whole.start..end.end, start.whole.end..end.start);
            tree.set_span(element, Span { whole, inner });
        }
        tree.close_element();
    }
}

/// Gives an error the path of the open element.
fn with_path(error: Error, tree: &Tree) -> Error {
    match tree.parent(tree.innermost()) {
        Some(_) => error.with_path(tree.path(tree.innermost())),
        None => error,
    }
}
