//! XSD's own types, which every schema starts with.

use crate::Span;
use crate::model::{
    ComplexType, Content, Derivation, Docs, Methods, Name, SimpleType, Type, TypeId, TypeKind,
    Variety, XSD_NAMESPACE,
};

/// Each type and its base, in the order of their ids.
const HIERARCHY: [(&str, &str); 46] = [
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
];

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
pub fn built_in_types() -> Vec<Type> {
    let built_in = |&(name, base): &(&str, &str)| Type {
        name: Some(Name {
            namespace: XSD_NAMESPACE.to_owned(),
            local: name.to_owned(),
        }),
        base: built_in_id(base).unwrap_or(TypeId::ANY_TYPE),
        derivation: Derivation::Restriction,
        r#final: Methods::default(),
        kind: kind_of(name),
        docs: Docs::default(),
        span: Span::BUILT_IN,
    };
    HIERARCHY.iter().map(built_in).collect()
}

fn kind_of(name: &str) -> TypeKind {
    let item = match name {
        "anyType" => {
            return TypeKind::Complex(ComplexType {
                r#abstract: false,
                block: Methods::default(),
                content: Content::Empty,
                attributes: Vec::new(),
                attribute_wildcard: None,
            });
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
