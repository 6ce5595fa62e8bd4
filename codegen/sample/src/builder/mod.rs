//! Makes up elements for a schema's declarations and types. They follow its content models, but
//! the builder knows nothing of IDs or keys.
//!
//! A parent's children are chosen before any of them is filled in. So no one child uses up what the
//! whole document may spend on optional parts.

mod alternatives;
mod attributes;
mod children;
mod choices;

use std::collections::VecDeque;

use foldhash::HashSet;
use xsdc_compiler::content::Node;
use xsdc_compiler::model::{Content, ElementId, Name, Process, TypeId, ValueConstraint, Wildcard};

use self::choices::Choices;
pub use self::choices::Detail;
use crate::document::Tag;
use crate::index::Index;
use crate::sizes::{Sizes, of_nil};
use crate::values::{Values, Vocabulary};

/// So much text counts as much as one element.
const BYTES_PER_PART: usize = 50;
/// From these depths on, a varied and a full sample have only what is required.
const MAX_VARIED_DEPTH: usize = 12;
const MAX_FULL_DEPTH: usize = 100;

/// A particle that must occur so many times, and what its first occurrence is to be.
#[doc(hidden)]
pub struct Focus<'a> {
    pub node: &'a Node<'a>,
    pub count: u64,
    pub child: Option<Child>,
}

#[doc(hidden)]
#[derive(Clone)]
pub enum Child {
    /// Any occurrence of this element.
    Declared(ElementId),
    Made(Box<Tag>),
}

#[doc(hidden)]
pub struct Builder<'a> {
    index: &'a Index<'a>,
    sizes: &'a Sizes,
    pub(crate) values: Values<'a>,
    choices: Choices,
    /// The types that have been written with all their optional parts.
    shown: HashSet<TypeId>,
    /// How many levels of elements may have optional parts.
    levels: usize,
    made: usize,
    limit: usize,
}

impl<'a> Builder<'a> {
    /// A builder that gives up once it has made `limit` elements and attributes.
    pub fn new(
        (index, sizes): (&'a Index<'a>, &'a Sizes),
        (detail, vocabulary): (Detail, Vocabulary),
        seed: u64,
        limit: usize,
    ) -> Self {
        let mut values = Values::new(&index.simple, vocabulary, seed);
        Self {
            index,
            sizes,
            choices: Choices::new(detail, vocabulary, values.random.fork()),
            values,
            shown: HashSet::default(),
            levels: usize::MAX,
            made: 0,
            limit,
        }
    }

    pub(crate) fn index(&self) -> &'a Index<'a> {
        self.index
    }

    /// How much has been made so far, in elements and attributes.
    pub fn made(&self) -> usize {
        self.made
    }

    /// Changes how much is written from now on, and how many levels may have optional parts.
    pub fn set_detail(&mut self, detail: Detail, levels: usize) {
        self.levels = levels;
        self.choices.set_detail(detail);
    }

    /// An occurrence of an element, or `None` if it has none or the limit is reached.
    pub fn element(&mut self, id: ElementId) -> Option<Tag> {
        self.choices.is_generous = self.choices.detail != Detail::Minimal;
        let tag = self.pending_element(id)?;
        self.completed(tag, None)
    }

    /// An element of the type `ty`, which has a placeholder for its name.
    pub fn instance(&mut self, ty: TypeId, focus: Option<Focus<'a>>) -> Option<Tag> {
        self.completed(Tag::pending(Name::new("", "part"), ty), focus)
    }

    /// Like [`Self::instance`], with attributes and text but without child elements.
    pub fn childless(&mut self, ty: TypeId) -> Option<Tag> {
        let mut tag = Tag::pending(Name::new("", "part"), ty);
        self.choices.is_generous = self.choices.detail != Detail::Minimal;
        self.add_values(&mut tag, ty).map(|()| tag)
    }

    /// Makes an instance of `ty` an occurrence of an element.
    pub fn named(&self, mut tag: Tag, id: ElementId, ty: TypeId) -> Tag {
        let schema = self.index.schema;
        (tag.name, tag.declaration) = (schema[id].name.clone(), Some(id));
        if ty != schema[id].r#type && schema[id].alternatives.iter().all(|own| own.r#type != ty) {
            tag.xsi_type = schema[ty].name.clone();
        }
        tag
    }

    /// An element of this name that a wildcard accepts.
    pub fn admitted(&mut self, wildcard: &Wildcard, name: Name) -> Option<Tag> {
        match (wildcard.process, self.index.elements.get(&name)) {
            (Process::Skip, _) | (Process::Lax, None) => Some(Tag::new(name)),
            (_, Some(&id)) => self.element(id),
            (Process::Strict, None) => Some(Tag::new(name).typed("anyType")),
        }
    }

    /// Chooses an element's type, and whether it is nil.
    fn pending_element(&mut self, id: ElementId) -> Option<Tag> {
        let (index, sizes, element) = (self.index, self.sizes, &self.index.schema[id]);
        let mut ty = sizes.plainest_type(index, id)?;
        let is_varied = element.constraint.is_none() && self.choices.rarely();
        if !element.alternatives.is_empty() {
            ty = self.any_alternative(id).unwrap_or(ty);
        } else if index.is_abstract(element.r#type) || (is_varied && !index.schema.is_built_in(ty))
        {
            let mut types = index.xsi_types(element);
            types.retain(|&other| self.is_worth_naming(other, element.r#type));
            let options = types.iter().map(|&other| (other, sizes.of_type(other)));
            ty = self
                .choices
                .one_of(options, |other| (other.0 as usize, 1))
                .unwrap_or(ty);
        }
        let tag = self.named(Tag::pending(element.name.clone(), ty), id, ty);
        let as_nil = of_nil(index, id, ty);
        let is_nil = as_nil < sizes.of_type(ty) || (as_nil < u64::MAX && self.choices.rarely());
        Some(if is_nil { tag.nil() } else { tag })
    }

    /// Whether to give `ty` in `xsi:type` on an element of the `declared` type. A type that comes
    /// in only through a union within a union is left out, since libxml2 refuses some of those.
    fn is_worth_naming(&self, ty: TypeId, declared: TypeId) -> bool {
        let (schema, simple) = (self.index.schema, &self.index.simple);
        let is_member = simple.members(declared).contains(&ty) && simple.members(ty).is_empty();
        !schema.is_built_in(ty) && (is_member || schema.ancestry(ty).any(|base| base == declared))
    }

    /// Fills in a pending element and all below it. `focus` is about its own children.
    fn completed(&mut self, mut root: Tag, mut focus: Option<Focus<'a>>) -> Option<Tag> {
        let mut queue = VecDeque::from([(&mut root, Vec::new())]);
        while let Some((tag, mut around)) = self.choices.next_of(&mut queue) {
            let Some(ty) = tag.ty.filter(|_| tag.is_pending) else {
                continue;
            };
            self.choices.is_generous = self.is_generous(ty, &around);
            self.add_values(tag, ty)?;
            let has_fixed_text = self.preset(tag).is_some_and(|preset| preset.fixed);
            if !tag.is_nil() && (!has_fixed_text || focus.is_some()) {
                let model = self.index.model(ty);
                self.particle(model, &mut focus, (false, 1), &mut tag.children)?;
            }
            focus = None;
            around.push(ty);
            queue.extend(tag.children.iter_mut().map(|child| (child, around.clone())));
        }
        Some(root)
    }

    /// Whether an element of type `ty`, within elements of the types `around`, gets optional parts.
    fn is_generous(&mut self, ty: TypeId, around: &[TypeId]) -> bool {
        match self.choices.detail {
            // Text shows best what an element without a type is for.
            _ if ty == TypeId::ANY_TYPE => false,
            _ if around.len() >= self.levels => false,
            Detail::Minimal => false,
            Detail::Varied => around.len() < MAX_VARIED_DEPTH,
            Detail::Full => {
                let may_repeat = self.choices.has_allowance() && !around.contains(&ty);
                around.len() < MAX_FULL_DEPTH && (self.shown.insert(ty) || may_repeat)
            }
        }
    }

    fn preset(&self, tag: &Tag) -> Option<&'a ValueConstraint> {
        self.index.schema[tag.declaration?].constraint.as_ref()
    }

    /// Adds the attributes and the text.
    fn add_values(&mut self, tag: &mut Tag, ty: TypeId) -> Option<()> {
        tag.is_pending = false;
        self.add_attributes(tag, ty);
        self.suit_alternative(tag, ty);
        let preset = self.preset(tag);
        let has_text = match self
            .index
            .schema
            .complex(ty)
            .map(|complex| &complex.content)
        {
            None | Some(Content::Simple(_)) => true,
            _ if preset.is_some_and(|preset| preset.fixed) => true,
            Some(Content::Elements { mixed: true, .. }) => self.choices.wants_text(),
            Some(_) => false,
        };
        if has_text && !tag.is_nil() {
            let text = (self.values).declared(self.index.text_type(ty), &tag.name.local, preset);
            tag.text = text.unwrap_or_default();
        }
        let bytes: usize = tag.values().map(|value| value.text.len()).sum();
        self.spend(tag.attributes.len() + bytes / BYTES_PER_PART)
    }

    fn spend(&mut self, parts: usize) -> Option<()> {
        self.made += parts;
        (self.made <= self.limit).then_some(())
    }
}
