//! Names setters and getters after their fields, and other methods after the branches of a choice.

use std::collections::{BTreeMap, HashSet};

use super::keys::without_namespaces;
use super::scope::Scope;
use super::spelling::Case;
use super::{Item, ItemId, Member, Naming, Plan, Source, conveniences};
use crate::Lock;
use crate::lock::{METHOD, member_prefix};

/// Methods that every struct has, its own or a trait's.
const STRUCT_METHODS: &str = "as_mut as_ref borrow clone clone_from cmp default deref drop eq fmt \
    from from_iter from_xml from_xml_with hash into ne new to_owned to_string to_xml to_xml_with \
    try_from try_into validate";

/// Whether a generated type may have a method of this name already.
pub(super) fn is_taken_method(name: &str) -> bool {
    name == "schema_comment" || STRUCT_METHODS.split_whitespace().any(|own| own == name)
}

/// A method that wants a name.
struct Wish {
    naming: Naming,
    /// Is added to a name that is taken.
    suffix: &'static str,
    /// Whether the lock has the members that it is for.
    is_known: bool,
}

pub(super) fn assign(plan: &mut Plan, old: &Lock) {
    let reserved: Vec<&str> = STRUCT_METHODS.split_whitespace().collect();
    for id in (0..plan.items.len()).map(ItemId) {
        if !plan[id].shape.is_struct() {
            continue;
        }
        plan.items[id.0].branches = conveniences::branches(plan, &plan[id]);
        plan.items[id.0].constants = conveniences::constants(plan, &plan[id]);
        propose_for_fields(&mut plan.items[id.0]);
        if !has_clash(&mut plan.items[id.0], &reserved) && !old.has_methods(&plan[id].naming.key) {
            continue;
        }
        let mut wishes = wishes(plan, &plan[id], old);
        keep_known_names(&mut wishes, &reserved, old);
        let scope = Scope {
            case: Case::Snake,
            reserved: &reserved,
            prefixes: &BTreeMap::new(),
        };
        scope.settle(&mut Vec::from_iter(
            wishes.iter_mut().map(|own| &mut own.naming),
        ));
        for (method, Wish { naming, .. }) in names_mut(&mut plan.items[id.0]).zip(wishes) {
            // The lock needs a line only where the name is not the obvious one.
            if *method != naming.name {
                plan.lock.set(&naming.key, &naming.name);
                *method = naming.name;
            }
        }
    }
}

fn propose_for_fields(item: &mut Item) {
    for field in &mut item.members {
        let name = &field.naming.name;
        let has_default = matches!(&field.source, Source::Attribute { default: Some(_) });
        field.setter = (!field.is_required()).then(|| format!("with_{}", name.trim_matches('_')));
        field.getter = has_default.then(|| name.clone());
    }
}

/// The names of a struct's methods, in the order of [`wishes`].
fn names_mut(item: &mut Item) -> impl Iterator<Item = &mut String> {
    let of_fields = (item.members.iter_mut()).flat_map(|own| [&mut own.setter, &mut own.getter]);
    let of_branches =
        (item.branches.iter_mut()).flat_map(|own| [&mut own.builder, &mut own.accessor]);
    of_fields.flatten().chain(of_branches)
}

fn has_clash(item: &mut Item, reserved: &[&str]) -> bool {
    let mut names: Vec<&str> = names_mut(item).map(|name| name.as_str()).collect();
    names.sort_unstable();
    names.windows(2).any(|pair| pair[0] == pair[1])
        || reserved
            .iter()
            .any(|name| names.binary_search(name).is_ok())
}

fn wishes(plan: &Plan, item: &Item, old: &Lock) -> Vec<Wish> {
    let is_known = |owner: &Item, member: &Member| {
        !old.is_empty()
            && (old.get(&(member_prefix(&owner.naming.key) + &member.naming.key))).is_some()
    };
    let prefix = member_prefix(&item.naming.key);
    let wish = |name: &str, suffix, subject: &str, is_known| Wish {
        naming: Naming {
            key: format!("{prefix}{METHOD} {name} of {}", without_namespaces(subject)),
            candidates: vec![name.to_owned(), with_suffix(name, suffix)],
            ..Naming::default()
        },
        suffix,
        is_known,
    };
    let mut wishes = Vec::new();
    for field in &item.members {
        let is_known = is_known(item, field);
        for (name, suffix) in [(&field.setter, "_field"), (&field.getter, "_or_default")] {
            wishes.extend(
                name.iter()
                    .map(|name| wish(name, suffix, &field.naming.key, is_known)),
            );
        }
    }
    for branch in &item.branches {
        let (field, choice) = (&item.members[branch.field], &plan[branch.choice]);
        let variant = &choice.members[branch.variant];
        let subject = format!("{}/{}", field.naming.key, variant.naming.key);
        let is_known = is_known(item, field) && is_known(choice, variant);
        for name in [&branch.builder, &branch.accessor] {
            let mut wish = wish(name, "_branch", &subject, is_known);
            (wish.naming.candidates).push(format!("{name}_in_{}", field.naming.name));
            wishes.push(wish);
        }
    }
    wishes
}

fn with_suffix(name: &str, suffix: &str) -> String {
    [name.trim_end_matches('_'), suffix].concat()
}

/// A method of known members has the name on its line in the lock, or else the obvious one. Release
/// 0.1.0 wrote no such lines, and gave a name to the first method that wanted it.
fn keep_known_names(wishes: &mut [Wish], reserved: &[&str], old: &Lock) {
    if old.is_empty() {
        return;
    }
    let mut taken: HashSet<String> = reserved.iter().map(|&name| name.to_owned()).collect();
    for Wish { naming, .. } in wishes.iter_mut() {
        if let Some(name) = old.get(&naming.key) {
            naming.name = name.to_owned();
            taken.insert(name.to_owned());
        }
    }
    for wish in wishes
        .iter_mut()
        .filter(|wish| wish.is_known && wish.naming.name.is_empty())
    {
        let mut name = wish.naming.candidates[0].clone();
        while !taken.insert(name.clone()) {
            name = with_suffix(&name, wish.suffix);
        }
        wish.naming.name = name;
    }
}
