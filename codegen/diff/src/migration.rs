//! The mends with which `xsdc convert` takes an old document to the new schema.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;
use xsdc_compiler::printable;
use xsdc_engine::tables::{NameId, Tables};

#[derive(Debug, Clone, Default)]
pub(crate) struct Migration {
    /// The namespaces that the schema has left.
    pub namespaces: Vec<String>,
    /// The old and the new local name of what seems to have been renamed.
    pub renames: BTreeSet<[String; 2]>,
    /// The arguments that name the new schema.
    pub schema: Vec<String>,
}

/// An attribute or an element, in the list of those that a type or a schema declares.
#[derive(Clone, Copy)]
struct Member<'t> {
    is_attribute: bool,
    name: (&'t str, &'t str),
    ty: u32,
}

impl Migration {
    /// `tables` are those of the two versions, with each moved namespace the same in both.
    pub fn find(tables: [&Tables; 2], namespaces: Vec<String>) -> Self {
        let [old, new] = tables;
        let namesake = |ty| {
            let (namespace, local) = old.name(old.type_name(ty)?);
            Some([ty, new.named_type(namespace, local)?])
        };
        let mut waiting = Vec::from_iter((0..old.types.len() as u32).filter_map(namesake));
        let (mut seen, mut renames) = (HashSet::default(), BTreeSet::new());
        let mut lists = Some(tables.map(roots));
        while let Some(members) = lists {
            for [old, new] in pairs(tables, &members) {
                waiting.push([old.ty, new.ty]);
                renames
                    .extend((old.name != new.name).then(|| [old.name.1.into(), new.name.1.into()]));
            }
            let next = std::iter::from_fn(|| waiting.pop()).find(|&types| seen.insert(types));
            lists = next.map(|types| [0, 1].map(|side| members_of(tables[side], types[side])));
        }
        let schema = vec!["--schema".into(), "NEW".into()];
        Self {
            namespaces,
            renames,
            schema,
        }
    }

    /// The command, as a POSIX shell takes it; `None` if there is nothing to mend.
    pub fn command(&self) -> Option<String> {
        let namespaces = self
            .namespaces
            .iter()
            .flat_map(|old| ["--mend-namespace", old]);
        let renames = self
            .renames
            .iter()
            .flat_map(|[old, new]| ["--mend-name", old, new]);
        let mends = Vec::from_iter(namespaces.chain(renames));
        mends.first()?;
        let words = self
            .schema
            .iter()
            .map(String::as_str)
            .chain(mends)
            .map(quoted);
        Some(format!(
            "xsdc convert {} --to xml DOCUMENT",
            Vec::from_iter(words).join(" ")
        ))
    }
}

fn quoted(word: &str) -> String {
    let is_plain = |one: char| one.is_alphanumeric() || "-_./:=,+@".contains(one);
    match !word.is_empty() && word.chars().all(is_plain) {
        true => word.into(),
        false => format!("'{}'", printable(word).replace('\'', r"'\''")),
    }
}

fn member(tables: &Tables, is_attribute: bool, name: NameId, ty: u32) -> Member<'_> {
    Member {
        is_attribute,
        name: tables.name(name),
        ty,
    }
}

fn roots(tables: &Tables) -> Vec<Member<'_>> {
    let globals = tables.elements.iter().filter(|own| own.global);
    globals
        .map(|own| member(tables, false, own.name, own.r#type))
        .collect()
}

fn members_of(tables: &Tables, ty: u32) -> Vec<Member<'_>> {
    let (own, mut seen) = (tables.r#type(ty), HashSet::default());
    let attributes = own
        .attributes
        .iter()
        .map(|own| member(tables, true, own.name, own.r#type));
    let elements = own
        .model
        .leaves()
        .iter()
        .filter_map(|leaf| Some(tables.element(leaf.element()?)));
    let elements = elements.filter(|own| seen.insert(own.name));
    attributes
        .chain(elements.map(|own| member(tables, false, own.name, own.r#type)))
        .collect()
}

/// The members that have kept their names, and those that seem to have changed only that: one that
/// is gone and one that is new, with like types, after the same member that has stayed.
fn pairs<'t>(tables: [&Tables; 2], members: &[Vec<Member<'t>>; 2]) -> Vec<[Member<'t>; 2]> {
    let key = |member: &Member<'t>| (member.is_attribute, member.name);
    let by_key = members
        .each_ref()
        .map(|own| BTreeMap::from_iter(own.iter().map(|own| (key(own), *own))));
    let mut pairs = Vec::from_iter(
        members[0]
            .iter()
            .filter_map(|old| Some([*old, *by_key[1].get(&key(old))?])),
    );
    let mut gaps = BTreeMap::<_, [Vec<Member>; 2]>::new();
    for (side, own) in members.iter().enumerate() {
        let mut stayed = None;
        for member in own {
            match by_key[1 - side].contains_key(&key(member)) {
                true => stayed = Some(key(member)),
                false => {
                    let after =
                        stayed.filter(|(is_attribute, _)| *is_attribute == member.is_attribute);
                    gaps.entry((member.is_attribute, after)).or_default()[side].push(*member);
                }
            }
        }
    }
    let is_like =
        |[old, new]: &[Member; 2]| old.name.0 == new.name.0 && are_alike(tables, [old.ty, new.ty]);
    for [gone, come] in gaps.values() {
        let in_turn = Vec::from_iter(gone.iter().zip(come).map(|(&old, &new)| [old, new]));
        if gone.len() == come.len() && in_turn.iter().all(is_like) {
            pairs.extend(in_turn);
        } else if gone.len() == 1 || come.len() == 1 {
            let all = gone
                .iter()
                .flat_map(|&old| come.iter().map(move |&new| [old, new]));
            let like = Vec::from_iter(all.filter(is_like).take(2));
            pairs.extend(like.first().filter(|_| like.len() == 1));
        }
    }
    pairs
}

/// Types are alike if they have one name, or the same kind of value and at least half of their members.
fn are_alike(tables: [&Tables; 2], types: [u32; 2]) -> bool {
    let [old_name, new_name] =
        [0, 1].map(|side| Some(tables[side].name(tables[side].type_name(types[side])?)));
    let [old_value, new_value] = [0, 1].map(|side| {
        let own = tables[side].simple_content(types[side])?;
        Some(tables[side].simple.rule(own).built_in)
    });
    let [old, new] = [0, 1].map(|side| {
        HashSet::from_iter(
            members_of(tables[side], types[side])
                .iter()
                .map(|own| own.name),
        )
    });
    (old_name.is_some() && old_name == new_name)
        || (old_value == new_value
            && 2 * old.intersection(&new).count() >= old.len().min(new.len()))
}
