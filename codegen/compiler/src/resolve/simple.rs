//! Simple type definitions, and references to types.

use super::scope::Scope;
use super::symbol_space::SymbolSpace;
use super::{Resolver, push};
use crate::Span;
use crate::model::{
    Derivation, Docs, Facet, FacetKind, Methods, Name, SimpleType, Type, TypeId, TypeKind, Variety,
};
use crate::simple::built_in_id;
use crate::syntax::{Node, Reference, Tag};

fn plain(variety: Variety, facets: Vec<Facet>) -> TypeKind {
    TypeKind::Simple(SimpleType { variety, facets })
}

fn facet(node: &Node, kind: FacetKind, scope: Scope) -> Option<Facet> {
    let value = match kind {
        FacetKind::Assertion => scope.xpath(node, "test")?,
        _ => node.literal("value")?,
    };
    Some(Facet {
        kind,
        value,
        fixed: node.flag("fixed").unwrap_or(false),
        docs: node.docs.clone(),
    })
}

pub(super) fn facets(restriction: &Node, scope: Scope) -> Vec<Facet> {
    let read = |node: &Node| match node.tag {
        Tag::Facet(kind) => facet(node, kind, scope),
        Tag::Assertion => facet(node, FacetKind::Assertion, scope),
        _ => None,
    };
    restriction.children.iter().filter_map(read).collect()
}

/// The `xs:assert` children of a complex type or its derivation.
pub(super) fn assertions(body: &Node, scope: Scope) -> Vec<Facet> {
    let nodes = body.children.iter().filter(|node| node.tag == Tag::Assert);
    nodes
        .filter_map(|node| facet(node, FacetKind::Assertion, scope))
        .collect()
}

impl<'a> Resolver<'a> {
    pub(super) fn new_type(&mut self, name: Option<Name>, span: Span) -> TypeId {
        let blank = Type {
            name,
            base: TypeId::ANY_SIMPLE_TYPE,
            derivation: Derivation::Restriction,
            r#final: Methods::default(),
            kind: plain(Variety::Atomic, Vec::new()),
            docs: Docs::default(),
            span,
        };
        TypeId(push(&mut self.schema.types, blank))
    }

    /// Makes a type a restriction of `base`, whose variety it takes once that is finished.
    pub(super) fn restrict(&mut self, id: TypeId, base: TypeId, facets: Vec<Facet>) {
        self.schema[id].base = base;
        self.schema[id].kind = plain(Variety::Atomic, facets);
    }

    /// Turns a faulty simple type into one that accepts everything, so that no errors follow.
    pub(super) fn abandon_simple_type(&mut self, id: TypeId) {
        self.restrict(
            id,
            built_in_id("string").unwrap_or(TypeId::ANY_SIMPLE_TYPE),
            Vec::new(),
        );
        self.schema.unresolved.insert(id);
    }

    pub(super) fn unresolved_type(&mut self) -> TypeId {
        self.unresolved_type.unwrap_or_else(|| {
            let id = self.new_type(None, Span::NOWHERE);
            self.abandon_simple_type(id);
            *self.unresolved_type.insert(id)
        })
    }

    pub(super) fn find_type(&mut self, reference: Reference<'a>, scope: Scope<'a>) -> TypeId {
        let found = self.find(SymbolSpace::Type, reference, scope);
        found.map_or_else(|| self.unresolved_type(), TypeId)
    }

    /// The `base` of the derivation that defines the type `id`.
    pub(super) fn base_type(
        &mut self,
        id: TypeId,
        derivation: &'a Node,
        scope: Scope<'a>,
    ) -> Option<TypeId> {
        let base = derivation.reference("base")?;
        let found = match self.schema[id].span == scope.owner.span {
            true => self.find_or_original(SymbolSpace::Type, base, scope),
            false => self.find(SymbolSpace::Type, base, scope),
        };
        Some(found.map_or_else(|| self.unresolved_type(), TypeId))
    }

    /// The type that a node defines in place or names in `attribute`.
    pub(super) fn given_type(
        &mut self,
        node: &'a Node,
        attribute: &str,
        scope: Scope<'a>,
    ) -> Option<TypeId> {
        let inline = node
            .children
            .first()
            .and_then(|child| self.inline_type(child, scope));
        inline.or_else(|| Some(self.find_type(node.reference(attribute)?, scope)))
    }

    pub(super) fn inline_type(&mut self, node: &'a Node, scope: Scope<'a>) -> Option<TypeId> {
        let define = match node.tag {
            Tag::LocalSimpleType => Self::define_simple_type,
            Tag::LocalComplexType => Self::define_complex_type,
            _ => return None,
        };
        let id = self.new_type(None, node.span);
        define(self, id, node, scope);
        Some(id)
    }

    pub(super) fn define_simple_type(&mut self, id: TypeId, node: &'a Node, scope: Scope<'a>) {
        self.schema[id].docs = node.docs.clone();
        self.schema[id].r#final = scope.r#final(node);
        let body = node.children.first();
        let defined = body.and_then(|body| match body.tag {
            Tag::List => self.list(id, body, scope),
            Tag::Union => self.union(id, body, scope),
            _ => self.restriction(id, body, scope),
        });
        if defined.is_none() {
            self.abandon_simple_type(id);
        }
    }

    fn restriction(&mut self, id: TypeId, node: &'a Node, scope: Scope<'a>) -> Option<()> {
        let inline = node
            .children
            .first()
            .and_then(|child| self.inline_type(child, scope));
        let base = inline.or_else(|| self.base_type(id, node, scope))?;
        self.restrict(id, base, facets(node, scope));
        Some(())
    }

    fn list(&mut self, id: TypeId, node: &'a Node, scope: Scope<'a>) -> Option<()> {
        let item = self.given_type(node, "itemType", scope)?;
        self.schema[id].kind = plain(Variety::List(item), Vec::new());
        Some(())
    }

    fn union(&mut self, id: TypeId, node: &'a Node, scope: Scope<'a>) -> Option<()> {
        let named = node.references("memberTypes");
        let mut members: Vec<_> = named.map(|member| self.find_type(member, scope)).collect();
        members.extend(
            node.children
                .iter()
                .filter_map(|child| self.inline_type(child, scope)),
        );
        (!members.is_empty())
            .then(|| self.schema[id].kind = plain(Variety::Union(members), Vec::new()))
    }
}
