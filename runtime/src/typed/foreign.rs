//! Checks that another crate generated its types from the schema that this one expects.
//!
//! A struct files attributes and children by their numbers. With another version of its type, a
//! value could go to the wrong field, and nothing would fail.

use std::collections::{HashMap, HashSet};

use crate::tables::{ANY_TYPE, Tables};

/// Takes pairs of a type of `ours` and the type of `theirs` that stands for it. Gives the name of
/// one whose attributes or children differ, at any depth.
pub(super) fn first_misfit<'t>(
    ours: &'t Tables,
    theirs: &Tables,
    pairs: Vec<[u32; 2]>,
) -> Option<&'t str> {
    let mut derived: HashMap<u32, Vec<u32>> = HashMap::new();
    for ty in (0..ours.types.len() as u32).filter(|&ty| ours.base(ty) != ANY_TYPE) {
        derived.entry(ours.base(ty)).or_default().push(ty);
    }
    let name_of = |ty| Some(ours.name(ours.type_name(ty)?));
    let mut waiting = Vec::from_iter(pairs.into_iter().map(|pair| (pair, "")));
    let mut seen = HashSet::new();
    while let Some((pair @ [our, their], holder)) = waiting.pop() {
        if !seen.insert(pair) {
            continue;
        }
        let name = name_of(our).map_or(holder, |(_, local)| local);
        if !part_names(ours, our).eq(part_names(theirs, their)) {
            return Some(name);
        }
        let mut follow = |pair| waiting.push((pair, name));
        for (own, other) in children(ours, our).zip(children(theirs, their)) {
            follow([ours.element(own).r#type, theirs.element(other).r#type]);
            for substitute in ours
                .element(own)
                .substitutes
                .iter()
                .map(|&id| ours.element(id))
            {
                let (namespace, local) = ours.name(substitute.name);
                if let Some(other) = theirs.global_element(namespace, local) {
                    follow([substitute.r#type, theirs.element(other).r#type]);
                }
            }
        }
        for &own in derived.get(&our).into_iter().flatten() {
            if let Some(other) =
                name_of(own).and_then(|(namespace, local)| theirs.named_type(namespace, local))
            {
                follow([own, other]);
            }
        }
    }
    None
}

fn children(tables: &Tables, ty: u32) -> impl Iterator<Item = u32> {
    (0..tables.particle_count(ty)).filter_map(move |particle| tables.particle_element(ty, particle))
}

/// The local names of a type's attributes, and then of its children. A wildcard has none.
fn part_names(tables: &Tables, ty: u32) -> impl Iterator<Item = (&str, &str)> {
    let attributes = (0..tables.attribute_count(ty))
        .map(move |number| ("@", tables.name(tables.attribute(ty, number).name).1));
    let children = (0..tables.particle_count(ty)).map(move |particle| {
        let element = tables.particle_element(ty, particle);
        (
            "",
            element.map_or("", |id| tables.name(tables.element(id).name).1),
        )
    });
    attributes.chain(children)
}
