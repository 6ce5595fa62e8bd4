//! Follows components whose keys have changed, so that they keep what the lock says about them.
//!
//! A key changes when its namespace does, and that of an anonymous group when another group is put
//! before it, even one that gives no Rust type.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Plan;
use super::keys::{anonymous_group, without_namespaces};
use crate::Lock;
use crate::lock::on_one_line;

/// The `old` lock, with the keys that its components have in `plan`.
pub(super) fn follow(plan: &Plan, old: &Lock) -> Lock {
    if old.is_empty() {
        return Lock::default();
    }
    let items = plan.items.iter().map(|item| &item.naming);
    let owners = items.chain(plan.elements.iter().map(|element| &element.naming));
    let keys: Vec<_> = owners.map(|naming| on_one_line(&naming.key)).collect();
    let mut lock = old.with_owners(&heirs(old.owners(), &keys));
    for item in &plan.items {
        let members = item.members.iter();
        let keys: Vec<_> = members.map(|own| on_one_line(&own.naming.key)).collect();
        let locked = lock.members(&item.naming.key).map(|(key, _)| key);
        for (from, to) in heirs(locked, &keys) {
            lock.move_member(&item.naming.key, &from, &to);
        }
    }
    lock
}

/// From each old key to the new one that takes its place, where the two differ.
fn heirs<'a>(old: impl Iterator<Item = &'a str>, new: &'a [String]) -> HashMap<String, String> {
    let mut alike: BTreeMap<String, [Vec<&str>; 2]> = BTreeMap::new();
    let sides = (old.map(|key| (0, key))).chain(new.iter().map(|key| (1, key.as_str())));
    for (side, key) in sides {
        let lasting = match anonymous_group(key) {
            Some((owner, kind)) => format!("{}/{kind}()", without_namespaces(owner)),
            None => without_namespaces(key),
        };
        alike.entry(lasting).or_default()[side].push(key);
    }
    let pairs = alike.into_values().flat_map(|[old, new]| pair(old, new));
    let moved = pairs.filter(|(old, new)| old != new);
    moved.map(|(old, new)| (old.into(), new.into())).collect()
}

/// Pairs keys that differ only in namespaces or in the number of a group, if there is no doubt.
fn pair<'a>(mut old: Vec<&'a str>, mut new: Vec<&'a str>) -> Vec<(&'a str, &'a str)> {
    let owners = |keys: &[&'a str]| -> HashSet<_> {
        let groups = keys.iter().filter_map(|key| anonymous_group(key));
        groups.map(|(owner, _)| owner).collect()
    };
    if old.len() == new.len() && owners(&old).len() == 1 && owners(&new).len() == 1 {
        // Of two keys with one owner, the shorter has the lower number.
        old.sort_by_key(|&key| (key.len(), key));
        new.sort_by_key(|&key| (key.len(), key));
        return old.into_iter().zip(new).collect();
    }
    let [were, are] = [&old, &new].map(|keys| keys.iter().copied().collect::<HashSet<_>>());
    old.retain(|key| !are.contains(key));
    new.retain(|key| !were.contains(key));
    match (&old[..], &new[..]) {
        (&[gone], &[come]) => vec![(gone, come)],
        _ => Vec::new(),
    }
}
