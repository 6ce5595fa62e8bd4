//! Decides which members are boxed: those that close a cycle, and those too large to move cheaply.

use std::ops::ControlFlow;

use xsdc_compiler::order::{Visit, Waiting, depth_first};

use super::{ItemId, Occurs, Plan, Shape, Slot, Source, Ty};
use crate::Lock;
use crate::lock::{BOXED, LAYOUT, member_prefix};

const LARGEST_REQUIRED: usize = 1024;
/// A variant takes its room even when another is chosen, so it is boxed sooner.
const LARGEST_VARIANT: usize = 128;
/// The room that a struct's optional fields may take together. Most are absent in most documents,
/// and filling their room is what reading a wide schema spends its time on.
const OPTIONAL_ROOM: usize = 256;
/// Where they would take more, only fields of up to this size stay in place.
const LARGEST_CROWDED: usize = 64;

/// The size assumed for a `Vec` or `String`. Sizes are estimates, the same on every machine.
const HANDLE: usize = 24;

struct Boxer<'a> {
    plan: &'a mut Plan,
    /// Members that the lock knows unboxed: boxing one would break code that uses it.
    pinned: Vec<Vec<bool>>,
    sizes: Vec<usize>,
}

pub(super) fn assign(plan: &mut Plan, old: &Lock) {
    let mut pinned = Vec::new();
    for item in &mut plan.items {
        let prefix = member_prefix(&item.naming.key);
        let members = item.members.iter_mut().map(|member| {
            let Some(slot) = member
                .slot
                .as_mut()
                .filter(|slot| !slot.occurs.is_list() && !old.is_empty())
            else {
                return false;
            };
            let key = [&prefix, member.naming.key.as_str()].concat();
            slot.boxed = old.get(&box_key(&key)).is_some() && held_item(&slot.ty).is_some();
            old.get(&key).is_some()
        });
        pinned.push(members.collect());
    }
    let mut starts: Vec<usize> = (0..plan.items.len()).collect();
    starts.sort_by_key(|&id| &plan.items[id].naming.key);
    let mut boxer = Boxer {
        sizes: vec![0; plan.items.len()],
        pinned,
        plan,
    };
    let order = loop {
        if let Some(order) = boxer.break_cycles(&starts) {
            break order;
        }
    };
    order.into_iter().for_each(|step| boxer.measure(step.item));
    for item in &plan.items {
        for member in item
            .members
            .iter()
            .filter(|member| member.slot.as_ref().is_some_and(|slot| slot.boxed))
        {
            plan.lock.set(
                &box_key(&(member_prefix(&item.naming.key) + &member.naming.key)),
                BOXED,
            );
        }
    }
}

fn box_key(member: &str) -> String {
    [member, LAYOUT].concat()
}

/// The item that a value of `ty` holds in place.
fn held_item(ty: &Ty) -> Option<ItemId> {
    match ty {
        Ty::Item(id) => Some(*id),
        Ty::Wrapped(_, inner) => held_item(inner),
        _ => None,
    }
}

impl Boxer<'_> {
    /// Boxes the member that closes each cycle, depth first, and gives the items with what they
    /// hold before them. `None` asks for another pass, after an earlier member was boxed instead.
    fn break_cycles(&mut self, starts: &[usize]) -> Option<Vec<Visit>> {
        let held = |id: usize| {
            let parts = 0..self.plan.items[id].members.len().max(1);
            parts.map(|part| Some(self.held_by(id, part)?.0)).collect()
        };
        let mut to_box = Vec::new();
        let order = depth_first(starts.iter().copied(), held, |cycle| {
            let closing = cycle.len() - 1;
            let is_free = |link: &Waiting| self.pinned[link.item].get(link.place) == Some(&false);
            let chosen = cycle.iter().rposition(is_free).unwrap_or(closing);
            to_box.push((cycle[chosen].item, cycle[chosen].place));
            match chosen == closing {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        });
        for (id, member) in to_box {
            self.box_member(id, member);
        }
        order
    }

    fn held_by(&self, id: usize, part: usize) -> Option<ItemId> {
        let item = &self.plan.items[id];
        match item.members.get(part) {
            Some(member) => member
                .slot
                .as_ref()
                .filter(|slot| !slot.boxed && !slot.occurs.is_list())
                .and_then(|slot| held_item(&slot.ty)),
            None => item.parts().next().and_then(held_item),
        }
    }

    fn box_member(&mut self, id: usize, member: usize) {
        if let Some(slot) = self.plan.items[id]
            .members
            .get_mut(member)
            .and_then(|member| member.slot.as_mut())
        {
            slot.boxed = true;
        }
    }

    /// Boxes an item's large members and notes its size.
    fn measure(&mut self, id: usize) {
        let item = &self.plan.items[id];
        let (is_struct, is_simple) = (
            item.shape.is_struct(),
            matches!(item.shape, Shape::Union { .. }),
        );
        let mut size = match &item.shape {
            Shape::Alias(ty) | Shape::Newtype { value: ty, .. } => self.size_of(ty),
            _ => 0,
        };
        let largest_optional = self.largest_optional(id);
        for member in 0..item.members.len() {
            let Some(slot) = &self.plan.items[id].members[member].slot else {
                continue;
            };
            let largest = match (is_struct, slot.occurs) {
                (false, _) => LARGEST_VARIANT,
                (true, Occurs::One) => LARGEST_REQUIRED,
                (true, _) => largest_optional,
            };
            let mut own = self.size_of_slot(slot);
            let source = &self.plan.items[id].members[member].source;
            let is_value = is_simple || matches!(source, Source::Attribute { .. });
            let may_box = !is_value && held_item(&slot.ty).is_some();
            if own > largest && may_box && !self.pinned[id][member] {
                self.box_member(id, member);
                own = 8;
            }
            size = if is_struct {
                size.saturating_add(own)
            } else {
                size.max(own.saturating_add(8))
            };
        }
        self.sizes[id] = size;
    }

    fn largest_optional(&self, id: usize) -> usize {
        let members = self.plan.items[id].members.iter();
        let room = members
            .filter_map(|member| member.slot.as_ref())
            .filter(|slot| slot.occurs == Occurs::Optional)
            .map(|slot| self.size_of_slot(slot))
            .fold(0, usize::saturating_add);
        if room > OPTIONAL_ROOM {
            LARGEST_CROWDED
        } else {
            OPTIONAL_ROOM
        }
    }

    fn size_of_slot(&self, slot: &Slot) -> usize {
        match slot {
            Slot { boxed: true, .. } => 8,
            Slot { occurs, .. } if occurs.is_list() => HANDLE,
            Slot { ty, .. } => self.size_of(ty),
        }
    }

    fn size_of(&self, ty: &Ty) -> usize {
        match ty {
            Ty::Primitive(_) => 8,
            Ty::Runtime("AnyElement" | "AnyContent") => 4 * HANDLE,
            Ty::Item(id) => self.sizes[id.0],
            Ty::Wrapped(_, inner) => self.size_of(inner).saturating_add(8),
            _ => HANDLE,
        }
    }
}
