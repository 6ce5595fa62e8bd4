//! Finishes definitions in dependency order, and cuts what is circular, too deep or too large.

use super::Resolver;
use super::complex::ContentDraft;
use crate::model::{AttributeId, Content, GroupId, Particle, Term, TypeId, TypeKind, Variety};
use crate::order::{Visit, dependency_order};
use crate::{Diagnostic, Span};

/// How deep a definition nests, and how many parts it has when written out.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct ExpandedSize {
    pub depth: usize,
    parts: usize,
}

impl ExpandedSize {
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
        self.link_shared_constraints();
        let groups = self.finish_groups();
        self.finish_attribute_groups();
        self.finish_types(groups);
        for id in self.schema.attribute_ids() {
            self.require_simple_type(id);
        }
        self.finish_substitution_groups();
    }

    /// Reports a definition that closes a cycle or nests too deep. The caller must then cut its
    /// dependency, and gets `false`.
    pub(super) fn check_dependency(
        &mut self,
        visit: &Visit,
        depth: usize,
        span: Span,
        cycle: (&'static str, &str),
    ) -> bool {
        if visit.closes_cycle {
            self.error(cycle.0, span, cycle.1);
        }
        !visit.closes_cycle && self.check_depth(depth, span)
    }

    fn check_depth(&mut self, depth: usize, span: Span) -> bool {
        let limit = self.limits.schema_depth;
        if depth > limit {
            let message = format!("definitions build on one another more than {limit} deep");
            let error = Diagnostic::error("limit", span, message);
            self.diagnostics
                .push(error.note("the limit `schema_depth` can be raised"));
        }
        depth <= limit
    }

    fn finish_groups(&mut self) -> Vec<ExpandedSize> {
        let groups = &self.schema.groups;
        let inner = |particle: &Particle| match particle.term {
            Term::Group(id) => Some(id.0 as usize),
            _ => None,
        };
        let mut sizes = vec![ExpandedSize::default(); groups.len()];
        let order = dependency_order(groups.len(), |group| {
            groups[group].particles.iter().filter_map(inner).collect()
        });
        for visit in order {
            let group = &self.schema.groups[visit.item];
            let (size, span) = (
                ExpandedSize::of_particles(&group.particles, &sizes),
                group.span,
            );
            // An anonymous group is counted as part of what holds it.
            let counted = group.name.as_ref().map_or(0, |_| size.parts);
            let cycle = ("mg-props-correct.2", "this group contains itself");
            if self.check_dependency(&visit, size.depth, span, cycle)
                && self.count_parts(counted, span)
            {
                sizes[visit.item] = size;
            } else {
                self.schema.groups[visit.item].particles.clear();
            }
        }
        for (_, GroupId(original)) in self.schema.group_restrictions.clone() {
            let original = original as usize;
            if !self.count_parts(sizes[original].parts, self.schema.groups[original].span) {
                self.schema.group_restrictions.clear();
            }
        }
        sizes
    }

    fn finish_attribute_groups(&mut self) {
        let mut drafts = std::mem::take(&mut self.attribute_drafts);
        if self.schema.version.is_1_1() {
            self.open_cycles(&mut drafts);
        }
        for visit in dependency_order(drafts.len(), |group| drafts[group].groups()) {
            let span = self.schema.attribute_groups[visit.item].span;
            let cycle = (
                "src-attribute_group.3",
                "this attribute group contains itself",
            );
            if self.check_dependency(&visit, 0, span, cycle) {
                let draft = std::mem::take(&mut drafts[visit.item]);
                let expanded = self.expand_attributes(draft, "ag-props-correct.2");
                let group = &mut self.schema.attribute_groups[visit.item];
                (group.attributes, group.wildcard) = expanded;
            }
        }
    }

    /// The types that must be finished before this one.
    fn dependencies(&self, id: TypeId) -> Vec<usize> {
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

    fn finish_types(&mut self, mut groups: Vec<ExpandedSize>) {
        let count = self.schema.types.len();
        let mut sizes = vec![ExpandedSize::default(); count];
        for visit in dependency_order(count, |item| self.dependencies(TypeId(item as u32))) {
            let id = TypeId(visit.item as u32);
            if crate::simple::built_in_name(id).is_some() {
                continue;
            }
            let size =
                ExpandedSize::around(self.dependencies(id).into_iter().map(|item| sizes[item]));
            let span = self.schema[id].span;
            let draft = self.complex_drafts.remove(&id);
            let rule = draft
                .as_ref()
                .map_or("st-props-correct.2", |_| "ct-props-correct.3");
            let is_sound = self.check_dependency(
                &visit,
                size.depth,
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
                && self.count_parts(size.parts, span)
                && self.finish_simple_type(id))
            {
                self.abandon_simple_type(id);
            }
            if is_sound {
                sizes[visit.item] = size;
            }
        }
    }

    fn limit_content(&mut self, id: TypeId, groups: &mut Vec<ExpandedSize>) {
        // Extension has made new groups out of measured ones.
        for group in &self.schema.groups[groups.len()..] {
            groups.push(ExpandedSize::of_particles(&group.particles, groups));
        }
        let Some(particle) = self.schema.particle(id) else {
            return;
        };
        let (size, span) = (
            ExpandedSize::of_particle(particle, groups),
            self.schema[id].span,
        );
        if !(self.check_depth(size.depth, span) && self.count_parts(size.parts, span))
            && let TypeKind::Complex(complex) = &mut self.schema[id].kind
        {
            (complex.content, complex.open_content) = (Content::Empty, None);
            self.schema.unresolved.insert(id);
        }
    }

    /// Gives a restriction the variety of its base. Returns whether all it builds on is usable.
    pub(super) fn finish_simple_type(&mut self, id: TypeId) -> bool {
        for foundation in self
            .dependencies(id)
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
