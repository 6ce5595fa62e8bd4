//! A content model as particle restriction sees it: without pointless groups, and with a choice in
//! place of each head of a substitution group (section 3.9.6, clauses 2.1 and 2.2).

use crate::Span;
use crate::model::{Compositor, ElementId, GroupId, Particle, Schema, Term, Wildcard};

/// An occurrence range. Products of counts are held exactly as far as they can matter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Occurs {
    pub min: u128,
    pub max: u128,
}

impl Occurs {
    const UNBOUNDED: u128 = u128::MAX;
    pub const ONCE: Self = Self::exactly(1);

    pub const fn exactly(count: usize) -> Self {
        Self {
            min: count as u128,
            max: count as u128,
        }
    }

    pub fn is_within(self, other: Self) -> bool {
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

pub(super) struct Outline<'a> {
    pub occurs: Occurs,
    /// The effective total range: how many elements it can match.
    pub total: Occurs,
    pub shape: Shape<'a>,
    /// For a substitute, how many of its substitution group come before it; otherwise 0.
    pub rank: usize,
    pub span: Span,
}

pub(super) enum Shape<'a> {
    Element(ElementId),
    Wildcard(&'a Wildcard),
    Group(Members<'a>),
}

pub(super) struct Members<'a> {
    pub compositor: Compositor,
    pub outlines: Vec<Outline<'a>>,
}

impl<'a> Outline<'a> {
    /// `None` if nothing is left of the particle.
    pub fn of_particle(schema: &'a Schema, particle: &'a Particle) -> Option<Self> {
        let occurs = Occurs {
            min: particle.min.into(),
            max: particle.max.map_or(Occurs::UNBOUNDED, u128::from),
        };
        let span = particle.span;
        let leaf = |occurs, shape| Self {
            occurs,
            total: occurs,
            shape,
            rank: 0,
            span,
        };
        match &particle.term {
            Term::Wildcard(wildcard) => Some(leaf(occurs, Shape::Wildcard(wildcard))),
            &Term::Element(id) if schema[id].substitutes.is_empty() => {
                Some(leaf(occurs, Shape::Element(id)))
            }
            Term::Element(head) => {
                let elements = [head].into_iter().chain(&schema[*head].substitutes);
                let member = |(rank, &id)| Self {
                    rank,
                    ..leaf(Occurs::ONCE, Shape::Element(id))
                };
                let outlines = elements.enumerate().map(member).collect();
                Self::of_members(
                    Members {
                        compositor: Compositor::Choice,
                        outlines,
                    },
                    occurs,
                    span,
                )
            }
            Term::Group(id) => Self::of_group(schema, *id, occurs, span),
        }
    }

    pub fn of_group(schema: &'a Schema, id: GroupId, occurs: Occurs, span: Span) -> Option<Self> {
        let compositor = schema[id].compositor;
        let mut members = Members {
            compositor,
            outlines: Vec::new(),
        };
        for inner in schema[id]
            .particles
            .iter()
            .filter_map(|inner| Self::of_particle(schema, inner))
        {
            match inner.shape {
                Shape::Group(nested)
                    if inner.occurs == Occurs::ONCE && nested.compositor == compositor =>
                {
                    members.outlines.extend(nested.outlines);
                }
                _ => members.outlines.push(inner),
            }
        }
        Self::of_members(members, occurs, span)
    }

    fn of_members(mut members: Members<'a>, occurs: Occurs, span: Span) -> Option<Self> {
        let is_choice = members.compositor == Compositor::Choice;
        match members.outlines.len() {
            0 if !is_choice || occurs.min == 0 => return None,
            1 if occurs == Occurs::ONCE => return members.outlines.pop(),
            _ => {}
        }
        let totals = members.outlines.iter().map(|inner| inner.total);
        let each = totals.reduce(if is_choice { Occurs::or } else { Occurs::plus });
        let total = occurs.times(each.unwrap_or(Occurs::exactly(0)));
        Some(Self {
            occurs,
            total,
            shape: Shape::Group(members),
            rank: 0,
            span,
        })
    }

    pub fn is_emptiable(&self) -> bool {
        self.total.min == 0
    }
}
