//! `xs:redefine`: each new definition takes the name, and keeps a way to the one it replaces.

use foldhash::HashSet;

use super::Resolver;
use super::documents::Unit;
use super::scope::Scope;
use super::symbol_space::SymbolSpace;
use super::symbols::{Definition, Symbol};
use crate::Diagnostic;
use crate::model::GroupId;
use crate::order::dependency_order;
use crate::syntax::{Node, Tag};

impl<'a> Resolver<'a> {
    pub(super) fn apply_redefinitions(&mut self, definitions: &mut Vec<Definition<'a>>) {
        let units = &self.documents.units;
        // What is redefined may itself redefine, and must have done so first.
        let order = dependency_order(units.len(), |unit| units[unit].includes.clone());
        for unit in order.into_iter().map(|visit| &units[visit.item]) {
            for &(place, target) in &unit.redefines {
                let within = included_by(units, target);
                for node in &unit.root.children[place].children {
                    definitions.extend(self.redefine(unit, node, &within));
                }
            }
        }
    }

    fn redefine(
        &mut self,
        unit: &'a Unit,
        node: &'a Node,
        within: &HashSet<*const Unit>,
    ) -> Option<Definition<'a>> {
        let (space, local) = (SymbolSpace::of(node.tag)?, node.text("name")?);
        let key = (space, unit.namespace.as_str(), local);
        let original = self.symbols.table.get(&key).copied();
        let Some(original) = original.filter(|original| original.node.tag == node.tag) else {
            let rule = match space {
                SymbolSpace::Group => "src-redefine.6.2.1",
                SymbolSpace::AttributeGroup => "src-redefine.7.2.1",
                _ => "src-redefine.5",
            };
            let message = format!(
                "the schema to redefine has no `{}` called `{local}`",
                node.tag.name()
            );
            self.error(rule, node.span_of("name"), message);
            return None;
        };
        let is_own = std::ptr::eq(original.unit, unit) || std::ptr::eq(original.origin, unit);
        if is_own || !within.contains(&std::ptr::from_ref(original.unit)) {
            self.duplicate(space, node, unit, original);
            return None;
        }
        let scope = Scope {
            unit,
            owner: node,
            original: Some(original.id),
        };
        let id = self.allocate(space, node, scope);
        self.make_anonymous(space, original.id);
        self.symbols.table.insert(
            key,
            Symbol {
                id,
                node,
                unit,
                ..original
            },
        );
        match space {
            SymbolSpace::Type => self.check_derives_from_itself(scope),
            SymbolSpace::Group if !self.refers_to_itself(space, scope) => {
                self.schema
                    .group_restrictions
                    .push((GroupId(id), GroupId(original.id)));
            }
            SymbolSpace::AttributeGroup if !self.refers_to_itself(space, scope) => {
                self.schema.attribute_groups[id as usize].restricts = Some(original.id as usize);
            }
            _ => {}
        }
        Some(Definition { id, node, scope })
    }

    fn check_derives_from_itself(&mut self, scope: Scope<'a>) {
        let mut derivation = scope.owner.children.first();
        if scope.owner.tag == Tag::GlobalComplexType {
            derivation = derivation.and_then(|content| content.children.first());
        }
        let base = derivation.and_then(|derivation| derivation.reference("base"));
        if !base.is_some_and(|base| scope.is_owner(SymbolSpace::Type, base)) {
            let span = base.map_or(scope.owner.span, |base| base.span);
            self.error(
                "src-redefine.5",
                span,
                "a redefined type must have itself as its base",
            );
        }
    }

    /// A redefined group either holds its original exactly once, or must restrict it.
    fn refers_to_itself(&mut self, space: SymbolSpace, scope: Scope<'a>) -> bool {
        let mut found = Vec::new();
        self_references(scope.owner, space, scope, &mut found);
        if let [first, second, ..] = found[..] {
            let rule = match space {
                SymbolSpace::Group => "src-redefine.6.1.1",
                _ => "src-redefine.7.1",
            };
            let message = format!("a redefined {} may refer to itself only once", space.noun());
            let error = Diagnostic::error(rule, second.span, message);
            self.diagnostics
                .push(error.related(first.span, "first here"));
        }
        if let Some(node) = found.iter().find(|node| node.occurs() != (1, Some(1))) {
            let message = "a redefined group's reference to itself must occur exactly once";
            self.error("src-redefine.6.1.2", node.span, message);
        }
        !found.is_empty()
    }
}

fn self_references<'a>(
    node: &'a Node,
    space: SymbolSpace,
    scope: Scope<'a>,
    found: &mut Vec<&'a Node>,
) {
    for child in &node.children {
        let is_reference = matches!(
            (space, child.tag),
            (SymbolSpace::Group, Tag::GroupRef)
                | (SymbolSpace::AttributeGroup, Tag::AttributeGroupRef)
        );
        if is_reference
            && child
                .reference("ref")
                .is_some_and(|name| scope.is_owner(space, name))
        {
            found.push(child);
        }
        self_references(child, space, scope, found);
    }
}

/// A unit and all that it includes, directly or not.
fn included_by(units: &[Unit], first: usize) -> HashSet<*const Unit> {
    let mut seen = HashSet::default();
    let mut pending = vec![first];
    while let Some(place) = pending.pop() {
        if seen.insert(std::ptr::from_ref(&units[place])) {
            pending.extend(&units[place].includes);
        }
    }
    seen
}
