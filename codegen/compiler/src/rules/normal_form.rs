//! A content model as particle restriction sees it: without empty groups, and with a choice in
//! place of each head of a substitution group (section 3.9.6, clauses 2.1 and 2.2).

use foldhash::HashMap;

use crate::content::{Kind, Node, ONCE};
use crate::model::{Compositor, ElementId, Particle, Schema};

/// For each head, the abstract members of its substitution group, at any depth.
pub(super) type AbstractMembers = HashMap<ElementId, Vec<ElementId>>;

pub(super) fn abstract_members(schema: &Schema) -> AbstractMembers {
    let mut members = AbstractMembers::default();
    // In XSD 1.1 they are among the substitutes anyway.
    let is_left_out = |&id: &ElementId| schema[id].r#abstract && !schema.version.is_1_1();
    for member in schema.element_ids().filter(is_left_out) {
        for head in schema.heads_of(member) {
            members.entry(head).or_default().push(member);
        }
    }
    members
}

/// `None` if nothing is left of the particle. Substitution groups get the members in `more` too.
pub(super) fn normal_form<'a>(
    schema: &'a Schema,
    particle: &'a Particle,
    more: &AbstractMembers,
) -> Option<Node<'a>> {
    rebuilt(schema, Node::new(schema, particle), more)
}

fn rebuilt<'a>(schema: &Schema, node: Node<'a>, more: &AbstractMembers) -> Option<Node<'a>> {
    let (bounds, span) = (node.bounds(), node.span);
    match node.kind {
        Kind::Element(head) if !schema[head].substitutes.is_empty() || more.contains_key(&head) => {
            let mut elements = vec![head];
            elements.extend(&schema[head].substitutes);
            elements.extend(more.get(&head).into_iter().flatten());
            let members = elements.into_iter().enumerate().map(|(rank, id)| {
                let mut member = Node::leaf(Kind::Element(id), ONCE, span);
                member.rank = rank;
                member
            });
            Some(Node::group(Compositor::Choice, bounds, members, span))
        }
        Kind::Group(compositor) => {
            let children = node.children.into_iter();
            let members = children.filter_map(|child| rebuilt(schema, child, more));
            let group = Node::group(compositor, bounds, members, span);
            let is_empty = group.compositor().is_some() && group.children.is_empty();
            (!is_empty || !group.can_be_empty()).then_some(group)
        }
        _ => Some(node),
    }
}
