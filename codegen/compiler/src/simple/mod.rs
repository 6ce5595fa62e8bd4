//! Simple types: the built-in ones, the rules for facets, and the table that checks values.

mod built_in;
mod counts;
mod patterns;
mod range;
mod restriction;
#[cfg(test)]
mod tests;
mod variety;
mod zone;

pub use built_in::{built_in_id, built_in_name, built_in_of, built_in_types};
use foldhash::HashSet;
use xsdc_engine::names::PrefixList;
use xsdc_engine::simple::{Lexical, Rule, Shape, SimpleTable};

use crate::model::{Facet, FacetKind, Name, Schema, TypeId};
use crate::order::dependency_order;
use crate::{Diagnostic, Limits, Span};

/// Builds the table of all simple types, and reports each broken rule about them.
///
/// A facet that breaks a rule is left out, so the table can be used to find further faults.
pub fn compile(schema: &Schema, limits: &Limits, diagnostics: &mut Vec<Diagnostic>) -> SimpleTable {
    let (patterns, pattern_ids) = patterns::compile(schema, limits, diagnostics);
    let mut builder = Builder {
        schema,
        limits,
        diagnostics,
        table: SimpleTable {
            xsd_1_1: schema.version.is_1_1(),
            rules: vec![Rule::default(); schema.types.len()],
            patterns,
            ..SimpleTable::default()
        },
        facts: vec![DerivationFacts::default(); schema.types.len()],
        pattern_ids,
        notations: schema.notations.iter().map(|it| &it.name).collect(),
    };
    for step in dependency_order(schema.types.len(), |item| parts(schema, item)) {
        builder.add(TypeId(step.item as u32));
    }
    builder.check_notation_uses();
    builder.table
}

/// The types that a simple type is made from: its base, or else its item type or members.
fn parts(schema: &Schema, item: usize) -> Vec<usize> {
    let id = TypeId(item as u32);
    let parts = match (schema.simple(id), &schema[id].base) {
        (None, _) => &[],
        (Some(simple), &TypeId::ANY_SIMPLE_TYPE) => simple.variety.parts(),
        (_, base) => std::slice::from_ref(base),
    };
    parts.iter().rev().map(|part| part.0 as usize).collect()
}

struct Builder<'a> {
    schema: &'a Schema,
    limits: &'a Limits,
    diagnostics: &'a mut Vec<Diagnostic>,
    table: SimpleTable,
    facts: Vec<DerivationFacts>,
    /// For each type, the patterns of its own step of derivation.
    pattern_ids: Vec<Option<u32>>,
    notations: HashSet<&'a Name>,
}

/// What the rules for deriving from a type need to know, beyond its [`Rule`].
#[derive(Debug, Clone, Default)]
struct DerivationFacts {
    /// The nearest facet of each kind, by [`FacetKind`].
    facets: [Option<FacetSetting>; FacetKind::FractionDigits as usize + 1],
    /// Whether the type stands in for, or restricts, one that is missing, so that its facets
    /// cannot be judged.
    unresolved: bool,
    /// Whether the type is a list, or a union with one among its members at any depth.
    holds_list: bool,
    /// How deep unions nest within the type.
    union_depth: usize,
    /// How many members a check may have to try.
    union_size: usize,
}

#[derive(Debug, Clone, Copy)]
struct FacetSetting {
    /// A count, or an index into the table's bounds.
    value: u64,
    fixed: bool,
    span: Span,
}

impl DerivationFacts {
    fn get(&self, kind: FacetKind) -> Option<FacetSetting> {
        self.facets[kind as usize]
    }

    /// Records a facet. Once fixed, always fixed.
    fn set(&mut self, facet: &Facet, value: u64) {
        let fixed = facet.fixed
            || self
                .get(facet.kind)
                .is_some_and(|inherited| inherited.fixed);
        self.facets[facet.kind as usize] = Some(FacetSetting {
            value,
            fixed,
            span: facet.value.span,
        });
    }
}

/// An error at `facet`, pointing also at the facet that it conflicts with.
fn conflict(
    rule: &'static str,
    facet: &Facet,
    message: String,
    other: (FacetKind, FacetSetting),
) -> Diagnostic {
    let error = Diagnostic::error(rule, facet.value.span, message);
    match other.1.span {
        Span::NOWHERE => error,
        span => error.related(span, format!("`{}` is set here", other.0.name())),
    }
}

impl Builder<'_> {
    fn add(&mut self, id: TypeId) {
        let Some(simple) = self.schema.simple(id) else {
            return;
        };
        let definition = &self.schema[id];
        self.check_foundations(id);
        let (mut rule, mut facts) = match definition.base {
            TypeId::ANY_TYPE | TypeId::ANY_SIMPLE_TYPE => self.start(id, simple),
            base if self.facts[base.0 as usize].unresolved => self.restrict(id, base, &[]),
            base => self.restrict(id, base, &simple.facets),
        };
        facts.unresolved |= self.schema.unresolved.contains(&id);
        rule.name = definition
            .name
            .as_ref()
            .map_or_else(String::new, |name| name.local.clone());
        if let Some(name) = built_in_name(id) {
            rule.name.insert_str(0, "xs:");
            rule.built_in = id.0;
            built_in::refine(name, &mut rule, &mut facts, &mut self.table);
        }
        self.table.rules[id.0 as usize] = rule;
        if self.schema.version.is_1_1() && built_in_name(id) == Some("NOTATION") {
            self.list_notations(id);
        }
        self.facts[id.0 as usize] = facts;
    }

    /// XSD 1.1 lets a declaration name `xs:NOTATION` itself, whose values are the schema's notations.
    fn list_notations(&mut self, id: TypeId) {
        let spelled = |name: &Name| match name.namespace.as_str() {
            "" => (name.local.clone(), Vec::new()),
            namespace => (
                format!("n:{}", name.local),
                vec![("n".to_owned(), namespace.to_owned())],
            ),
        };
        let all: Vec<_> = self
            .schema
            .notations
            .iter()
            .map(|own| spelled(&own.name))
            .collect();
        let values = all
            .iter()
            .map(|(text, prefixes)| (text.as_str(), PrefixList(prefixes)));
        let listed = (!all.is_empty()).then(|| self.table.add_enumeration(id.0, values));
        self.table.rules[id.0 as usize].enumeration = listed;
    }

    /// Only a type that lists its notations may be the type of a declaration.
    fn check_notation_uses(&mut self) {
        let elements = self
            .schema
            .elements
            .iter()
            .map(|element| (element.r#type, element.span));
        let attributes = self
            .schema
            .attributes
            .iter()
            .map(|attribute| (attribute.r#type, attribute.span));
        let unlisted = built_in_id("NOTATION").and_then(|id| self.table.rule(id.0).enumeration);
        for (id, span) in elements.chain(attributes) {
            let rule = self.table.rule(id.0);
            if rule.shape == Shape::Atomic(Lexical::Notation) && rule.enumeration == unlisted {
                let message =
                    "xs:NOTATION can only be used through a restriction with `enumeration` facets";
                // XSD 1.1 finds no fault with a declaration that merely names the built-in type.
                let report = match self.schema.version.is_1_1() && built_in_name(id).is_some() {
                    true => Diagnostic::warning,
                    false => Diagnostic::error,
                };
                self.diagnostics
                    .push(report("enumeration-required-notation", span, message));
            }
        }
    }
}
