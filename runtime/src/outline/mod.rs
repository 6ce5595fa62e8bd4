//! A value as the elements, attributes and texts that it is written as, without their spelling in a
//! file. Comparing the outline of a value as it was read with that of the edited value shows what
//! has changed.

mod pairs;

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use foldhash::HashMap;
use foldhash::quality::FixedState;
use smol_str::SmolStr;

pub(crate) use pairs::{Pair, new_ordinals, pair_children};

/// Stands before and after the namespace of a QName in a text. No XML text holds it.
pub(crate) const NAMESPACE_MARK: char = '\0';

/// The nodes in document order. The root is the first.
#[derive(Debug, Default)]
pub(crate) struct Outline {
    nodes: Vec<Node>,
    /// Local names and values, one after another.
    text: String,
    namespaces: Vec<SmolStr>,
    numbers: HashMap<SmolStr, u32>,
    /// The open elements, each with its last text if no child has followed that.
    open: Vec<(usize, Option<usize>)>,
}

#[derive(Debug)]
struct Node {
    kind: Kind,
    namespace: u32,
    /// Where its local name starts in the text. Its value follows that.
    local: usize,
    value: Range<usize>,
    /// The node after its last descendant.
    end: usize,
    /// Of all that it holds.
    hash: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// With the number of its type.
    Element(Holds, u32),
    Attribute,
    Text,
    /// A prefix, as its name, that untyped text may rely on. It makes no difference to a value.
    Binding,
}

/// What the text in an element means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holds {
    /// Elements, between which white space means nothing.
    Elements,
    /// A value, around which white space means nothing.
    Token,
    /// Text, and perhaps elements. Every character counts.
    Text,
}

/// A node of an outline.
#[derive(Clone, Copy)]
pub(crate) struct Part<'o> {
    outline: &'o Outline,
    place: usize,
}

impl Outline {
    pub fn open(&mut self, name: (&str, &str)) {
        if let Some((_, last_text)) = self.open.last_mut() {
            *last_text = None;
        }
        self.open.push((self.nodes.len(), None));
        self.push(Kind::Element(Holds::Text, 0), name, "");
    }

    /// Adds an attribute or a binding to the open element.
    pub fn push(&mut self, kind: Kind, (namespace, local): (&str, &str), value: &str) {
        let namespace = self.numbers.get(namespace).copied().unwrap_or_else(|| {
            self.numbers
                .insert(namespace.into(), self.namespaces.len() as u32);
            self.namespaces.push(namespace.into());
            self.namespaces.len() as u32 - 1
        });
        let (start, end) = (self.text.len(), self.nodes.len() + 1);
        self.text.extend([local, value]);
        let value = start + local.len()..self.text.len();
        self.nodes.push(Node {
            kind,
            namespace,
            local: start,
            value,
            end,
            hash: 0,
        });
    }

    pub fn text(&mut self, text: &str) {
        match self.open.last_mut() {
            _ if text.is_empty() => {}
            Some((_, Some(last))) => {
                self.text.push_str(text);
                self.nodes[*last].value.end = self.text.len();
            }
            Some((_, last)) => {
                *last = Some(self.nodes.len());
                self.push(Kind::Text, ("", ""), text);
            }
            None => {}
        }
    }

    pub fn close(&mut self, holds: Holds, ty: u32) {
        let Some((place, _)) = self.open.pop() else {
            return;
        };
        (self.nodes[place].kind, self.nodes[place].end) =
            (Kind::Element(holds, ty), self.nodes.len());
        let mut whole = FixedState::default().build_hasher();
        self.part(place).name().hash(&mut whole);
        let mut next = place + 1;
        while let Some(node) = self.nodes.get(next) {
            let part = self.part(next);
            if matches!(node.kind, Kind::Attribute | Kind::Text) {
                self.nodes[next].hash = FixedState::default().hash_one((part.name(), part.value()));
            }
            if self.nodes[next].kind != Kind::Binding {
                whole.write_u64(self.nodes[next].hash);
            }
            next = self.nodes[next].end;
        }
        self.nodes[place].hash = whole.finish();
    }

    pub fn root(&self) -> Part<'_> {
        self.part(0)
    }

    fn part(&self, place: usize) -> Part<'_> {
        Part {
            outline: self,
            place,
        }
    }
}

impl<'o> Part<'o> {
    fn node(self) -> &'o Node {
        &self.outline.nodes[self.place]
    }

    pub fn kind(self) -> Kind {
        self.node().kind
    }

    /// The namespace and the local name.
    pub fn name(self) -> (&'o str, &'o str) {
        let node = self.node();
        (
            &self.outline.namespaces[node.namespace as usize],
            &self.outline.text[node.local..node.value.start],
        )
    }

    pub fn value(self) -> &'o str {
        &self.outline.text[self.node().value.clone()]
    }

    /// An element's bindings and attributes, and then its texts and children.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        let (outline, end) = (self.outline, self.node().end);
        let at = move |place| (place < end).then(|| outline.part(place));
        std::iter::successors(at(self.place + 1), move |part| at(part.node().end))
    }

    pub fn of_kind(self, kind: Kind) -> impl Iterator<Item = Self> {
        self.parts().filter(move |part| part.kind() == kind)
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.parts().filter(|part| part.is_element())
    }

    pub fn is_element(self) -> bool {
        matches!(self.kind(), Kind::Element(..))
    }

    /// The value of an element's attribute.
    pub fn attribute(self, name: (&str, &str)) -> Option<&'o str> {
        self.of_kind(Kind::Attribute)
            .find(|part| part.name() == name)
            .map(Self::value)
    }

    /// Whether both would be written alike. Equal hashes are not trusted, since input chooses them.
    pub fn is_same(self, other: Part) -> bool {
        self.node().hash == other.node().hash && self.flattened().eq(other.flattened())
    }

    fn flattened(self) -> impl Iterator<Item = ((&'o str, &'o str), &'o str, Option<usize>)> {
        let all = (self.place..self.node().end).map(move |place| self.outline.part(place));
        let own_parts = |part: Self| {
            part.parts()
                .filter(|part| part.kind() != Kind::Binding)
                .count()
        };
        all.filter(|part| part.kind() != Kind::Binding)
            .map(move |part| {
                (
                    part.name(),
                    part.value(),
                    part.is_element().then(|| own_parts(part)),
                )
            })
    }
}
