//! Draws the line between this crate's types and those that another crate has generated.

use xsdc_compiler::Diagnostic;
use xsdc_compiler::model::Schema;

use super::{Item, ItemId, Plan, Source, Ty};

/// Leaves out the helper types that only the other crate's types use.
pub(super) fn settle(plan: &mut Plan, schema: &Schema) -> Result<(), Vec<Diagnostic>> {
    let is_foreign = |item: &Item| plan.modules[item.module].external.is_some();
    if !plan.items.iter().any(is_foreign) {
        return Ok(());
    }
    let mut is_needed: Vec<bool> = plan.items.iter().map(|item| !is_foreign(item)).collect();
    let own_parts = plan
        .items
        .iter()
        .filter(|item| !is_foreign(item))
        .flat_map(Item::parts);
    let mut waiting: Vec<&Ty> = own_parts
        .chain(plan.elements.iter().map(|element| &element.ty))
        .collect();
    while let Some(ty) = waiting.pop() {
        if let Ty::Item(id) = ty.innermost()
            && !plan[*id].importable
            && !std::mem::replace(&mut is_needed[id.0], true)
        {
            waiting.extend(plan[*id].parts());
        }
    }
    let imported = plan
        .items
        .iter()
        .zip(&is_needed)
        .filter(|(_, is_needed)| !**is_needed);
    let held = imported
        .flat_map(|(item, _)| item.parts())
        .filter_map(|ty| match ty.innermost() {
            Ty::Item(id) => Some(id.0),
            _ => None,
        });
    let held: std::collections::BTreeSet<usize> = held.collect();
    let errors: Vec<_> = held
        .into_iter()
        .filter_map(|id| unknown_substitute(plan, schema, ItemId(id)))
        .collect();
    for (item, is_needed) in plan.items.iter_mut().zip(is_needed) {
        item.importable = !is_needed;
    }
    if errors.is_empty() {
        Ok(())
    } else {
        Err(errors)
    }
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
