//! Writes an edited value as the text that it was read from, with only the edits in it.
//!
//! Three trees are walked side by side: the text's, the outline of the value as it was read, and
//! that of the edited value. Where the outlines agree, the text stays.

mod children;
mod layout;
mod tag;
mod text;

use std::borrow::Cow;
use std::ops::Range;

use super::render::Renderer;
use super::scope::Scope;
use crate::document::KeptSource;
use crate::names::{Prefixes, XSI_NAMESPACE};
use crate::outline::{Holds, Kind, Outline, Part};
use crate::tables::Tables;
use crate::typed::Result;
use crate::xml::encode::{Context, Encoder};
use crate::xml::{self, Spans};
use crate::{Error, WriteOptions};

/// One element in all three trees.
#[derive(Clone, Copy)]
struct Versions<'o> {
    node: usize,
    old: Part<'o>,
    new: Part<'o>,
}

struct Merger<'m> {
    tables: &'m Tables,
    spans: &'m Spans<'m>,
    /// The nodes of the elements that the mender took as absent, ascending.
    dropped: &'m [usize],
    renderer: Renderer<'m>,
    encoder: &'m Encoder,
    line_end: &'static str,
    /// Ranges of the text that do not overlap, and what takes their places.
    edits: Vec<(Range<usize>, String)>,
}

/// The bytes of the edited document. `prefixes` has the usual prefix of each namespace.
pub(super) fn merge<'s>(
    source: &'s KeptSource,
    [old, new]: [&Outline; 2],
    tables: &Tables,
    prefixes: &[(String, String)],
    options: &WriteOptions,
) -> Result<Cow<'s, [u8]>> {
    let is_unchanged = old.root().is_same(new.root());
    let (text, encoder, mark): (Cow<str>, _, &[u8]) = match str::from_utf8(&source.bytes) {
        Ok(text) if source.is_decoded => (text.into(), Encoder::of_text(text)?, &[]),
        _ if is_unchanged => return Ok(source.bytes.as_slice().into()),
        _ => {
            let (encoder, mark) = Encoder::of_bytes(&source.bytes)?;
            (xml::decode(&source.bytes)?.into(), encoder, mark)
        }
    };
    let spans = Spans::of(&text, &options.limits).ok_or_else(unmergeable)?;
    let mut elements = (0..spans.nodes.len()).filter(|&node| spans.nodes[node].is_element());
    let node = elements
        .nth(source.tags_before_root)
        .filter(|&node| spans.element_name(node).1 == old.root().name().1);
    let node = node.ok_or_else(unmergeable)?;
    let renderer = Renderer {
        scope: Scope::new(prefixes),
        xml_1_1: xml::declared(text.trim_start_matches('\u{FEFF}'), "version") == Some("1.1"),
        alias: None,
        unit: layout::unit(&spans, node, options.indent),
    };
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut merger = Merger {
        tables,
        spans: &spans,
        dropped: &source.dropped,
        renderer,
        encoder: &encoder,
        line_end,
        edits: Vec::new(),
    };
    spans
        .ancestors(node)
        .for_each(|envelope| merger.enter(envelope));
    merger.element(Versions {
        node,
        old: old.root(),
        new: new.root(),
    })?;

    let needs_mark = source.is_decoded && encoder.needs_mark() && !text.starts_with('\u{FEFF}');
    let (mut merged, mut copied) = (String::from(if needs_mark { "\u{FEFF}" } else { "" }), 0);
    merger
        .edits
        .sort_by_key(|(range, _)| (range.start, range.end));
    for (range, replacement) in &merger.edits {
        merged.extend([&text[copied..range.start.max(copied)], replacement]);
        copied = range.end.max(copied);
    }
    merged.push_str(&text[copied..]);
    Ok([mark, &encoder.encode(&merged)?].concat().into())
}

fn unmergeable() -> Error {
    Error::invalid(
        "round-trip",
        "the root stands inside an entity, where it cannot be edited",
    )
}

impl Merger<'_> {
    fn element(&mut self, element: Versions) -> Result<()> {
        let Versions { node, old, new } = element;
        if old.is_same(new) {
            return Ok(());
        }
        let agree_on =
            |local| old.attribute((XSI_NAMESPACE, local)) == new.attribute((XSI_NAMESPACE, local));
        let is_alike = old.name() == new.name()
            && holds(old) == holds(new)
            && agree_on("type")
            && agree_on("nil");
        let edits_before = self.edits.len();
        if is_alike && self.edit(element)? {
            return Ok(());
        }
        self.edits.truncate(edits_before);
        let mut whole = String::new();
        let margin = layout::indentation(self.spans, node).map(|own| [self.line_end, own].concat());
        self.renderer.element(&mut whole, new, margin.as_deref())?;
        self.replace(self.spans.nodes[node].whole.clone(), &whole, Context::Text)
    }

    /// Edits an element in place. False if it has to be written anew.
    fn edit(&mut self, element: Versions) -> Result<bool> {
        self.enter(element.node);
        let (own, used) = (element.old.name().0, self.namespace_of(element.node));
        let alias = (own != used)
            .then(|| (own.to_owned(), used.to_owned()))
            .or_else(|| self.renderer.alias.clone());
        let outer_alias = std::mem::replace(&mut self.renderer.alias, alias);
        // What the edits need declared goes into a scope of its own.
        self.renderer.scope.push();
        let is_edited = self.start_tag(element)? && self.content(element)?;
        self.renderer.scope.pop();
        self.renderer.scope.pop();
        self.renderer.alias = outer_alias;
        Ok(is_edited)
    }

    /// Opens the scope of an element of the text.
    fn enter(&mut self, node: usize) {
        self.renderer.scope.push();
        for (prefix, namespace) in self.spans.declarations(node) {
            self.renderer.scope.require(prefix, namespace);
        }
    }

    /// The namespace of an element that has been entered, or of a child of the one that has.
    fn namespace_of(&self, node: usize) -> &str {
        let (prefix, _) = self.spans.element_name(node);
        let own = self
            .spans
            .declarations(node)
            .find(|&(declared, _)| declared == prefix);
        own.map_or_else(
            || {
                self.renderer
                    .scope
                    .namespaces()
                    .namespace(prefix)
                    .unwrap_or("")
            },
            |(_, namespace)| namespace,
        )
    }

    /// Takes markup that we have made, which begins in `context`.
    fn replace(&mut self, range: Range<usize>, markup: &str, context: Context) -> Result<()> {
        let markup = self.encoder.with_references(markup, context)?;
        self.edits.push((range, markup.into_owned()));
        Ok(())
    }
}

fn holds(element: Part) -> Holds {
    match element.kind() {
        Kind::Element(holds, _) => holds,
        _ => Holds::Text,
    }
}
