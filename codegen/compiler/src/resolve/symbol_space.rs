//! The kinds of global name.

use crate::syntax::Tag;

/// A kind of component whose names must differ from each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum SymbolSpace {
    Type,
    Element,
    Attribute,
    Group,
    AttributeGroup,
    Notation,
    Identity,
}

impl SymbolSpace {
    pub fn of(tag: Tag) -> Option<Self> {
        Some(match tag {
            Tag::GlobalSimpleType | Tag::GlobalComplexType => Self::Type,
            Tag::GlobalElement => Self::Element,
            Tag::GlobalAttribute => Self::Attribute,
            Tag::Group => Self::Group,
            Tag::AttributeGroup => Self::AttributeGroup,
            Tag::Notation => Self::Notation,
            _ => return None,
        })
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Type => "type",
            Self::Element => "element",
            Self::Attribute => "attribute",
            Self::Group => "group",
            Self::AttributeGroup => "attribute group",
            Self::Notation => "notation",
            Self::Identity => "identity constraint",
        }
    }
}
