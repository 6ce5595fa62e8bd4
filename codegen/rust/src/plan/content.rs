//! Reduces a content model to the simplest tree that keeps every document's children in order.
//!
//! The engine checks order and counts, so the tree only has to say where each child is filed. It
//! may allow more than the schema does, never less.

use std::ops::Range;

use xsdc_compiler::content;
use xsdc_compiler::model::{Compositor, GroupId, Particle, Schema, Term};

#[derive(Debug, Clone)]
pub(super) struct Node<'a> {
    /// For a leaf, the element or wildcard.
    pub particle: &'a Particle,
    /// The particle numbers that it spans.
    pub range: Range<u32>,
    pub optional: bool,
    pub repeats: bool,
    /// Whether it may occur just as often as `particle` says.
    pub is_as_written: bool,
    pub kind: Kind,
    pub children: Vec<Node<'a>>,
    /// The group that it is named after.
    pub group: Option<GroupId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Leaf,
    Sequence,
    All,
    Choice,
    /// A repeating group whose rounds cannot be told apart, or need not be: a list of its
    /// children, each on its own.
    Items,
}

pub(super) struct Simplifier<'a, F> {
    schema: &'a Schema,
    can_occur: F,
    next_particle: u32,
}

impl<'a, F: Fn(&Particle) -> bool> Simplifier<'a, F> {
    /// `None` when no child can ever occur.
    pub fn simplify(schema: &'a Schema, particle: &'a Particle, can_occur: F) -> Option<Node<'a>> {
        Self {
            schema,
            can_occur,
            next_particle: 0,
        }
        .node(particle)
    }

    fn node(&mut self, particle: &'a Particle) -> Option<Node<'a>> {
        let start = self.next_particle;
        let mut node = Node {
            particle,
            range: start..start + 1,
            optional: particle.min == 0,
            repeats: particle.max != Some(1),
            is_as_written: true,
            kind: Kind::Leaf,
            children: Vec::new(),
            group: None,
        };
        let Term::Group(id) = particle.term else {
            self.next_particle += 1;
            return (self.can_occur)(particle).then_some(node);
        };
        let group = &self.schema[id];
        node.group = Some(id);
        node.kind = match group.compositor {
            Compositor::Sequence => Kind::Sequence,
            Compositor::Choice => Kind::Choice,
            Compositor::All => Kind::All,
        };
        for member in &group.particles {
            match self.node(member) {
                Some(child) => node.children.push(child),
                None if node.kind == Kind::Choice => {
                    node.optional |= content::Node::new(self.schema, member).can_be_empty();
                }
                None => {}
            }
        }
        node.range = start..self.next_particle;
        if node.children.len() <= 1 {
            let mut child = node.children.pop()?;
            child.is_as_written &= !node.optional && !node.repeats;
            child.optional |= node.optional;
            child.repeats |= node.repeats;
            let is_named = |id: GroupId| self.schema[id].name.is_some();
            if is_named(id) && child.group.is_some_and(|inner| !is_named(inner)) {
                child.group = Some(id);
            }
            return Some(child.settled());
        }
        Some(node.merged().settled())
    }
}

impl<'a> Node<'a> {
    /// Whether its members belong directly in the struct around it.
    pub fn is_plain_sequence(&self) -> bool {
        self.kind == Kind::Sequence && !self.repeats && (!self.optional || self.is_all_optional())
    }

    fn is_all_optional(&self) -> bool {
        self.children.iter().all(|child| child.optional)
    }

    /// Dissolves children of its own kind, and moves a branch's "or nothing" up to the choice.
    fn merged(mut self) -> Self {
        for mut child in std::mem::take(&mut self.children) {
            if self.kind == Kind::Choice {
                self.optional |= std::mem::take(&mut child.optional);
            }
            let dissolves = match self.kind {
                Kind::Choice => child.kind == Kind::Choice && !child.repeats,
                Kind::All => child.kind == Kind::All,
                _ => child.is_plain_sequence(),
            };
            match dissolves {
                true => self.children.extend(child.children),
                false => self.children.push(child),
            }
        }
        self.optional |= self.kind != Kind::Choice && self.is_all_optional();
        self.is_as_written &= self.optional == (self.particle.min == 0);
        self
    }

    /// Turns a repeating group into a flat list where its rounds are ambiguous.
    fn settled(mut self) -> Self {
        if !self.repeats || matches!(self.kind, Kind::Leaf | Kind::Items) || !self.runs_on() {
            return self;
        }
        let children = std::mem::take(&mut self.children);
        children
            .into_iter()
            .for_each(|child| child.spill(&mut self.children));
        (self.kind, self.is_as_written) = (Kind::Items, false);
        self
    }

    /// Whether one child could both continue a round of this group and begin the next.
    fn runs_on(&self) -> bool {
        let continues = |child: &Node| child.repeats || child.runs_on();
        match self.kind {
            Kind::Leaf => false,
            Kind::Items | Kind::All => true,
            Kind::Choice => self.children.iter().any(continues),
            Kind::Sequence => {
                let mut required = self.children.iter().filter(|child| !child.optional);
                match (required.next(), required.next()) {
                    (None, _) => true,
                    (Some(only), None) => continues(only),
                    _ => false,
                }
            }
        }
    }

    /// Adds what can stand alone in a flat list: leaves, and sequences with clear ends.
    fn spill(mut self, items: &mut Vec<Self>) {
        if self.kind == Kind::Leaf || (self.kind == Kind::Sequence && !self.runs_on()) {
            (self.optional, self.repeats, self.is_as_written) = (false, false, false);
            items.push(self);
        } else {
            self.children
                .into_iter()
                .for_each(|child| child.spill(items));
        }
    }

    /// Every leaf, each standing alone.
    pub fn leaves(&self) -> Vec<Self> {
        match self.kind {
            Kind::Leaf => vec![Self {
                optional: false,
                repeats: false,
                is_as_written: false,
                ..self.clone()
            }],
            _ => self.children.iter().flat_map(Self::leaves).collect(),
        }
    }

    pub fn first_leaf(&self) -> &Self {
        self.children.first().map_or(self, Self::first_leaf)
    }
}
