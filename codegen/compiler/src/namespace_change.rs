//! A schema as it would be in other namespaces, so that two versions can be compared as one.

use std::collections::BTreeMap;

use crate::model::{
    Content, Literal, Name, Namespaces, Particle, Schema, Term, TypeKind, ValueConstraint, Wildcard,
};
use crate::{Compiled, Limits, lower, simple};

impl Compiled {
    /// The same schema, with each namespace that is a key of `moves` replaced by its value. Ids and
    /// spans stay as they are. No declaration may be in one of the new namespaces yet.
    #[doc(hidden)]
    pub fn moved(&self, moves: &BTreeMap<String, String>, limits: &Limits) -> Self {
        let mut schema = self.schema.clone();
        Moves(moves).schema(&mut schema);
        // The schema has been checked, so these could only repeat what was said then.
        let mut diagnostics = Vec::new();
        let simple = simple::compile(&schema, limits, &mut diagnostics);
        Self {
            tables: lower::lower(&schema, simple, &mut diagnostics),
            schema,
            services: self.services.clone(),
            sources: self.sources.clone(),
            warnings: self.warnings.clone(),
            generated_size: self.generated_size,
        }
    }
}

struct Moves<'a>(&'a BTreeMap<String, String>);

impl Moves<'_> {
    fn schema(&self, schema: &mut Schema) {
        for ty in &mut schema.types {
            ty.name.iter_mut().for_each(|name| self.name(name));
            self.type_kind(&mut ty.kind);
        }
        for element in &mut schema.elements {
            self.name(&mut element.name);
            self.preset(&mut element.constraint);
            let tests = element
                .alternatives
                .iter_mut()
                .flat_map(|own| &mut own.test);
            tests.for_each(|test| self.literal(test));
        }
        for id in schema.element_ids() {
            let mut substitutes = std::mem::take(&mut schema[id].substitutes);
            substitutes.sort_by_key(|&member| &schema[member].name);
            schema[id].substitutes = substitutes;
        }
        for attribute in &mut schema.attributes {
            self.name(&mut attribute.name);
            self.preset(&mut attribute.constraint);
        }
        for group in &mut schema.groups {
            (group.particles.iter_mut()).for_each(|particle| self.particle(particle));
        }
        for constraint in &mut schema.identity_constraints {
            self.name(&mut constraint.name);
            self.literal(&mut constraint.selector);
            (constraint.fields.iter_mut()).for_each(|field| self.literal(field));
        }
        for notation in &mut schema.notations {
            self.name(&mut notation.name);
        }
        for (from, to) in self.0 {
            if let Some(prefix) = schema.prefixes.remove(from).filter(|_| !to.is_empty()) {
                schema.prefixes.insert(to.clone(), prefix);
            }
        }
    }

    fn type_kind(&self, kind: &mut TypeKind) {
        match kind {
            TypeKind::Simple(simple) => {
                (simple.facets.iter_mut()).for_each(|facet| self.literal(&mut facet.value));
            }
            TypeKind::Complex(complex) => {
                (complex.attributes.iter_mut()).for_each(|used| self.preset(&mut used.constraint));
                (complex.assertions.iter_mut()).for_each(|own| self.literal(&mut own.value));
                (complex.attribute_wildcard.iter_mut()).for_each(|any| self.wildcard(any));
                (complex.open_content.iter_mut())
                    .for_each(|open| self.wildcard(&mut open.wildcard));
                if let Content::Elements { particle, .. } = &mut complex.content {
                    self.particle(particle);
                }
            }
        }
    }

    fn particle(&self, particle: &mut Particle) {
        if let Term::Wildcard(wildcard) = &mut particle.term {
            self.wildcard(wildcard);
        }
    }

    fn wildcard(&self, wildcard: &mut Wildcard) {
        let mut excluded = Vec::from_iter(std::mem::take(&mut wildcard.excluded.names));
        excluded.iter_mut().for_each(|name| self.name(name));
        wildcard.excluded.names.extend(excluded);
        match &mut wildcard.namespaces {
            Namespaces::Any => {}
            Namespaces::Not(namespace) => self.namespace(namespace),
            Namespaces::Only(listed) | Namespaces::Except(listed) => {
                listed.iter_mut().for_each(|one| self.namespace(one));
                listed.sort();
                listed.dedup();
            }
        }
    }

    fn preset(&self, preset: &mut Option<ValueConstraint>) {
        (preset.iter_mut()).for_each(|preset| self.literal(&mut preset.value));
    }

    fn literal(&self, literal: &mut Literal) {
        let moved = |(prefix, namespace): &(String, String)| {
            let namespace = self.0.get(namespace).unwrap_or(namespace);
            (prefix.clone(), namespace.clone())
        };
        literal.namespaces = literal.namespaces.iter().map(moved).collect();
    }

    fn name(&self, name: &mut Name) {
        self.namespace(&mut name.namespace);
    }

    fn namespace(&self, namespace: &mut String) {
        if let Some(moved) = self.0.get(namespace) {
            namespace.clone_from(moved);
        }
    }
}
