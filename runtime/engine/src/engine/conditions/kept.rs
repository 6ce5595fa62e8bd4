//! The tree of the nodes that assertions can reach, for all open elements that have any.

use super::typed_nodes::{Resolved, likely_prefix};
use crate::engine::Expanded;
use crate::tables;
use crate::tree::{DOCUMENT, NameId, NodeId, Tree, Typing};
use crate::xpath::Sequence;

/// A tree that has met more names than this is not used again, since it never forgets one.
pub(super) const MOST_NAMES: usize = 10_000;

#[derive(Default)]
pub(super) struct Kept {
    pub tree: Tree,
    pub resolved: Resolved,
    resolved_bytes: usize,
    /// The tree's number for each of the schema's names, or zero until it has one.
    names: Vec<NameId>,
}

/// The name of a node that is to be kept.
#[derive(Clone, Copy)]
pub(super) struct Label<'l> {
    pub name: Expanded<'l>,
    /// Its number in the tables, if the schema declares it.
    pub declared: Option<tables::NameId>,
    /// Empty unless an assertion can see it.
    pub prefix: &'l str,
}

impl Kept {
    pub fn bytes(&self) -> usize {
        self.tree.bytes() + self.resolved_bytes
    }

    #[inline]
    fn intern(
        &mut self,
        Label {
            name,
            declared,
            prefix,
        }: Label,
    ) -> NameId {
        let Some(place) = declared.filter(|_| prefix.is_empty()).map(|id| id as usize) else {
            return self.tree.intern(name.namespace, prefix, name.local);
        };
        if self.names.len() <= place {
            self.names.resize(place + 1, 0);
        }
        if self.names[place] == 0 {
            self.names[place] = self.tree.intern(name.namespace, "", name.local);
        }
        self.names[place]
    }

    /// `ty` is `None` for a node that has not been validated.
    #[inline]
    fn set_type(&mut self, node: NodeId, ty: Option<u32>, is_nil: bool) {
        if let Some(r#type) = ty {
            self.tree.set_typing(
                node,
                Typing {
                    r#type,
                    is_nil,
                    ..Typing::default()
                },
            );
        }
    }

    #[inline]
    pub fn open_element(&mut self, label: Label, ty: Option<u32>, is_nil: bool) -> NodeId {
        let name = self.intern(label);
        let element = self.tree.open_element(name);
        self.set_type(element, ty, is_nil);
        element
    }

    #[inline]
    pub fn push_attribute(&mut self, label: Label, ty: Option<u32>, text: &str) -> NodeId {
        let name = self.intern(label);
        let attribute = self.tree.push_attribute(name, text);
        self.set_type(attribute, ty, false);
        attribute
    }

    pub fn set_value(&mut self, node: NodeId, value: Sequence) {
        self.resolved_bytes += value.weight();
        // An element's value comes after those of its attributes.
        let place = self.resolved.partition_point(|own| own.0 < node);
        self.resolved.insert(place, (node, value));
    }

    /// Records the prefixes in scope of an element. A writer knows them only at the element's end,
    /// and then its names get their prefixes too.
    pub fn set_prefixes(&mut self, element: NodeId, bound: &[(String, String)], is_written: bool) {
        let tree = &mut self.tree;
        let no_default = (!bound.iter().any(|own| own.0.is_empty())).then_some(("", ""));
        tree.declare_on(
            element,
            bound.iter().map(|own| (&*own.0, &*own.1)).chain(no_default),
        );
        let nodes = Vec::from_iter([element].into_iter().chain(tree.attributes(element)));
        for node in nodes {
            let name = tree.name(node).clone();
            // An attribute that the schema supplies has not been read, so it has no prefix either.
            if name.prefix.is_empty() && (is_written || node != element) {
                let prefix = likely_prefix(bound, &name.namespace, node == element);
                let prefixed = tree.intern(&name.namespace, prefix, &name.local);
                tree.rename(node, prefixed);
            }
        }
    }

    /// Forgets the node `first` and all after it.
    #[inline]
    pub fn truncate(&mut self, first: NodeId) {
        self.tree.truncate(first);
        while let Some((_, value)) = self.resolved.pop_if(|own| own.0 >= first) {
            self.resolved_bytes -= value.weight();
        }
        if first == DOCUMENT + 1 && self.tree.names().len() > self.names.len() + MOST_NAMES {
            *self = Self::default();
        }
    }
}
