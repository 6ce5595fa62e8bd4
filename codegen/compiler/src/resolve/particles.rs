//! Particles and model groups.

use xsdc_engine::names::XSD_NAMESPACE;

use super::scope::Scope;
use super::symbol_space::SymbolSpace;

use super::{Resolver, push};
use crate::diagnostic::Repair;
use crate::model::{
    Compositor, Docs, Group, GroupId, Name, Namespaces, Particle, Process, Term, Wildcard,
};
use crate::syntax::{Node, Reference, Tag};
use crate::{Diagnostic, Span};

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
        let (mut particles, mut follows_embedded_schema) = (Vec::new(), false);
        for child in &node.children {
            let Some(mut particle) = self.particle(child, scope) else {
                continue;
            };
            // The rows of a `DataSet` are declared only in the schema that comes with them.
            if let Term::Wildcard(rows) = &mut particle.term
                && follows_embedded_schema
                && rows.process == Process::Strict
            {
                rows.process = Process::Lax;
            }
            follows_embedded_schema =
                child.tag == Tag::LocalElement && matches!(particle.term, Term::Wildcard(_));
            particles.push(particle);
        }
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
            Tag::LocalElement => match reference {
                Some(reference) => self
                    .embedded_schema(reference)
                    .unwrap_or_else(|| Term::Element(self.referenced_element(reference, scope))),
                None => Term::Element(self.local_element(node, scope)?),
            },
            Tag::Any => Term::Wildcard(self.wildcard(node, scope)),
            Tag::GroupRef => Term::Group(GroupId(self.find_or_original(
                SymbolSpace::Group,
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

    /// .NET describes a `DataSet` with a reference to `xs:schema`, which nothing declares.
    fn embedded_schema(&mut self, reference: Reference<'a>) -> Option<Term> {
        let key = (SymbolSpace::Element, XSD_NAMESPACE, "schema");
        if (reference.namespace, reference.local) != (key.1, key.2)
            || self.symbols.table.contains_key(&key)
        {
            return None;
        }
        let message = format!("the element `{}` is not defined", reference.written);
        let error = Diagnostic::error("src-resolve", reference.span, message);
        self.diagnostics
            .push(error.repairable(Repair::EmbeddedSchema));
        let namespaces = Namespaces::Only(vec![XSD_NAMESPACE.into()]);
        Some(Term::Wildcard(Wildcard::new(namespaces, Process::Skip)))
    }

    /// The content model of an extension: the base's and then its own, or in XSD 1.1 one `all` group
    /// with the members of two.
    pub(super) fn extended(&mut self, base: Particle, own: Particle, span: Span) -> Particle {
        let members = |particle: &Particle| match particle.term {
            Term::Group(id)
                if self.schema[id].compositor == Compositor::All && particle.max == Some(1) =>
            {
                Some(&self.schema[id].particles)
            }
            _ => None,
        };
        let both = members(&base).zip(members(&own));
        let Some((inherited, added)) = both.filter(|_| self.schema.version.is_1_1()) else {
            return self.sequence_of(vec![base, own], span);
        };
        let particles = [&inherited[..], added].concat();
        if base.min != own.min {
            let message = "an `all` group that extends another must have the same `minOccurs`";
            self.error("cos-particle-extend.3.1", own.span, message);
        }
        let id = self.new_group(None, Compositor::All, span);
        self.schema[id].particles = particles;
        Particle {
            term: Term::Group(id),
            ..own
        }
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
