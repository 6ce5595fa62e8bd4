//! Shapes for complex types: their attributes, and where their content goes.

use xsdc_compiler::Span;
use xsdc_compiler::model::{
    AttributeUse, ComplexType, Content, Element, Literal, Particle, Term, TypeId, TypeKind,
    ValueConstraint, Wildcard,
};
use xsdc_engine::names::PrefixList;

use super::content::{Kind, Node, Simplifier};
use super::planner::Planner;
use super::spelling::{Case, Words};
use super::{ItemId, Member, Naming, Occurs, Preset, Shape, Slot, Source, Ty, docs, summaries};

impl<'a> Planner<'a> {
    /// A type with simple content that adds nothing to its base is only another name for it.
    pub fn same_as_complex(&mut self, id: TypeId, complex: &ComplexType) -> Option<Ty> {
        let base_id = self.schema[id].base;
        let TypeKind::Complex(base) = &self.schema[base_id].kind else {
            return None;
        };
        let same_use = |(own, inherited): (&AttributeUse, &AttributeUse)| {
            own.attribute == inherited.attribute && own.span == inherited.span
        };
        let is_same = matches!((&complex.content, &base.content), (Content::Simple(own), Content::Simple(inherited)) if own == inherited)
            && complex.assertions.is_empty()
            && !complex.r#abstract
            && !base.r#abstract
            && self.schema[base_id].name.is_some()
            && complex.attribute_wildcard == base.attribute_wildcard
            && complex.attributes.len() == base.attributes.len()
            && complex
                .attributes
                .iter()
                .zip(&base.attributes)
                .all(same_use);
        is_same.then(|| self.type_of(base_id))
    }

    pub fn fill_complex(&mut self, id: TypeId, complex: &'a ComplexType, item: ItemId) {
        if let Some(same) = self.same_as_complex(id, complex) {
            return self.fill(item, Shape::Alias(same), Vec::new());
        }
        let span = self.schema[id].span;
        let mut fields: Vec<Member> = complex
            .attributes
            .iter()
            .map(|used| self.attribute_field(used))
            .collect();
        if complex.attribute_wildcard.is_some() {
            let slot = Slot::new(Ty::Runtime("AnyAttribute"), Occurs::ZeroOrMore);
            let docs = "The attributes that the wildcard admits.";
            fields.push(own_field(
                "any_attributes",
                span,
                Source::AnyAttributes,
                slot,
                docs,
            ));
        }
        let mut unordered = false;
        match &complex.content {
            Content::Empty => {}
            Content::Simple(value) => {
                let slot = Slot::new(self.type_of(*value), Occurs::One);
                fields.push(own_field(
                    "value",
                    span,
                    Source::Value,
                    slot,
                    "The element's content.",
                ));
            }
            Content::Elements {
                particle,
                mixed: true,
            } => {
                let slot = Slot::new(
                    self.mixed_item(id, self.simplify(particle)),
                    Occurs::ZeroOrMore,
                );
                fields.push(own_field(
                    "content",
                    span,
                    Source::Mixed,
                    slot,
                    "Text and child elements, in order.",
                ));
            }
            Content::Elements {
                particle,
                mixed: false,
            } => {
                let children = match self.simplify(particle) {
                    // Where the order decides what a child matches, it must be kept.
                    Some(node) if node.kind == Kind::All && self.is_contested(id, &node) => {
                        let children = node.leaves();
                        vec![Node {
                            kind: Kind::Items,
                            repeats: true,
                            is_as_written: false,
                            children,
                            ..node
                        }]
                    }
                    Some(node) if node.kind == Kind::All => {
                        unordered = true;
                        let loosen = |child: Node<'a>| Node {
                            optional: child.optional || node.optional,
                            is_as_written: child.is_as_written
                                && (child.optional || !node.optional),
                            ..child
                        };
                        node.children.into_iter().map(loosen).collect()
                    }
                    Some(node) if node.is_plain_sequence() => node.children,
                    other => Vec::from_iter(other),
                };
                fields.extend(self.fields(&children, 0));
                if complex.open_content.is_some() {
                    let slot = Slot::new(Ty::Runtime("OpenElement"), Occurs::ZeroOrMore);
                    let docs = "The other elements that open content admits, each with its place.";
                    fields.push(own_field(
                        "open_content",
                        span,
                        Source::OpenContent,
                        slot,
                        docs,
                    ));
                }
            }
        }
        self.fill(
            item,
            Shape::Complex {
                schema_type: id,
                unordered,
            },
            fields,
        );
    }

    /// Whether a wildcard can take a child that a member of this `all` group could also take.
    fn is_contested(&self, id: TypeId, all: &Node) -> bool {
        let schema = self.schema;
        let (mut wildcards, mut elements) = (Vec::new(), Vec::new());
        for member in &all.children {
            match &member.particle.term {
                Term::Wildcard(wildcard) => wildcards.push(wildcard),
                Term::Element(id) if member.particle.max.is_some() => {
                    elements.extend([id].into_iter().chain(&schema[*id].substitutes));
                }
                _ => {}
            }
        }
        let open = schema
            .open_content(id)
            .filter(|open| !open.is_suffix)
            .map(|open| &open.wildcard);
        let overlaps = |own: &&Wildcard| open.is_some_and(|open| own.overlaps(open));
        wildcards.iter().any(overlaps)
            || wildcards.into_iter().chain(open).any(|wildcard| {
                let mut elements = elements.iter().map(|&&id| &schema[id]);
                elements.any(|element| wildcard.admits(&element.name, element.global, true))
            })
    }

    fn simplify(&self, particle: &'a Particle) -> Option<Node<'a>> {
        Simplifier::simplify(self.schema, particle, |leaf| match leaf.term {
            Term::Element(id) => self.can_occur(id),
            _ => true,
        })
    }

    fn normalised(&self, ty: TypeId, written: &Literal) -> Literal {
        let mut scratch = String::new();
        let checked = self.simple.check(
            ty.0,
            &written.text,
            &PrefixList(&written.namespaces),
            &mut scratch,
        );
        let namespaces = if self.simple.uses_prefixes(ty.0) {
            written.namespaces.clone()
        } else {
            Default::default()
        };
        Literal {
            text: checked.unwrap_or(&written.text).to_owned(),
            namespaces,
            span: written.span,
        }
    }

    fn attribute_field(&mut self, used: &AttributeUse) -> Member {
        let attribute = &self.schema[used.attribute];
        let name = &attribute.name;
        let naming = Naming::declared(format!("@{name}"), "attribute", name, Case::Snake);
        let default = used
            .constraint
            .as_ref()
            .filter(|_| !used.required)
            .map(|constraint| self.normalised(attribute.r#type, &constraint.value));
        let occurs = if used.required {
            Occurs::One
        } else {
            Occurs::Optional
        };
        let slot = Slot::new(self.type_of(attribute.r#type), occurs);
        let summary = summaries::attribute(
            self.schema,
            &name.local,
            attribute.r#type,
            used.constraint.as_ref(),
            used.required,
        );
        let mut field = Member::new(naming, used.span, Source::Attribute { default }, Some(slot));
        field.preset = self.preset(attribute.r#type, used.constraint.as_ref());
        field.described(docs::lines(summary, &attribute.docs))
    }

    pub fn element_preset(&self, element: &Element) -> Option<Preset> {
        let ty = self.schema.value_type(element.r#type);
        self.preset(
            ty.unwrap_or(TypeId::ANY_SIMPLE_TYPE),
            element.constraint.as_ref(),
        )
    }

    /// Its text has none of the schema's white space, and each QName as `{namespace}local`.
    fn preset(&self, ty: TypeId, constraint: Option<&ValueConstraint>) -> Option<Preset> {
        let value = self.normalised(ty, &constraint?.value);
        Some(Preset {
            text: self
                .simple
                .detach(ty.0, &value.text, &PrefixList(&value.namespaces)),
            is_fixed: constraint?.fixed,
        })
    }
}

/// A field that no declaration names.
fn own_field(name: &str, span: Span, source: Source, slot: Slot, docs: &str) -> Member {
    let words = Words::of(name);
    let naming = Naming::invented(
        format!("{name}()"),
        &[words.clone(), Words::of("own").then(&words)],
        Case::Snake,
    );
    Member::new(naming, span, source, Some(slot)).described(vec![docs.to_owned()])
}
