//! Shorter ways to build and inspect values: methods for the branches of a choice, `From` for the
//! members of an enum, and constants for fixed values.

use std::collections::{HashMap, HashSet};

use super::spelling::{Case, Words};
use super::{
    Branch, Constant, ConstantValue, Item, ItemId, Member, Occurs, Plan, Shape, Source, Ty,
};

/// The branches of the choices that a struct holds at most once, with the names that they want.
pub(super) fn branches(plan: &Plan, holder: &Item) -> Vec<Branch> {
    let choice_in = |field: &Member| {
        let slot = field.slot.as_ref().filter(|slot| !slot.occurs.is_list())?;
        let Ty::Item(id) = slot.ty else { return None };
        matches!(plan[id].shape, Shape::Choice { .. }).then_some((id, slot.occurs))
    };
    let fields = holder.members.iter().enumerate();
    let choices: Vec<_> = fields
        .filter_map(|(place, field)| Some((place, choice_in(field)?)))
        .collect();
    let required = choices
        .iter()
        .filter(|(_, (_, occurs))| *occurs == Occurs::One);
    let has_one_required = required.count() == 1;
    let mut branches = Vec::new();
    for (field, (choice, occurs)) in choices {
        let constructs = has_one_required && occurs == Occurs::One;
        for (variant, member) in plan[choice].members.iter().enumerate() {
            let name = Words::of(&member.naming.name).to_case(Case::Snake);
            let stem = name.trim_matches('_');
            // Not `with_`, since a new field of this name would then take the method over.
            let builder = format!("{}_{stem}", if constructs { "new" } else { "choose" });
            let accessor = format!("{}_{stem}", if member.slot.is_some() { "as" } else { "is" });
            branches.push(Branch {
                field,
                choice,
                variant,
                constructs,
                builder,
                accessor,
            });
        }
    }
    branches
}

/// A constant for each field that has a fixed value.
pub(super) fn constants(plan: &Plan, holder: &Item) -> Vec<Constant> {
    let mut taken = HashSet::new();
    let fields = holder.members.iter().enumerate();
    let constant = |(place, field): (usize, &Member)| {
        let fixed = field.preset.as_ref().filter(|preset| preset.is_fixed)?;
        let (text, mut ty) = (&fixed.text, &field.slot.as_ref()?.ty);
        while let Ty::Wrapped(_, inner) = ty {
            ty = inner;
        }
        let mut name = Words::of(&field.naming.name).to_case(Case::Screaming);
        while !taken.insert(name.clone()) {
            name.push('_');
        }
        let value = typed_value(plan, plan.unalias(ty), text);
        Some(Constant {
            field: place,
            name,
            value: value.unwrap_or_else(|| ConstantValue::Text(text.clone())),
        })
    };
    fields.filter_map(constant).collect()
}

/// Only a few types can be built in a constant. The others are parsed from its text.
fn typed_value(plan: &Plan, ty: &Ty, text: &str) -> Option<ConstantValue> {
    match *ty {
        Ty::Primitive("bool") => Some(ConstantValue::Boolean(matches!(text, "true" | "1"))),
        Ty::Primitive("f32" | "f64") => None,
        Ty::Primitive(name) => Some(ConstantValue::Integer(name, text.parse().ok()?)),
        Ty::Item(id) => {
            let is_it =
                |variant: &Member| matches!(&variant.source, Source::Literal(own) if own == text);
            Some(ConstantValue::Variant(
                id,
                plan[id].members.iter().position(is_it)?,
            ))
        }
        _ => None,
    }
}

/// Marks the variants of derived types and substitutes that `From` can tell by their Rust type.
pub(super) fn assign_conversions(plan: &mut Plan) {
    for id in (0..plan.items.len()).map(ItemId) {
        if id == plan.root || !matches!(plan[id].shape, Shape::Derived | Shape::Substitutes) {
            continue;
        }
        let held = |variant: &Member| identity(plan, &variant.slot.as_ref()?.ty);
        let types: Vec<Option<Ty>> = plan[id].members.iter().map(held).collect();
        let mut counts = HashMap::<&Ty, usize>::new();
        for ty in types.iter().flatten() {
            *counts.entry(ty).or_default() += 1;
        }
        for (variant, ty) in plan.items[id.0].members.iter_mut().zip(&types) {
            variant.converts = ty.as_ref().is_some_and(|ty| counts[ty] == 1);
        }
    }
}

/// A type without its aliases. A user's own type has none, since it could be an alias of any other.
fn identity(plan: &Plan, ty: &Ty) -> Option<Ty> {
    Some(match plan.unalias(ty) {
        Ty::Mapped(_) => return None,
        Ty::List(item) => Ty::List(Box::new(identity(plan, item)?)),
        Ty::Wrapped(wrapper, inner) => Ty::Wrapped(wrapper, Box::new(identity(plan, inner)?)),
        other => other.clone(),
    })
}
