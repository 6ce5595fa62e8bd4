//! What a rule suggests when it cannot prove that documents stay valid.

use xsdc_compiler::content::Node;
use xsdc_compiler::model::{ElementId, Name, TypeId};
use xsdc_sample::internal::{Child, Value};

use crate::content::Symbol;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Type(TypeId),
    Element(ElementId),
}

/// An idea for a witness: a place in the schema that should accept it, and what to write there.
#[derive(Clone)]
pub(crate) struct Lead<'a> {
    pub place: Place,
    pub twist: Twist<'a>,
}

/// An instance of a type or element that the other schema may refuse.
#[derive(Clone)]
pub(crate) enum Twist<'a> {
    /// It has only what is required.
    Plain,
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
    /// It has exactly these children.
    Children(Vec<Symbol<'a>>),
    /// Random instances are tried until one breaks a rule about IDs or keys.
    Clash,
}

impl Place {
    pub fn with(self, twist: Twist<'_>) -> Lead<'_> {
        Lead { place: self, twist }
    }
}

impl<'a> Twist<'a> {
    /// An instance in which `child` stands at the particle `leaf`.
    pub fn child(leaf: &'a Node<'a>, child: Child) -> Self {
        Self::Repeat(leaf, leaf.min.max(1), Some(child))
    }

    /// An instance in which a particle occurs as seldom as it can, but at least once.
    pub fn at_least_once(node: &'a Node<'a>) -> Self {
        Self::Repeat(node, node.min.max(1), None)
    }
}
