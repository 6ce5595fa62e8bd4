//! Complex type definitions, as far as they can be read without their bases.

use super::Resolver;
use super::attributes::AttributesDraft;
use super::scope::Scope;
use super::simple::{assertions, facets};
use super::wildcards::OpenDraft;
use crate::Span;
use crate::model::{ComplexType, Content, Derivation, Facet, Methods, Particle, TypeId, TypeKind};
use crate::syntax::{Node, Tag};

/// The parts of a complex type that its own definition gives, before any are inherited.
pub(super) struct ComplexDraft {
    pub content: ContentDraft,
    pub open: Option<OpenDraft>,
    pub attributes: AttributesDraft,
    /// Where the base is named.
    pub span: Span,
}

pub(super) enum ContentDraft {
    Simple {
        inline: Option<TypeId>,
        facets: Vec<Facet>,
    },
    Complex {
        particle: Option<Particle>,
        mixed: bool,
    },
}

impl<'a> Resolver<'a> {
    pub(super) fn define_complex_type(&mut self, id: TypeId, node: &'a Node, scope: Scope<'a>) {
        let is_wrapper =
            |child: &&Node| matches!(child.tag, Tag::SimpleContent | Tag::ComplexContent);
        let wrapper = node.children.first().filter(is_wrapper);
        let body = wrapper.map_or(node, |wrapper| wrapper.children.first().unwrap_or(wrapper));
        let base = match wrapper {
            Some(_) => self
                .base_type(id, body, scope)
                .unwrap_or_else(|| self.unresolved_type()),
            None => TypeId::ANY_TYPE,
        };
        let first = body
            .children
            .iter()
            .find(|child| child.tag != Tag::OpenContent);
        let content = if wrapper.is_some_and(|wrapper| wrapper.tag == Tag::SimpleContent) {
            let inline = first.and_then(|first| self.inline_type(first, scope));
            ContentDraft::Simple {
                inline,
                facets: facets(body, scope),
            }
        } else {
            let mixed = wrapper
                .and_then(|wrapper| wrapper.flag("mixed"))
                .or(node.flag("mixed"));
            let particle = first
                .filter(|first| !means_empty_content(first))
                .and_then(|first| self.particle(first, scope));
            ContentDraft::Complex {
                particle,
                mixed: mixed.unwrap_or(false),
            }
        };
        let mut attributes = self.attributes(body, scope);
        self.add_default_attributes(&mut attributes, node, scope);
        let open = self.open_draft(body, scope);
        let span = body.span_of("base");
        self.complex_drafts.insert(
            id,
            ComplexDraft {
                content,
                open,
                attributes,
                span,
            },
        );

        let defined = &mut self.schema[id];
        defined.base = base;
        if matches!(
            body.tag,
            Tag::SimpleContentExtension | Tag::ComplexContentExtension
        ) {
            defined.derivation = Derivation::Extension;
        }
        defined.r#final = Methods {
            list: false,
            union: false,
            ..scope.r#final(node)
        };
        defined.docs = node.docs.clone();
        defined.kind = TypeKind::Complex(ComplexType {
            r#abstract: node.flag("abstract").unwrap_or(false),
            block: Methods {
                substitution: false,
                ..scope.block(node)
            },
            content: Content::Empty,
            open_content: None,
            attributes: Vec::new(),
            attribute_wildcard: None,
            assertions: assertions(body, scope),
        });
    }
}

/// Whether a type's model group stands for empty content (section 3.4.2, clause 2.1).
fn means_empty_content(node: &Node) -> bool {
    node.children.is_empty()
        && match node.tag {
            Tag::All | Tag::Sequence => true,
            Tag::Choice => node.occurs().0 == 0,
            _ => false,
        }
}
