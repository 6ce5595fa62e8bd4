//! Draws the line between this crate's types and those that another crate has generated.

use std::collections::BTreeMap;

use xsdc_compiler::model::{Schema, TypeId};
use xsdc_compiler::{Diagnostic, Span};

use super::mapping::option_warning;
use super::{Item, ItemId, Plan, Shape, Source, Ty};
use crate::Config;

/// Leaves out the helper types that only the other crate's types use.
pub(super) fn settle(
    plan: &mut Plan,
    schema: &Schema,
    options: &Config,
) -> Result<(), Vec<Diagnostic>> {
    if options.mapped_namespaces.is_empty() {
        return Ok(());
    }
    let is_foreign = |item: &Item| plan.modules[item.module].external.is_some();
    let ids = || (0..plan.items.len()).map(ItemId);
    let is_own = |&id: &ItemId| id == plan.root || !is_foreign(&plan[id]);
    let own_parts = || {
        let of_elements = plan.elements.iter().map(|element| &element.ty);
        (ids().filter(is_own).flat_map(|id| plan[id].parts())).chain(of_elements)
    };
    let mut needed = plan.reached_from(own_parts(), |item| !item.importable);
    needed.extend(ids().filter(is_own));

    let named = plan
        .items
        .iter()
        .filter(|item| is_foreign(item) && item.importable);
    let held = plan.reached_from(named.flat_map(Item::parts), is_foreign);
    let held = ids().filter(|id| held.contains(id));
    let errors: Vec<_> = held
        .filter_map(|id| unknown_substitute(plan, schema, id))
        .collect();

    // Without roots every type would be generated, so mapping any of them is a change.
    let affected: Vec<ItemId> = match options.roots.is_empty() {
        true => ids().collect(),
        false => Vec::from_iter(plan.reached_from(own_parts(), |_| true)),
    };
    let warnings = unused_namespaces(plan, &affected, options);
    plan.warnings.extend(warnings);
    for (id, item) in plan.items.iter_mut().enumerate() {
        item.importable = !needed.contains(&ItemId(id));
    }
    let foreign = foreign_structs(plan);
    plan.foreign.extend(foreign);
    if errors.is_empty() {
        Ok(())
    } else {
        Err(errors)
    }
}

/// The structs of other crates that this one names.
fn foreign_structs(plan: &Plan) -> Vec<(TypeId, Ty)> {
    let own = plan
        .items
        .iter()
        .filter(|item| plan.external_path(item).is_none());
    let parts = own
        .flat_map(Item::parts)
        .chain(plan.elements.iter().map(|element| &element.ty));
    let foreign = |part: &Ty| match *plan.unalias(part.innermost()) {
        Ty::Item(id) if plan.external_path(&plan[id]).is_some() => match plan[id].shape {
            Shape::Complex { schema_type, .. } => Some((schema_type, Ty::Item(id))),
            _ => None,
        },
        _ => None,
    };
    Vec::from_iter(parts.filter_map(foreign).collect::<BTreeMap<_, _>>())
}

fn unused_namespaces(plan: &Plan, affected: &[ItemId], options: &Config) -> Vec<Diagnostic> {
    let is_used = |namespace: &String| {
        let mut items = affected.iter().map(|&id| &plan[id]);
        items.any(|item| item.importable && item.namespace == *namespace)
    };
    let namespaces = options
        .mapped_namespaces
        .iter()
        .map(|(namespace, _)| namespace);
    let warning = |namespace| {
        let message = format!(
            "mapping the namespace `{namespace}` changes nothing, since no type of it would be generated"
        );
        option_warning(Span::NOWHERE, message)
    };
    namespaces
        .filter(|own| !is_used(own))
        .map(warning)
        .collect()
}

/// The other crate's types were generated without this schema's substitutes, so cannot hold them.
fn unknown_substitute(plan: &Plan, schema: &Schema, group: ItemId) -> Option<Diagnostic> {
    let is_mapped = |namespace: &str| {
        plan.modules
            .iter()
            .any(|module| module.external.is_some() && module.namespace == namespace)
    };
    let element = plan[group]
        .members
        .iter()
        .find_map(|variant| match variant.source {
            Source::Element(id) if !is_mapped(&schema[id].name.namespace) => Some(&schema[id]),
            _ => None,
        })?;
    let message = format!(
        "`{}` may stand inside a type of a mapped namespace, whose Rust type has no place for it",
        element.name
    );
    Some(
        Diagnostic::error("generator-option", element.span, message)
            .note("generate both namespaces together"),
    )
}
