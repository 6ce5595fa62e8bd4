//! Decides how a struct with simple content can stand in for its value.

use super::{Item, ItemId, Plan, Shape, Source, Ty, ValueTrait};

pub(super) fn assign(plan: &mut Plan) {
    for id in (0..plan.items.len()).map(ItemId) {
        plan.items[id.0].value_traits = value_traits(plan, &plan[id]).unwrap_or_default();
    }
}

fn value_traits(plan: &Plan, item: &Item) -> Option<Vec<ValueTrait>> {
    let field = item.value_field().filter(|_| !item.is_plain)?;
    let value = plan.unalias(&field.slot.as_ref()?.ty);
    let has_text = !matches!(value, Ty::List(_) | Ty::Mapped(_));
    let mut traits = Vec::new();
    traits.extend((!matches!(value, Ty::Mapped(_))).then_some(ValueTrait::PartialEq));
    traits.extend(has_text.then_some(ValueTrait::Display));
    let members = item.members.iter().enumerate();
    let required =
        members.filter(|(_, own)| own.is_required() && !matches!(own.source, Source::Value));
    match Vec::from_iter(required)[..] {
        [] => {}
        [(attribute, _)] => return Some([traits, vec![ValueTrait::FromPair(attribute)]].concat()),
        _ => return Some(traits),
    }
    traits.push(ValueTrait::From);
    // Rust's own parsers take other spellings of numbers and booleans than XSD has.
    traits.extend((has_text && !matches!(value, Ty::Primitive(_))).then_some(ValueTrait::FromStr));
    let mut plain = value;
    if let Ty::Item(id) = value {
        traits.push(ValueTrait::TryFromText);
        if let Shape::Newtype { value, .. } = &plan[*id].shape {
            traits.push(ValueTrait::TryFrom(value.clone()));
            plain = value;
        }
    }
    traits.extend((*value == Ty::String).then_some(ValueTrait::FromText));
    traits.extend(plain.converts_from_other_crates().map(ValueTrait::Foreign));
    Some(traits)
}
