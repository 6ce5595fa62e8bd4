//! Particles and model groups.

use super::scope::Scope;
use super::symbols::Space;
use super::wildcards::wildcard;
use super::{Resolver, push};
use crate::Span;
use crate::model::{Compositor, Docs, Group, GroupId, Name, Particle, Term};
use crate::syntax::{Node, Tag};

impl<'a> Resolver<'a> {
    pub(super) fn new_group(
        &mut self,
        name: Option<Name>,
        compositor: Compositor,
        span: Span,
    ) -> GroupId {
        let group = Group {
            name,
            compositor,
            particles: Vec::new(),
            docs: Docs::default(),
            span,
        };
        GroupId(push(&mut self.schema.groups, group))
    }

    pub(super) fn named_group(&mut self, id: GroupId, node: &'a Node, scope: Scope<'a>) {
        if let Some(body) = node.children.first() {
            self.define_group(id, body, scope);
        }
        let docs = &mut self.schema[id].docs;
        docs.documentation
            .splice(..0, node.docs.documentation.iter().cloned());
        docs.comment = node.docs.comment.clone().or(docs.comment.take());
    }

    fn define_group(&mut self, id: GroupId, node: &'a Node, scope: Scope<'a>) {
        let particles = node
            .children
            .iter()
            .filter_map(|child| self.particle(child, scope))
            .collect();
        let group = &mut self.schema[id];
        group.particles = particles;
        group.docs = node.docs.clone();
        group.compositor = match node.tag {
            Tag::All => Compositor::All,
            Tag::Choice => Compositor::Choice,
            _ => Compositor::Sequence,
        };
    }

    /// `None` for what is no particle, cannot be resolved or can never occur.
    pub(super) fn particle(&mut self, node: &'a Node, scope: Scope<'a>) -> Option<Particle> {
        let reference = node.reference("ref");
        let term = match node.tag {
            Tag::LocalElement => Term::Element(match reference {
                Some(reference) => self.referenced_element(reference, scope),
                None => self.local_element(node, scope)?,
            }),
            Tag::Any => Term::Wildcard(wildcard(node, scope)),
            Tag::GroupRef => Term::Group(GroupId(self.find_or_original(
                Space::Group,
                reference?,
                scope,
            )?)),
            Tag::All | Tag::Choice | Tag::Sequence => {
                let id = self.new_group(None, Compositor::Sequence, node.span);
                self.define_group(id, node, scope);
                Term::Group(id)
            }
            _ => return None,
        };
        let docs = match reference.is_some() || node.tag == Tag::Any {
            true => node.docs.clone(),
            false => Docs::default(),
        };
        let (min, max) = node.occurs();
        let min = min.min(max.unwrap_or(min));
        (max != Some(0)).then_some(Particle {
            min,
            max,
            term,
            docs,
            span: node.span,
        })
    }

    /// A sequence that occurs once.
    pub(super) fn sequence_of(&mut self, particles: Vec<Particle>, span: Span) -> Particle {
        let id = self.new_group(None, Compositor::Sequence, span);
        self.schema[id].particles = particles;
        Particle {
            min: 1,
            max: Some(1),
            term: Term::Group(id),
            docs: Docs::default(),
            span,
        }
    }
}
