//! Decides the order in which fields and variants are declared.
//!
//! Formats without names store a member by its place, `Ord` compares by it, and `new` takes its
//! arguments in that order. So the members that the lock knows keep their order.

use std::collections::HashMap;

use super::{Item, Member, Plan, Shape};
use crate::Lock;
use crate::lock::{ORDER, member_prefix};

pub(super) fn assign(plan: &mut Plan, old: &Lock) {
    for item in &mut plan.items {
        let prefix = member_prefix(&item.naming.key);
        item.order = order(item, &locked_places(item, &prefix, old));
        let names: Vec<&str> = item.in_order().map(|own| &*own.naming.name).collect();
        if !names.is_empty() {
            plan.lock.set(&(prefix + ORDER), &names.join(" "));
        }
    }
}

/// For each member, where it stood when the lock was written.
fn locked_places(item: &Item, prefix: &str, old: &Lock) -> Vec<Option<usize>> {
    let namings = item.members.iter().map(|member| &member.naming);
    match old.get(&[prefix, ORDER].concat()) {
        Some(names) => {
            let places: HashMap<&str, usize> = names.split_whitespace().zip(0..).collect();
            namings.map(|own| places.get(&*own.name).copied()).collect()
        }
        // Release 0.1.0 recorded no order, and followed the schema.
        None => (namings.enumerate())
            .map(|(place, own)| old.get(&[prefix, &own.key].concat()).map(|_| place))
            .collect(),
    }
}

fn order(item: &Item, locked: &[Option<usize>]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..locked.len()).collect();
    if locked.iter().all(Option::is_none) {
        return order;
    }
    let (mut ranks, mut last_known) = (Vec::new(), None);
    for (member, &place) in item.members.iter().zip(locked) {
        last_known = place.or(last_known);
        ranks.push(match place {
            None if goes_last(item, member) => (Some(usize::MAX), true),
            _ => (last_known, place.is_none()),
        });
    }
    order.sort_by_key(|&member| ranks[member]);
    order
}

/// A new member goes last so that stored values keep their meaning. That is of no use to an
/// enumeration, which is stored as text, or to a required field, which no stored value has. Those
/// follow the member that they follow in the schema.
fn goes_last(item: &Item, member: &Member) -> bool {
    match item.shape {
        Shape::Enumeration { .. } => false,
        _ => !(item.shape.is_struct() && member.is_required()),
    }
}
