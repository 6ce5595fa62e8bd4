//! Finishes definitions in dependency order, and cuts what is circular, too deep or too large.

use super::Resolver;
use super::complex::ContentDraft;
use crate::model::{AttributeId, Content, GroupId, Particle, Term, TypeId, TypeKind, Variety};
use crate::order::{Step, dependency_order};
use crate::{Diagnostic, Span};

/// How deep a definition nests, and how many parts it has when written out.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Extent {
    pub depth: usize,
    parts: usize,
}

impl Extent {
    pub fn around(inner: impl Iterator<Item = Self>) -> Self {
        inner.fold(Self { depth: 1, parts: 1 }, |outer, inner| Self {
            depth: outer.depth.max(inner.depth + 1),
            parts: outer.parts.saturating_add(inner.parts),
        })
    }

    fn of_particle(particle: &Particle, groups: &[Self]) -> Self {
        match particle.term {
            Term::Group(id) => groups[id.0 as usize],
            _ => Self { depth: 0, parts: 1 },
        }
    }

    fn of_particles(particles: &[Particle], groups: &[Self]) -> Self {
        Self::around(
            particles
                .iter()
                .map(|particle| Self::of_particle(particle, groups)),
        )
    }
}

impl Resolver<'_> {
    pub(super) fn finish(&mut self) {
        self.link_key_references();
        let groups = self.finish_groups();
        self.finish_attribute_groups();
        self.finish_types(groups);
        for id in self.schema.attribute_ids() {
            self.require_simple_type(id);
        }
        self.finish_substitution_groups();
    }

    /// Whether a definition may keep what it builds on. If not, the reason is reported.
    pub(super) fn admit(
        &mut self,
        step: &Step,
        depth: usize,
        span: Span,
        cycle: (&'static str, &str),
    ) -> bool {
        if step.closes_cycle {
            self.error(cycle.0, span, cycle.1);
        }
        !step.closes_cycle && self.admit_depth(depth, span)
    }

    fn admit_depth(&mut self, depth: usize, span: Span) -> bool {
        let limit = self.limits.schema_depth;
        if depth > limit {
            let message = format!("definitions build on one another more than {limit} deep");
            let error = Diagnostic::error("limit", span, message);
            self.diagnostics
                .push(error.note("the limit `schema_depth` can be raised"));
        }
        depth <= limit
    }

    fn finish_groups(&mut self) -> Vec<Extent> {
        let groups = &self.schema.groups;
        let inner = |particle: &Particle| match particle.term {
            Term::Group(id) => Some(id.0 as usize),
            _ => None,
        };
        let mut extents = vec![Extent::default(); groups.len()];
        let order = dependency_order(groups.len(), |group| {
            groups[group].particles.iter().filter_map(inner).collect()
        });
        for step in order {
            let group = &self.schema.groups[step.item];
            let (extent, span) = (Extent::of_particles(&group.particles, &extents), group.span);
            // An anonymous group is counted as part of what holds it.
            let counted = group.name.as_ref().map_or(0, |_| extent.parts);
            let cycle = ("mg-props-correct.2", "this group contains itself");
            if self.admit(&step, extent.depth, span, cycle) && self.admit_parts(counted, span) {
                extents[step.item] = extent;
            } else {
                self.schema.groups[step.item].particles.clear();
            }
        }
        for (_, GroupId(original)) in self.schema.group_restrictions.clone() {
            let original = original as usize;
            if !self.admit_parts(extents[original].parts, self.schema.groups[original].span) {
                self.schema.group_restrictions.clear();
            }
        }
        extents
    }

    fn finish_attribute_groups(&mut self) {
        let mut drafts = std::mem::take(&mut self.attribute_drafts);
        for step in dependency_order(drafts.len(), |group| drafts[group].groups()) {
            let span = self.schema.attribute_groups[step.item].span;
            let cycle = (
                "src-attribute_group.3",
                "this attribute group contains itself",
            );
            if self.admit(&step, 0, span, cycle) {
                let draft = std::mem::take(&mut drafts[step.item]);
                let expanded = self.expand_attributes(draft, "ag-props-correct.2");
                let group = &mut self.schema.attribute_groups[step.item];
                (group.attributes, group.wildcard) = expanded;
            }
        }
    }

    /// The types that must be finished before this one.
    fn foundations(&self, id: TypeId) -> Vec<usize> {
        let defined = &self.schema[id];
        let mut needed = vec![defined.base];
        match (&defined.kind, self.complex_drafts.get(&id)) {
            (TypeKind::Simple(simple), _) => needed.extend(simple.variety.parts()),
            (_, Some(draft)) => {
                if let ContentDraft::Simple { inline, .. } = draft.content {
                    needed.extend(inline);
                }
            }
            (_, None) => needed.clear(),
        }
        needed.into_iter().map(|id| id.0 as usize).collect()
    }

    fn finish_types(&mut self, mut groups: Vec<Extent>) {
        let count = self.schema.types.len();
        let mut extents = vec![Extent::default(); count];
        for step in dependency_order(count, |item| self.foundations(TypeId(item as u32))) {
            let id = TypeId(step.item as u32);
            if crate::simple::built_in_name(id).is_some() {
                continue;
            }
            let extent = Extent::around(self.foundations(id).into_iter().map(|item| extents[item]));
            let span = self.schema[id].span;
            let draft = self.complex_drafts.remove(&id);
            let rule = draft
                .as_ref()
                .map_or("st-props-correct.2", |_| "ct-props-correct.3");
            let is_sound = self.admit(
                &step,
                extent.depth,
                span,
                (rule, "this type is defined in terms of itself"),
            );
            if let Some(draft) = draft {
                if !is_sound {
                    self.schema[id].base = self.unresolved_type();
                }
                self.inherit(id, draft);
                self.limit_content(id, &mut groups);
            } else if !(is_sound
                && self.admit_parts(extent.parts, span)
                && self.finish_simple_type(id))
            {
                self.abandon_simple_type(id);
            }
            if is_sound {
                extents[step.item] = extent;
            }
        }
    }

    fn limit_content(&mut self, id: TypeId, groups: &mut Vec<Extent>) {
        // Extension has made new groups out of measured ones.
        for group in &self.schema.groups[groups.len()..] {
            groups.push(Extent::of_particles(&group.particles, groups));
        }
        let Some(particle) = self.schema.particle(id) else {
            return;
        };
        let (extent, span) = (Extent::of_particle(particle, groups), self.schema[id].span);
        if !(self.admit_depth(extent.depth, span) && self.admit_parts(extent.parts, span))
            && let TypeKind::Complex(complex) = &mut self.schema[id].kind
        {
            complex.content = Content::Empty;
            self.schema.unresolved.insert(id);
        }
    }

    /// Gives a restriction the variety of its base. Returns whether all it builds on is usable.
    pub(super) fn finish_simple_type(&mut self, id: TypeId) -> bool {
        for foundation in self
            .foundations(id)
            .into_iter()
            .map(|item| TypeId(item as u32))
        {
            if self.schema.simple(foundation).is_none() {
                let message = format!(
                    "a simple type cannot be built on {}, which is complex",
                    self.schema.describe(foundation)
                );
                self.error("st-props-correct.1", self.schema[id].span, message);
                return false;
            }
            if self.schema.unresolved.contains(&foundation) {
                return false;
            }
        }
        let inherited = self
            .schema
            .simple(self.schema[id].base)
            .map(|base| base.variety.clone());
        if let (Some(inherited), TypeKind::Simple(simple)) = (inherited, &mut self.schema[id].kind)
            && inherited != Variety::Atomic
        {
            simple.variety = inherited;
        }
        true
    }

    fn require_simple_type(&mut self, id: AttributeId) {
        let attribute = &self.schema[id];
        if self.schema.simple(attribute.r#type).is_none() {
            let message = format!(
                "an attribute needs a simple type, but {} is complex",
                self.schema.describe(attribute.r#type)
            );
            self.error("src-resolve", attribute.span, message);
            self.schema[id].r#type = self.unresolved_type();
        }
    }
}
