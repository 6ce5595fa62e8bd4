//! A content model written out as one tree, which answers what the stages ask about it.
//!
//! In [`Schema`], a particle refers to a group that other types may share. Here each reference has
//! been replaced by the group itself, and groups that make no difference have been dissolved.

use crate::Span;
use crate::model::{Compositor, ElementId, Particle, Schema, Term, TypeId, Wildcard};

/// A particle and everything in it. Its leaves, in order, are the particles of the tables.
#[derive(Debug)]
pub struct Node<'a> {
    pub min: u64,
    /// `None` is unbounded.
    pub max: Option<u64>,
    pub kind: Kind<'a>,
    pub children: Vec<Node<'a>>,
    pub span: Span,
    /// How many elements it can match, which the specification calls its effective total range.
    pub(crate) total: Occurs,
    /// Where a substitution group is written out as a choice: how many members come before this.
    pub(crate) rank: usize,
    /// Whether a single occurrence can be empty.
    term_can_be_empty: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Kind<'a> {
    Element(ElementId),
    Wildcard(&'a Wildcard),
    Group(Compositor),
}

/// The least and the most occurrences, as a particle gives them.
pub type Bounds = (u64, Option<u64>);

pub const ONCE: Bounds = (1, Some(1));

impl<'a> Node<'a> {
    /// The content model of a type, or an empty sequence if it has none.
    pub fn of_type(schema: &'a Schema, ty: TypeId) -> Self {
        match schema.particle(ty) {
            Some(particle) => Self::new(schema, particle),
            None => Self::group(Compositor::Sequence, ONCE, [], schema[ty].span),
        }
    }

    pub fn new(schema: &'a Schema, particle: &'a Particle) -> Self {
        let (bounds, span) = ((particle.min, particle.max), particle.span);
        match &particle.term {
            Term::Element(id) => Self::leaf(Kind::Element(*id), bounds, span),
            Term::Wildcard(wildcard) => Self::leaf(Kind::Wildcard(wildcard), bounds, span),
            Term::Group(id) => {
                let group = &schema[*id];
                let members = group.particles.iter().map(|it| Self::new(schema, it));
                Self::group(group.compositor, bounds, members, span)
            }
        }
    }

    pub fn leaf(kind: Kind<'a>, (min, max): Bounds, span: Span) -> Self {
        Self {
            min,
            max,
            kind,
            children: Vec::new(),
            span,
            total: Occurs::new((min, max)),
            rank: 0,
            term_can_be_empty: false,
        }
    }

    /// A group that occurs once adds nothing to a parent of its own kind, nor to an only child, so
    /// such groups are dissolved.
    pub fn group(
        compositor: Compositor,
        bounds: Bounds,
        members: impl IntoIterator<Item = Self>,
        span: Span,
    ) -> Self {
        let mut group = Self::leaf(Kind::Group(compositor), bounds, span);
        for member in members {
            match member.is_once() && member.compositor() == Some(compositor) {
                true => group.children.extend(member.children),
                false => group.children.push(member),
            }
        }
        if group.is_once() && group.children.len() == 1 {
            return group.children.swap_remove(0);
        }
        let mut children = group.children.iter();
        let totals = children.clone().map(|child| child.total);
        let (each, can_be_empty) = match compositor {
            Compositor::Choice => (totals.reduce(Occurs::or), children.any(Self::can_be_empty)),
            _ => (
                totals.reduce(Occurs::plus),
                children.all(Self::can_be_empty),
            ),
        };
        group.total = group.total.times(each.unwrap_or(Occurs::exactly(0)));
        group.term_can_be_empty = can_be_empty;
        group
    }

    pub fn bounds(&self) -> Bounds {
        (self.min, self.max)
    }

    pub fn is_once(&self) -> bool {
        self.bounds() == ONCE
    }

    /// Whether a document may have no element at all for it.
    pub fn can_be_empty(&self) -> bool {
        self.min == 0 || self.term_can_be_empty
    }

    /// What the rules for schemas ask in place of [`Self::can_be_empty`]. The two differ only for
    /// a choice of nothing, which no document satisfies but the specification counts as emptiable.
    pub(crate) fn is_emptiable(&self) -> bool {
        self.total.min == 0
    }

    pub fn compositor(&self) -> Option<Compositor> {
        match self.kind {
            Kind::Group(compositor) => Some(compositor),
            _ => None,
        }
    }

    /// The node itself and every node within it, each group before its members.
    pub fn preorder(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children.iter().rev());
            Some(node)
        })
    }

    /// Its elements and wildcards, in order.
    pub fn leaves(&self) -> impl Iterator<Item = &Self> {
        self.preorder().filter(|node| node.compositor().is_none())
    }

    pub fn contains(&self, node: &Self) -> bool {
        self.preorder().any(|own| std::ptr::eq(own, node))
    }
}

/// A range of counts. Products are held exactly as far as they can matter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Occurs {
    min: u128,
    max: u128,
}

impl Occurs {
    pub fn new((min, max): Bounds) -> Self {
        Self {
            min: min.into(),
            max: max.map_or(u128::MAX, u128::from),
        }
    }

    pub fn exactly(count: usize) -> Self {
        Self::new((count as u64, Some(count as u64)))
    }

    pub fn is_within(self, other: &Node<'_>) -> bool {
        let other = Self::new(other.bounds());
        self.min >= other.min && self.max <= other.max
    }

    pub fn times(self, other: Self) -> Self {
        Self {
            min: self.min.saturating_mul(other.min),
            max: self.max.saturating_mul(other.max),
        }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            min: self.min.saturating_add(other.min),
            max: self.max.saturating_add(other.max),
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }
}
