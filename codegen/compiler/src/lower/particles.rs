//! A content model as the flat list of particles that the tables hold.

use xsdc_engine::tables::{self, UNBOUNDED};

use super::Lowering;
use crate::content::{Kind, Node};
use crate::model::Compositor;

impl<'a> Lowering<'a> {
    pub(super) fn particles(&mut self, root: &Node<'a>) -> Vec<tables::Particle> {
        let particle = |node: &Node<'a>| {
            let children = node.children.len() as u32;
            let term = match node.kind {
                Kind::Element(id) => tables::Term::Element(id.0),
                Kind::Wildcard(wildcard) => tables::Term::Wildcard(self.wildcard(wildcard)),
                Kind::Group(Compositor::Sequence) => tables::Term::Sequence(children),
                Kind::Group(Compositor::Choice) => tables::Term::Choice(children),
                Kind::Group(Compositor::All) => tables::Term::All(children),
            };
            let (min, max) = (node.min, node.max.unwrap_or(UNBOUNDED));
            tables::Particle { min, max, term }
        };
        root.preorder().map(particle).collect()
    }
}
