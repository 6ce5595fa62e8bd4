//! A content model in a search, and the kinds of child that models can tell apart.

use std::collections::BTreeSet;
use std::fmt;

use foldhash::{HashMap, HashSet};

use crate::content::{Kind, Node};
use crate::model::{ElementId, Name, OpenContent, Process, Schema, Wildcard};

/// What a child is validated against.
#[derive(Clone, Copy)]
pub enum Binding {
    Element(ElementId),
    Wildcard(Process),
}

/// A name that a child may have.
pub struct Child {
    /// An empty local name stands for all in its namespace that the models do not mention.
    pub name: Name,
    pub global: Option<ElementId>,
}

impl Child {
    /// No namespace is a space, so this stands for all that the models do not mention.
    pub const OTHER_NAMESPACE: &str = " ";
}

impl fmt::Display for Child {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name.local.as_str() {
            "" => out.write_str("(any)"),
            local => write!(out, "`{local}`"),
        }
    }
}

/// How a model takes a child.
#[derive(Clone, Copy)]
pub struct Match<'a> {
    /// `None` for the open content.
    pub leaf: Option<&'a Node<'a>>,
    pub binding: Binding,
}

pub struct Side<'a> {
    pub(crate) root: &'a Node<'a>,
    pub(crate) open: Option<&'a OpenContent>,
    /// The names of its elements, in the order written.
    names: Vec<&'a Name>,
    declared: HashMap<&'a Name, Vec<Match<'a>>>,
    wildcards: Vec<(&'a Node<'a>, &'a Wildcard)>,
}

impl<'a> Side<'a> {
    /// The model as documents meet it.
    pub fn new(schema: &'a Schema, root: &'a Node<'a>) -> Self {
        Self::with_members(schema, root, None, |head| schema.stand_ins(head))
    }

    /// The model as the rules for restriction see it, to which abstract elements count too.
    pub fn restricted(
        schema: &'a Schema,
        root: &'a Node<'a>,
        open: Option<&'a OpenContent>,
    ) -> Self {
        Self::with_members(schema, root, open, |head| schema.with_substitutes(head))
    }

    fn with_members<Members: Iterator<Item = ElementId>>(
        schema: &'a Schema,
        root: &'a Node<'a>,
        open: Option<&'a OpenContent>,
        members: impl Fn(ElementId) -> Members,
    ) -> Self {
        let (mut names, mut wildcards) = (Vec::new(), Vec::new());
        let mut declared = HashMap::<_, Vec<_>>::default();
        for leaf in root.leaves() {
            match leaf.kind {
                Kind::Element(head) => {
                    for id in members(head) {
                        let (name, binding) = (&schema[id].name, Binding::Element(id));
                        names.push(name);
                        declared.entry(name).or_default().push(Match {
                            leaf: Some(leaf),
                            binding,
                        });
                    }
                }
                Kind::Wildcard(wildcard) => wildcards.push((leaf, wildcard)),
                Kind::Group(_) => {}
            }
        }
        Self {
            root,
            open,
            names,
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

    fn admit(
        &self,
        leaf: Option<&'a Node<'a>>,
        wildcard: &Wildcard,
        child: &Child,
    ) -> Option<Match<'a>> {
        let is_sibling = self.declared.contains_key(&child.name);
        let binding = Binding::Wildcard(wildcard.process);
        (wildcard.admits(&child.name, child.global.is_some(), is_sibling))
            .then_some(Match { leaf, binding })
    }

    /// The leaves that could take a child, with elements before wildcards.
    pub(crate) fn matches(&self, child: &Child) -> Vec<Match<'a>> {
        let declared = self.declared.get(&child.name).into_iter().flatten();
        let wildcards = (self.wildcards.iter())
            .filter_map(|&(leaf, wildcard)| self.admit(Some(leaf), wildcard, child));
        declared.copied().chain(wildcards).collect()
    }

    pub(crate) fn as_open_content(&self, child: &Child) -> Option<Match<'a>> {
        self.admit(None, &self.open?.wildcard, child)
    }
}

/// A child for each name that a model mentions, and for each kind of name that none does. With a
/// `schema`, the names of its global elements are kinds of their own.
pub fn kinds_of_child(sides: &[Side], schema: Option<&Schema>) -> Vec<Child> {
    let wildcards = || sides.iter().flat_map(Side::all_wildcards);
    let declared = sides.iter().flat_map(|side| side.names.iter().copied());
    let mentioned = declared.chain(wildcards().flat_map(|own| &own.excluded.names));
    let mut seen = HashSet::default();
    let mut names = Vec::from_iter(mentioned.filter(|&name| seen.insert(name)).cloned());
    let mut globals = HashMap::default();
    if wildcards().next().is_some() {
        let mut represented = HashSet::default();
        if let Some(schema) = schema {
            for id in schema.element_ids().filter(|&id| schema[id].global) {
                let name = &schema[id].name;
                globals.insert(name, id);
                if !seen.contains(name) && represented.insert(&name.namespace) {
                    names.push(name.clone());
                }
            }
        }
        let mentioned = wildcards().flat_map(|own| own.namespaces.mentioned());
        let namespaces = BTreeSet::from_iter(mentioned.chain(["", Child::OTHER_NAMESPACE]));
        names.extend(
            namespaces
                .into_iter()
                .map(|namespace| Name::new(namespace, "")),
        );
    }
    let child = |name| Child {
        global: globals.get(&name).copied(),
        name,
    };
    names.into_iter().map(child).collect()
}
