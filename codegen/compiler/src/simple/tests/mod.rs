mod rules;
mod values;

use super::*;
use crate::model::{Docs, Literal, SimpleType, Type, TypeKind, Variety};

/// A schema of simple types, built without XML. The prefixes `p` and `q` are both `urn:a`.
struct Types(Schema);

fn prefixes() -> Vec<(String, String)> {
    ["p", "q"]
        .map(|prefix| (prefix.to_owned(), "urn:a".to_owned()))
        .into()
}

fn xs(name: &str) -> TypeId {
    built_in_id(name).unwrap()
}

/// `name=value`, or `name!=value` for a fixed facet.
fn facet(text: &str) -> Facet {
    use FacetKind::*;
    let kinds = [
        Length,
        MinLength,
        MaxLength,
        Pattern,
        Enumeration,
        WhiteSpace,
        MinInclusive,
        MinExclusive,
        MaxInclusive,
        MaxExclusive,
        TotalDigits,
        FractionDigits,
    ];
    let (name, value) = text.split_once('=').unwrap();
    Facet {
        kind: kinds
            .into_iter()
            .find(|&kind| kind.name() == name.trim_end_matches('!'))
            .unwrap(),
        value: Literal {
            text: value.to_owned(),
            namespaces: prefixes().into(),
            span: Span::NOWHERE,
        },
        fixed: name.ends_with('!'),
        docs: Docs::default(),
    }
}

impl Types {
    fn new() -> Self {
        Self(Schema {
            types: built_in_types(Default::default()),
            ..Schema::default()
        })
    }

    fn add(&mut self, base: TypeId, variety: Variety, facets: Vec<Facet>) -> TypeId {
        let kind = TypeKind::Simple(SimpleType { variety, facets });
        self.0.types.push(Type {
            name: None,
            base,
            kind,
            ..self.0[base].clone()
        });
        TypeId(self.0.types.len() as u32 - 1)
    }

    /// Facets are separated by `,` and steps of derivation by ` > `.
    fn restrict(&mut self, base: TypeId, steps: &str) -> TypeId {
        steps.split(" > ").fold(base, |base, step| {
            let variety = self.0.simple(base).unwrap().variety.clone();
            self.add(
                base,
                variety,
                step.split_terminator(',').map(facet).collect(),
            )
        })
    }

    fn list(&mut self, item: TypeId) -> TypeId {
        self.add(TypeId::ANY_SIMPLE_TYPE, Variety::List(item), Vec::new())
    }

    fn union(&mut self, members: &[TypeId]) -> TypeId {
        self.add(
            TypeId::ANY_SIMPLE_TYPE,
            Variety::Union(members.to_vec()),
            Vec::new(),
        )
    }

    fn broken_rules(&self) -> Vec<&'static str> {
        let mut diagnostics = Vec::new();
        compile(&self.0, &Limits::default(), &mut diagnostics);
        diagnostics
            .iter()
            .map(|diagnostic| diagnostic.rule)
            .collect()
    }

    fn table(&self) -> SimpleTable {
        let mut diagnostics = Vec::new();
        let table = compile(&self.0, &Limits::default(), &mut diagnostics);
        assert!(diagnostics.is_empty(), "{diagnostics:?}");
        table
    }
}
