//! Content models: their shape, how two of them differ, and the languages they stand for.

mod align;
mod automaton;
mod search;

use xsdc_compiler::Span;
use xsdc_compiler::model::{
    Compositor, ElementId, Namespaces, Particle, Schema, Term, TypeId, Wildcard,
};

pub(crate) use self::align::{Edit, align};
pub(crate) use self::search::{Meeting, Symbol, search};

/// A particle, without the groups that make no difference.
#[derive(Debug)]
pub(crate) struct Node<'a> {
    pub min: u64,
    pub max: Option<u64>,
    pub kind: Kind<'a>,
    pub children: Vec<Node<'a>>,
    pub span: Span,
    /// Whether one occurrence can be empty.
    hollow: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Kind<'a> {
    Element(ElementId),
    Wildcard(&'a Wildcard),
    Group(Compositor),
}

impl<'a> Node<'a> {
    pub fn of_type(schema: &'a Schema, ty: TypeId) -> Self {
        match schema.particle(ty) {
            Some(particle) => Self::new(schema, particle),
            None => Self::group(Compositor::Sequence, Vec::new(), schema[ty].span),
        }
    }

    fn new(schema: &'a Schema, particle: &'a Particle) -> Self {
        let Particle { min, max, span, .. } = *particle;
        let leaf = |kind| Self {
            min,
            max,
            kind,
            children: Vec::new(),
            span,
            hollow: false,
        };
        let group = match &particle.term {
            Term::Element(id) => return leaf(Kind::Element(*id)),
            Term::Wildcard(wildcard) => return leaf(Kind::Wildcard(wildcard)),
            Term::Group(id) => &schema[*id],
        };
        let mut children = Vec::new();
        for child in group.particles.iter().map(|child| Self::new(schema, child)) {
            match child.is_once() && child.compositor() == Some(group.compositor) {
                true => children.extend(child.children),
                false => children.push(child),
            }
        }
        match children.as_slice() {
            [_] if (min, max) == (1, Some(1)) => children.swap_remove(0),
            [only] if only.is_once() => Self {
                min,
                max,
                ..children.swap_remove(0)
            },
            _ => Self {
                min,
                max,
                ..Self::group(group.compositor, children, span)
            },
        }
    }

    fn group(compositor: Compositor, children: Vec<Self>, span: Span) -> Self {
        let hollow = match compositor {
            Compositor::Choice => children.iter().any(Self::is_emptiable),
            _ => children.iter().all(Self::is_emptiable),
        };
        Self {
            min: 1,
            max: Some(1),
            kind: Kind::Group(compositor),
            children,
            span,
            hollow,
        }
    }

    fn is_once(&self) -> bool {
        (self.min, self.max) == (1, Some(1))
    }

    pub fn is_emptiable(&self) -> bool {
        self.min == 0 || self.hollow
    }

    pub fn compositor(&self) -> Option<Compositor> {
        match self.kind {
            Kind::Group(compositor) => Some(compositor),
            _ => None,
        }
    }

    /// Its elements and wildcards, in order.
    pub fn leaves(&self) -> Vec<&Self> {
        match self.kind {
            Kind::Group(_) => self.children.iter().flat_map(Self::leaves).collect(),
            _ => vec![self],
        }
    }

    pub fn contains(&self, node: &Self) -> bool {
        std::ptr::eq(self, node) || self.children.iter().any(|child| child.contains(node))
    }
}

/// A local name and a namespace that no schema is likely to use.
pub(crate) const STRANGE_NAME: &str = "undeclared";
const STRANGE_NAMESPACE: &str = "urn:example:other";

/// One namespace for each kind that these wildcards tell apart.
pub(crate) fn namespaces<'w>(wildcards: impl IntoIterator<Item = &'w Wildcard>) -> Vec<&'w str> {
    let mut namespaces = vec![STRANGE_NAMESPACE, ""];
    for wildcard in wildcards {
        match &wildcard.namespaces {
            Namespaces::Any => {}
            Namespaces::Not(namespace) => namespaces.push(namespace),
            Namespaces::Only(listed) => namespaces.extend(listed.iter().map(String::as_str)),
        }
    }
    namespaces.sort_unstable();
    namespaces.dedup();
    namespaces
}
