//! All that the short cut needs to know of one type, in one place.

use super::spellings::Spellings;
use crate::simple::WordTest;

pub struct Guide {
    /// One for each leaf of the content model.
    pub(crate) children: Spellings<Child>,
    /// For each node of the model, the leaves that take their name next, whatever has been counted.
    pub(crate) expected: Box<[u64]>,
    pub(crate) attributes: Spellings<Attribute>,
}

#[derive(Default)]
pub(crate) struct Child {
    pub(crate) element: u32,
    pub(crate) r#type: u32,
    /// Its leaf in the parent's model, and the node of that.
    pub(crate) leaf: u32,
    pub(crate) node: u32,
    pub(crate) short_cut: ShortCut,
    pub(crate) requires_attributes: bool,
}

pub(crate) struct Attribute {
    pub(crate) number: u32,
    /// `None` if the engine has to check it.
    pub(crate) check: Option<ValueCheck>,
    pub(crate) is_required: bool,
}

/// What is left to do for an element once its attributes' values have been checked.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(u8)]
pub(crate) enum ShortCut {
    /// Everything: the engine opens it and goes through its attributes again.
    #[default]
    None,
    /// The engine opens it, and checks its content.
    Attributes,
    /// Only that it has no content. It need not be opened.
    Empty,
    /// Only to check its text. It need not be opened.
    Value(ValueCheck),
}

/// How to check a text against a simple type.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ValueCheck {
    pub(crate) r#type: u32,
    pub(crate) word: WordTest,
    /// Whether every text is valid, and is its own normalised form.
    pub(crate) takes_any_text: bool,
    /// Whether the engine must also note the IDs and references in it.
    pub(crate) has_references: bool,
}
