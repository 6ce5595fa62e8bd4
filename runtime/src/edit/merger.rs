//! Walks the source and both versions of the value side by side. Where the versions agree, the bytes
//! stay.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::HashMap;

use super::layout::Layout;
use super::source::KeptSource;
use super::splice::{self, Edit, Piece, SourceText};
use super::version::{Part, Version};
use crate::names::XSI_NAMESPACE;
use crate::stored::Stored;
use crate::tables::Tables;
use crate::tree::{DOCUMENT, Kind, NodeId};
use crate::xml::encode::{Context, Encoder};
use crate::xml::{Aside, Scope, XmlWriter};
use crate::{Error, WriteOptions};

/// One element in all three trees.
#[derive(Clone, Copy)]
pub(super) struct Versions<'v> {
    pub node: NodeId,
    pub old: Part<'v>,
    pub new: Part<'v>,
}

pub(super) struct Merger<'m> {
    pub tables: &'m Tables,
    pub source: &'m KeptSource,
    pub layout: Layout<'m>,
    /// The prefixes of the text, and those that the edits have added.
    pub scope: Scope<'m>,
    /// A namespace of the schema, and the one that the text uses for it.
    alias: Option<(String, &'m str)>,
    /// One level of indentation.
    pub unit: String,
    pub encoder: &'m Encoder,
    /// Their ranges do not overlap.
    pub edits: Vec<Edit>,
}

/// The bytes of the edited document. `asides` are those before and after its root.
pub(crate) fn merge<'s>(
    source: &'s KeptSource,
    [old, new]: [&Version; 2],
    asides: [&[Aside]; 2],
    schema: &Stored,
    options: &WriteOptions,
) -> Result<Cow<'s, [u8]>, Error> {
    let (tree, node) = (&*source.tree, source.root());
    let around = tree
        .children(DOCUMENT)
        .filter(|_| !source.options.in_envelope);
    let (before, after): (Vec<_>, Vec<_>) = around
        .filter(|&own| own != node)
        .partition(|&own| own < node);
    let is_as_read = |nodes: &[NodeId], now: &[Aside]| {
        nodes
            .iter()
            .filter_map(|&own| tree.aside(own))
            .eq(now.iter().cloned())
    };
    if old.root().is_same(new.root())
        && is_as_read(&before, asides[0])
        && is_as_read(&after, asides[1])
    {
        return Ok(source.bytes.as_slice().into());
    }
    let whole = SourceText::new(&source.bytes, source.options.encoding.as_deref())?;
    let layout = Layout {
        tree,
        text: &whole.text,
    };
    let mut merger = Merger {
        tables: &schema.tables,
        source,
        layout,
        scope: Scope::new(&schema.prefixes),
        alias: None,
        unit: layout.unit(node, options.indent),
        encoder: &whole.encoder,
        edits: Vec::new(),
    };
    if tree.span(node).is_none() {
        return Err(merger.refusal(
            node,
            "the root stands inside an entity, where it cannot be edited",
        ));
    }
    let envelope: Vec<NodeId> = tree.ancestors(node).collect();
    envelope.into_iter().rev().for_each(|own| merger.enter(own));
    let root = layout.span(node).whole;
    merger.asides(&before, asides[0], root.start, ["", "\n"])?;
    merger.asides(&after, asides[1], root.end, ["\n", ""])?;
    let (old, new) = (old.root(), new.root());
    merger.element(Versions { node, old, new })?;
    Ok(whole
        .spliced(&splice::pieces(0..whole.text.len(), merger.edits))?
        .into())
}

impl<'m> Merger<'m> {
    pub(super) fn element(&mut self, element: Versions) -> Result<(), Error> {
        let Versions { node, old, new } = element;
        if old.is_same(new) {
            return Ok(());
        }
        let kind = |own: Part| {
            let xsi_type = own.tree().attribute(own.node, (XSI_NAMESPACE, "type"));
            let asides = own.parts().filter_map(|part| part.tree().aside(part.node));
            let typing = own.typing();
            (
                typing.r#type,
                typing.is_nil,
                xsi_type.map(str::to_owned),
                asides.collect::<Vec<_>>(),
            )
        };
        let edits_before = self.edits.len();
        if old.name() == new.name() && kind(old) == kind(new) && self.edit(element)? {
            return Ok(());
        }
        self.edits.truncate(edits_before);
        let markup = self.render(new, self.layout.indentation(node))?;
        let pieces = self.with_comments(markup, element);
        self.edits.push((self.layout.span(node).whole, pieces));
        Ok(())
    }

    /// Edits an element in place. False if it has to be written anew.
    fn edit(&mut self, element: Versions) -> Result<bool, Error> {
        self.enter(element.node);
        let (own, used) = (
            element.old.name().0,
            &*self.layout.tree.name(element.node).namespace,
        );
        let alias = (own != used)
            .then(|| (own.to_owned(), used))
            .or_else(|| self.alias.clone());
        let outer_alias = std::mem::replace(&mut self.alias, alias);
        // What the edits need declared goes into a scope of its own.
        self.scope.push();
        let is_edited = self.start_tag(element)? && self.content(element)?;
        self.scope.pop();
        self.scope.pop();
        self.alias = outer_alias;
        Ok(is_edited)
    }

    /// Opens the scope of an element of the text.
    fn enter(&mut self, node: NodeId) {
        self.scope.push();
        for (prefix, namespace) in self.layout.tree.declarations(node) {
            self.scope.require(prefix, namespace);
        }
    }

    pub(super) fn writer(&self, indent: Option<String>) -> XmlWriter {
        let mut writer = XmlWriter::new(indent);
        writer.xml_1_1 = self.layout.tree.prolog.xml_1_1;
        writer
    }

    /// The markup of a whole element. With a `margin`, its children get lines of their own.
    pub(super) fn render(&mut self, element: Part, margin: Option<&str>) -> Result<String, Error> {
        let (tables, tree) = (self.tables, element.tree());
        for part in element
            .with_descendants()
            .filter(|own| own.kind() == Kind::Element)
        {
            self.check_no_default_returns(part, &|_| true)?;
        }
        let mut writer = self.writer(margin.map(|_| self.unit.clone()));
        writer.margin = margin.unwrap_or("").to_owned();
        // A file in an older namespace stays in it, wherever reading can only mend that one way.
        let namespace = |node| {
            let (own, local) = tree.name(node).expanded();
            let parent = tree.parent(node).and_then(|parent| tree.typing(parent));
            let is_only_one = || {
                parent.is_none_or(|parent| {
                    let model = &tables.r#type(parent.r#type).model;
                    let declaring = (0..)
                        .zip(&tables.namespaces)
                        .filter(|(number, _)| model.declares(*number, local));
                    declaring.map(|(_, namespace)| namespace).eq([own])
                })
            };
            match &self.alias {
                Some((meant, used)) if meant == own && is_only_one() => *used,
                _ => own,
            }
        };
        writer.node(tree, element.node, &[], &mut self.scope, &namespace)?;
        Ok(self
            .encoder
            .with_references(&writer.out, Context::Text)?
            .into_owned())
    }

    /// The `markup` of an element that is written anew. The comments and instructions that only the
    /// text knew of come first in it.
    fn with_comments(&self, markup: String, Versions { node, old, .. }: Versions) -> Vec<Piece> {
        let (tree, mut in_value) = (self.layout.tree, HashMap::<Aside, usize>::default());
        for aside in old
            .with_descendants()
            .filter_map(|part| old.tree().aside(part.node))
        {
            *in_value.entry(aside).or_default() += 1;
        }
        let mut comments = Vec::new();
        for own in node..tree.end(node) {
            let Some((aside, span)) = tree.aside(own).zip(tree.span(own)) else {
                continue;
            };
            match in_value.get_mut(&aside) {
                Some(count @ 1..) => *count -= 1,
                _ => comments.push(Piece::Copy(span.whole.clone())),
            }
        }
        // The writer escapes each `>` in a value, so the first one ends the start tag.
        let Some((start, rest)) = markup.split_once('>').filter(|_| !comments.is_empty()) else {
            return vec![Piece::New(markup)];
        };
        let (start, rest) = match start.strip_suffix('/') {
            Some(start) => (
                start,
                format!("</{}>", start[1..].split(' ').next().unwrap_or("")),
            ),
            None => (start, rest.to_owned()),
        };
        comments.insert(0, Piece::New(format!("{start}>")));
        comments.push(Piece::New(rest));
        comments
    }

    /// Makes the comments and instructions on one side of the root the `wanted` ones. Those that the
    /// text does not begin with go to `at`, each between the two `separators`.
    fn asides(
        &mut self,
        nodes: &[NodeId],
        wanted: &[Aside],
        at: usize,
        separators: [&str; 2],
    ) -> Result<(), Error> {
        let (layout, mut wanted, mut end) = (self.layout, wanted.iter().peekable(), at);
        for &node in nodes {
            match wanted.next_if(|&own| layout.tree.aside(node).as_ref() == Some(own)) {
                Some(_) => end = end.max(layout.span(node).whole.end),
                None => self.edits.push((layout.own_lines(node), Vec::new())),
            }
        }
        let mut markup = String::new();
        for aside in wanted {
            markup.push_str(separators[0]);
            aside.write_to(&mut markup)?;
            markup.push_str(separators[1]);
        }
        self.replace(end..end, &markup, Context::Text)
    }

    /// Takes markup that we have made, which begins in `context`.
    pub(super) fn replace(
        &mut self,
        range: Range<usize>,
        markup: &str,
        context: Context,
    ) -> Result<(), Error> {
        let markup = self.encoder.with_references(markup, context)?;
        self.edits
            .push((range, vec![Piece::New(markup.into_owned())]));
        Ok(())
    }

    /// An error about an element of the text.
    pub(super) fn refusal(&self, node: NodeId, message: &str) -> Error {
        let tree = self.layout.tree;
        let error = Error::invalid("round-trip", message).with_path(tree.path(node));
        tree.locate(error, node)
    }
}
