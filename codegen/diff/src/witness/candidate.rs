//! What a rule suggests when it cannot prove that documents stay valid.

use xsdc_compiler::content::Node;
use xsdc_compiler::model::{ElementId, Name, TypeId};
use xsdc_sample::internal::{Child, Tag, Value};

use crate::content::MatchedChild;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Type(TypeId),
    Element(ElementId),
}

/// An idea for a witness: a place in the schema that should accept it, and what to write there.
#[derive(Clone)]
pub(crate) struct Candidate<'a> {
    pub place: Place,
    pub instance: Instance<'a>,
}

/// An instance of a type or element that the other schema may refuse.
#[derive(Clone)]
pub(crate) enum Instance<'a> {
    /// It has only what is required.
    Smallest,
    /// It has this text.
    Text(Value),
    /// It has this attribute.
    Attribute(Name, Value),
    Nil,
    /// Its `xsi:type` names this type, and it has this text if one is given.
    Typed(TypeId, Option<Value>),
    /// The place is a type, and some element names that type in `xsi:type`.
    Named,
    /// A particle occurs so many times, beginning with this child if one is given.
    Repeat(&'a Node<'a>, u64, Option<Child>),
    /// It has this child too, before the one at this place or else at the end.
    Extra(Box<Tag>, usize),
    /// It has exactly these children.
    Children(Vec<MatchedChild<'a>>),
    /// Random instances are tried until one breaks a rule about IDs or keys.
    Conflicting,
}

impl Place {
    pub fn with(self, instance: Instance<'_>) -> Candidate<'_> {
        Candidate {
            place: self,
            instance,
        }
    }
}

impl<'a> Instance<'a> {
    /// An instance in which `child` stands at the particle `leaf`.
    pub fn child(leaf: &'a Node<'a>, child: Child) -> Self {
        Self::Repeat(leaf, leaf.min.max(1), Some(child))
    }

    /// An instance in which a particle occurs as seldom as it can, but at least once.
    pub fn at_least_once(node: &'a Node<'a>) -> Self {
        Self::Repeat(node, node.min.max(1), None)
    }
}
