//! Decides which traits each type can have.

use xsdc_compiler::Diagnostic;

use super::mapping::option_error;
use super::{Item, Plan, Shape, Traits, Ty};

/// Up to this many members, deriving a trait costs no more than the runtime's way.
const FEW_FIELDS: usize = 4;
const FEW_VARIANTS: usize = 8;

pub(super) fn assign(plan: &mut Plan) {
    let mut holders: Vec<Vec<usize>> = vec![Vec::new(); plan.items.len()];
    let mut without_eq = Vec::new();
    for (id, item) in plan.items.iter_mut().enumerate() {
        item.traits = own_traits(item);
        for part in item.parts() {
            match part.innermost() {
                Ty::Item(held) => holders[held.0].push(id),
                // Of a user's type, only `Debug`, `Clone` and `PartialEq` are asked.
                Ty::Primitive("f32" | "f64") | Ty::Mapped(_) => without_eq.push(id),
                _ => {}
            }
        }
    }
    while let Some(id) = without_eq.pop() {
        if std::mem::replace(&mut plan.items[id].traits.eq, false) {
            without_eq.extend(&holders[id]);
        }
    }
}

/// Assumes `Eq`, which depends on what the item holds.
fn own_traits(item: &Item) -> Traits {
    let mut traits = Traits {
        eq: true,
        ..Traits::default()
    };
    match &item.shape {
        Shape::Enumeration { .. } => (traits.copy, traits.ord) = (true, true),
        Shape::Newtype { value, spelled, .. } => {
            traits.copy = matches!(value, Ty::Primitive(_)) && !spelled;
            traits.ord = match value {
                Ty::Primitive(name) => !name.starts_with('f'),
                other => matches!(other, Ty::String | Ty::Runtime("Decimal" | "Integer")),
            };
        }
        shape if shape.is_struct() => {
            let slots = || item.members.iter().filter_map(|field| field.slot.as_ref());
            traits.default = slots().all(|slot| !slot.occurs.is_required());
            traits.collect = item.collected_field().is_some();
            traits.from_parts = item.members.len() > FEW_FIELDS && !item.is_mixed();
        }
        Shape::Derived | Shape::Substitutes => {
            traits.from_parts = item.members.len() > FEW_VARIANTS
        }
        _ => {}
    }
    traits
}

/// Refuses the standard derives that would not compile. A user's own types are trusted.
pub(super) fn check_derives(plan: &Plan) -> Result<(), Vec<Diagnostic>> {
    let names = standard_names(&plan.derives);
    let mut errors = Vec::new();
    for &name in &names {
        let mut own = plan
            .items
            .iter()
            .filter(|item| plan.external_path(item).is_none());
        let cause = match name {
            "Default" => Some(
                "an enum has no default; each struct that can have one has it already".to_owned(),
            ),
            "Ord" if !names.contains(&"PartialOrd") => Some("it needs `PartialOrd` too".to_owned()),
            _ => own.find_map(|item| {
                let part = part_without(name, item)?;
                Some(format!(
                    "`{}` holds {part}, which lacks it",
                    item.naming.name
                ))
            }),
        };
        errors.extend(cause.map(|cause| option_error(format!("cannot derive `{name}`: {cause}"))));
    }
    for item in &plan.items {
        for name in standard_names(&item.derives) {
            let cause = why_not_for(plan, item, name);
            let message =
                |cause| format!("cannot derive `{name}` for `{}`: {cause}", item.naming.name);
            errors.extend(cause.map(message).map(option_error));
        }
    }
    if errors.is_empty() {
        Ok(())
    } else {
        Err(errors)
    }
}

/// The last parts of those paths that lead into the standard library, or have only one part.
fn standard_names(paths: &[String]) -> Vec<&str> {
    let is_standard = |path: &&String| {
        let path = path.trim_start_matches("::");
        !path.contains("::") || path.starts_with("std::") || path.starts_with("core::")
    };
    let paths = paths.iter().filter(is_standard);
    paths.filter_map(|path| path.rsplit("::").next()).collect()
}

/// Why one type cannot derive a standard trait, which those that it holds then need too.
fn why_not_for(plan: &Plan, item: &Item, name: &str) -> Option<String> {
    let has = |own: &Item, name: &str| {
        let by_itself = match name {
            "Copy" => own.traits.copy,
            "Ord" | "PartialOrd" => own.traits.ord,
            "Eq" | "Hash" => own.traits.eq,
            "Default" => own.traits.default,
            _ => true,
        };
        by_itself
            || [&plan.derives, &own.derives]
                .iter()
                .any(|paths| standard_names(paths).contains(&name))
    };
    let lacks = |part: &Ty| match plan.unalias(part.innermost()).innermost() {
        Ty::Item(id) if name != "Default" && !has(&plan[*id], name) => {
            Some(format!("`{}`", plan[*id].naming.name))
        }
        _ => None,
    };
    match name {
        "Default" if !item.shape.is_struct() => Some("only a struct can have a default".to_owned()),
        "Ord" if !has(item, "PartialOrd") => Some("it needs `PartialOrd` too".to_owned()),
        _ => {
            let part = part_without(name, item).or_else(|| item.parts().find_map(lacks))?;
            Some(format!("it holds {part}, which lacks it"))
        }
    }
}

/// What `item` holds that does not implement the standard trait `name`.
fn part_without(name: &str, item: &Item) -> Option<String> {
    let mut slots = item
        .members
        .iter()
        .filter_map(|member| member.slot.as_ref());
    let is_spelled = matches!(item.shape, Shape::Newtype { spelled: true, .. });
    if name == "Copy" && (is_spelled || slots.any(|slot| slot.boxed || slot.occurs.is_list())) {
        return Some("a value on the heap".to_owned());
    }
    // Dates and durations have only a partial order.
    let is_ordered = |ty: &str| {
        ["Any", "Base64", "Decimal", "Hex", "Integer", "QName"]
            .iter()
            .any(|start| ty.starts_with(start))
    };
    item.parts()
        .find_map(|ty| match (name, ty, ty.innermost()) {
            ("Eq" | "Hash" | "Ord", _, Ty::Primitive(float @ ("f32" | "f64"))) => {
                Some(format!("`{float}`"))
            }
            ("Copy" | "Ord", _, Ty::Runtime(ty)) if name == "Copy" || !is_ordered(ty) => {
                Some(format!("`{ty}`"))
            }
            ("Copy", Ty::List(_) | Ty::Wrapped("Nillable" | "Spelled", _), _)
            | ("Copy", _, Ty::String) => Some("a value on the heap".to_owned()),
            _ => None,
        })
}
