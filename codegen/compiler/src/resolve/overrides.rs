//! `xs:override`: a document is included with some of its definitions replaced (section 4.2.5).

use foldhash::HashSet;

use crate::syntax::{Node, Tag};
use crate::{Diagnostic, Span};

/// What the overrides of a schema have done so far.
#[derive(Default)]
pub(super) struct Overrides {
    /// The new definitions, and those among them that have replaced another.
    offered: HashSet<Span>,
    used: HashSet<Span>,
    /// How many elements of schema documents have been copied.
    pub copied: usize,
}

fn is_namesake(one: &Node, other: &Node) -> bool {
    let is_type = |node: &Node| matches!(node.tag, Tag::GlobalSimpleType | Tag::GlobalComplexType);
    one.text("name") == other.text("name")
        && (one.tag == other.tag || is_type(one) && is_type(other))
}

fn size(node: &Node) -> usize {
    1 + node.children.iter().map(size).sum::<usize>()
}

impl Overrides {
    /// The document `root` with the `new` definitions in place of its own. Its includes become
    /// overrides, so that they pass the new definitions on.
    pub fn apply(&mut self, root: &Node, new: &[Node]) -> Node {
        self.offered.extend(new.iter().map(|node| node.span));
        let mut root = root.clone();
        self.replace(&mut root, new);
        for link in &mut root.children {
            match link.tag {
                Tag::Redefine => self.replace(link, new),
                Tag::Include | Tag::Override => {
                    link.tag = Tag::Override;
                    link.children
                        .retain(|old| !new.iter().any(|own| is_namesake(own, old)));
                    link.children.extend_from_slice(new);
                }
                _ => {}
            }
        }
        self.copied += size(&root);
        root
    }

    fn replace(&mut self, parent: &mut Node, new: &[Node]) {
        for old in std::mem::take(&mut parent.children) {
            let before = parent.children.len();
            for replacement in new.iter().filter(|own| is_namesake(own, &old)) {
                self.used.insert(replacement.span);
                parent.children.push(replacement.clone());
            }
            if parent.children.len() == before {
                parent.children.push(old);
            }
        }
    }

    /// A definition that replaces nothing is left out, which its author can hardly mean.
    pub fn warnings(&self) -> impl Iterator<Item = Diagnostic> {
        let mut unused: Vec<_> = self.offered.difference(&self.used).copied().collect();
        unused.sort_unstable();
        let message = "this replaces nothing in the overridden schema, so it is left out";
        unused
            .into_iter()
            .map(move |span| Diagnostic::warning("unused-override", span, message))
    }
}
