//! Adds nodes to a tree, in document order.

use super::names::{NAMELESS, Names};
use super::{DOCUMENT, Declaration, Kind, NameId, Node, NodeId, OPEN, Tree};

impl Default for Tree {
    fn default() -> Self {
        let mut tree = Self {
            prolog: Default::default(),
            notes: Vec::new(),
            nodes: Vec::new(),
            values: String::new(),
            names: Names::new(),
            declarations: Vec::new(),
            columns: Default::default(),
            open: DOCUMENT,
        };
        tree.push(Kind::Document, NAMELESS, "", OPEN);
        tree
    }
}

impl Tree {
    /// A document without children.
    pub fn new() -> Self {
        Self::default()
    }

    #[inline]
    fn push(&mut self, kind: Kind, name: NameId, value: &str, end: NodeId) -> NodeId {
        self.nodes.push(Node {
            kind,
            parent: self.open,
            end,
            name,
            value: self.values.len(),
        });
        self.values.push_str(value);
        self.node_count() - 1
    }

    #[inline]
    fn push_leaf(&mut self, kind: Kind, name: NameId, value: &str) -> NodeId {
        self.push(kind, name, value, self.node_count() + 1)
    }

    /// The innermost element that has not been closed, or else the document.
    #[inline]
    pub fn innermost(&self) -> NodeId {
        self.open
    }

    /// Adds an element, which takes all further nodes until it is closed.
    #[inline]
    pub fn open_element(&mut self, name: NameId) -> NodeId {
        self.open = self.push(Kind::Element, name, "", OPEN);
        self.open
    }

    #[inline]
    pub fn close_element(&mut self) {
        if let Some(parent) = self.parent(self.open) {
            self.nodes[self.open as usize].end = self.node_count();
            self.open = parent;
        }
    }

    /// Binds a prefix on the open element, which must have no child elements yet. Names need no
    /// declarations; a QName in a value does.
    pub fn declare(&mut self, prefix: &str, namespace: &str) {
        self.declarations.push(Declaration {
            element: self.open,
            prefix: prefix.into(),
            namespace: self.names.shared_namespace(namespace),
        });
    }

    /// Binds prefixes on an element that may have children already.
    pub fn declare_on<'p>(
        &mut self,
        element: NodeId,
        bound: impl Iterator<Item = (&'p str, &'p str)>,
    ) {
        let place = self
            .declarations
            .partition_point(|own| own.element <= element);
        let declaration = |(prefix, namespace): (&str, &str)| Declaration {
            element,
            prefix: prefix.into(),
            namespace: self.names.shared_namespace(namespace),
        };
        self.declarations
            .splice(place..place, bound.map(declaration));
    }

    pub fn rename(&mut self, node: NodeId, name: NameId) {
        self.nodes[node as usize].name = name;
    }

    /// The open element must have no children yet.
    #[inline]
    pub fn push_attribute(&mut self, name: NameId, value: &str) -> NodeId {
        self.push_leaf(Kind::Attribute, name, value)
    }

    /// Text that follows text joins it, and empty text makes no node.
    #[inline]
    pub fn push_text(&mut self, text: &str) {
        match self.nodes.last() {
            Some(last) if last.kind == Kind::Text && last.parent == self.open => {
                self.values.push_str(text);
            }
            _ if text.is_empty() => {}
            _ => _ = self.push_leaf(Kind::Text, NAMELESS, text),
        }
    }

    pub fn push_comment(&mut self, text: &str) -> NodeId {
        self.push_leaf(Kind::Comment, NAMELESS, text)
    }

    pub fn push_instruction(&mut self, target: &str, data: &str) -> NodeId {
        let name = self.intern("", "", target);
        self.push_leaf(Kind::Instruction, name, data)
    }

    /// Adds a copy of the root element of another tree, with all that it holds.
    pub fn push_root_of(&mut self, other: &Self) -> NodeId {
        let (root, copy) = (other.root().unwrap_or(DOCUMENT), self.node_count());
        let mut ends = Vec::new();
        for node in root..other.end(root) {
            let own = other.name(node);
            let name = self.intern(&own.namespace, &own.prefix, &own.local);
            if other.kind(node) == Kind::Element {
                self.open_element(name);
                (other.declarations(node)).for_each(|(prefix, own)| self.declare(prefix, own));
                ends.push(other.end(node));
            } else {
                self.push_leaf(other.kind(node), name, other.value(node));
            }
            while ends.pop_if(|end| *end == node + 1).is_some() {
                self.close_element();
            }
        }
        copy
    }

    /// Forgets the node `first` and all after it. Names keep their numbers.
    pub fn truncate(&mut self, first: NodeId) {
        let first = first.max(DOCUMENT + 1);
        let Some(dropped) = self.nodes.get(first as usize) else {
            return;
        };
        let mut outer = dropped.parent;
        self.values.truncate(dropped.value);
        while self.open >= first {
            self.open = self.nodes[self.open as usize].parent;
        }
        while self.nodes[outer as usize].end != OPEN {
            self.nodes[outer as usize].end = first;
            outer = self.nodes[outer as usize].parent;
        }
        self.nodes.truncate(first as usize);
        self.columns.truncate(first as usize);
        while (self.declarations.pop_if(|own| own.element >= first)).is_some() {}
    }
}
