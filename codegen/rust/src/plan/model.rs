//! The plan's data.

use std::collections::HashSet;
use std::ops::{Index, Range};

use xsdc_compiler::model::{ElementId, Literal, Name, TypeId};
use xsdc_compiler::{Diagnostic, Span};

use crate::Lock;

#[derive(Debug, Default)]
pub struct Plan {
    /// The top level comes first.
    pub modules: Vec<Module>,
    pub items: Vec<Item>,
    pub elements: Vec<GlobalElement>,
    /// The modules in `operations`.
    pub bindings: Vec<PlannedBinding>,
    /// The enum over all global elements.
    pub root: ItemId,
    /// The complex types of other crates that this one holds.
    pub foreign: Vec<(TypeId, Ty)>,
    /// The place among the elements of the one that most documents will have as their root.
    pub main_element: Option<usize>,
    pub shared_traits: Vec<SharedTrait>,
    pub exhaustive: bool,
    pub serde: bool,
    pub derives: Vec<String>,
    /// The decisions to keep next time.
    pub lock: Lock,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ItemId(pub usize);

impl Index<ItemId> for Plan {
    type Output = Item;

    fn index(&self, id: ItemId) -> &Item {
        &self.items[id.0]
    }
}

#[derive(Debug)]
pub struct Module {
    /// Empty for the top level.
    pub name: String,
    pub namespace: String,
    /// The path of the module, in another crate, that already holds this namespace's named types.
    pub external: Option<String>,
}

/// A Rust name, and what it is chosen from.
#[derive(Debug, Clone, Default)]
pub struct Naming {
    /// Says which component this is, in the same way for every version of the schema.
    pub key: String,
    /// The component's own name in the schema, where it has one.
    pub declared: Option<Name>,
    /// What is declared, such as "attribute".
    pub kind: Option<&'static str>,
    /// The schema's text that the name is made from.
    pub written: Option<String>,
    /// The best first.
    pub candidates: Vec<String>,
    /// Without `r#`.
    pub name: String,
}

/// One Rust type.
#[derive(Debug)]
pub struct Item {
    pub naming: Naming,
    pub namespace: String,
    /// An index into [`Plan::modules`].
    pub module: usize,
    /// Whether it is left to the other crate when its namespace is mapped: a named type, or a part
    /// that only such types use.
    pub importable: bool,
    /// Lines of Markdown.
    pub docs: Vec<String>,
    pub span: Span,
    pub shape: Shape,
    /// Fields or variants, in the schema's order.
    pub members: Vec<Member>,
    /// The places of the members, in the order in which the Rust declares them.
    pub order: Vec<usize>,
    pub traits: Traits,
    pub branches: Vec<Branch>,
    pub constants: Vec<Constant>,
    /// Derive macros for this type alone.
    pub derives: Vec<String>,
    /// The user wants no shortcuts to its value, its list or its base.
    pub is_plain: bool,
    pub value_traits: Vec<ValueTrait>,
    /// For an enum of derived types or substitutes, the type that all its variants derive from.
    pub base: Option<TypeId>,
    /// The methods that give the fields of that base.
    pub views: Vec<View>,
}

/// What a struct with simple content implements for the sake of its value.
#[derive(Debug, Clone)]
pub enum ValueTrait {
    /// With whatever the value compares with.
    PartialEq,
    Display,
    From,
    /// `From<&str>`.
    FromText,
    /// From the value and the one required attribute, which has this place among the members.
    FromPair(usize),
    FromStr,
    /// `TryFrom<&str>`.
    TryFromText,
    /// From what the value's newtype holds.
    TryFrom(Ty),
    /// From the types of other crates that convert to this type of the runtime.
    Foreign(&'static str),
}

/// A method that gives a field which several structs have.
#[derive(Debug, Clone)]
pub struct View {
    /// Those of the field.
    pub key: String,
    pub span: Span,
    pub name: String,
    pub field: String,
    pub ty: Ty,
    pub occurs: Occurs,
}

/// A trait that the user asked for, with the fields of a group or a type.
#[derive(Debug)]
pub struct SharedTrait {
    pub name: String,
    /// The name of that group or type.
    pub source: String,
    pub views: Vec<View>,
    /// Each struct that implements it, with the name of its field for each view.
    pub implementors: Vec<(ItemId, Vec<String>)>,
}

/// The two methods that a struct has for one branch of a choice that it holds.
#[derive(Debug)]
pub struct Branch {
    /// The place of the choice among the struct's members.
    pub field: usize,
    pub choice: ItemId,
    /// The place of the branch among the choice's members.
    pub variant: usize,
    /// Whether `builder` makes a new value. Otherwise it changes one.
    pub constructs: bool,
    pub builder: String,
    pub accessor: String,
}

/// The fixed value of a struct's field.
#[derive(Debug)]
pub struct Constant {
    /// The place of the field among the struct's members.
    pub field: usize,
    pub name: String,
    pub value: ConstantValue,
}

#[derive(Debug)]
pub enum ConstantValue {
    Boolean(bool),
    /// With the name of its Rust type.
    Integer(&'static str, i128),
    /// An enumeration, and the place of one of its variants.
    Variant(ItemId, usize),
    Text(String),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    Alias(Ty),
    /// A struct whose one private field holds a value that passed the facets.
    Newtype {
        schema_type: TypeId,
        value: Ty,
        /// Keeps the text too, because a pattern constrains it.
        spelled: bool,
        /// Holds a QName, whose validity depends on the prefix it is written with.
        prefixed: bool,
    },
    Enumeration {
        schema_type: TypeId,
    },
    Union {
        schema_type: TypeId,
    },
    /// The struct for a complex type.
    Complex {
        schema_type: TypeId,
        /// Children come in any order.
        unordered: bool,
    },
    /// The struct for a sequence inside a content model.
    Sequence {
        width: u32,
    },
    /// An enum chosen by the particle that matched.
    Choice {
        width: u32,
    },
    /// An enum chosen by `xsi:type`.
    Derived,
    /// An enum chosen by the element's name.
    Substitutes,
}

impl Shape {
    pub fn is_struct(&self) -> bool {
        matches!(self, Self::Complex { .. } | Self::Sequence { .. })
    }
}

/// What a type implements besides `Debug`, `Clone` and `PartialEq`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Traits {
    /// `Eq` and `Hash`.
    pub eq: bool,
    pub ord: bool,
    pub copy: bool,
    pub default: bool,
    /// `FromIterator`, for [`Item::collected_field`].
    pub collect: bool,
    /// Whether `Debug`, `PartialEq`, `Eq` and `Hash` come from the runtime, since it has so many
    /// members that deriving them would be slow to compile.
    pub from_parts: bool,
}

/// A field or a variant.
#[derive(Debug, Clone)]
pub struct Member {
    pub naming: Naming,
    pub docs: Vec<String>,
    /// The comment that trails the declaration.
    pub comment: Option<String>,
    /// The local name of the element that a choice's variant stands for, if there is only one.
    pub element: Option<String>,
    pub span: Span,
    pub source: Source,
    /// `None` for a variant without data.
    pub slot: Option<Slot>,
    /// The name of the `with_*` method, for a field that `new` does not take.
    pub setter: Option<String>,
    /// The name of the method that gives an attribute's value or else its default.
    pub getter: Option<String>,
    /// Its default or fixed value.
    pub preset: Option<Preset>,
    /// Whether its enum has `From` for what this variant holds.
    pub converts: bool,
}

/// The value that the schema gives an absent attribute or an empty element.
#[derive(Debug, Clone)]
pub struct Preset {
    /// As `FromStr` takes it.
    pub text: String,
    /// Whether the schema allows no other.
    pub is_fixed: bool,
}

/// Where in the XML a member comes from.
#[derive(Debug, Clone)]
pub enum Source {
    Attribute {
        /// Normalised, and with prefixes only if its value needs them.
        default: Option<Literal>,
    },
    AnyAttributes,
    /// Simple content.
    Value,
    /// Particle numbers, counted from the start of the type or group. Any further ranges are single
    /// particles that repeat the element of the first.
    Particles(Vec<Range<u32>>),
    /// The children that only open content admits, unless the content is mixed.
    OpenContent,
    /// Everything in mixed content.
    Mixed,
    /// Character data in mixed content.
    Text,
    Literal(String),
    UnionMember {
        schema_type: TypeId,
        /// An enumeration, whose texts get this variant whatever comes before it.
        listed: bool,
    },
    Type(TypeId),
    Element(ElementId),
    /// A root that has no declaration, and is valid through its `xsi:type`.
    Undeclared,
}

/// A member's Rust type: `occurs` around an optional `Box` around `ty`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Slot {
    pub ty: Ty,
    pub occurs: Occurs,
    pub boxed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Occurs {
    One,
    Optional,
    /// A `Vec` that may be empty.
    ZeroOrMore,
    /// A `Vec` that `new` takes.
    OneOrMore,
    /// The runtime's `NonEmpty`.
    NonEmpty,
}

impl Occurs {
    pub fn is_required(self) -> bool {
        !matches!(self, Self::Optional | Self::ZeroOrMore)
    }

    pub fn is_list(self) -> bool {
        !matches!(self, Self::One | Self::Optional)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Ty {
    /// `bool` or a number.
    Primitive(&'static str),
    String,
    /// A type of `xsdc_runtime`.
    Runtime(&'static str),
    Item(ItemId),
    /// The path that the user gave.
    Mapped(String),
    /// A `Vec`, for an XSD list.
    List(Box<Ty>),
    /// A wrapper of `xsdc_runtime`: `Nillable`, `Defaulted` or `Spelled`.
    Wrapped(&'static str, Box<Ty>),
}

impl Ty {
    /// The name of this type of the runtime, if those of crates such as jiff convert to it.
    pub fn converts_from_other_crates(&self) -> Option<&'static str> {
        match *self {
            Self::Runtime(
                name @ ("Date" | "DateTime" | "Decimal" | "Duration" | "Integer" | "Time"),
            ) => Some(name),
            _ => None,
        }
    }

    /// The type inside all lists and wrappers.
    pub fn innermost(&self) -> &Ty {
        match self {
            Self::List(inner) | Self::Wrapped(_, inner) => inner.innermost(),
            other => other,
        }
    }
}

/// The constant through which a global element is read and written.
#[derive(Debug)]
pub struct GlobalElement {
    pub naming: Naming,
    pub id: ElementId,
    pub namespace: String,
    pub module: usize,
    pub ty: Ty,
    pub docs: Vec<String>,
    pub span: Span,
}

/// The module for one SOAP binding.
#[derive(Debug)]
pub struct PlannedBinding {
    pub naming: Naming,
    pub is_soap_1_2: bool,
    pub operations: Vec<PlannedOperation>,
}

/// The constant for one operation. Its elements are places in [`Plan::elements`].
#[derive(Debug)]
pub struct PlannedOperation {
    pub naming: Naming,
    pub name: String,
    pub action: String,
    pub request: PlannedMessage,
    pub response: Option<PlannedMessage>,
    pub faults: Vec<usize>,
    pub docs: Vec<String>,
}

#[derive(Debug, Default)]
pub struct PlannedMessage {
    pub body: Option<usize>,
    pub headers: Vec<usize>,
    pub addressing_action: String,
}

impl Item {
    /// The members as the Rust declares them.
    pub fn in_order(&self) -> impl Iterator<Item = &Member> + Clone {
        self.order.iter().map(|&place| &self.members[place])
    }

    /// For a struct with simple content, the field that holds it.
    pub fn value_field(&self) -> Option<&Member> {
        self.members
            .last()
            .filter(|field| matches!(field.source, Source::Value))
    }

    /// A struct's one list of children, if nothing else is required: what `FromIterator` fills.
    pub fn collected_field(&self) -> Option<&Member> {
        let occurs = |field: &Member| field.slot.as_ref().map_or(Occurs::One, |slot| slot.occurs);
        let mut rest = self.members.iter().filter(|field| {
            occurs(field) != Occurs::Optional
                && !matches!(field.source, Source::AnyAttributes | Source::OpenContent)
        });
        rest.next()
            .filter(|&field| occurs(field).is_list() && rest.next().is_none())
    }

    /// Whether it is a struct with mixed content, which is then its last field.
    pub fn is_mixed(&self) -> bool {
        self.members
            .last()
            .is_some_and(|field| matches!(field.source, Source::Mixed))
    }

    /// Whether it is an enum with the method `schema_comment`.
    pub fn has_comments(&self) -> bool {
        !self.shape.is_struct() && self.members.iter().any(|variant| variant.comment.is_some())
    }

    /// The first variant that is an empty element. With one, a choice has `MARKERS` and
    /// `element_name`.
    pub fn first_marker(&self) -> Option<&Member> {
        let is_choice = matches!(self.shape, Shape::Choice { .. });
        (self.members.iter()).find(|variant| is_choice && variant.slot.is_none())
    }

    /// The types that it is made of.
    pub fn parts(&self) -> impl Iterator<Item = &Ty> {
        let own = match &self.shape {
            Shape::Alias(value) | Shape::Newtype { value, .. } => Some(value),
            _ => None,
        };
        let slots = self
            .members
            .iter()
            .filter_map(|member| member.slot.as_ref());
        own.into_iter().chain(slots.map(|slot| &slot.ty))
    }
}

impl Member {
    /// For a field, whether `new` takes it.
    pub fn is_required(&self) -> bool {
        (self.slot.as_ref()).is_some_and(|slot| slot.occurs.is_required())
    }

    pub(super) fn new(naming: Naming, span: Span, source: Source, slot: Option<Slot>) -> Self {
        Self {
            naming,
            docs: Vec::new(),
            comment: None,
            element: None,
            span,
            source,
            slot,
            setter: None,
            getter: None,
            preset: None,
            converts: false,
        }
    }

    pub(super) fn described(mut self, docs: Vec<String>) -> Self {
        self.docs = docs;
        self
    }
}

impl Slot {
    pub(super) fn new(ty: Ty, occurs: Occurs) -> Self {
        Self {
            ty,
            occurs,
            boxed: false,
        }
    }
}

impl Plan {
    /// The module in another crate that defines `item`, when this one does not.
    pub fn external_path(&self, item: &Item) -> Option<&str> {
        let external = self.modules[item.module].external.as_deref();
        external.filter(|_| item.importable)
    }

    /// The items that values of `types` can hold, at any depth, by way of those that `enters` allows.
    pub fn reached_from<'a>(
        &'a self,
        types: impl IntoIterator<Item = &'a Ty>,
        enters: impl Fn(&Item) -> bool,
    ) -> HashSet<ItemId> {
        let (mut reached, mut waiting) = (HashSet::new(), Vec::from_iter(types));
        while let Some(ty) = waiting.pop() {
            if let Ty::Item(id) = *ty.innermost()
                && enters(&self[id])
                && reached.insert(id)
            {
                waiting.extend(self[id].parts());
            }
        }
        reached
    }

    /// Whether a user's own type is a part of `ty`, which may then refuse a valid text.
    pub fn holds_mapped(&self, ty: &Ty) -> bool {
        let held = self.reached_from([ty], |_| true);
        let mut parts = held.iter().flat_map(|&id| self[id].parts()).chain([ty]);
        parts.any(|part| matches!(part.innermost(), Ty::Mapped(_)))
    }

    /// The generated type that a variant holds, if its fields can be reached through that.
    pub fn held_by(&self, variant: &Member) -> Option<&Item> {
        let ty = match &variant.slot.as_ref()?.ty {
            Ty::Wrapped("Defaulted", inner) => inner,
            ty => ty,
        };
        match self.unalias(ty) {
            Ty::Item(id) => Some(&self[*id]),
            _ => None,
        }
    }

    /// The type that `ty` is another name for, or else `ty`.
    pub fn unalias<'a>(&'a self, mut ty: &'a Ty) -> &'a Ty {
        while let Ty::Item(id) = ty
            && let Shape::Alias(target) = &self[*id].shape
        {
            ty = target;
        }
        ty
    }
}
