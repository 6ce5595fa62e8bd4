//! Whether a Rust name that both versions have still stands for the same declaration.

use foldhash::{HashMap, HashSet};
use xsdc_codegen::plan::{
    Item, Member, Naming, Source, anonymous_group, without_namespaces, without_position,
};

use crate::proof::Proof;
use crate::side::Direction;

/// Whether two members, one of each version, stand for the same declaration or for namesakes. One
/// that has only moved to another namespace is the same, unless `new_item` has the original too.
pub(super) fn is_same_declaration([old, new]: [&Member; 2], new_item: &Item) -> bool {
    let [old, new] = [&old.naming, &new.naming];
    if old.key == new.key {
        return true;
    }
    if old.declared.is_none() && new.declared.is_none() && old.name == new.name {
        return true;
    }
    let [was, is] = [old, new].map(|naming| without_position(&naming.key));
    let mut others = new_item.members.iter();
    was == is
        || (without_namespaces(&was) == without_namespaces(&is)
            && !others.any(|other| without_position(&other.naming.key) == was))
}

/// Whether the name of a type has passed to another, although one of the two is in both versions.
/// An anonymous type that gets a name, for example, is still the same type.
pub(super) fn has_changed_hands([old, new]: [&Naming; 2], keys: &[HashSet<&str>; 2]) -> bool {
    // The members of a group say which it is, and its number does not.
    let are_groups = [old, new]
        .iter()
        .all(|own| anonymous_group(&own.key).is_some());
    old.key != new.key
        && !(are_groups && without_position(&old.key) == without_position(&new.key))
        && (keys[1].contains(&*old.key) || keys[0].contains(&*new.key))
}

/// The names that only position ties to a declaration, and that are now tied to another one. In
/// `(leg, stop)` the field `stop` is the last stop, and in `(stop?, leg, stop)` it is the first.
pub(super) fn shifted<'a>(items: [&'a Item; 2], direction: Direction) -> HashSet<&'a str> {
    let keys = items
        .iter()
        .flat_map(|item| &item.members)
        .map(|own| &own.naming.key);
    let with_namesakes: HashSet<String> = keys
        .filter_map(|key| Some(without_position(key)).filter(|first| first != key))
        .collect();
    if with_namesakes.is_empty() {
        return HashSet::default();
    }
    let [old, new] = common(items.map(|item| item.members.iter()));
    let by_name: HashMap<&str, _> = (new.into_iter().enumerate())
        .map(|(place, member)| (&*member.naming.name, (place, member)))
        .collect();
    let has_shifted = |&(place, member): &(usize, &Member)| {
        let (new_place, new) = by_name[&*member.naming.name];
        with_namesakes.contains(&without_position(&member.naming.key))
            && (new_place != place || refuses_old_texts([member, new], direction))
    };
    let shifted = old.into_iter().enumerate().filter(has_shifted);
    shifted.map(|(_, member)| &*member.naming.name).collect()
}

/// The anonymous members of a union are known by the texts that they take.
fn refuses_old_texts(members: [&Member; 2], direction: Direction) -> bool {
    let [
        Source::UnionMember {
            schema_type: old, ..
        },
        Source::UnionMember {
            schema_type: new, ..
        },
    ] = members.map(|member| &member.source)
    else {
        return false;
    };
    matches!(direction.includes(*old, *new), Proof::Open(texts) if !texts.is_empty())
}

/// For each version, its members whose names the other has too, in its own order.
pub(super) fn common<'a>(
    members: [impl Iterator<Item = &'a Member> + Clone; 2],
) -> [Vec<&'a Member>; 2] {
    let names = (members.clone())
        .map(|members| members.map(|own| &*own.naming.name).collect::<HashSet<_>>());
    let is_common = |own: &&Member| names.iter().all(|names| names.contains(&*own.naming.name));
    members.map(|members| members.filter(is_common).collect())
}

/// A member's declaration in words.
pub(super) fn describe(Member { naming, .. }: &Member) -> String {
    match (&naming.declared, naming.kind) {
        (Some(name), kind) => format!("the {} `{name}`", kind.unwrap_or("value")),
        (None, _) => format!("`{}`", naming.key),
    }
}
