//! The types of the nodes that are kept for assertions, as XPath asks for them.

use crate::Error;
use crate::names::{NoPrefixes, XML_NAMESPACE, XSD_NAMESPACE};
use crate::tables::{Content, Tables};
use crate::tree::{Kind, NodeId, Tree};
use crate::xpath::{Sequence, Types};

/// The values that need prefixes, which are gone by the time that a value is asked for. Sorted.
pub(super) type Resolved = Vec<(NodeId, Sequence)>;

pub(super) struct TypedNodes<'t> {
    pub tables: &'t Tables,
    pub tree: &'t Tree,
    pub resolved: &'t Resolved,
    /// The element whose assertions are tested. To them it has the type `xs:anyType`.
    pub root: NodeId,
}

impl TypedNodes<'_> {
    fn type_of(&self, node: NodeId) -> Option<u32> {
        Some(self.tree.typing(node).filter(|_| node != self.root)?.r#type)
    }

    fn has_nil(&self, node: NodeId) -> bool {
        self.tree.typing(node).is_some_and(|typing| typing.is_nil)
    }

    /// The value of an attribute or element that holds one of the simple type `ty`.
    pub fn simple_value(&self, node: NodeId, ty: u32) -> Result<Sequence, Error> {
        if self.has_nil(node) {
            return Ok(Sequence::Empty);
        }
        let (tree, simple) = (self.tree, &self.tables.simple);
        if simple.uses_prefixes(ty)
            && let Some(value) = self.resolved_value(node)
        {
            return Ok(value.clone());
        }
        let last = tree.end(node) - 1;
        let has_text = last == node || tree.kind(last) == Kind::Text;
        let text = if has_text { tree.value(last) } else { "" };
        simple.typed_value(simple.rule(ty), text, &NoPrefixes)
    }

    fn resolved_value(&self, node: NodeId) -> Option<&Sequence> {
        let place = self
            .resolved
            .binary_search_by_key(&node, |own| own.0)
            .ok()?;
        Some(&self.resolved[place].1)
    }
}

impl Types for TypedNodes<'_> {
    fn typed_value(&self, node: NodeId) -> Option<Result<Sequence, Error>> {
        match self.tables.r#type(self.type_of(node)?).content {
            Content::Value(ty) => Some(self.simple_value(node, ty)),
            Content::Empty => Some(Ok(Sequence::Empty)),
            _ if self.has_nil(node) => Some(Ok(Sequence::Empty)),
            Content::Mixed => None,
            Content::Elements => {
                let name = &self.tree.name(node).local;
                let message = format!("`{name}` holds only elements, so it has no value");
                Some(Err(Error::invalid("FOTY0012", message)))
            }
        }
    }

    fn is_of_type(&self, node: NodeId, built_in: &str) -> Option<bool> {
        let tables = self.tables;
        let mut names = tables
            .ancestry(self.type_of(node)?)
            .filter_map(|ty| tables.type_name(ty));
        Some(names.any(|name| tables.name(name) == (XSD_NAMESPACE, built_in)))
    }

    fn is_nil(&self, node: NodeId) -> bool {
        self.has_nil(node) && node != self.root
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
    let reserved = if namespace == XML_NAMESPACE {
        "xml"
    } else {
        ""
    };
    fitting.map(|own| own.0.as_str()).min().unwrap_or(reserved)
}
