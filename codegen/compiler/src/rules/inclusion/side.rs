//! One of the two content models that are compared, and the children that they can tell apart.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use crate::content::{Kind, Node};
use crate::model::{ElementId, Name, OpenContent, Process, Schema, Wildcard};

/// What a child is validated against.
#[derive(Clone, Copy)]
pub(super) enum Binding {
    Element(ElementId),
    Wildcard(Process),
}

/// A name that a child may have.
pub(super) struct Child {
    /// An empty local name stands for all in its namespace that the schema does not mention.
    pub name: Name,
    pub global: Option<ElementId>,
}

pub(super) type Match<'a> = (&'a Node<'a>, Binding);

pub(super) struct Side<'a> {
    pub root: &'a Node<'a>,
    pub open: Option<&'a OpenContent>,
    declared: HashMap<&'a Name, Vec<Match<'a>>>,
    wildcards: Vec<(&'a Node<'a>, &'a Wildcard)>,
}

impl<'a> Side<'a> {
    pub fn new(schema: &'a Schema, root: &'a Node<'a>, open: Option<&'a OpenContent>) -> Self {
        let (mut declared, mut wildcards) = (HashMap::<_, Vec<_>>::default(), Vec::new());
        for leaf in root.leaves() {
            match leaf.kind {
                Kind::Element(head) => {
                    for id in schema.with_substitutes(head) {
                        declared
                            .entry(&schema[id].name)
                            .or_default()
                            .push((leaf, Binding::Element(id)));
                    }
                }
                Kind::Wildcard(wildcard) => wildcards.push((leaf, wildcard)),
                Kind::Group(_) => {}
            }
        }
        Self {
            root,
            open,
            declared,
            wildcards,
        }
    }

    fn all_wildcards(&self) -> impl Iterator<Item = &'a Wildcard> {
        let in_model = self.wildcards.iter().map(|&(_, wildcard)| wildcard);
        in_model.chain(self.open.map(|open| &open.wildcard))
    }

    pub fn has_wildcards(&self) -> bool {
        self.all_wildcards().next().is_some()
    }

    /// Whether it has no open content beyond that of `base`.
    pub fn is_closed_or_within(&self, base: &Self) -> bool {
        self.open.is_none_or(|own| {
            base.open.is_some_and(|theirs| {
                own.is_suffix >= theirs.is_suffix
                    && own.wildcard.process >= theirs.wildcard.process
                    && own.wildcard.is_within(&theirs.wildcard)
            })
        })
    }

    fn binding(&self, wildcard: &Wildcard, child: &Child) -> Option<Binding> {
        let is_sibling = self.declared.contains_key(&child.name);
        let is_admitted = wildcard.admits(&child.name, child.global.is_some(), is_sibling);
        is_admitted.then_some(Binding::Wildcard(wildcard.process))
    }

    /// The leaves that could take a child, with elements before wildcards.
    pub fn matches(&self, child: &Child) -> Vec<Match<'a>> {
        let declared = self
            .declared
            .get(&child.name)
            .into_iter()
            .flatten()
            .copied();
        let wildcards = self.wildcards.iter();
        let wildcards =
            wildcards.filter_map(|&(leaf, wildcard)| Some((leaf, self.binding(wildcard, child)?)));
        declared.chain(wildcards).collect()
    }

    pub fn as_open_content(&self, child: &Child) -> Option<Binding> {
        self.binding(&self.open?.wildcard, child)
    }
}

/// A child for each name that either model mentions, and for each kind of name that neither does.
pub(super) fn kinds_of_child(schema: &Schema, sides: &[Side; 2]) -> Vec<Child> {
    let wildcards = || sides.iter().flat_map(Side::all_wildcards);
    let declared = sides.iter().flat_map(|side| side.declared.keys().copied());
    let mentioned = declared.chain(wildcards().flat_map(|own| &own.excluded.names));
    let mut names: BTreeMap<Name, _> = mentioned.map(|name| (name.clone(), None)).collect();
    if wildcards().next().is_some() {
        let mut represented = BTreeSet::new();
        for id in schema.element_ids().filter(|&id| schema[id].global) {
            let name = &schema[id].name;
            if names.contains_key(name) || represented.insert(&name.namespace) {
                names.insert(name.clone(), Some(id));
            }
        }
        // No namespace is a space, so that stands for all that are not mentioned.
        let namespaces = wildcards()
            .flat_map(|own| own.namespaces.mentioned())
            .chain([" "]);
        names.extend(namespaces.map(|namespace| (Name::new(namespace, ""), None)));
    }
    names
        .into_iter()
        .map(|(name, global)| Child { name, global })
        .collect()
}
