//! What the sampler and the diff ask about simple types.

use std::sync::OnceLock;

use xsdc_compiler::Compiled;
use xsdc_compiler::model::{Facet, FacetKind, Literal, Schema, TypeId, Variety};
use xsdc_engine::names::PrefixList;
use xsdc_engine::simple::{Bound, Lexical, Reference, Rule, Shape, SimpleTable, Spacing};

use super::pattern::Pattern;

/// The text of an attribute or element.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Value {
    pub text: String,
    /// The prefixes that the text needs, with their namespaces. The empty prefix stands for a name
    /// that must stay in no namespace.
    pub(crate) namespaces: Vec<(String, String)>,
    /// Whether any other valid value would do as well, so that it may be changed to suit a key.
    pub(crate) is_free: bool,
}

impl Value {
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    pub(crate) fn free(text: String) -> Self {
        Self {
            is_free: true,
            ..Self::new(text)
        }
    }

    /// Another text with the same prefixes.
    pub fn with_text(&self, text: String) -> Self {
        Self {
            text,
            ..self.clone()
        }
    }

    /// Adds an item to a list.
    pub(super) fn push_item(&mut self, item: Self) {
        let gap = if self.text.is_empty() { "" } else { " " };
        self.text.extend([gap, &item.text]);
        for bound in item.namespaces {
            if !self.namespaces.contains(&bound) {
                self.namespaces.push(bound);
            }
        }
    }
}

pub struct SimpleTypes<'a> {
    schema: &'a Schema,
    pub table: &'a SimpleTable,
    /// For each type. Like the next two, it is filled in when it is first needed.
    pub(super) stocks: Vec<OnceLock<Vec<Value>>>,
    pub(super) examples: Vec<OnceLock<Option<Value>>>,
    /// For each pattern of the table.
    parsed: Vec<OnceLock<Option<Pattern>>>,
}

impl<'a> SimpleTypes<'a> {
    pub(crate) fn new(compiled: &'a Compiled) -> Self {
        let (schema, table) = (&compiled.schema, &compiled.tables.simple);
        Self {
            schema,
            table,
            stocks: vec![OnceLock::new(); schema.types.len()],
            examples: vec![OnceLock::new(); schema.types.len()],
            parsed: (table.patterns.patterns.iter().map(|_| OnceLock::new())).collect(),
        }
    }

    pub fn rule(&self, ty: TypeId) -> &'a Rule {
        self.table.rule(ty.0)
    }

    /// The item type of a list, or the members of a union.
    pub fn parts(&self, ty: TypeId) -> &'a [TypeId] {
        self.schema
            .simple(ty)
            .map_or(&[], |simple| simple.variety.parts())
    }

    /// The members of a union, and none for another type.
    pub fn members(&self, ty: TypeId) -> &'a [TypeId] {
        match self.schema.simple(ty).map(|simple| &simple.variety) {
            Some(Variety::Union(members)) => members,
            _ => &[],
        }
    }

    /// `None` for a list or a union.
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
        Some(&self.table.bounds[index? as usize])
    }

    /// The sources of all patterns, inherited ones too.
    pub fn patterns(&self, ty: TypeId) -> Vec<&'a str> {
        let source = |id| self.table.patterns.source(id);
        self.pattern_ids(ty).map(source).collect()
    }

    pub(super) fn parsed_patterns(&self, ty: TypeId) -> Vec<&Pattern> {
        let parsed = |id| {
            let parse = || Pattern::new(self.table.patterns.source(id));
            self.parsed[id as usize].get_or_init(parse).as_ref()
        };
        self.pattern_ids(ty).filter_map(parsed).collect()
    }

    fn pattern_ids(&self, ty: TypeId) -> impl Iterator<Item = u32> {
        let step = |index: Option<u32>| Some(self.table.pattern_steps[index? as usize]);
        let steps = std::iter::successors(step(self.rule(ty).pattern_step), move |&(_, next)| {
            step(next)
        });
        steps.map(|(pattern, _)| pattern)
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
                .map(|facet| self.literal(base, &facet.value))
                .collect(),
        )
    }

    /// A literal of the schema, in a form that needs no default namespace.
    pub fn literal(&self, ty: TypeId, literal: &Literal) -> Value {
        let (prefixes, mut scratch) = (PrefixList(&literal.namespaces), String::new());
        let text = (self.table).normalize(ty.0, &literal.text, &prefixes, &mut scratch);
        let mut value = Value::new(text);
        if !self.holds_names(ty, literal) {
            return value;
        }
        let words = literal.text.split_ascii_whitespace().map(|word| {
            let (prefix, local) = word.split_once(':').unwrap_or(("", word));
            let bound = literal
                .namespaces
                .iter()
                .rfind(|(declared, _)| declared == prefix);
            let Some((_, namespace)) = bound.filter(|(_, namespace)| !namespace.is_empty()) else {
                value.namespaces.push(Default::default());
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

    /// Whether a literal is read as qualified names. In a union that depends on the member.
    fn holds_names(&self, ty: TypeId, literal: &Literal) -> bool {
        let prefixes = PrefixList(&literal.namespaces);
        match self.table.union_member(ty.0, &literal.text, &prefixes) {
            Some(place) => self.holds_names(self.members(ty)[place as usize], literal),
            None => self.rule(ty).uses_prefixes,
        }
    }

    pub fn accepts(&self, ty: TypeId, value: &Value) -> bool {
        let prefixes = PrefixList(&value.namespaces);
        self.table
            .check(ty.0, &value.text, &prefixes, &mut String::new())
            .is_ok()
    }

    /// Bytes that are equal for equal values, also between two schemas.
    pub fn key(&self, ty: TypeId, value: &Value) -> Vec<u8> {
        let mut key = Vec::new();
        (self.table).key(ty.0, &value.text, &PrefixList(&value.namespaces), &mut key);
        key
    }

    /// The names of one kind in a valid value, such as its IDs.
    pub(crate) fn references(&self, ty: TypeId, value: &Value, wanted: Reference) -> Vec<String> {
        let (mut names, prefixes) = (Vec::new(), PrefixList(&value.namespaces));
        (self.table).references(ty.0, &value.text, &prefixes, &mut |kind, name| {
            names.extend((kind == wanted).then(|| name.to_owned()));
        });
        names
    }

    /// Whether the type, its item type or one of its members is a reference of this kind.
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
