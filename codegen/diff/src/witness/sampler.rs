//! Makes up instances of a schema's types. They are likely, not sure, to be valid.

use fastrand::Rng;
use xsdc_compiler::model::{
    Compositor, ElementId, Name, Process, TypeId, ValueConstraint, Wildcard,
};
use xsdc_runtime::internal::simple::Reference;

use super::atlas::{Atlas, ENDLESS, MAX_DEPTH};
use super::{Child, Tag};
use crate::content::{Kind, Node, STRANGE_NAME, namespaces};
use crate::values::Value;

/// The most elements in a witness, and the most optional ones in a random instance.
const MAX_ELEMENTS: usize = 20_000;
const OPTIONAL_ELEMENTS: usize = 40;
/// So much text counts as one more element.
const BYTES_PER_ELEMENT: usize = 50;

/// How free choices are made.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// As little as possible, with values that differ, as IDs and keys need.
    Least,
    /// With optional attributes too, and values that repeat, as references need.
    Attributed,
    Random(u64),
}

/// A particle that must occur so many times, and what its first occurrence is to be.
pub(super) struct Focus<'a> {
    pub node: &'a Node<'a>,
    pub count: u64,
    pub child: Option<Child>,
}

pub(super) struct Sampler<'a, 'm> {
    atlas: &'m Atlas<'a>,
    style: Style,
    random: Rng,
    elements: usize,
    values: usize,
    ids: usize,
    depth: usize,
}

impl<'a, 'm> Sampler<'a, 'm> {
    pub fn new(atlas: &'m Atlas<'a>, style: Style) -> Self {
        let seed = if let Style::Random(seed) = style {
            seed
        } else {
            0
        };
        Self {
            atlas,
            style,
            random: Rng::with_seed(seed),
            elements: 0,
            values: 0,
            ids: 0,
            depth: 0,
        }
    }

    /// How much has been made, in elements.
    pub fn size(&self) -> usize {
        self.elements
    }

    /// From now on, makes as little as possible.
    pub fn calm(&mut self) {
        if let Style::Random(_) = self.style {
            self.style = Style::Least;
        }
    }

    fn is_lavish(&self) -> bool {
        matches!(self.style, Style::Random(_))
            && self.elements < OPTIONAL_ELEMENTS
            && self.depth < 6
    }

    pub fn element(&mut self, id: ElementId) -> Option<Tag> {
        let ty = self.atlas.plain_type(id)?;
        let inside = self.instance(ty, None)?;
        let mut tag = self.named(inside, id, ty);
        if let Some(fixed) = self.fixed(self.atlas.side.schema[id].constraint.as_ref(), ty) {
            (tag.text, tag.children) = (fixed, Vec::new());
        }
        Some(tag)
    }

    /// Makes an instance of `ty` an occurrence of an element.
    pub fn named(&self, mut tag: Tag, id: ElementId, ty: TypeId) -> Tag {
        let schema = self.atlas.side.schema;
        tag.name = schema[id].name.clone();
        if ty != schema[id].r#type {
            tag.xsi_type = schema[ty].name.clone();
        }
        tag
    }

    /// An element that has no name yet.
    pub fn instance(&mut self, ty: TypeId, mut focus: Option<Focus<'a>>) -> Option<Tag> {
        let mut tag = self.childless(ty)?;
        self.depth += 1;
        let made = (self.depth < MAX_DEPTH).then(|| {
            self.particle(
                self.atlas.side.model(ty),
                &mut focus,
                false,
                &mut tag.children,
            )
        });
        self.depth -= 1;
        made?.map(|()| tag)
    }

    pub fn childless(&mut self, ty: TypeId) -> Option<Tag> {
        let schema = self.atlas.side.schema;
        self.elements += 1;
        let mut tag = Tag::new(Name::new("", "part"));
        for used in schema
            .complex(ty)
            .iter()
            .flat_map(|complex| &complex.attributes)
        {
            let attribute = &schema[used.attribute];
            if used.required
                || self.style == Style::Attributed
                || (self.is_lavish() && self.random.u8(..4) > 0)
            {
                let value = self
                    .fixed(used.constraint.as_ref(), attribute.r#type)
                    .or_else(|| self.value(attribute.r#type));
                tag.attributes
                    .extend(value.map(|value| (attribute.name.clone(), value)));
            }
        }
        if let Some(content) = schema.value_type(ty) {
            tag.text = self.value(content).unwrap_or_default();
        }
        let values = tag
            .attributes
            .iter()
            .map(|(_, value)| value)
            .chain([&tag.text]);
        self.elements += values.map(|value| value.text.len()).sum::<usize>() / BYTES_PER_ELEMENT;
        (self.elements < MAX_ELEMENTS).then_some(tag)
    }

    fn fixed(&self, constraint: Option<&ValueConstraint>, ty: TypeId) -> Option<Value> {
        let side = self.atlas.side;
        let ty = side
            .schema
            .value_type(ty)
            .unwrap_or(TypeId::ANY_SIMPLE_TYPE);
        constraint
            .filter(|constraint| constraint.fixed)
            .map(|fixed| side.value(ty, &fixed.value))
    }

    fn value(&mut self, ty: TypeId) -> Option<Value> {
        let side = self.atlas.side;
        let samples = side.samples(ty);
        if side.holds_reference(ty, Reference::Id) {
            self.ids += 1;
            let numbered = Value::new(format!("id{}", self.ids));
            return samples.get(self.ids - 1).cloned().or(Some(numbered));
        }
        self.values += 1;
        let place = match self.style {
            Style::Least
                if !side.schema.identity_constraints.is_empty()
                    && !side.rule(ty).has_references =>
            {
                self.values
            }
            Style::Random(seed) => self.random.usize(..[1, 2, 3, 12][seed as usize % 4]),
            _ => 0,
        };
        samples.get(place.checked_rem(samples.len())?).cloned()
    }

    /// How often a particle is to occur.
    pub fn count(&mut self, node: &Node<'a>) -> u64 {
        let least = if node.can_be_empty() { 0 } else { node.min };
        let is_free = self.is_lavish() && self.atlas.size_once(node) != ENDLESS;
        let wish = if is_free { self.random.u64(..4) } else { 0 };
        wish.clamp(least, node.max.unwrap_or(u64::MAX))
    }

    /// `visible` asks for at least one element.
    fn particle(
        &mut self,
        node: &'a Node<'a>,
        focus: &mut Option<Focus<'a>>,
        visible: bool,
        out: &mut Vec<Tag>,
    ) -> Option<()> {
        if let Some(Focus {
            count, mut child, ..
        }) = focus.take_if(|focus| std::ptr::eq(focus.node, node))
        {
            return (0..count).try_for_each(|_| match child.take() {
                Some(child) => self.child(child).map(|tag| out.push(tag)),
                None => self.once(node, focus, true, out),
            });
        }
        let wanted = visible
            || focus
                .as_ref()
                .is_some_and(|focus| node.contains(focus.node));
        let count = self.count(node).max(wanted.into());
        (0..count).try_for_each(|done| self.once(node, focus, visible && done == 0, out))
    }

    fn once(
        &mut self,
        node: &'a Node<'a>,
        focus: &mut Option<Focus<'a>>,
        visible: bool,
        out: &mut Vec<Tag>,
    ) -> Option<()> {
        let atlas = self.atlas;
        self.elements += usize::from(node.leaves().next().is_none());
        (self.elements < MAX_ELEMENTS).then_some(())?;
        match node.kind {
            Kind::Element(head) => {
                let id = self.pick(atlas.side.stand_ins(head).collect(), |id| {
                    atlas.element_size(id)
                })?;
                out.push(self.element(id)?);
            }
            Kind::Wildcard(any) => {
                self.elements += 1;
                let namespace = namespaces([any])
                    .into_iter()
                    .find(|namespace| any.namespaces.allows(namespace))?;
                out.push(self.admitted(any, Name::new(namespace, STRANGE_NAME))?);
            }
            Kind::Group(Compositor::Choice) => {
                let focused = focus.as_ref().and_then(|focus| {
                    node.children
                        .iter()
                        .find(|child| child.contains(focus.node))
                });
                let size = |child: &Node<'a>| {
                    if visible {
                        atlas.size_once(child)
                    } else {
                        atlas.size(child)
                    }
                };
                let branch = focused.or_else(|| self.pick(node.children.iter().collect(), size))?;
                self.particle(branch, focus, visible, out)?;
            }
            Kind::Group(_) => {
                let forced = visible && node.children.iter().all(Node::can_be_empty);
                for (place, child) in node.children.iter().enumerate() {
                    self.particle(child, focus, forced && place == 0, out)?;
                }
            }
        }
        Some(())
    }

    fn pick<T: Copy>(&mut self, mut options: Vec<T>, size: impl Fn(T) -> u64) -> Option<T> {
        options.retain(|&option| size(option) != ENDLESS);
        match self.is_lavish() {
            true => self.random.choice(options),
            false => options.into_iter().min_by_key(|&option| size(option)),
        }
    }

    pub fn child(&mut self, child: Child) -> Option<Tag> {
        match child {
            Child::Declared(id) => self.element(id),
            Child::Written(tag) => Some(tag),
        }
    }

    /// An element of this name that a wildcard accepts.
    pub fn admitted(&mut self, wildcard: &Wildcard, name: Name) -> Option<Tag> {
        match (wildcard.process, self.atlas.side.elements.get(&name)) {
            (Process::Skip, _) | (Process::Lax, None) => Some(Tag::new(name)),
            (_, Some(&id)) => self.element(id),
            (Process::Strict, None) => Some(Tag::new(name).typed("anyType")),
        }
    }
}
