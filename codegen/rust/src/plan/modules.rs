//! Decides which module each namespace gets.

use std::collections::{BTreeMap, BTreeSet};

use xsdc_compiler::model::Schema;

use super::scope::Scope;
use super::spelling::{Case, Words};
use super::{Module, Naming, Plan};
use crate::{Config, Lock};

/// Stands in the lock for the top level, which no module can be called.
const TOP_LEVEL: &str = "TOP_LEVEL";

const RESERVED: &[&str] = &["elements", "rt", "xsdc_generated", TOP_LEVEL];

/// A lone namespace lives at the top level, and the lock keeps it there when others join it.
pub(super) fn assign(plan: &mut Plan, schema: &Schema, options: &Config, old: &Lock) {
    let external = |namespace: &str| {
        let mut mapped = options.mapped_namespaces.iter();
        mapped
            .find(|(mapped, _)| mapped == namespace)
            .map(|(_, path)| path.clone())
    };
    let items = plan
        .items
        .iter()
        .enumerate()
        .filter(|(id, _)| *id != plan.root.0);
    let namespaces: BTreeSet<String> = items
        .map(|(_, item)| &item.namespace)
        .chain(plan.elements.iter().map(|element| &element.namespace))
        .cloned()
        .collect();
    let mut own: Vec<&String> = namespaces
        .iter()
        .filter(|namespace| external(namespace).is_none())
        .collect();
    if own.is_empty() {
        let of_roots = plan.elements.iter().map(|element| &element.namespace);
        own.extend(
            of_roots
                .filter_map(|own| namespaces.get(own))
                .collect::<BTreeSet<_>>(),
        );
    }
    let top = match own.as_slice() {
        [lone] if old.get(&lock_key(lone)).is_none() => Some(*lone),
        _ => own
            .iter()
            .copied()
            .find(|namespace| old.get(&lock_key(namespace)) == Some(TOP_LEVEL)),
    };

    let nested: Vec<&String> = namespaces
        .iter()
        .filter(|&namespace| Some(namespace) != top)
        .collect();
    let mut namings: Vec<Naming> = nested
        .iter()
        .map(|namespace| naming(namespace, &schema.prefixes))
        .collect();
    let reserved = [
        RESERVED,
        if options.has_operations() {
            &["operations"]
        } else {
            &[]
        },
    ]
    .concat();
    let scope = Scope {
        case: Case::Snake,
        reserved: &reserved,
        prefixes: &schema.prefixes,
    };
    scope.assign(namings.iter_mut().collect(), "", old, &mut plan.lock);

    let mut index_of = BTreeMap::new();
    plan.modules.push(Module {
        name: String::new(),
        namespace: top.cloned().unwrap_or_default(),
        external: top.and_then(|top| external(top)),
    });
    if let Some(top) = top {
        plan.lock.set(&lock_key(top), TOP_LEVEL);
    }
    for (namespace, naming) in nested.into_iter().zip(namings) {
        index_of.insert(namespace, plan.modules.len());
        plan.modules.push(Module {
            name: naming.name,
            namespace: namespace.clone(),
            external: external(namespace),
        });
    }
    let module_of = |namespace: &String| index_of.get(namespace).copied().unwrap_or(0);
    plan.items
        .iter_mut()
        .for_each(|item| item.module = module_of(&item.namespace));
    plan.elements
        .iter_mut()
        .for_each(|element| element.module = module_of(&element.namespace));
    plan.items[plan.root.0].module = 0;
}

fn lock_key(namespace: &str) -> String {
    format!("module {{{namespace}}}")
}

/// The schema's own prefix if it says something, or else the end of the namespace's name.
fn naming(namespace: &str, prefixes: &BTreeMap<String, String>) -> Naming {
    let says_nothing = |prefix: &&String| {
        let stem = prefix.trim_end_matches(|character: char| character.is_ascii_digit());
        stem.len() < 2 || matches!(stem, "ns" | "tns" | "this" | "target")
    };
    let prefix = prefixes
        .get(namespace)
        .filter(|prefix| !says_nothing(prefix));
    let mut candidates: Vec<Words> = prefix.map(|prefix| Words::of(prefix)).into_iter().collect();
    candidates.extend(Words::for_namespace(namespace));
    Naming::invented(lock_key(namespace), &candidates, Case::Snake)
}
