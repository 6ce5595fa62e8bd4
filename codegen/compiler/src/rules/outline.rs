//! A content model as particle restriction sees it: without empty groups, and with a choice in
//! place of each head of a substitution group (section 3.9.6, clauses 2.1 and 2.2).

use crate::content::{Kind, Node, ONCE};
use crate::model::{Compositor, Particle, Schema};

/// `None` if nothing is left of the particle.
pub(super) fn outline<'a>(schema: &'a Schema, particle: &'a Particle) -> Option<Node<'a>> {
    rebuilt(schema, Node::new(schema, particle))
}

fn rebuilt<'a>(schema: &Schema, node: Node<'a>) -> Option<Node<'a>> {
    let (bounds, span) = (node.bounds(), node.span);
    match node.kind {
        Kind::Element(head) if !schema[head].substitutes.is_empty() => {
            let elements = [head].into_iter().chain(schema[head].substitutes.clone());
            let members = elements.enumerate().map(|(rank, id)| {
                let mut member = Node::leaf(Kind::Element(id), ONCE, span);
                member.rank = rank;
                member
            });
            Some(Node::group(Compositor::Choice, bounds, members, span))
        }
        Kind::Group(compositor) => {
            let children = node.children.into_iter();
            let members = children.filter_map(|child| rebuilt(schema, child));
            let group = Node::group(compositor, bounds, members, span);
            let is_empty = group.compositor().is_some() && group.children.is_empty();
            (!is_empty || !group.can_be_empty()).then_some(group)
        }
        _ => Some(node),
    }
}
