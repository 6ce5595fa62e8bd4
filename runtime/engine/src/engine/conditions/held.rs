//! The parts of a document that are kept for assertions, and how XPath sees them.

use std::ops::Range;

use smol_str::SmolStr;

use crate::names::{NoPrefixes, XSD_NAMESPACE};
use crate::tables::{Content, NameId, Tables};
use crate::xpath::{Kind, Sequence, Tree};
use crate::{Error, QName};

/// Nodes in document order, for all open elements that have assertions.
#[derive(Default)]
pub(super) struct Held {
    pub nodes: Vec<Node>,
    pub text: String,
    /// The bytes in the details of the nodes.
    detail_bytes: usize,
}

pub(super) struct Node {
    pub kind: Kind,
    pub parent: u32,
    pub end: u32,
    /// Without one, any name is in the details.
    pub name: Option<NameId>,
    /// `None` if it has not been validated.
    pub r#type: Option<u32>,
    pub is_nil: bool,
    /// For an element, an empty range at its place in the text.
    text: Range<usize>,
    details: Option<Box<Details>>,
}

/// What few nodes need.
#[derive(Default)]
pub(super) struct Details {
    pub name: Option<QName>,
    pub prefix: Option<SmolStr>,
    pub namespaces: Vec<(String, String)>,
    /// A value that needs prefixes, which are gone by the time that it is asked for.
    pub value: Option<Sequence>,
}

impl Details {
    fn bytes(&self) -> usize {
        let name = self
            .name
            .iter()
            .map(|name| name.namespace().len() + name.local().len());
        let namespaces = self
            .namespaces
            .iter()
            .map(|own| size_of_val(own) + own.0.len() + own.1.len());
        let value = self.value.iter().map(Sequence::weight);
        size_of::<Self>() + name.chain(namespaces).chain(value).sum::<usize>()
    }
}

impl Held {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.nodes) + self.text.len() + self.detail_bytes
    }

    /// Gives the number of the new node.
    #[inline]
    pub fn push(
        &mut self,
        kind: Kind,
        parent: u32,
        name: Option<NameId>,
        r#type: Option<u32>,
        text: &str,
    ) -> u32 {
        let (number, start) = (self.nodes.len() as u32, self.text.len());
        self.text.push_str(text);
        let text = start..self.text.len();
        self.nodes.push(Node {
            kind,
            parent,
            end: number + 1,
            name,
            r#type,
            is_nil: false,
            text,
            details: None,
        });
        number
    }

    /// Text that follows text joins it.
    pub fn push_text(&mut self, parent: u32, text: &str) {
        match self.nodes.last_mut() {
            Some(last) if last.kind == Kind::Text && last.parent == parent => {
                self.text.push_str(text);
                last.text.end = self.text.len();
            }
            _ if text.is_empty() => {}
            _ => _ = self.push(Kind::Text, parent, None, None, text),
        }
    }

    pub fn describe(&mut self, node: u32, change: impl FnOnce(&mut Details)) {
        let details = &mut self.nodes[node as usize].details;
        self.detail_bytes -= details.as_ref().map_or(0, |details| details.bytes());
        let details = details.get_or_insert_default();
        change(details);
        self.detail_bytes += details.bytes();
    }

    /// Forgets the node `first` and all after it.
    #[inline]
    pub fn truncate(&mut self, first: u32) {
        let dropped = &self.nodes[first as usize..];
        self.text
            .truncate(dropped.first().map_or(usize::MAX, |node| node.text.start));
        if self.detail_bytes > 0 {
            let details = dropped.iter().filter_map(|node| node.details.as_deref());
            self.detail_bytes -= details.map(Details::bytes).sum::<usize>();
        }
        self.nodes.truncate(first as usize);
    }
}

/// An element as its own assertions see it: without a parent, and of the type `xs:anyType`.
pub(super) struct Subtree<'s> {
    pub tables: &'s Tables,
    pub held: &'s Held,
    pub root: u32,
}

impl Subtree<'_> {
    #[inline]
    fn node(&self, node: u32) -> &Node {
        &self.held.nodes[node as usize]
    }

    fn details(&self, node: u32) -> Option<&Details> {
        self.node(node).details.as_deref()
    }

    /// The value of an attribute or element that holds one of the simple type `ty`.
    pub fn simple_value(&self, node: u32, ty: u32) -> Result<Sequence, Error> {
        if self.node(node).is_nil {
            return Ok(Sequence::Empty);
        }
        if let Some(value) = self
            .details(node)
            .and_then(|details| details.value.as_ref())
        {
            return Ok(value.clone());
        }
        let last = self.end(node) - 1;
        let text = if last == node || self.kind(last) == Kind::Text {
            self.text(last)
        } else {
            ""
        };
        self.tables
            .simple
            .typed_value(self.tables.simple.rule(ty), text, &NoPrefixes)
    }
}

impl Tree for Subtree<'_> {
    fn root(&self) -> u32 {
        self.root
    }

    fn kind(&self, node: u32) -> Kind {
        self.node(node).kind
    }

    fn parent(&self, node: u32) -> Option<u32> {
        (node != self.root).then(|| self.node(node).parent)
    }

    fn end(&self, node: u32) -> u32 {
        self.node(node).end
    }

    fn name(&self, node: u32) -> (&str, &str) {
        if let Some(known) = self.node(node).name {
            return self.tables.name(known);
        }
        let other = self.details(node).and_then(|details| details.name.as_ref());
        other.map_or(("", ""), |name| (name.namespace(), name.local()))
    }

    fn prefix(&self, node: u32) -> &str {
        let written = self
            .details(node)
            .and_then(|details| details.prefix.as_deref());
        let element = if self.kind(node) == Kind::Element {
            node
        } else {
            self.node(node).parent
        };
        written.unwrap_or_else(|| {
            likely_prefix(self.namespaces(element), self.name(node).0, element == node)
        })
    }

    fn namespaces(&self, node: u32) -> &[(String, String)] {
        self.details(node)
            .map_or(&[], |details| &details.namespaces)
    }

    fn text(&self, node: u32) -> &str {
        &self.held.text[self.node(node).text.clone()]
    }

    fn typed_value(&self, node: u32) -> Option<Result<Sequence, Error>> {
        let ty = self.node(node).r#type.filter(|_| node != self.root)?;
        match self.tables.r#type(ty).content {
            Content::Value(ty) => Some(self.simple_value(node, ty)),
            Content::Empty => Some(Ok(Sequence::Empty)),
            _ if self.node(node).is_nil => Some(Ok(Sequence::Empty)),
            Content::Mixed => None,
            Content::Elements => {
                let message = format!(
                    "`{}` holds only elements, so it has no value",
                    self.name(node).1
                );
                Some(Err(Error::invalid("FOTY0012", message)))
            }
        }
    }

    fn is_of_type(&self, node: u32, built_in: &str) -> bool {
        let tables = self.tables;
        let Some(ty) = self.node(node).r#type.filter(|_| node != self.root) else {
            let is_attribute = self.kind(node) == Kind::Attribute;
            return built_in == "anyType"
                || (is_attribute
                    && matches!(
                        built_in,
                        "untypedAtomic" | "anyAtomicType" | "anySimpleType"
                    ));
        };
        tables.ancestry(ty).any(|ty| {
            tables
                .type_name(ty)
                .is_some_and(|name| tables.name(name) == (XSD_NAMESPACE, built_in))
        })
    }

    fn is_nil(&self, node: u32) -> bool {
        self.node(node).is_nil && node != self.root
    }
}

/// The prefix for a name that has not been read from a document.
pub(super) fn likely_prefix<'n>(
    bound: &'n [(String, String)],
    namespace: &str,
    is_element: bool,
) -> &'n str {
    let fitting = bound
        .iter()
        .filter(|own| own.1 == namespace && (is_element || !own.0.is_empty()));
    let reserved = if namespace == crate::names::XML_NAMESPACE {
        "xml"
    } else {
        ""
    };
    fitting.map(|own| own.0.as_str()).min().unwrap_or(reserved)
}
