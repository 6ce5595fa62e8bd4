//! XSD's own types, which every schema starts with.

use xsdc_engine::names::XSD_NAMESPACE;
use xsdc_engine::simple::{
    Bound, Lexical, Reference, Rule, Shape, SimpleTable, Spacing, TimeParts,
};

use super::{DerivationFacts, FacetSetting};
use crate::model::{
    ComplexType, Content, Derivation, Docs, FacetKind, Methods, Name, SimpleType, Type, TypeId,
    TypeKind, Variety,
};
use crate::{Span, XsdVersion};

/// Each type and its base, in the order of their ids.
const HIERARCHY: [(&str, &str); 51] = [
    ("anyType", "anyType"),
    ("anySimpleType", "anyType"),
    ("string", "anySimpleType"),
    ("boolean", "anySimpleType"),
    ("decimal", "anySimpleType"),
    ("float", "anySimpleType"),
    ("double", "anySimpleType"),
    ("duration", "anySimpleType"),
    ("dateTime", "anySimpleType"),
    ("time", "anySimpleType"),
    ("date", "anySimpleType"),
    ("gYearMonth", "anySimpleType"),
    ("gYear", "anySimpleType"),
    ("gMonthDay", "anySimpleType"),
    ("gDay", "anySimpleType"),
    ("gMonth", "anySimpleType"),
    ("hexBinary", "anySimpleType"),
    ("base64Binary", "anySimpleType"),
    ("anyURI", "anySimpleType"),
    ("QName", "anySimpleType"),
    ("NOTATION", "anySimpleType"),
    ("normalizedString", "string"),
    ("token", "normalizedString"),
    ("language", "token"),
    ("NMTOKEN", "token"),
    ("Name", "token"),
    ("NCName", "Name"),
    ("ID", "NCName"),
    ("IDREF", "NCName"),
    ("ENTITY", "NCName"),
    ("NMTOKENS", "anySimpleType"),
    ("IDREFS", "anySimpleType"),
    ("ENTITIES", "anySimpleType"),
    ("integer", "decimal"),
    ("nonPositiveInteger", "integer"),
    ("negativeInteger", "nonPositiveInteger"),
    ("long", "integer"),
    ("int", "long"),
    ("short", "int"),
    ("byte", "short"),
    ("nonNegativeInteger", "integer"),
    ("unsignedLong", "nonNegativeInteger"),
    ("unsignedInt", "unsignedLong"),
    ("unsignedShort", "unsignedInt"),
    ("unsignedByte", "unsignedShort"),
    ("positiveInteger", "nonNegativeInteger"),
    ("anyAtomicType", "anySimpleType"),
    ("dateTimeStamp", "dateTime"),
    ("dayTimeDuration", "duration"),
    ("yearMonthDuration", "duration"),
    ("error", "anySimpleType"),
];

/// How many of them XSD 1.0 has. There the others keep their ids, but have no names.
const IN_1_0: u32 = 46;

fn exists_in(version: XsdVersion, id: TypeId) -> bool {
    id.0 < IN_1_0 || version.is_1_1()
}

/// The id of the built-in type with this local name, if this version of XSD has it.
pub fn built_in_of(version: XsdVersion, local: &str) -> Option<TypeId> {
    built_in_id(local).filter(|&id| exists_in(version, id))
}

/// The id of the built-in type with this local name.
pub fn built_in_id(local: &str) -> Option<TypeId> {
    let place = HIERARCHY.iter().position(|(name, _)| *name == local)?;
    Some(TypeId(place as u32))
}

/// The local name of a built-in type; `None` for any other.
pub fn built_in_name(id: TypeId) -> Option<&'static str> {
    HIERARCHY.get(id.0 as usize).map(|(name, _)| *name)
}

/// The built-in types in the order of their ids. The content of `xs:anyType` is left empty.
pub fn built_in_types(version: XsdVersion) -> Vec<Type> {
    let built_in = |&(name, base): &(&str, &str)| Type {
        name: built_in_of(version, name).map(|_| Name::new(XSD_NAMESPACE, name)),
        base: built_in_id(match version.is_1_1() && is_primitive(name) {
            true => "anyAtomicType",
            false => base,
        })
        .unwrap_or(TypeId::ANY_TYPE),
        derivation: Derivation::Restriction,
        r#final: Methods::default(),
        kind: kind_of(name),
        docs: Docs::default(),
        span: Span::NOWHERE,
    };
    HIERARCHY.iter().map(built_in).collect()
}

fn is_primitive(name: &str) -> bool {
    Lexical::named(name).is_some_and(|lexical| lexical.primitive() == lexical)
}

fn kind_of(name: &str) -> TypeKind {
    let item = match name {
        "anyType" => {
            return TypeKind::Complex(ComplexType {
                r#abstract: false,
                block: Methods::default(),
                content: Content::Empty,
                open_content: None,
                attributes: Vec::new(),
                attribute_wildcard: None,
                assertions: Vec::new(),
            });
        }
        "error" => {
            let (variety, facets) = (Variety::Union(Vec::new()), Vec::new());
            return TypeKind::Simple(SimpleType { variety, facets });
        }
        "NMTOKENS" => built_in_id("NMTOKEN"),
        "IDREFS" => built_in_id("IDREF"),
        "ENTITIES" => built_in_id("ENTITY"),
        _ => None,
    };
    TypeKind::Simple(SimpleType {
        variety: item.map_or(Variety::Atomic, Variety::List),
        facets: Vec::new(),
    })
}

/// Adds what sets a built-in type apart from its base.
pub(super) fn refine(
    name: &str,
    rule: &mut Rule,
    facts: &mut DerivationFacts,
    table: &mut SimpleTable,
) {
    let mut set = |kind: FacetKind, value, fixed| {
        facts.facets[kind as usize] = Some(FacetSetting {
            value,
            fixed,
            span: Span::NOWHERE,
        });
    };
    if let Some(lexical) = Lexical::named(name) {
        rule.shape = Shape::Atomic(lexical);
        rule.uses_prefixes = matches!(lexical, Lexical::QName | Lexical::Notation);
        rule.spacing = match lexical {
            Lexical::String => Spacing::Preserve,
            Lexical::AnyUri | Lexical::Base64Binary => Spacing::Collapse,
            _ => Spacing::Trim,
        };
    }
    match name {
        "normalizedString" => rule.spacing = Spacing::Replace,
        "token" => rule.spacing = Spacing::Collapse,
        "ID" => rule.reference = Some(Reference::Id),
        "IDREF" => rule.reference = Some(Reference::IdRef),
        "ENTITY" => rule.reference = Some(Reference::Entity),
        "dayTimeDuration" => rule.time_parts = Some(TimeParts::DayTime),
        "yearMonthDuration" => rule.time_parts = Some(TimeParts::YearMonth),
        "dateTimeStamp" => {
            rule.time_parts = Some(TimeParts::Zoned);
            set(FacetKind::ExplicitTimezone, 0, true);
        }
        "integer" => set(FacetKind::FractionDigits, 0, true),
        "NMTOKENS" | "IDREFS" | "ENTITIES" => {
            rule.length.min = 1;
            set(FacetKind::MinLength, 1, false);
        }
        _ => {}
    }
    rule.has_references |= rule.reference.is_some();

    let (least, greatest) = integer_range(name);
    let ends = [
        (least, FacetKind::MinInclusive, &mut rule.lower),
        (greatest, FacetKind::MaxInclusive, &mut rule.upper),
    ];
    for (value, kind, end) in ends {
        if let Some(bound) =
            value.and_then(|value| Bound::new(Lexical::Integer, &value.to_string(), true))
        {
            *end = Some(table.bounds.len() as u32);
            set(kind, table.bounds.len() as u64, false);
            table.bounds.push(bound);
        }
    }
}

/// The bounds that a built-in type sets itself.
fn integer_range(name: &str) -> (Option<i128>, Option<i128>) {
    let signed = |bits: u32| (Some(-(1 << (bits - 1))), Some((1 << (bits - 1)) - 1));
    let unsigned = |bits: u32| (None, Some((1 << bits) - 1));
    match name {
        "nonPositiveInteger" => (None, Some(0)),
        "negativeInteger" => (None, Some(-1)),
        "nonNegativeInteger" => (Some(0), None),
        "positiveInteger" => (Some(1), None),
        "long" => signed(64),
        "int" => signed(32),
        "short" => signed(16),
        "byte" => signed(8),
        "unsignedLong" => unsigned(64),
        "unsignedInt" => unsigned(32),
        "unsignedShort" => unsigned(16),
        "unsignedByte" => unsigned(8),
        _ => (None, None),
    }
}

#[doc(hidden)]
impl crate::model::Element {
    /// The types of its alternatives, and then the declared one if that can apply. Without `xs:error`.
    pub fn selectable_types(&self) -> impl Iterator<Item = TypeId> {
        let may_fall_through = self.alternatives.iter().all(|own| own.test.is_some());
        let types = self.alternatives.iter().map(|own| own.r#type);
        types
            .chain(may_fall_through.then_some(self.r#type))
            .filter(|&ty| built_in_name(ty) != Some("error"))
    }
}
