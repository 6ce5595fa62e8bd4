//! The resolved schema: XSD's components as plain data, with every reference an index.
//!
//! Includes, redefines, attribute groups and derivation have been applied, so a complex type lists
//! everything it holds. No type derives from itself and no group contains itself.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use crate::{Span, XsdVersion};

/// All components, built-in types first.
#[derive(Debug, Clone, Default)]
pub struct Schema {
    pub version: XsdVersion,
    pub types: Vec<Type>,
    /// Global and local declarations.
    pub elements: Vec<Element>,
    /// Global and local declarations.
    pub attributes: Vec<Attribute>,
    /// Named and anonymous model groups.
    pub groups: Vec<Group>,
    pub identity_constraints: Vec<IdentityConstraint>,
    pub notations: Vec<Notation>,
    /// For each namespace, the prefix that the schema's files use most for it.
    pub prefixes: BTreeMap<String, String>,
    /// Already applied to the types that use them, and kept for the rules that they must obey.
    pub attribute_groups: Vec<AttributeGroup>,
    /// Each redefined group that must restrict its original, and that original.
    pub group_restrictions: Vec<(GroupId, GroupId)>,
    /// Types that stand in for what had an error. Rules pass over them, so no errors follow.
    pub unresolved: BTreeSet<TypeId>,
}

macro_rules! component_ids {
    ($($id:ident in $field:ident: $component:ty, listed by $list:ident;)*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $id(pub u32);

        impl Index<$id> for Schema {
            type Output = $component;

            fn index(&self, id: $id) -> &$component {
                &self.$field[id.0 as usize]
            }
        }

        impl IndexMut<$id> for Schema {
            fn index_mut(&mut self, id: $id) -> &mut $component {
                &mut self.$field[id.0 as usize]
            }
        }

        impl Schema {
            pub fn $list(&self) -> impl Iterator<Item = $id> + use<> {
                (0..self.$field.len() as u32).map($id)
            }
        }
    )*};
}

component_ids! {
    TypeId in types: Type, listed by type_ids;
    ElementId in elements: Element, listed by element_ids;
    AttributeId in attributes: Attribute, listed by attribute_ids;
    GroupId in groups: Group, listed by group_ids;
    IdentityId in identity_constraints: IdentityConstraint, listed by identity_ids;
}

impl TypeId {
    pub const ANY_TYPE: TypeId = TypeId(0);
    pub const ANY_SIMPLE_TYPE: TypeId = TypeId(1);
}

/// An expanded name. The empty namespace is no namespace.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name {
    pub namespace: String,
    pub local: String,
}

impl Name {
    pub fn new(namespace: &str, local: &str) -> Self {
        Self {
            namespace: namespace.to_owned(),
            local: local.to_owned(),
        }
    }
}

/// A namespace as a message names it.
pub(crate) fn describe_namespace(namespace: &str) -> String {
    match namespace {
        "" => "no namespace".to_owned(),
        _ => format!("the namespace `{namespace}`"),
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.namespace.as_str() {
            "" => out.write_str(&self.local),
            namespace => write!(out, "{{{namespace}}}{}", self.local),
        }
    }
}

/// What the schema's author wrote about a component.
#[derive(Debug, Clone, Default)]
pub struct Docs {
    /// The text of each `xs:documentation`.
    pub documentation: Vec<Arc<str>>,
    /// The first XML comment that follows the declaration on the same line, trimmed.
    pub comment: Option<String>,
}

/// Text from the schema whose meaning may depend on the prefixes in scope.
#[derive(Debug, Clone)]
pub struct Literal {
    pub text: String,
    /// Prefix and namespace; the default namespace has the empty prefix.
    pub namespaces: Arc<[(String, String)]>,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct ValueConstraint {
    pub fixed: bool,
    pub value: Literal,
}

/// A set of ways to derive or substitute, as in `block` and `final`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Methods {
    pub extension: bool,
    pub restriction: bool,
    pub substitution: bool,
    pub list: bool,
    pub union: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Derivation {
    Restriction,
    Extension,
}

#[derive(Debug, Clone)]
pub struct Type {
    /// `None` for anonymous types and for the originals of redefined ones.
    pub name: Option<Name>,
    /// `xs:anyType` is its own base. Lists and unions have `xs:anySimpleType`.
    pub base: TypeId,
    pub derivation: Derivation,
    pub r#final: Methods,
    pub kind: TypeKind,
    pub docs: Docs,
    /// [`Span::NOWHERE`] for XSD's own types.
    pub span: Span,
}

#[derive(Debug, Clone)]
#[allow(clippy::large_enum_variant, reason = "most types are complex")]
pub enum TypeKind {
    Simple(SimpleType),
    Complex(ComplexType),
}

#[derive(Debug, Clone)]
pub struct SimpleType {
    /// A restriction has the variety of its base.
    pub variety: Variety,
    /// Only those of this step of derivation, in the order written. Built-in types have none.
    pub facets: Vec<Facet>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Variety {
    /// `xs:anySimpleType` and every atomic type.
    Atomic,
    List(TypeId),
    /// Members as written; one may be a union itself.
    Union(Vec<TypeId>),
}

impl Variety {
    /// The item type of a list, or the members of a union.
    pub fn parts(&self) -> &[TypeId] {
        match self {
            Self::Atomic => &[],
            Self::List(item) => std::slice::from_ref(item),
            Self::Union(members) => members,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Facet {
    pub kind: FacetKind,
    pub value: Literal,
    pub fixed: bool,
    pub docs: Docs,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum FacetKind {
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
    ExplicitTimezone,
    /// Its value is the test, whose empty prefix is bound as `xpathDefaultNamespace` says.
    Assertion,
    FractionDigits,
}

impl FacetKind {
    /// The name of the facet's element.
    pub fn name(self) -> &'static str {
        match self {
            Self::Length => "length",
            Self::MinLength => "minLength",
            Self::MaxLength => "maxLength",
            Self::Pattern => "pattern",
            Self::Enumeration => "enumeration",
            Self::WhiteSpace => "whiteSpace",
            Self::MinInclusive => "minInclusive",
            Self::MinExclusive => "minExclusive",
            Self::MaxInclusive => "maxInclusive",
            Self::MaxExclusive => "maxExclusive",
            Self::TotalDigits => "totalDigits",
            Self::ExplicitTimezone => "explicitTimezone",
            Self::Assertion => "assertion",
            Self::FractionDigits => "fractionDigits",
        }
    }
}

#[derive(Debug, Clone)]
pub struct ComplexType {
    /// Only with [`Content::Elements`].
    pub open_content: Option<Box<OpenContent>>,
    pub r#abstract: bool,
    pub block: Methods,
    pub content: Content,
    /// Inherited uses first. An attribute's number is its place in this list.
    pub attributes: Vec<AttributeUse>,
    pub attribute_wildcard: Option<Wildcard>,
    /// Each `xs:assert` of this step of derivation, in the form of an `assertion` facet.
    pub assertions: Vec<Facet>,
}

/// The elements that a type allows beyond those of its content model. Their particle number is the
/// one after the model's last.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OpenContent {
    /// Whether they may only come at the end.
    pub is_suffix: bool,
    pub wildcard: Wildcard,
}

#[derive(Debug, Clone)]
pub enum Content {
    Empty,
    Simple(TypeId),
    /// The whole model, inherited parts included. Its elements and wildcards are numbered from 0,
    /// depth first, through group references: these are the particle numbers of the tables.
    Elements {
        particle: Particle,
        mixed: bool,
    },
}

/// Particles with `maxOccurs="0"` are left out.
#[derive(Debug, Clone)]
pub struct Particle {
    pub min: u64,
    /// `None` is unbounded.
    pub max: Option<u64>,
    pub term: Term,
    /// Of an element reference, group reference or wildcard; others keep theirs on the term.
    pub docs: Docs,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum Term {
    Element(ElementId),
    Wildcard(Wildcard),
    Group(GroupId),
}

#[derive(Debug, Clone)]
pub struct Group {
    pub name: Option<Name>,
    pub compositor: Compositor,
    pub particles: Vec<Particle>,
    pub docs: Docs,
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Compositor {
    Sequence,
    Choice,
    All,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Wildcard {
    pub namespaces: Namespaces,
    pub process: Process,
    pub excluded: Excluded,
}

/// What a wildcard's `notQName` refuses.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Excluded {
    pub names: BTreeSet<Name>,
    /// The names of global declarations.
    pub defined: bool,
    /// The names of the elements in the same content model.
    pub siblings: bool,
}

/// The empty string is no namespace.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Namespaces {
    Any,
    /// Neither this namespace nor none.
    Not(String),
    /// Sorted, without repeats.
    Only(Vec<String>),
    /// All but these, which are sorted. It is used only for what the others cannot say.
    Except(Vec<String>),
}

/// Ordered by strength.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Process {
    Skip,
    Lax,
    Strict,
}

#[derive(Debug, Clone)]
pub struct Element {
    pub name: Name,
    pub global: bool,
    pub r#type: TypeId,
    pub nillable: bool,
    pub r#abstract: bool,
    pub constraint: Option<ValueConstraint>,
    pub block: Methods,
    pub r#final: Methods,
    /// XSD 1.0 allows one at most.
    pub substitution_heads: Vec<ElementId>,
    /// Every other element that may really stand for this one: transitive, without blocked ones,
    /// sorted by name. Only XSD 1.1 counts abstract ones.
    pub substitutes: Vec<ElementId>,
    pub identity_constraints: Vec<IdentityId>,
    pub alternatives: Vec<Alternative>,
    pub docs: Docs,
    pub span: Span,
}

/// A type that an element has if its attributes pass a test, and that of no earlier alternative.
#[derive(Debug, Clone)]
pub struct Alternative {
    pub test: Option<Literal>,
    pub r#type: TypeId,
    pub docs: Docs,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct Attribute {
    pub name: Name,
    pub global: bool,
    pub r#type: TypeId,
    pub constraint: Option<ValueConstraint>,
    pub inheritable: bool,
    /// The attribute group that declares this local attribute.
    pub group: Option<Name>,
    pub docs: Docs,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct AttributeUse {
    pub attribute: AttributeId,
    pub required: bool,
    /// What the use says, or else its declaration.
    pub inheritable: bool,
    /// The use's own constraint, or else the declaration's.
    pub constraint: Option<ValueConstraint>,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct AttributeGroup {
    pub name: Name,
    pub attributes: Vec<AttributeUse>,
    pub wildcard: Option<Wildcard>,
    /// The place of the group that this one redefines and must restrict.
    pub restricts: Option<usize>,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct Notation {
    pub name: Name,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct IdentityConstraint {
    pub name: Name,
    pub kind: IdentityKind,
    pub selector: Literal,
    pub fields: Vec<Literal>,
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum IdentityKind {
    Unique,
    Key,
    KeyRef(IdentityId),
}
