//! The schema for schemas as tables: which attributes and children each element may have.
//!
//! The elements are those of XSD 1.1. The module `version` says which of them XSD 1.0 lacks, and has
//! the attributes that XSD 1.1 adds.

use super::lexical::ValueSyntax::{self, *};
use crate::model::FacetKind;

/// An element of XSD's vocabulary, told apart by where it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tag {
    Schema,
    Include,
    Import,
    Redefine,
    Annotation,
    AppInfo,
    Documentation,
    Notation,
    GlobalElement,
    LocalElement,
    GlobalAttribute,
    LocalAttribute,
    GlobalComplexType,
    LocalComplexType,
    GlobalSimpleType,
    LocalSimpleType,
    Group,
    GroupRef,
    AttributeGroup,
    AttributeGroupRef,
    All,
    Choice,
    Sequence,
    Any,
    AnyAttribute,
    SimpleContent,
    SimpleContentRestriction,
    SimpleContentExtension,
    ComplexContent,
    ComplexContentRestriction,
    ComplexContentExtension,
    Restriction,
    List,
    Union,
    Facet(FacetKind),
    Unique,
    Key,
    KeyRef,
    Selector,
    Field,
    Override,
    OpenContent,
    DefaultOpenContent,
    Assert,
    Assertion,
    Alternative,
}

/// A step in an element's content.
#[derive(Debug, Clone, Copy)]
pub(super) struct Slot {
    pub tags: &'static [Tag],
    pub required: bool,
    pub repeats: bool,
    /// Nothing may follow a child in this slot.
    pub last: bool,
}

const fn optional(tags: &'static [Tag]) -> Slot {
    Slot {
        tags,
        required: false,
        repeats: false,
        last: false,
    }
}

const fn one(tags: &'static [Tag]) -> Slot {
    Slot {
        required: true,
        ..optional(tags)
    }
}

const fn many(tags: &'static [Tag]) -> Slot {
    Slot {
        repeats: true,
        ..optional(tags)
    }
}

const ANNOTATION: Slot = optional(&[Tag::Annotation]);
const SIMPLE_TYPE: Slot = optional(&[Tag::LocalSimpleType]);
const PARTICLE: Slot = optional(&[Tag::GroupRef, Tag::All, Tag::Choice, Tag::Sequence]);
const ATTRIBUTES: Slot = many(&[Tag::LocalAttribute, Tag::AttributeGroupRef]);
const ANY_ATTRIBUTE: Slot = optional(&[Tag::AnyAttribute]);
const OPEN_CONTENT: Slot = optional(&[Tag::OpenContent]);
const ASSERTS: Slot = many(&[Tag::Assert]);
const ANY_TYPE: Slot = optional(&[Tag::LocalComplexType, Tag::LocalSimpleType]);
const FACETS: Slot = many(&[
    Tag::Facet(FacetKind::Enumeration),
    Tag::Facet(FacetKind::Pattern),
    Tag::Facet(FacetKind::Length),
    Tag::Facet(FacetKind::MinLength),
    Tag::Facet(FacetKind::MaxLength),
    Tag::Facet(FacetKind::MinInclusive),
    Tag::Facet(FacetKind::MinExclusive),
    Tag::Facet(FacetKind::MaxInclusive),
    Tag::Facet(FacetKind::MaxExclusive),
    Tag::Facet(FacetKind::TotalDigits),
    Tag::Facet(FacetKind::FractionDigits),
    Tag::Facet(FacetKind::WhiteSpace),
    Tag::Facet(FacetKind::ExplicitTimezone),
    Tag::Assertion,
]);
const DEFINITIONS: Slot = many(&[
    Tag::GlobalElement,
    Tag::GlobalComplexType,
    Tag::GlobalSimpleType,
    Tag::Group,
    Tag::AttributeGroup,
    Tag::GlobalAttribute,
    Tag::Notation,
    Tag::Annotation,
]);
const SCHEMA: &[Slot] = &[
    many(&[
        Tag::Include,
        Tag::Import,
        Tag::Redefine,
        Tag::Override,
        Tag::Annotation,
    ]),
    optional(&[Tag::DefaultOpenContent]),
    DEFINITIONS,
];
const REDEFINE: &[Slot] = &[many(&[
    Tag::Annotation,
    Tag::GlobalSimpleType,
    Tag::GlobalComplexType,
    Tag::Group,
    Tag::AttributeGroup,
])];
const ELEMENT: &[Slot] = &[
    ANNOTATION,
    ANY_TYPE,
    many(&[Tag::Alternative]),
    many(&[Tag::Unique, Tag::Key, Tag::KeyRef]),
];
const COMPLEX_TYPE: &[Slot] = &[
    ANNOTATION,
    Slot {
        last: true,
        ..optional(&[Tag::SimpleContent, Tag::ComplexContent])
    },
    OPEN_CONTENT,
    PARTICLE,
    ATTRIBUTES,
    ANY_ATTRIBUTE,
    ASSERTS,
];
const DEFAULT_OPEN_CONTENT: &[Slot] = &[ANNOTATION, one(&[Tag::Any])];
const OWN_OPEN_CONTENT: &[Slot] = &[ANNOTATION, optional(&[Tag::Any])];
const SIMPLE_CONTENT: &[Slot] = &[
    ANNOTATION,
    one(&[Tag::SimpleContentRestriction, Tag::SimpleContentExtension]),
];
const COMPLEX_CONTENT: &[Slot] = &[
    ANNOTATION,
    one(&[Tag::ComplexContentRestriction, Tag::ComplexContentExtension]),
];
const SIMPLE_DEFINITION: &[Slot] = &[ANNOTATION, one(&[Tag::Restriction, Tag::List, Tag::Union])];
const GROUP: &[Slot] = &[ANNOTATION, one(&[Tag::All, Tag::Choice, Tag::Sequence])];
const ALL: &[Slot] = &[
    ANNOTATION,
    many(&[Tag::LocalElement, Tag::Any, Tag::GroupRef]),
];
const PARTICLES: &[Slot] = &[
    ANNOTATION,
    many(&[
        Tag::LocalElement,
        Tag::GroupRef,
        Tag::Choice,
        Tag::Sequence,
        Tag::Any,
    ]),
];
const UNION: &[Slot] = &[ANNOTATION, many(&[Tag::LocalSimpleType])];
const IDENTITY: &[Slot] = &[
    ANNOTATION,
    one(&[Tag::Selector]),
    Slot {
        required: true,
        ..many(&[Tag::Field])
    },
];
const ANNOTATIONS: &[Slot] = &[many(&[Tag::Documentation, Tag::AppInfo])];

type Allowed = (&'static str, ValueSyntax);

const FORMS: ValueSyntax = Word(&["qualified", "unqualified"]);
const DERIVATIONS: ValueSyntax = Set(&["extension", "restriction"]);
const BLOCKS: ValueSyntax = Set(&["extension", "restriction", "substitution"]);

const ID: Allowed = ("id", Id);
const NAME: Allowed = ("name", NcName);
const REF: Allowed = ("ref", QName);
const TYPE: Allowed = ("type", QName);
const DEFAULT: Allowed = ("default", Text);
const FIXED: Allowed = ("fixed", Text);
const FORM: Allowed = ("form", FORMS);
const BLOCK: Allowed = ("block", BLOCKS);
const FINAL: Allowed = ("final", DERIVATIONS);
const ABSTRACT: Allowed = ("abstract", Boolean);
const NILLABLE: Allowed = ("nillable", Boolean);
const MIXED: Allowed = ("mixed", Boolean);
const MIN: Allowed = ("minOccurs", Count);
const MAX: Allowed = ("maxOccurs", CountOrUnbounded);
const LOCATION: Allowed = ("schemaLocation", Uri);
const NAMESPACES: Allowed = ("namespace", Namespaces);
const PROCESS: Allowed = ("processContents", Word(&["strict", "lax", "skip"]));
const USE: Allowed = ("use", Word(&["optional", "required", "prohibited"]));
const HEAD: Allowed = ("substitutionGroup", QName);

impl Tag {
    /// The element's local name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Schema => "schema",
            Self::Include => "include",
            Self::Import => "import",
            Self::Redefine => "redefine",
            Self::Annotation => "annotation",
            Self::AppInfo => "appinfo",
            Self::Documentation => "documentation",
            Self::Notation => "notation",
            Self::GlobalElement | Self::LocalElement => "element",
            Self::GlobalAttribute | Self::LocalAttribute => "attribute",
            Self::GlobalComplexType | Self::LocalComplexType => "complexType",
            Self::GlobalSimpleType | Self::LocalSimpleType => "simpleType",
            Self::Group | Self::GroupRef => "group",
            Self::AttributeGroup | Self::AttributeGroupRef => "attributeGroup",
            Self::All => "all",
            Self::Choice => "choice",
            Self::Sequence => "sequence",
            Self::Any => "any",
            Self::AnyAttribute => "anyAttribute",
            Self::SimpleContent => "simpleContent",
            Self::ComplexContent => "complexContent",
            Self::Restriction
            | Self::SimpleContentRestriction
            | Self::ComplexContentRestriction => "restriction",
            Self::SimpleContentExtension | Self::ComplexContentExtension => "extension",
            Self::List => "list",
            Self::Union => "union",
            Self::Facet(kind) => kind.name(),
            Self::Unique => "unique",
            Self::Key => "key",
            Self::KeyRef => "keyref",
            Self::Selector => "selector",
            Self::Field => "field",
            Self::Override => "override",
            Self::OpenContent => "openContent",
            Self::DefaultOpenContent => "defaultOpenContent",
            Self::Assert => "assert",
            Self::Assertion => "assertion",
            Self::Alternative => "alternative",
        }
    }

    pub(super) fn slots(self) -> &'static [Slot] {
        match self {
            Self::Schema => SCHEMA,
            Self::Redefine => REDEFINE,
            Self::Override => &[DEFINITIONS],
            Self::OpenContent => OWN_OPEN_CONTENT,
            Self::DefaultOpenContent => DEFAULT_OPEN_CONTENT,
            Self::Alternative => &[ANNOTATION, ANY_TYPE],
            Self::Annotation => ANNOTATIONS,
            Self::GlobalElement | Self::LocalElement => ELEMENT,
            Self::GlobalAttribute | Self::LocalAttribute | Self::List => &[ANNOTATION, SIMPLE_TYPE],
            Self::GlobalComplexType | Self::LocalComplexType => COMPLEX_TYPE,
            Self::GlobalSimpleType | Self::LocalSimpleType => SIMPLE_DEFINITION,
            Self::Group => GROUP,
            Self::AttributeGroup => &[ANNOTATION, ATTRIBUTES, ANY_ATTRIBUTE],
            Self::SimpleContentExtension => &[ANNOTATION, ATTRIBUTES, ANY_ATTRIBUTE, ASSERTS],
            Self::All => ALL,
            Self::Choice | Self::Sequence => PARTICLES,
            Self::SimpleContent => SIMPLE_CONTENT,
            Self::SimpleContentRestriction => &[
                ANNOTATION,
                SIMPLE_TYPE,
                FACETS,
                ATTRIBUTES,
                ANY_ATTRIBUTE,
                ASSERTS,
            ],
            Self::ComplexContent => COMPLEX_CONTENT,
            Self::ComplexContentRestriction | Self::ComplexContentExtension => &[
                ANNOTATION,
                OPEN_CONTENT,
                PARTICLE,
                ATTRIBUTES,
                ANY_ATTRIBUTE,
                ASSERTS,
            ],
            Self::Restriction => &[ANNOTATION, SIMPLE_TYPE, FACETS],
            Self::Union => UNION,
            Self::Unique | Self::Key | Self::KeyRef => IDENTITY,
            _ => &[ANNOTATION],
        }
    }

    /// The attributes in no namespace that the element may have under this parent.
    pub(super) fn attributes(self, parent: Tag) -> &'static [Allowed] {
        match self {
            Self::Schema => &[
                ("targetNamespace", Uri),
                ("elementFormDefault", FORMS),
                ("attributeFormDefault", FORMS),
                ("blockDefault", BLOCKS),
                (
                    "finalDefault",
                    Set(&["extension", "restriction", "list", "union"]),
                ),
                ("version", Text),
                ID,
            ],
            Self::Include | Self::Redefine | Self::Override => &[LOCATION, ID],
            Self::Import => &[("namespace", Uri), LOCATION, ID],
            Self::AppInfo | Self::Documentation => &[("source", Uri)],
            Self::Notation => &[NAME, ("public", Text), ("system", Uri), ID],
            Self::GlobalElement => &[
                NAME, TYPE, HEAD, DEFAULT, FIXED, NILLABLE, ABSTRACT, BLOCK, FINAL, ID,
            ],
            Self::LocalElement => &[
                NAME, REF, TYPE, MIN, MAX, DEFAULT, FIXED, NILLABLE, FORM, BLOCK, ID,
            ],
            Self::GlobalAttribute => &[NAME, TYPE, DEFAULT, FIXED, ID],
            Self::LocalAttribute => &[NAME, REF, TYPE, USE, DEFAULT, FIXED, FORM, ID],
            Self::GlobalComplexType => &[NAME, MIXED, ABSTRACT, ("block", DERIVATIONS), FINAL, ID],
            Self::LocalComplexType | Self::ComplexContent => &[MIXED, ID],
            Self::GlobalSimpleType => {
                &[NAME, ("final", Set(&["restriction", "list", "union"])), ID]
            }
            Self::Group | Self::AttributeGroup | Self::Unique | Self::Key => &[NAME, ID],
            Self::KeyRef => &[NAME, ("refer", QName), ID],
            Self::GroupRef => &[REF, MIN, MAX, ID],
            Self::AttributeGroupRef => &[REF, ID],
            Self::All | Self::Choice | Self::Sequence if parent == Self::Group => &[ID],
            Self::All | Self::Choice | Self::Sequence => &[MIN, MAX, ID],
            Self::Any if !matches!(parent, Self::OpenContent | Self::DefaultOpenContent) => {
                &[NAMESPACES, PROCESS, MIN, MAX, ID]
            }
            Self::Any | Self::AnyAttribute => &[NAMESPACES, PROCESS, ID],
            Self::OpenContent => &[("mode", Word(&["none", "interleave", "suffix"])), ID],
            Self::DefaultOpenContent => &[
                ("mode", Word(&["interleave", "suffix"])),
                ("appliesToEmpty", Boolean),
                ID,
            ],
            Self::Assert | Self::Assertion => &[("test", Text), ID],
            Self::Alternative => &[("test", Text), TYPE, ID],
            Self::Restriction
            | Self::SimpleContentRestriction
            | Self::SimpleContentExtension
            | Self::ComplexContentRestriction
            | Self::ComplexContentExtension => &[("base", QName), ID],
            Self::List => &[("itemType", QName), ID],
            Self::Union => &[("memberTypes", QNames), ID],
            Self::Facet(FacetKind::Enumeration | FacetKind::Pattern) => &[("value", Text), ID],
            Self::Facet(_) => &[("value", Text), ("fixed", Boolean), ID],
            Self::Selector | Self::Field => &[("xpath", Text), ID],
            Self::Annotation | Self::LocalSimpleType | Self::SimpleContent => &[ID],
        }
    }

    pub(super) fn required_attributes(self) -> &'static [&'static str] {
        match self {
            Self::Include | Self::Redefine | Self::Override => &["schemaLocation"],
            Self::Notation
            | Self::GlobalElement
            | Self::GlobalAttribute
            | Self::GlobalComplexType
            | Self::GlobalSimpleType
            | Self::Group
            | Self::AttributeGroup
            | Self::Unique
            | Self::Key => &["name"],
            Self::KeyRef => &["name", "refer"],
            Self::GroupRef | Self::AttributeGroupRef => &["ref"],
            Self::SimpleContentRestriction
            | Self::SimpleContentExtension
            | Self::ComplexContentRestriction
            | Self::ComplexContentExtension => &["base"],
            Self::Facet(_) => &["value"],
            Self::Selector | Self::Field => &["xpath"],
            Self::Assert | Self::Assertion => &["test"],
            _ => &[],
        }
    }
}
