//! Where `all` may stand, and that one name has one type within a content model.

use foldhash::{HashMap, HashSet};

use super::Checker;
use crate::diagnostic::Repair;
use crate::model::{Compositor, ElementId, GroupId, Name, Particle, Term, TypeId};
use crate::version::SWITCH;
use crate::{Diagnostic, Span};

/// The elements met in one content model.
#[derive(Default)]
struct Declarations<'a> {
    types: HashMap<&'a Name, (TypeId, Span)>,
    groups: HashSet<GroupId>,
}

impl<'a> Checker<'a> {
    pub(super) fn check_content_models(&mut self) {
        let schema = self.schema;
        for group in &schema.groups {
            let in_all = group.compositor == Compositor::All;
            for particle in &group.particles {
                let is_once = (particle.min, particle.max) == (1, Some(1));
                let message = match (in_all, self.is_all(particle)) {
                    (false, true) if schema.version.is_1_1() => {
                        "an `all` group can only be a type's whole content model, or stand in or extend another `all`"
                    }
                    (false, true) => {
                        "an `all` group must be a type's whole content model, so it cannot be nested or extended"
                    }
                    (true, is_all)
                        if matches!(particle.term, Term::Group(_)) && !(is_all && is_once) =>
                    {
                        "a group in `all` must be an `all` group that occurs exactly once"
                    }
                    _ => continue,
                };
                let error = Diagnostic::error("cos-all-limited.1.2", particle.span, message);
                let extends_all = group.particles.len() == 2
                    && group.particles.iter().all(|own| self.is_all(own));
                self.report(if extends_all && !schema.version.is_1_1() {
                    error.note(SWITCH)
                } else {
                    error
                });
            }
        }
        let mut covered = HashSet::default();
        for particle in schema.type_ids().filter_map(|id| schema.particle(id)) {
            if self.is_all(particle) && particle.max != Some(1) {
                self.report(Diagnostic::error(
                    "cos-all-limited.1.2",
                    particle.span,
                    "an `all` group cannot repeat",
                ));
            }
            if let Term::Group(id) = particle.term {
                self.check_consistency(id, &mut covered);
            }
        }
        for id in schema.group_ids().filter(|&id| schema[id].name.is_some()) {
            self.check_consistency(id, &mut covered);
        }
    }

    fn is_all(&self, particle: &Particle) -> bool {
        matches!(particle.term, Term::Group(id) if self.schema[id].compositor == Compositor::All)
    }

    /// Checks a group, unless it is `covered` as part of a larger one.
    fn check_consistency(&mut self, id: GroupId, covered: &mut HashSet<GroupId>) {
        if !covered.contains(&id) {
            let mut met = Declarations::default();
            self.visit_group(id, &mut met);
            covered.extend(met.groups);
        }
    }

    fn visit_group(&mut self, id: GroupId, met: &mut Declarations<'a>) {
        if !met.groups.insert(id) {
            return;
        }
        let schema = self.schema;
        for particle in &schema[id].particles {
            match particle.term {
                Term::Group(inner) => self.visit_group(inner, met),
                Term::Element(head) => {
                    for element in schema.with_substitutes(head) {
                        self.visit_element(element, particle.span, met);
                    }
                }
                Term::Wildcard(_) => {}
            }
        }
    }

    fn visit_element(&mut self, id: ElementId, span: Span, met: &mut Declarations<'a>) {
        let element = &self.schema[id];
        let (first_type, first) = *met
            .types
            .entry(&element.name)
            .or_insert((element.r#type, span));
        if first_type != element.r#type
            && !self.is_unresolved(first_type)
            && !self.is_unresolved(element.r#type)
        {
            let message = format!(
                "the element `{}` has two different types in one content model",
                element.name.local
            );
            let error = Diagnostic::error("cos-element-consistent", span, message);
            self.report(
                error
                    .related(first, "the other declaration")
                    .repairable(Repair::TwoTypes),
            );
        }
    }
}
