//! How the components of a schema descend from one another, and hold one another.

use std::collections::{HashMap, HashSet};

use xsdc_compiler::built_in_name as xsd_name;
use xsdc_compiler::model::{
    ElementId, Facet, FacetKind, Schema, SimpleType, Term, TypeId, TypeKind, Variety,
};

use super::Ty;

/// The Rust type for one of XSD's own types.
pub(super) fn built_in(name: &str) -> Ty {
    match name {
        "anyType" => Ty::Runtime("AnyContent"),
        "boolean" => Ty::Primitive("bool"),
        "float" => Ty::Primitive("f32"),
        "double" => Ty::Primitive("f64"),
        "byte" => Ty::Primitive("i8"),
        "short" => Ty::Primitive("i16"),
        "int" => Ty::Primitive("i32"),
        "long" => Ty::Primitive("i64"),
        "unsignedByte" => Ty::Primitive("u8"),
        "unsignedShort" => Ty::Primitive("u16"),
        "unsignedInt" => Ty::Primitive("u32"),
        "unsignedLong" => Ty::Primitive("u64"),
        "integer" | "positiveInteger" | "negativeInteger" | "nonPositiveInteger"
        | "nonNegativeInteger" => Ty::Runtime("Integer"),
        "decimal" => Ty::Runtime("Decimal"),
        "dateTime" | "dateTimeStamp" => Ty::Runtime("DateTime"),
        "date" => Ty::Runtime("Date"),
        "time" => Ty::Runtime("Time"),
        "duration" | "dayTimeDuration" | "yearMonthDuration" => Ty::Runtime("Duration"),
        "gYear" => Ty::Runtime("GYear"),
        "gYearMonth" => Ty::Runtime("GYearMonth"),
        "gMonth" => Ty::Runtime("GMonth"),
        "gMonthDay" => Ty::Runtime("GMonthDay"),
        "gDay" => Ty::Runtime("GDay"),
        "hexBinary" => Ty::Runtime("HexBinary"),
        "base64Binary" => Ty::Runtime("Base64Binary"),
        "QName" | "NOTATION" => Ty::Runtime("QName"),
        "NMTOKENS" | "IDREFS" | "ENTITIES" => Ty::List(Box::new(Ty::String)),
        _ => Ty::String,
    }
}

/// A simple type's steps of restriction, itself first, up to the built-in, list or union that
/// they all restrict, which comes last.
pub(super) fn lineage(schema: &Schema, id: TypeId) -> impl Iterator<Item = (TypeId, &SimpleType)> {
    let base = |&id: &TypeId| {
        let is_last = xsd_name(id).is_some() || defines_variety(schema, id);
        (!is_last).then_some(schema[id].base)
    };
    std::iter::successors(Some(id), base).filter_map(|id| match &schema[id].kind {
        TypeKind::Simple(simple) => Some((id, simple)),
        TypeKind::Complex(_) => None,
    })
}

pub(super) fn defines_variety(schema: &Schema, id: TypeId) -> bool {
    let is_atomic =
        matches!(&schema[id].kind, TypeKind::Simple(simple) if simple.variety == Variety::Atomic);
    schema[id].base == TypeId::ANY_SIMPLE_TYPE && !is_atomic
}

pub(super) fn origin(schema: &Schema, id: TypeId) -> TypeId {
    lineage(schema, id).last().map_or(id, |(id, _)| id)
}

pub(super) fn variety(schema: &Schema, id: TypeId) -> &Variety {
    lineage(schema, id)
        .next()
        .map_or(&Variety::Atomic, |(_, simple)| &simple.variety)
}

/// The values of the nearest step that lists any.
pub(super) fn enumeration(schema: &Schema, id: TypeId) -> Vec<&Facet> {
    let listed = |(_, step): (TypeId, &'_ SimpleType)| {
        step.facets
            .iter()
            .any(|facet| facet.kind == FacetKind::Enumeration)
    };
    let nearest = lineage(schema, id).find(|&step| listed(step));
    let facets = nearest.into_iter().flat_map(|(_, step)| &step.facets);
    facets
        .filter(|facet| facet.kind == FacetKind::Enumeration)
        .collect()
}

/// The Rust types of all the built-in types that values of `id` are made of.
pub(super) fn atoms(schema: &Schema, id: TypeId) -> Vec<Ty> {
    let (mut atoms, mut waiting, mut seen) = (Vec::new(), vec![id], HashSet::new());
    while let Some(id) = waiting.pop() {
        match variety(schema, id) {
            _ if !seen.insert(id) => {}
            Variety::Atomic => atoms.push(built_in(&built_in_name(schema, id))),
            Variety::List(item) => waiting.push(*item),
            Variety::Union(members) => waiting.extend(members),
        }
    }
    atoms
}

pub(super) fn built_in_name(schema: &Schema, id: TypeId) -> String {
    schema[origin(schema, id)]
        .name
        .as_ref()
        .map_or_else(String::new, |name| name.local.clone())
}

/// What an anonymous member of a union is called.
pub(super) fn member_word(schema: &Schema, id: TypeId) -> String {
    match variety(schema, id) {
        _ if !enumeration(schema, id).is_empty() => "listed".to_owned(),
        Variety::Atomic => built_in_name(schema, id),
        Variety::List(_) => "list".to_owned(),
        Variety::Union(_) => "union".to_owned(),
    }
}

/// For each of the schema's own complex types, those whose base it is.
pub(super) fn derived_types(schema: &Schema) -> HashMap<TypeId, Vec<TypeId>> {
    let mut derived: HashMap<TypeId, Vec<TypeId>> = HashMap::new();
    let is_base: HashSet<TypeId> = schema.types.iter().map(|ty| ty.base).collect();
    for id in schema.type_ids() {
        let base = schema[id].base;
        // `xsi:type` can name an anonymous type's descendants, which a redefine may give it.
        let reachable = schema[id].name.is_some() || is_base.contains(&id);
        if reachable
            && base != TypeId::ANY_TYPE
            && matches!(schema[base].kind, TypeKind::Complex(_))
        {
            derived.entry(base).or_default().push(id);
        }
    }
    derived
}

pub(super) fn is_abstract(schema: &Schema, id: TypeId) -> bool {
    matches!(&schema[id].kind, TypeKind::Complex(complex) if complex.r#abstract)
}

/// Those of `elements` that can only be roots, since no content model refers to them.
pub(super) fn only_roots(schema: &Schema, elements: &[ElementId]) -> Vec<ElementId> {
    let particles = schema.groups.iter().flat_map(|group| &group.particles);
    let heads = particles.filter_map(|particle| match particle.term {
        Term::Element(id) => Some(id),
        _ => None,
    });
    let heads: HashSet<ElementId> = heads.collect();
    let held: HashSet<_> = heads
        .into_iter()
        .flat_map(|id| schema.with_substitutes(id))
        .collect();
    let is_root = |id: &ElementId| !held.contains(id) && !schema[*id].r#abstract;
    elements.iter().copied().filter(is_root).collect()
}
