//! Which names the elements of a stream can have.

use foldhash::HashSet;

use super::misuse;
use crate::Error;
use crate::chars::is_nc_name;
use crate::names::{is_called, split_expanded};
use crate::tables::{Process, Tables, Term};

/// What a schema says of a name, for the elements at any depth below one of a certain type.
pub enum Prospect {
    Declared,
    /// Only a wildcard can admit it. The error is for a document that turns out to have none.
    Undeclared(Error),
    Impossible(Error),
}

/// `name` is `local` or `{namespace}local`.
pub fn prospect(tables: &Tables, root_type: u32, name: &str) -> Prospect {
    let name_of = |element| tables.name(tables.element(element).name);
    let (mut types, mut elements) = (HashSet::from_iter([root_type]), HashSet::default());
    let (mut waiting, mut wildcards) = (vec![root_type], HashSet::default());
    while let Some(ty) = waiting.pop() {
        let model = &tables.r#type(ty).model;
        let open = model.open.map(|open| Term::Wildcard(open.wildcard));
        let mut children = Vec::new();
        for term in model.leaves().iter().map(|leaf| leaf.term).chain(open) {
            match term {
                Term::Element(id) => {
                    children.extend([id].iter().chain(&tables.element(id).substitutes))
                }
                Term::Wildcard(id) if wildcards.insert(id) => children.extend(admitted(tables, id)),
                _ => {}
            }
        }
        for id in children.into_iter().filter(|&id| elements.insert(id)) {
            if is_called(name_of(id), name) {
                return Prospect::Declared;
            }
            let element = tables.element(id);
            let own = element.alternatives.iter().map(|own| own.r#type);
            waiting.extend(own.chain([element.r#type]).filter(|&ty| types.insert(ty)));
        }
        // The types that only `xsi:type` leads to come last, since few names need that search.
        if waiting.is_empty() {
            let all = 0..tables.types.len() as u32;
            waiting.extend(all.filter(|&ty| types.contains(&tables.base(ty)) && types.insert(ty)));
        }
    }

    let local = split_expanded(name).map_or(name, |(_, local)| local);
    let mut error =
        misuse("the schema declares no element of this name below the root").with_value(name);
    let letters = |name: &str| name.to_lowercase().replace(['_', '-'], "");
    let last_step = letters(local.rsplit(['/', ':']).next().unwrap_or(local));
    let names = elements.into_iter().map(name_of);
    if let Some((namespace, like)) = names.filter(|(_, own)| letters(own) == last_step).min() {
        error = error.with_expected(match like == local {
            true => format!("`{{{namespace}}}{like}`"),
            false => format!("`{like}`"),
        });
    }
    match is_nc_name(local) && !wildcards.is_empty() {
        true => Prospect::Undeclared(error),
        false => Prospect::Impossible(error),
    }
}

/// The global elements that a wildcard admits and has validated.
fn admitted(tables: &Tables, wildcard: u32) -> impl Iterator<Item = u32> {
    let wildcard = &tables.wildcards[wildcard as usize];
    (0..tables.elements.len() as u32).filter(move |&id| {
        let element = tables.element(id);
        element.global
            && wildcard.process != Process::Skip
            && wildcard.allows(tables.names[element.name as usize].0)
    })
}
