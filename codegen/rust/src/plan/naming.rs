//! Chooses the names of types, members, element constants and methods.

use std::collections::{BTreeMap, HashSet};

use super::scope::Scope;
use super::spelling::Case;
use super::{Naming, Plan, Source, conveniences};
use crate::Lock;

/// Methods that every struct has, its own or a trait's.
const STRUCT_METHODS: &[&str] = &[
    "as_mut",
    "as_ref",
    "borrow",
    "clone",
    "clone_from",
    "cmp",
    "default",
    "deref",
    "drop",
    "eq",
    "fmt",
    "from",
    "from_iter",
    "from_xml",
    "from_xml_with",
    "hash",
    "into",
    "ne",
    "new",
    "to_owned",
    "to_string",
    "to_xml",
    "to_xml_with",
    "try_from",
    "try_into",
    "validate",
];

pub(super) fn assign(plan: &mut Plan, prefixes: &BTreeMap<String, String>, old: &Lock) {
    let scope = |case, reserved, lock_prefix| Scope {
        case,
        reserved,
        lock_prefix,
        prefixes,
    };
    let mut types: Vec<Vec<&mut Naming>> = plan.modules.iter().map(|_| Vec::new()).collect();
    let mut constants: Vec<Vec<&mut Naming>> = plan.modules.iter().map(|_| Vec::new()).collect();
    for item in &mut plan.items {
        let (case, reserved): (_, &[&str]) = match item.shape.is_struct() {
            true => (Case::Snake, &[]),
            false => (Case::Pascal, &["ALL"]),
        };
        let members = item.members.iter_mut().map(|member| &mut member.naming);
        let lock_prefix = &member_lock_prefix(&item.naming);
        Scope {
            case,
            reserved,
            lock_prefix,
            prefixes,
        }
        .assign(members.collect(), old, &mut plan.lock);
        types[item.module].push(&mut item.naming);
    }
    for element in &mut plan.elements {
        constants[element.module].push(&mut element.naming);
    }
    for (types, constants) in types.into_iter().zip(constants) {
        scope(Case::Pascal, &["SCHEMA"], "").assign(types, old, &mut plan.lock);
        scope(Case::Screaming, &["SCHEMA"], "").assign(constants, old, &mut plan.lock);
    }
}

/// What stands before a member's key in the lock.
pub(super) fn member_lock_prefix(owner: &Naming) -> String {
    format!("{} :: ", owner.key)
}

/// Names setters, getters and constants after their fields, and other methods after branches.
pub(super) fn assign_methods(plan: &mut Plan) {
    for id in 0..plan.items.len() {
        let item = &mut plan.items[id];
        if !item.shape.is_struct() {
            continue;
        }
        let mut taken = HashSet::new();
        let mut claim = |mut name: String, suffix: &str| {
            while STRUCT_METHODS.contains(&name.as_str()) || !taken.insert(name.clone()) {
                name = format!("{}{suffix}", name.trim_end_matches('_'));
            }
            name
        };
        for field in &mut item.members {
            if field
                .slot
                .as_ref()
                .is_some_and(|slot| !slot.occurs.is_required())
            {
                field.setter = Some(claim(
                    format!("with_{}", field.naming.name.trim_matches('_')),
                    "_field",
                ));
            }
        }
        for field in &mut item.members {
            if matches!(
                field.source,
                Source::Attribute {
                    default: Some(_),
                    ..
                }
            ) {
                field.getter = Some(claim(field.naming.name.clone(), "_or_default"));
            }
        }
        plan.items[id].branches = conveniences::branches(plan, &plan.items[id], &mut claim);
        plan.items[id].constants = conveniences::constants(plan, &plan.items[id]);
    }
}
