//! Decides which traits each type can have.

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
