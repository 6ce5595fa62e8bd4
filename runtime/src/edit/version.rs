//! One version of a value, as the tree that it is written as.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::quality::FixedState;

use crate::tree::{Kind, NodeId, Tree, Typing};

/// The QNames in its texts have marked namespaces in place of prefixes, so the spelling of a file
/// makes no difference to it.
#[derive(Debug)]
pub(crate) struct Version {
    tree: Tree,
    /// For each node, of all that it holds.
    hashes: Vec<u64>,
}

/// A node of a version.
#[derive(Clone, Copy)]
pub(crate) struct Part<'v> {
    version: &'v Version,
    pub node: NodeId,
}

impl Version {
    pub fn new(tree: Tree) -> Self {
        let hashes = vec![0; tree.node_count() as usize];
        let mut version = Self { tree, hashes };
        for node in (0..version.tree.node_count()).rev() {
            let (part, mut hasher) = (version.part(node), FixedState::default().build_hasher());
            part.own().hash(&mut hasher);
            part.parts().for_each(|own| hasher.write_u64(own.hash()));
            version.hashes[node as usize] = hasher.finish();
        }
        version
    }

    pub fn root(&self) -> Part<'_> {
        self.part(self.tree.root().unwrap_or_default())
    }

    fn part(&self, node: NodeId) -> Part<'_> {
        Part {
            version: self,
            node,
        }
    }
}

impl<'v> Part<'v> {
    pub fn tree(self) -> &'v Tree {
        &self.version.tree
    }

    pub fn kind(self) -> Kind {
        self.tree().kind(self.node)
    }

    /// The namespace and the local name.
    pub fn name(self) -> (&'v str, &'v str) {
        self.tree().name(self.node).expanded()
    }

    pub fn value(self) -> &'v str {
        self.tree().value(self.node)
    }

    pub fn typing(self) -> Typing {
        self.tree().typing(self.node).unwrap_or_default()
    }

    pub fn hash(self) -> u64 {
        self.version.hashes[self.node as usize]
    }

    /// An element's attributes, and then its children of every kind.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        let nodes = (self.tree().attributes(self.node)).chain(self.tree().children(self.node));
        nodes.map(move |node| self.version.part(node))
    }

    pub fn of_kind(self, kind: Kind) -> impl Iterator<Item = Self> {
        self.parts().filter(move |part| part.kind() == kind)
    }

    /// The node itself, and then all that it holds.
    pub fn with_descendants(self) -> impl Iterator<Item = Self> {
        (self.node..self.tree().end(self.node)).map(move |node| self.version.part(node))
    }

    /// What tells it from others, apart from its parts. The same text is another value in another type.
    fn own(self) -> impl Hash + Eq {
        let size = self.tree().end(self.node) - self.node;
        let ty = self.typing().r#type;
        (self.kind(), self.name(), self.value(), ty, size)
    }

    /// Whether both would be written alike. Equal hashes are not trusted, since input chooses them.
    pub fn is_same(self, other: Self) -> bool {
        let [mine, theirs] = [self, other].map(|part| part.with_descendants().map(Self::own));
        self.hash() == other.hash() && mine.eq(theirs)
    }
}
