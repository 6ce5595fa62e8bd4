//! Chooses the names of types, members and element constants.

use std::collections::{BTreeMap, HashSet};

use super::scope::Scope;
use super::spelling::Case;
use super::{Item, Naming, Plan};
use crate::Lock;
use crate::lock::{member_prefix, on_one_line};

/// The name of the validation tables in generated code.
const TABLES: &str = "SCHEMA";

pub(super) fn assign(plan: &mut Plan, prefixes: &BTreeMap<String, String>, old: &Lock) {
    let mut types: Vec<Vec<&mut Naming>> = plan.modules.iter().map(|_| Vec::new()).collect();
    let mut constants: Vec<Vec<&mut Naming>> = plan.modules.iter().map(|_| Vec::new()).collect();
    for item in &mut plan.items {
        assign_members(item, prefixes, old, &mut plan.lock);
        types[item.module].push(&mut item.naming);
    }
    for element in &mut plan.elements {
        if element.naming.candidates[0] == TABLES {
            element.naming.candidates.push(format!("{TABLES}_2"));
        }
        constants[element.module].push(&mut element.naming);
    }
    for (case, modules) in [(Case::Pascal, types), (Case::Screaming, constants)] {
        let scope = Scope {
            case,
            reserved: &[TABLES],
            prefixes,
        };
        for namings in modules {
            scope.assign(namings, "", old, &mut plan.lock);
        }
    }
}

/// A member that is gone stays in the lock, so that no other gets its name.
fn assign_members(
    item: &mut Item,
    prefixes: &BTreeMap<String, String>,
    old: &Lock,
    new: &mut Lock,
) {
    let prefix = member_prefix(&item.naming.key);
    let (case, mut reserved) = match item.shape.is_struct() {
        true => (Case::Snake, vec![]),
        false => (Case::Pascal, vec!["ALL"]),
    };
    let keys = item.members.iter().map(|member| &member.naming.key);
    let present: HashSet<_> = keys.map(|key| on_one_line(key)).collect();
    for (key, name) in old.members(&item.naming.key) {
        if !present.contains(key) {
            new.set_as_written([&on_one_line(&prefix), key].concat(), name);
            reserved.push(name);
        }
    }
    let scope = Scope {
        case,
        reserved: &reserved,
        prefixes,
    };
    let members = item.members.iter_mut().map(|member| &mut member.naming);
    scope.assign(members.collect(), &prefix, old, new);
}
