//! Element declarations and their identity constraints.

use super::scope::{Scope, value_constraint};
use super::symbol_space::SymbolSpace;
use super::{Resolver, push};
use crate::model::{
    Alternative, Docs, Element, ElementId, IdentityConstraint, IdentityId, IdentityKind, Methods,
    Name, TypeId,
};
use crate::syntax::{Node, Reference, Tag};
use crate::{Diagnostic, Span};

impl<'a> Resolver<'a> {
    pub(super) fn new_element(&mut self, name: Name, global: bool, span: Span) -> ElementId {
        let blank = Element {
            name,
            global,
            r#type: TypeId::ANY_TYPE,
            nillable: false,
            r#abstract: false,
            constraint: None,
            block: Methods::default(),
            r#final: Methods::default(),
            substitution_heads: Vec::new(),
            substitutes: Vec::new(),
            identity_constraints: Vec::new(),
            alternatives: Vec::new(),
            docs: Docs::default(),
            span,
        };
        ElementId(push(&mut self.schema.elements, blank))
    }

    pub(super) fn global_element(&mut self, id: ElementId, node: &'a Node, scope: Scope<'a>) {
        let is_typed = self.define_element(id, node, scope);
        let heads = node.references("substitutionGroup");
        let heads: Vec<_> = heads
            .map(|head| self.referenced_element(head, scope))
            .collect();
        if !heads.is_empty() && !is_typed {
            self.untyped_members.push(id);
        }
        let element = &mut self.schema[id];
        element.substitution_heads = heads;
        element.r#abstract = node.flag("abstract").unwrap_or(false);
        element.r#final = Methods {
            list: false,
            union: false,
            ..scope.r#final(node)
        };
    }

    pub(super) fn local_element(&mut self, node: &'a Node, scope: Scope<'a>) -> Option<ElementId> {
        node.text("name")?;
        let id = self.new_element(
            scope.local_name(node, "elementFormDefault"),
            false,
            node.span,
        );
        self.define_element(id, node, scope);
        Some(id)
    }

    /// An element that is not declared gets a stand-in, so that its content model keeps its shape.
    pub(super) fn referenced_element(
        &mut self,
        reference: Reference<'a>,
        scope: Scope<'a>,
    ) -> ElementId {
        let found = self.find(SymbolSpace::Element, reference, scope);
        found.map(ElementId).unwrap_or_else(|| {
            let name = Name::new(scope.namespace_of(reference), reference.local);
            let id = self.new_element(name, false, reference.span);
            self.schema[id].r#type = self.unresolved_type();
            id
        })
    }

    /// Returns whether the declaration gives a type.
    fn define_element(&mut self, id: ElementId, node: &'a Node, scope: Scope<'a>) -> bool {
        let given = self.given_type(node, "type", scope);
        let shared = node
            .children
            .iter()
            .filter(|child| child.text("ref").is_some());
        self.shared_constraints
            .extend(shared.map(|child| (id, scope, child)));
        let constraints = node
            .children
            .iter()
            .filter_map(|child| self.identity_constraint(child, scope))
            .collect();
        let alternatives = node
            .children
            .iter()
            .filter(|child| child.tag == Tag::Alternative);
        let alternatives = alternatives
            .map(|child| self.alternative(child, scope))
            .collect();
        let element = &mut self.schema[id];
        element.alternatives = alternatives;
        element.r#type = given.unwrap_or(TypeId::ANY_TYPE);
        element.nillable = node.flag("nillable").unwrap_or(false);
        element.constraint = value_constraint(node);
        element.block = scope.block(node);
        element.identity_constraints = constraints;
        element.docs = node.docs.clone();
        given.is_some()
    }

    fn alternative(&mut self, node: &'a Node, scope: Scope<'a>) -> Alternative {
        let given = self.given_type(node, "type", scope);
        Alternative {
            test: scope.xpath(node, "test"),
            r#type: given.unwrap_or_else(|| self.unresolved_type()),
            docs: node.docs.clone(),
            span: node.span,
        }
    }

    fn identity_constraint(&mut self, node: &'a Node, scope: Scope<'a>) -> Option<IdentityId> {
        let kind = match node.tag {
            Tag::Key => IdentityKind::Key,
            // A `keyref` stays like this unless its key is found.
            Tag::Unique | Tag::KeyRef => IdentityKind::Unique,
            _ => return None,
        };
        node.text("name")?;
        let fields = node.children.iter().filter(|child| child.tag == Tag::Field);
        let constraint = IdentityConstraint {
            name: scope.global_name(node),
            kind,
            selector: scope.xpath(node.child(Tag::Selector)?, "xpath")?,
            fields: fields
                .filter_map(|field| scope.xpath(field, "xpath"))
                .collect(),
            span: node.span,
        };
        let id = IdentityId(push(&mut self.schema.identity_constraints, constraint));
        self.declare(SymbolSpace::Identity, id.0, node, scope);
        if let Some(key) = node.reference("refer") {
            self.key_references.push((id, scope, key));
        }
        Some(id)
    }

    /// Gives elements the constraints that they name with `ref`. Keys must be linked by now.
    pub(super) fn link_shared_constraints(&mut self) {
        for (element, scope, node) in std::mem::take(&mut self.shared_constraints) {
            let found = node
                .reference("ref")
                .and_then(|name| self.find(SymbolSpace::Identity, name, scope));
            let Some(id) = found.map(IdentityId) else {
                continue;
            };
            let tag = match self.schema[id].kind {
                IdentityKind::Unique => Tag::Unique,
                IdentityKind::Key => Tag::Key,
                IdentityKind::KeyRef(_) => Tag::KeyRef,
            };
            if tag != node.tag {
                let message = format!(
                    "this refers to a `{}`; expected a `{}`",
                    tag.name(),
                    node.tag.name()
                );
                self.error("src-identity-constraint.5", node.span_of("ref"), message);
            } else if !self.schema[element].identity_constraints.contains(&id) {
                self.schema[element].identity_constraints.push(id);
            }
        }
    }

    pub(super) fn link_key_references(&mut self) {
        let references = std::mem::take(&mut self.key_references);
        for &(id, scope, reference) in &references {
            let Some(key) = self
                .find(SymbolSpace::Identity, reference, scope)
                .map(IdentityId)
            else {
                continue;
            };
            let (own, needed) = (self.schema[id].fields.len(), self.schema[key].fields.len());
            let written = reference.written;
            let (rule, message) = if references
                .binary_search_by_key(&key, |entry| entry.0)
                .is_ok()
            {
                (
                    "c-props-correct.1",
                    format!("`{written}` is a `keyref`; expected a `key` or `unique`"),
                )
            } else if own != needed {
                (
                    "c-props-correct.2",
                    format!("this `keyref` has {own} fields, but `{written}` has {needed}"),
                )
            } else {
                self.schema[id].kind = IdentityKind::KeyRef(key);
                continue;
            };
            let error = Diagnostic::error(rule, reference.span, message);
            self.diagnostics
                .push(error.related(self.schema[key].span, "defined here"));
        }
    }
}
