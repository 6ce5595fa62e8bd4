//! All that one simple type asks of a value.

use super::{Lexical, Spacing};
use crate::pack::{Pack, pack_enum};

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

pack_enum!(Shape { 0 => Atomic(lexical), 1 => List(item), 2 => Union(members) });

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

pack_enum!(Reference { 0 => Id, 1 => IdRef, 2 => Entity });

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

impl Pack for Count {
    fn pack(&self, out: &mut String) {
        // One more, so that no limit is a short zero.
        (self.min, (self.max.wrapping_add(1), self.exact)).pack(out);
    }

    fn unpack(input: &mut &str) -> Option<Self> {
        let (min, (end, exact)) = <(u64, (u64, bool))>::unpack(input)?;
        Some(Self {
            min,
            max: end.wrapping_sub(1),
            exact,
        })
    }
}

macro_rules! rule {
    ($($(#[$doc:meta])* $field:ident: $type:ty = $default:expr,)*) => {
        /// The effective facets of a type. The default is the rule of `xs:anySimpleType`.
        #[derive(Debug, Clone, PartialEq, Eq)]
        pub struct Rule {
            $($(#[$doc])* pub $field: $type,)*
        }

        impl Default for Rule {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        /// A bit for each field that is not at its default, then those fields.
        impl Pack for Rule {
            fn pack(&self, out: &mut String) {
                let default = Self::default();
                let differs = [$(self.$field != default.$field),*];
                differs.iter().rfold(0u32, |bits, &differs| bits << 1 | u32::from(differs)).pack(out);
                $(if self.$field != default.$field {
                    self.$field.pack(out);
                })*
            }

            fn unpack(input: &mut &str) -> Option<Self> {
                let bits = u32::unpack(input)?;
                let mut present = (0..u32::BITS).map(|place| bits >> place & 1 == 1);
                Some(Self {
                    $($field: if present.next()? { Pack::unpack(input)? } else { $default },)*
                })
            }
        }
    };
}

rule! {
    /// For messages: the name of the type, or empty if it has none.
    name: String = String::new(),
    /// Atomic, list or union.
    shape: Shape = Shape::Atomic(Lexical::String),
    /// How white space is normalised. A union leaves that to its members.
    spacing: Spacing = Spacing::Preserve,
    /// In characters, bytes or items.
    length: Count = Count::ANY,
    /// An index into the table's bounds.
    lower: Option<u32> = None,
    /// An index into the table's bounds.
    upper: Option<u32> = None,
    /// An index into the table's pattern steps.
    pattern_step: Option<u32> = None,
    /// An index into the table's enumerations. The nearest is enough: it is within the others.
    enumeration: Option<u32> = None,
    /// `totalDigits`
    total_digits: Option<u64> = None,
    /// `fractionDigits`
    fraction_digits: Option<u64> = None,
    /// What an atomic value names.
    reference: Option<Reference> = None,
    /// Whether this type, an item or a member has a reference.
    has_references: bool = false,
    /// Whether this type, an item or a member is a qualified name.
    uses_prefixes: bool = false,
}
