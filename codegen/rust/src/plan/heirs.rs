//! Follows components whose keys have changed, so that they keep what the lock says about them.
//!
//! A key changes when its namespace does. That of an anonymous group, and of the field that holds
//! one, also changes when another group is put before it. Such a group is known by its members.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::keys::{anonymous_group, without_namespaces, without_position};
use super::{Item, Member, Plan, Ty};
use crate::Lock;
use crate::lock::on_one_line;

/// From an old key to the new one that takes its place.
type Moves = HashMap<String, String>;

/// The `old` lock, with the keys that its components have in `plan`.
pub(super) fn follow(plan: &Plan, old: &Lock) -> Lock {
    if old.is_empty() {
        return Lock::default();
    }
    let items = plan.items.iter().map(|item| &item.naming);
    let owners = items.chain(plan.elements.iter().map(|element| &element.naming));
    let keys: Vec<_> = owners.map(|naming| on_one_line(&naming.key)).collect();
    let items: HashMap<&str, &Item> = keys.iter().map(String::as_str).zip(&plan.items).collect();
    let mut moves = Moves::new();
    for [were, are] in alike(old.owners(), &keys) {
        let mut pairs = by_members(&were, &are, old, &items);
        pairs.extend(last_pair(were, are, &pairs));
        moves.extend(pairs);
    }
    let mut lock = old.with_owners(&moves);
    for item in &plan.items {
        let keys: Vec<_> = item.members.iter().map(key_of).collect();
        let locked = lock.members(&item.naming.key).map(|(key, _)| key);
        let mut moves = fields_of_groups(plan, item, &lock);
        for [were, are] in alike(locked, &keys) {
            moves.extend(last_pair(were, are, &moves));
        }
        lock.move_members(&item.naming.key, &moves);
    }
    lock
}

fn key_of(member: &Member) -> String {
    on_one_line(&member.naming.key)
}

/// The old and the new keys that differ only in namespaces or in the number of a group, wherever
/// the two lists are not the same. Lower numbers come first.
fn alike<'a>(old: impl Iterator<Item = &'a str>, new: &'a [String]) -> Vec<[Vec<&'a str>; 2]> {
    let mut alike: BTreeMap<String, [Vec<&str>; 2]> = BTreeMap::new();
    let sides = (old.map(|key| (0, key))).chain(new.iter().map(|key| (1, key.as_str())));
    for (side, key) in sides {
        let lasting = match anonymous_group(key) {
            Some((owner, kind)) => format!("{}/{kind}()", without_namespaces(owner)),
            None => without_namespaces(key),
        };
        alike.entry(lasting).or_default()[side].push(key);
    }
    for keys in alike.values_mut().flatten() {
        keys.sort_by_key(|&key| (key.len(), key));
    }
    alike
        .into_values()
        .filter(|[old, new]| old != new)
        .collect()
}

/// Pairs each old group with the new one that has most of its members.
fn by_members(were: &[&str], are: &[&str], old: &Lock, items: &HashMap<&str, &Item>) -> Moves {
    let owner = |key| anonymous_group(key).map(|(owner, _)| owner);
    let owners: HashSet<_> = are.iter().filter_map(|key| owner(key)).collect();
    let mut holders: HashMap<String, Vec<usize>> = HashMap::new();
    for (place, key) in are.iter().enumerate().filter(|_| !owners.is_empty()) {
        for member in &items[key].members {
            holders
                .entry(without_namespaces(&key_of(member)))
                .or_default()
                .push(place);
        }
    }
    let mut shared: HashMap<[usize; 2], usize> = HashMap::new();
    for (from, key) in were.iter().enumerate() {
        // An owner that is still there keeps its groups from its namesake in another namespace.
        let may_take = |to: &&usize| {
            owner(key).is_none_or(|own| !owners.contains(own) || owner(are[**to]) == Some(own))
        };
        let members = old
            .members(key)
            .map(|(member, _)| without_namespaces(member));
        for &to in members
            .filter_map(|member| holders.get(&member))
            .flatten()
            .filter(may_take)
        {
            *shared.entry([from, to]).or_default() += 1;
        }
    }
    let mut shared = Vec::from_iter(shared);
    shared.sort_by_key(|&(pair, count)| (Reverse(count), pair));
    let (mut moves, mut taken) = (Moves::new(), HashSet::new());
    for ([from, to], _) in shared {
        if !moves.contains_key(were[from]) && taken.insert(to) {
            moves.insert(were[from].into(), are[to].into());
        }
    }
    moves
}

/// If just one old key and one new key are left without a partner, they belong together.
fn last_pair(mut were: Vec<&str>, mut are: Vec<&str>, paired: &Moves) -> Option<(String, String)> {
    let taken: HashSet<&str> = paired.values().map(String::as_str).collect();
    were.retain(|&key| !paired.contains_key(key));
    are.retain(|key| !taken.contains(key));
    let [old, new] = [&were, &are].map(|keys| keys.iter().copied().collect::<HashSet<_>>());
    were.retain(|key| !new.contains(key));
    are.retain(|key| !old.contains(key));
    match (&were[..], &are[..]) {
        (&[gone], &[come]) => Some((gone.into(), come.into())),
        _ => None,
    }
}

/// The members `choice()`, `choice() #2` and so on go, in order, to those whose groups the lock knows.
fn fields_of_groups(plan: &Plan, item: &Item, lock: &Lock) -> Moves {
    let holds_known_group = |member: &&Member| match member.slot.as_ref().map(|slot| &slot.ty) {
        Some(&Ty::Item(id)) => {
            let key = &plan[id].naming.key;
            anonymous_group(key).is_some() && lock.get(key).is_some()
        }
        _ => false,
    };
    let mut namesakes: HashMap<String, [Vec<String>; 2]> = HashMap::new();
    for key in item.members.iter().filter(holds_known_group).map(key_of) {
        namesakes.entry(without_position(&key)).or_default()[1].push(key);
    }
    for (key, _) in lock.members(&item.naming.key) {
        if let Some([were, _]) = namesakes.get_mut(&without_position(key)) {
            were.push(key.to_owned());
        }
    }
    let complete = namesakes
        .into_values()
        .filter(|[were, are]| were.len() == are.len());
    let pairs = complete.flat_map(|[mut were, are]| {
        were.sort_by_key(String::len);
        were.into_iter().zip(are)
    });
    pairs.collect()
}
