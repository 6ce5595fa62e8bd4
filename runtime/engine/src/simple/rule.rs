//! All that one simple type asks of a value.

use super::{Lexical, Spacing, TimeParts};

/// The variety of a simple type.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// One value.
    Atomic(Lexical),
    /// Values of this type, separated by spaces.
    List(u32),
    /// An index into the table's unions.
    Union(u32),
}

/// The ways in which a value names something else in its document.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reference {
    /// `xs:ID`
    Id,
    /// `xs:IDREF`
    IdRef,
    /// `xs:ENTITY`
    Entity,
}

/// The lengths allowed, both ends included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Count {
    /// The least.
    pub min: u64,
    /// The greatest.
    pub max: u64,
    /// Whether the facet is `length`, for naming it in errors.
    pub exact: bool,
}

impl Count {
    /// No limit.
    pub const ANY: Self = Self {
        min: 0,
        max: u64::MAX,
        exact: false,
    };

    #[inline]
    pub(super) fn allows(self, count: usize) -> bool {
        (self.min..=self.max).contains(&(count as u64))
    }
}

/// The effective facets of a type. The default is the rule of `xs:anySimpleType`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rule {
    /// For messages: the name of the type, or empty if it has none.
    pub name: String,
    /// Atomic, list or union.
    pub shape: Shape,
    /// How white space is normalised. A union leaves that to its members.
    pub spacing: Spacing,
    /// In characters, bytes or items.
    pub length: Count,
    /// An index into the table's bounds.
    pub lower: Option<u32>,
    /// An index into the table's bounds.
    pub upper: Option<u32>,
    /// An index into the table's pattern steps.
    pub pattern_step: Option<u32>,
    /// An index into the table's enumerations. The nearest is enough: it is within the others.
    pub enumeration: Option<u32>,
    /// `totalDigits`
    pub total_digits: Option<u64>,
    /// `fractionDigits`
    pub fraction_digits: Option<u64>,
    /// The parts that a date, time or duration must have or lack.
    pub time_parts: Option<TimeParts>,
    /// An index into the table's assertions.
    pub assertions: Option<u32>,
    /// The nearest built-in type, which is all that XPath knows of the type of a value.
    pub built_in: u32,
    /// What an atomic value names.
    pub reference: Option<Reference>,
    /// Whether this type, an item or a member has a reference.
    pub has_references: bool,
    /// Whether this type, an item or a member is a qualified name.
    pub uses_prefixes: bool,
}

impl Default for Rule {
    fn default() -> Self {
        Self {
            name: String::new(),
            shape: Shape::Atomic(Lexical::String),
            spacing: Spacing::Preserve,
            length: Count::ANY,
            lower: None,
            upper: None,
            pattern_step: None,
            enumeration: None,
            total_digits: None,
            fraction_digits: None,
            time_parts: None,
            assertions: None,
            built_in: 1,
            reference: None,
            has_references: false,
            uses_prefixes: false,
        }
    }
}
