//! An order in which each simple type follows the types it is made from.

use crate::model::{Schema, TypeId};

/// Every type once, after its base, item type and members.
pub(super) fn parts_first(schema: &Schema) -> Vec<TypeId> {
    let mut seen = vec![false; schema.types.len()];
    let mut order = Vec::with_capacity(seen.len());
    // A stack of our own, because a derivation may be as long as the schema.
    let mut pending: Vec<_> = schema.type_ids().map(|id| (id, false)).collect();
    pending.reverse();
    while let Some((id, parts_done)) = pending.pop() {
        if parts_done {
            order.push(id);
        } else if !std::mem::replace(&mut seen[id.0 as usize], true) {
            pending.push((id, true));
            pending.extend(parts(schema, id).iter().map(|&part| (part, false)));
        }
    }
    order
}

fn parts(schema: &Schema, id: TypeId) -> &[TypeId] {
    match (schema.simple(id), &schema[id].base) {
        (None, _) => &[],
        (Some(simple), &TypeId::ANY_SIMPLE_TYPE) => simple.variety.parts(),
        (_, base) => std::slice::from_ref(base),
    }
}
