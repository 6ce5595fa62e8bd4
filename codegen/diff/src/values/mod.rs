//! Simple types as sets of texts.

mod inclusion;
mod language;
mod meaning;
mod samples;

use xsdc_compiler::model::{Facet, FacetKind, Literal, Schema, TypeId, Variety};
use xsdc_runtime::internal::names::PrefixList;
use xsdc_runtime::internal::simple::{Bound, Lexical, Reference, Rule, Shape, Spacing};

pub(crate) use self::inclusion::Aspect;
use crate::side::Side;

/// A text, and the prefixes that it needs.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Value {
    pub text: String,
    pub namespaces: Vec<(String, String)>,
}

impl Value {
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            namespaces: Vec::new(),
        }
    }

    fn with_text(&self, text: String) -> Self {
        Self {
            text,
            namespaces: self.namespaces.clone(),
        }
    }
}

/// The members of a union; none for another type.
pub(crate) fn members(schema: &Schema, ty: TypeId) -> &[TypeId] {
    match schema.simple(ty).map(|simple| &simple.variety) {
        Some(Variety::Union(members)) => members,
        _ => &[],
    }
}

impl<'a> Side<'a> {
    pub fn rule(&self, ty: TypeId) -> &'a Rule {
        self.simple.rule(ty.0)
    }

    /// The item type of a list, or the members of a union.
    pub fn parts(&self, ty: TypeId) -> &'a [TypeId] {
        self.schema
            .simple(ty)
            .map_or(&[], |simple| simple.variety.parts())
    }

    pub fn lexical(&self, ty: TypeId) -> Option<Lexical> {
        match self.rule(ty).shape {
            Shape::Atomic(lexical) => Some(lexical),
            _ => None,
        }
    }

    pub fn spacing(&self, ty: TypeId) -> Spacing {
        self.rule(ty).spacing.min(Spacing::Collapse)
    }

    /// Whether each value has one normalised spelling.
    pub fn is_textual(&self, ty: TypeId) -> bool {
        self.lexical(ty)
            .is_some_and(|lexical| matches!(lexical.primitive(), Lexical::String | Lexical::AnyUri))
    }

    pub fn bound(&self, index: Option<u32>) -> Option<&'a Bound> {
        Some(&self.simple.bounds[index? as usize])
    }

    /// The sources of all patterns, inherited ones too.
    pub fn patterns(&self, ty: TypeId) -> Vec<&'a str> {
        let step = |index: Option<u32>| Some(self.simple.pattern_steps[index? as usize]);
        let steps =
            std::iter::successors(step(self.rule(ty).pattern_step), |&(_, next)| step(next));
        steps
            .map(|(pattern, _)| self.simple.patterns.source(pattern))
            .collect()
    }

    /// The facets of these kinds on the nearest step of derivation that has any, and its base.
    pub fn facets(&self, ty: TypeId, kinds: &[FacetKind]) -> Option<(TypeId, Vec<&'a Facet>)> {
        self.schema.ancestry(ty).find_map(|step| {
            let facets = self.schema.simple(step)?.facets.iter();
            let facets: Vec<_> = facets.filter(|facet| kinds.contains(&facet.kind)).collect();
            (!facets.is_empty()).then_some((self.schema[step].base, facets))
        })
    }

    /// The values of the enumeration, if there is one.
    pub fn listed(&self, ty: TypeId) -> Option<Vec<Value>> {
        let (base, facets) = self.facets(ty, &[FacetKind::Enumeration])?;
        Some(
            facets
                .iter()
                .map(|facet| self.value(base, &facet.value))
                .collect(),
        )
    }

    /// A literal of the schema, in a form that needs no default namespace.
    pub fn value(&self, ty: TypeId, literal: &Literal) -> Value {
        let mut value = Value::new(self.rule(ty).spacing.apply(&literal.text));
        if !self.rule(ty).uses_prefixes {
            return value;
        }
        let words = literal.text.split_ascii_whitespace().map(|word| {
            let (prefix, local) = word.split_once(':').unwrap_or(("", word));
            let bound = literal
                .namespaces
                .iter()
                .rfind(|(declared, _)| declared == prefix);
            let Some((_, namespace)) = bound.filter(|(_, namespace)| !namespace.is_empty()) else {
                return word.to_owned();
            };
            let prefix = if prefix.is_empty() { "default" } else { prefix };
            value
                .namespaces
                .push((prefix.to_owned(), namespace.clone()));
            format!("{prefix}:{local}")
        });
        value.text = words.collect::<Vec<_>>().join(" ");
        value
    }

    pub fn accepts(&self, ty: TypeId, value: &Value) -> bool {
        let prefixes = PrefixList(&value.namespaces);
        self.simple
            .check(ty.0, &value.text, &prefixes, &mut String::new())
            .is_ok()
    }

    /// Bytes that are equal for equal values, also between two schemas.
    pub fn key(&self, ty: TypeId, literal: &Literal) -> Vec<u8> {
        let mut key = Vec::new();
        self.simple.key(
            ty.0,
            &literal.text,
            &PrefixList(&literal.namespaces),
            &mut key,
        );
        key
    }

    pub fn holds_reference(&self, ty: TypeId, wanted: Reference) -> bool {
        let rule = self.rule(ty);
        rule.has_references
            && (rule.reference == Some(wanted)
                || self
                    .parts(ty)
                    .iter()
                    .any(|&part| self.holds_reference(part, wanted)))
    }
}
