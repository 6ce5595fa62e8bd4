//! Shapes for simple types.

use std::collections::HashSet;

use xsdc_compiler::built_in_name as xsd_name;
use xsdc_compiler::model::{Facet, FacetKind, Name, SimpleType, TypeId, Variety};
use xsdc_engine::names::NoPrefixes;

use super::lineage::{
    atoms, built_in, built_in_name, defines_variety, enumeration, lineage, member_word, origin,
    variety,
};
use super::planner::Planner;
use super::spelling::{Case, Words};
use super::{ItemId, Member, Naming, Occurs, Shape, Slot, Source, Ty, docs, summaries};

impl Planner<'_> {
    pub fn same_as_simple(&mut self, id: TypeId, simple: &SimpleType) -> Option<Ty> {
        match &simple.variety {
            _ if !simple.facets.is_empty() => None,
            _ if !defines_variety(self.schema, id) => Some(self.type_of(self.schema[id].base)),
            Variety::List(item) => Some(Ty::List(Box::new(self.type_of(*item)))),
            _ => None,
        }
    }

    pub fn fill_simple(&mut self, id: TypeId, item: ItemId) {
        let schema = self.schema;
        if let Some(same) = self.same_as(id) {
            return self.fill(item, Shape::Alias(same), Vec::new());
        }
        if let (true, Variety::Union(members)) = (defines_variety(schema, id), variety(schema, id))
        {
            let variants = self.union_variants(id, members);
            return self.fill(item, Shape::Union { schema_type: id }, variants);
        }
        if self.is_enum(id) {
            return self.fill_enumeration(id, item);
        }
        let prefixed = atoms(schema, id).contains(&Ty::Runtime("QName"));
        let value = self.restricted_value(id);
        let facets = || lineage(schema, id).flat_map(|(_, step)| &step.facets);
        let spelled = value != Ty::String
            && !prefixed
            && facets().any(|facet| facet.kind == FacetKind::Pattern);
        self.plan.items[item.0]
            .docs
            .splice(1..1, summaries::facet_list(schema, id));
        self.fill(
            item,
            Shape::Newtype {
                schema_type: id,
                value,
                spelled,
                prefixed,
            },
            Vec::new(),
        );
    }

    /// Listed values make an enum, unless one cannot be written just as the schema spells it.
    fn is_enum(&self, id: TypeId) -> bool {
        let listed = enumeration(self.schema, id);
        let mut scratch = String::new();
        let mut is_valid = |facet: &&Facet| {
            self.simple
                .check(id.0, &facet.value.text, &NoPrefixes, &mut scratch)
                .is_ok()
        };
        (1..=self.longest_enum).contains(&listed.len())
            && !atoms(self.schema, id).contains(&Ty::Runtime("QName"))
            && listed.iter().all(&mut is_valid)
    }

    fn restricted_value(&mut self, id: TypeId) -> Ty {
        let origin = origin(self.schema, id);
        let value = match variety(self.schema, origin) {
            Variety::Atomic => built_in(&built_in_name(self.schema, id)),
            Variety::List(item) => Ty::List(Box::new(self.type_of(*item))),
            Variety::Union(_) => self.type_of(origin),
        };
        if value != Ty::Runtime("Integer") {
            return value;
        }
        match self.simple.integer_bounds(id.0) {
            (Some(low), Some(high)) if low >= 0 && u64::try_from(high).is_ok() => {
                Ty::Primitive("u64")
            }
            (Some(low), Some(high)) if i64::try_from(low).and(i64::try_from(high)).is_ok() => {
                Ty::Primitive("i64")
            }
            _ => value,
        }
    }

    fn fill_enumeration(&mut self, id: TypeId, item: ItemId) {
        let (mut variants, mut scratch) = (Vec::new(), String::new());
        for (place, facet) in (0..).zip(enumeration(self.schema, id)) {
            let written = &facet.value.text;
            let text = self
                .simple
                .check(id.0, written, &NoPrefixes, &mut scratch)
                .unwrap_or(written);
            if self.simple.enumeration_index(id.0, text, &NoPrefixes) != Some(place) {
                continue;
            }
            let naming = Naming::value(text);
            let mut variant = Member::new(
                naming,
                facet.value.span,
                Source::Literal(text.to_owned()),
                None,
            );
            variant.comment = facet.docs.comment.clone();
            let mut lines = docs::lines(docs::code(text), &facet.docs);
            // The spelling alone is worth a line only where the variant's name does not give it away.
            if lines.len() == 1
                && text.bytes().all(|byte| byte.is_ascii_lowercase())
                && !text.is_empty()
            {
                lines.clear();
            }
            variants.push(variant.described(lines));
        }
        self.fill(item, Shape::Enumeration { schema_type: id }, variants);
    }

    fn union_variants(&mut self, id: TypeId, members: &[TypeId]) -> Vec<Member> {
        let schema = self.schema;
        let union_words = self.origins.of_type(id).words;
        let mut keys = HashSet::new();
        let mut variants = Vec::new();
        let mut earlier_atoms = Vec::new();
        for &member in members {
            let name = schema[member]
                .name
                .clone()
                .unwrap_or_else(|| Name::new("", &member_word(schema, member)));
            let mut key = name.to_string();
            while !keys.insert(key.clone()) {
                key.push('\'');
            }
            let mut naming = Naming::declared(key, "type", &name, Case::Pascal);
            // `StockCode = ListedStockCode | …` reads best as `StockCode::Listed`.
            let mut short = Words::of(&name.local);
            short.0.retain(|word| !union_words.0.contains(word));
            let is_own = schema[member].name.is_some() && xsd_name(member).is_none();
            if is_own
                && short
                    .0
                    .first()
                    .is_some_and(|word| word.len() > 1 && !word.as_bytes()[0].is_ascii_digit())
            {
                naming.candidates.insert(0, short.to_case(Case::Pascal));
            }
            let listed = self.is_enum(member) && !self.mapped.contains_key(&member);
            let mut ty = self.type_of(member);
            let own_atoms = atoms(schema, member);
            if !listed && could_be_mistaken(&own_atoms, &earlier_atoms) {
                ty = Ty::Wrapped("Spelled", Box::new(ty));
            }
            earlier_atoms.extend(
                own_atoms
                    .into_iter()
                    .filter(|atom| !earlier_atoms.contains(atom))
                    .collect::<Vec<_>>(),
            );
            let variant = Member::new(
                naming,
                schema[member].span,
                Source::UnionMember {
                    schema_type: member,
                    listed,
                },
                Some(Slot::new(ty, Occurs::One)),
            );
            variants.push(variant.described(vec![format!(
                "A value of the member {}.",
                docs::code(&name.local)
            )]));
        }
        variants
    }
}

/// Whether a member's usual spelling could read back as another kind of value: the integer `01`
/// must not become the boolean `1`.
fn could_be_mistaken(own: &[Ty], earlier: &[Ty]) -> bool {
    let kind = |ty: &Ty| match ty {
        Ty::Primitive(name @ ("bool" | "f32" | "f64"))
        | Ty::Runtime(name @ ("HexBinary" | "Base64Binary" | "GYear")) => Some(*name),
        Ty::Primitive(_) | Ty::Runtime("Integer" | "Decimal") => Some("Decimal"),
        _ => None,
    };
    let differs = |own: &str| {
        earlier
            .iter()
            .filter_map(kind)
            .any(|earlier| earlier != own)
    };
    !own.contains(&Ty::Runtime("QName")) && own.iter().filter_map(kind).any(differs)
}
