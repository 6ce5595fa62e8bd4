//! Questions about the resolved schema that more than one stage asks.

use foldhash::HashSet;

use crate::content::Node;
use crate::model::{
    ComplexType, Content, Derivation, ElementId, Methods, OpenContent, Particle, Schema,
    SimpleType, TypeId, TypeKind, Variety,
};

impl Methods {
    pub(crate) fn contains(self, derivation: Derivation) -> bool {
        match derivation {
            Derivation::Extension => self.extension,
            Derivation::Restriction => self.restriction,
        }
    }
}

#[doc(hidden)]
impl Schema {
    /// An element, and then those that may stand for it.
    pub fn with_substitutes(&self, head: ElementId) -> impl Iterator<Item = ElementId> {
        std::iter::once(head).chain(self[head].substitutes.iter().copied())
    }

    /// The elements that may appear where `head` is asked for.
    pub fn stand_ins(&self, head: ElementId) -> impl Iterator<Item = ElementId> {
        (self.with_substitutes(head)).filter(|&id| !self[id].r#abstract)
    }

    /// Whether a type is one of XSD's own, or a part of one.
    pub fn is_built_in(&self, id: TypeId) -> bool {
        self[id].span == crate::Span::NOWHERE
    }

    pub fn simple(&self, id: TypeId) -> Option<&SimpleType> {
        match &self[id].kind {
            TypeKind::Simple(simple) => Some(simple),
            TypeKind::Complex(_) => None,
        }
    }

    pub fn complex(&self, id: TypeId) -> Option<&ComplexType> {
        match &self[id].kind {
            TypeKind::Simple(_) => None,
            TypeKind::Complex(complex) => Some(complex),
        }
    }

    /// The content model of a type that has one.
    pub fn particle(&self, id: TypeId) -> Option<&Particle> {
        match &self.complex(id)?.content {
            Content::Elements { particle, .. } => Some(particle),
            _ => None,
        }
    }

    pub fn open_content(&self, id: TypeId) -> Option<&OpenContent> {
        self.complex(id)?.open_content.as_deref()
    }

    /// The type itself if it is simple, or else that of its simple content.
    pub fn value_type(&self, id: TypeId) -> Option<TypeId> {
        match self.complex(id).map(|complex| &complex.content) {
            None => Some(id),
            Some(&Content::Simple(content)) => Some(content),
            Some(_) => None,
        }
    }

    /// The type, its base, and so on up to `xs:anyType`.
    pub fn ancestry(&self, id: TypeId) -> impl Iterator<Item = TypeId> {
        std::iter::successors(Some(id), |&id| {
            (id != TypeId::ANY_TYPE).then(|| self[id].base)
        })
    }

    /// The type's name in backticks, for a message.
    pub fn describe(&self, id: TypeId) -> String {
        match &self[id].name {
            Some(name) => format!("`{}`", name.local),
            None => "an anonymous type".to_owned(),
        }
    }

    /// Whether the specification counts a particle as able to match nothing at all.
    pub(crate) fn is_emptiable(&self, particle: &Particle) -> bool {
        Node::new(self, particle).is_emptiable()
    }

    /// Whether `derived` is `base` or derives from it without the `blocked` methods. A member of
    /// a union counts as a restriction of it, in XSD 1.1 only if that has no facets (sections 3.4.6 and 3.14.6).
    pub fn derives(&self, derived: TypeId, base: TypeId, blocked: Methods) -> bool {
        for step in self.ancestry(derived) {
            if step == base {
                return true;
            }
            if blocked.contains(self[step].derivation) {
                return false;
            }
        }
        matches!(
            self.simple(base).map(|simple| &simple.variety),
            Some(Variety::Union(members))
                if members.iter().any(|&member| self.derives(derived, member, blocked))
        ) && !(self.version.is_1_1() && self.has_facets(base))
    }

    fn has_facets(&self, id: TypeId) -> bool {
        let mut steps = self.ancestry(id).filter_map(|step| self.simple(step));
        steps.any(|step| !step.facets.is_empty())
    }

    /// The heads above `member`, at any depth.
    pub(crate) fn all_heads(&self, member: ElementId) -> Vec<ElementId> {
        let (mut above, mut seen) = (Vec::new(), HashSet::default());
        let mut waiting = self[member].substitution_heads.clone();
        while let Some(head) = waiting.pop() {
            if seen.insert(head) {
                above.push(head);
                waiting.extend(&self[head].substitution_heads);
            }
        }
        above
    }

    /// The heads above `member`, at any depth, that nothing blocks it from standing for.
    pub(crate) fn heads_of(&self, member: ElementId) -> Vec<ElementId> {
        self.all_heads(member)
            .into_iter()
            .filter(|&head| self.may_substitute(member, head))
            .collect()
    }

    /// Whether nothing blocks `member`, which is in the group of `head`, from standing for it.
    fn may_substitute(&self, member: ElementId, head: ElementId) -> bool {
        let (derived, base) = (self[member].r#type, self[head].r#type);
        let mut blocked = self[head].block;
        let between = self.ancestry(derived).take_while(|&step| step != base);
        for complex in between
            .skip(1)
            .chain([base])
            .filter_map(|step| self.complex(step))
        {
            blocked.extension |= complex.block.extension;
            blocked.restriction |= complex.block.restriction;
        }
        !blocked.substitution && self.derives(derived, base, blocked)
    }
}
