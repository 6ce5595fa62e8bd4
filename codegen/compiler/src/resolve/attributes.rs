//! Attribute declarations, uses and groups.

use foldhash::{HashMap, HashSet};
use xsdc_engine::names::XSI_NAMESPACE;

use super::scope::{Scope, value_constraint};
use super::symbol_space::SymbolSpace;

use super::{Resolver, push};
use crate::model::{Attribute, AttributeId, AttributeUse, Docs, Name, TypeId, Wildcard};
use crate::order::dependency_order;
use crate::syntax::{Node, Tag};
use crate::version::SWITCH;
use crate::{Diagnostic, Span};

/// The attributes of a type or attribute group as written.
#[derive(Default)]
pub(super) struct AttributesDraft {
    items: Vec<UseOrGroup>,
    pub prohibited: Vec<AttributeId>,
    wildcard: Option<Wildcard>,
}

#[derive(Clone)]
enum UseOrGroup {
    /// With what it says itself about being inheritable.
    Use(AttributeUse, Option<bool>),
    Group(usize, Span),
}

impl AttributesDraft {
    /// The attribute groups it refers to.
    pub fn groups(&self) -> Vec<usize> {
        let group = |item: &UseOrGroup| match item {
            UseOrGroup::Group(group, _) => Some(*group),
            UseOrGroup::Use(..) => None,
        };
        self.items.iter().filter_map(group).collect()
    }
}

/// What a copy of some attributes counts for against the limit. Long texts count by their length.
pub(super) fn expansion_cost(uses: &[AttributeUse], wildcard: Option<&Wildcard>) -> usize {
    let texts = wildcard.into_iter().flat_map(|own| {
        let names = own
            .excluded
            .names
            .iter()
            .map(|name| name.namespace.len() + name.local.len());
        own.namespaces.mentioned().map(str::len).chain(names)
    });
    let values = uses.iter().map(|used| {
        used.constraint
            .as_ref()
            .map_or(0, |given| given.value.text.len())
    });
    values.chain(texts).map(|bytes| 1 + bytes / 64).sum()
}

/// What two attribute wildcards have in common, where a missing one does not count.
fn intersection(first: Option<Wildcard>, second: &Option<Wildcard>) -> Option<Wildcard> {
    match (first, second) {
        (Some(first), Some(second)) => Some(first.intersection(second)),
        (first, _) => first.or_else(|| second.clone()),
    }
}

impl<'a> Resolver<'a> {
    pub(super) fn new_attribute(&mut self, name: Name, global: bool, span: Span) -> AttributeId {
        if name.namespace == XSI_NAMESPACE && span != Span::NOWHERE {
            self.error(
                "no-xsi",
                span,
                format!("no attribute can be declared in `{XSI_NAMESPACE}`"),
            );
        }
        let blank = Attribute {
            name,
            global,
            r#type: TypeId::ANY_SIMPLE_TYPE,
            constraint: None,
            inheritable: false,
            group: None,
            docs: Docs::default(),
            span,
        };
        AttributeId(push(&mut self.schema.attributes, blank))
    }

    pub(super) fn define_attribute(&mut self, id: AttributeId, node: &'a Node, scope: Scope<'a>) {
        let given = self.given_type(node, "type", scope);
        let attribute = &mut self.schema[id];
        attribute.r#type = given.unwrap_or(TypeId::ANY_SIMPLE_TYPE);
        attribute.constraint = value_constraint(node);
        attribute.group =
            (scope.owner.tag == Tag::AttributeGroup).then(|| scope.global_name(scope.owner));
        attribute.inheritable = node.flag("inheritable").unwrap_or(false);
        attribute.docs = node.docs.clone();
    }

    pub(super) fn attributes(&mut self, parent: &'a Node, scope: Scope<'a>) -> AttributesDraft {
        let mut draft = AttributesDraft::default();
        for node in &parent.children {
            match node.tag {
                Tag::LocalAttribute => match (self.used_attribute(node, scope), node.text("use")) {
                    (None, _) => {}
                    (Some(attribute), Some("prohibited")) => draft.prohibited.push(attribute),
                    (Some(attribute), used) => draft.items.push(UseOrGroup::Use(
                        AttributeUse {
                            attribute,
                            required: used == Some("required"),
                            inheritable: false,
                            constraint: value_constraint(node),
                            span: node.span,
                        },
                        node.flag("inheritable"),
                    )),
                },
                Tag::AttributeGroupRef => {
                    let found = node.reference("ref").and_then(|name| {
                        self.find_or_original(SymbolSpace::AttributeGroup, name, scope)
                    });
                    draft
                        .items
                        .extend(found.map(|group| UseOrGroup::Group(group as usize, node.span)));
                }
                Tag::AnyAttribute => draft.wildcard = Some(self.wildcard(node, scope)),
                _ => {}
            }
        }
        draft
    }

    pub(super) fn find_default_attributes(&mut self) {
        for unit in self.documents.originals() {
            let scope = Scope {
                unit,
                owner: &unit.root,
                original: None,
            };
            if let Some(name) = unit.root.reference("defaultAttributes")
                && let Some(group) = self.find(SymbolSpace::AttributeGroup, name, scope)
            {
                self.default_attributes.insert(unit, group as usize);
            }
        }
    }

    /// Adds its document's default attributes to those of the complex type `node`.
    pub(super) fn add_default_attributes(
        &self,
        draft: &mut AttributesDraft,
        node: &Node,
        scope: Scope<'a>,
    ) {
        if let Some(&group) = self.default_attributes.get(&std::ptr::from_ref(scope.unit))
            && node.flag("defaultAttributesApply") != Some(false)
        {
            draft.items.push(UseOrGroup::Group(group, node.span));
        }
    }

    /// In XSD 1.1, attribute groups may contain one another. One group on each cycle is given all that
    /// it leads to, in place of its references.
    pub(super) fn open_cycles(&mut self, drafts: &mut [AttributesDraft]) {
        let order = dependency_order(drafts.len(), |group| drafts[group].groups());
        for first in order
            .iter()
            .filter(|visit| visit.closes_cycle)
            .map(|visit| visit.item)
        {
            let (mut whole, span) = (
                AttributesDraft::default(),
                self.schema.attribute_groups[first].span,
            );
            let (mut waiting, mut seen) = (vec![first], HashSet::from_iter([first]));
            while let Some(draft) = waiting.pop().map(|group| &drafts[group])
                && self.count_parts(draft.items.len(), span)
            {
                let uses = draft
                    .items
                    .iter()
                    .filter(|item| matches!(item, UseOrGroup::Use(..)));
                whole.items.extend(uses.cloned());
                whole.wildcard = intersection(whole.wildcard, &draft.wildcard);
                waiting.extend(
                    draft
                        .groups()
                        .into_iter()
                        .filter(|&group| seen.insert(group)),
                );
            }
            drafts[first] = whole;
        }
    }

    fn used_attribute(&mut self, node: &'a Node, scope: Scope<'a>) -> Option<AttributeId> {
        if let Some(reference) = node.reference("ref") {
            return self
                .find(SymbolSpace::Attribute, reference, scope)
                .map(AttributeId);
        }
        node.text("name")?;
        let id = self.new_attribute(
            scope.local_name(node, "attributeFormDefault"),
            false,
            node.span,
        );
        self.define_attribute(id, node, scope);
        Some(id)
    }

    /// Writes out the attribute groups, which must be finished, and intersects their wildcards.
    pub(super) fn expand_attributes(
        &mut self,
        draft: AttributesDraft,
        rule: &'static str,
    ) -> (Vec<AttributeUse>, Option<Wildcard>) {
        let (mut uses, mut complete) = (Vec::new(), draft.wildcard);
        for item in draft.items {
            match item {
                UseOrGroup::Use(mut used, inheritable) => {
                    used.inheritable =
                        inheritable.unwrap_or(self.schema[used.attribute].inheritable);
                    used.constraint = used
                        .constraint
                        .or_else(|| self.schema[used.attribute].constraint.clone());
                    if self
                        .count_parts(expansion_cost(std::slice::from_ref(&used), None), used.span)
                    {
                        uses.push(used);
                    }
                }
                UseOrGroup::Group(group, span) => {
                    let theirs = &self.schema.attribute_groups[group];
                    if self.count_parts(
                        expansion_cost(&theirs.attributes, theirs.wildcard.as_ref()),
                        span,
                    ) {
                        uses.extend_from_slice(&self.schema.attribute_groups[group].attributes);
                        complete = self.narrow_wildcard(complete, group, span);
                    }
                }
            }
        }
        (self.distinct_attributes(uses, rule), complete)
    }

    fn narrow_wildcard(
        &mut self,
        so_far: Option<Wildcard>,
        group: usize,
        span: Span,
    ) -> Option<Wildcard> {
        let common = intersection(
            so_far.clone(),
            &self.schema.attribute_groups[group].wildcard,
        );
        if common.as_ref().is_some_and(Wildcard::needs_1_1) && !self.schema.version.is_1_1() {
            let message = "XSD 1.0 cannot express what this group's attribute wildcard has in common with the others";
            self.diagnostics
                .push(Diagnostic::error("cos-aw-intersect", span, message).note(SWITCH));
            return so_far;
        }
        common
    }

    /// Keeps the first use of each name. It is no fault if two attribute groups bring the same use.
    pub(super) fn distinct_attributes(
        &mut self,
        mut uses: Vec<AttributeUse>,
        rule: &'static str,
    ) -> Vec<AttributeUse> {
        let mut seen = HashMap::default();
        uses.retain(|used| {
            let name = &self.schema[used.attribute].name;
            let Some(&(attribute, span)) = seen.get(name) else {
                seen.insert(name, (used.attribute, used.span));
                return true;
            };
            if (attribute, span) != (used.attribute, used.span) {
                let message = format!(
                    "the attribute `{}` is declared twice for one element",
                    name.local
                );
                self.diagnostics.push(
                    Diagnostic::error(rule, used.span, message).related(span, "also declared here"),
                );
            }
            false
        });
        uses
    }
}
