//! Global components that come and go.

use std::collections::{BTreeMap, BTreeSet};

use xsdc_compiler::Span;
use xsdc_compiler::content::{Kind, Node};
use xsdc_compiler::model::{AttributeId, ElementId, Name, Process, TypeId};
use xsdc_sample::internal::{Child, Tag, UNDECLARED_NAME, Value};

use super::attributes::AttributeRule;
use super::open_content::beyond_reach;
use super::wildcards::elements_likely_refused;
use super::{Component, Description, Rule, Walk, by_presence};
use crate::proof::Proof;
use crate::side::Direction;
use crate::witness::{Candidate, Instance, Place};

type CheckingWildcards<'a> = [Vec<(TypeId, &'a Node<'a>)>; 2];

fn paired<'a, T: Copy>(maps: [&BTreeMap<&'a Name, T>; 2]) -> Vec<(&'a Name, [Option<T>; 2])> {
    let names: BTreeSet<&Name> = maps.iter().flat_map(|map| map.keys().copied()).collect();
    names
        .into_iter()
        .map(|name| (name, maps.map(|map| map.get(name).copied())))
        .collect()
}

impl<'a> Walk<'a> {
    pub(super) fn globals(&mut self) {
        let sides = self.sides;
        let checking_wildcards = sides.map(|side| side.checking_wildcards());
        let mut types = paired(sides.map(|side| &side.index.types));
        // Bases first, so that an inherited change is reported where it is written.
        types.sort_by_cached_key(|(_, ids)| ids[0].map(|ty| sides[0].schema.ancestry(ty).count()));
        for (name, ids) in types {
            match ids {
                [Some(old), Some(new)] => self.queue_types([old, new], &name.local),
                _ => self.lone_type(name, ids),
            }
        }
        for (name, ids) in paired(sides.map(|side| &side.index.elements)) {
            match ids {
                [Some(old), Some(new)] => self.queue_elements([old, new], || name.local.clone()),
                _ => self.lone_element(name, ids, &checking_wildcards),
            }
        }
        for (name, ids) in paired(sides.map(|side| &side.index.attributes)) {
            self.global_attribute(name, ids, &checking_wildcards);
        }
        self.notations();
    }

    /// Documents can name a notation only through an enumeration, which has its own rules.
    fn notations(&mut self) {
        let notations = self.sides.map(|side| {
            let notations = side.schema.notations.iter();
            notations.map(|it| (&it.name, it.span)).collect()
        });
        for (name, spans) in paired(notations.each_ref()) {
            if spans.contains(&None) {
                let rules = [Rule::NotationRemoved, Rule::NotationAdded];
                let what = lone("notation", name, rules, spans);
                self.note(&top(&name.local), what, |_| Proof::Holds);
            }
        }
    }

    fn lone_type(&mut self, name: &Name, ids: [Option<TypeId>; 2]) {
        let spans = self.each(ids, |side, id| id.map(|id| side.schema[id].span));
        let what = lone("type", name, [Rule::TypeRemoved, Rule::TypeAdded], spans);
        self.note(&top(&name.local), what, |direction| {
            match direction.orient(ids).0 {
                Some(ty) if !direction.from.index.is_abstract(ty) => {
                    Proof::open([Place::Type(ty).with(Instance::Named)])
                }
                _ => Proof::Holds,
            }
        });
    }

    fn lone_element(
        &mut self,
        name: &Name,
        ids: [Option<ElementId>; 2],
        checking_wildcards: &CheckingWildcards<'a>,
    ) {
        let spans = self.each(ids, |side, id| id.map(|id| side.schema[id].span));
        let rules = [Rule::GlobalElementRemoved, Rule::GlobalElementAdded];
        let what = lone("global element", name, rules, spans);
        self.note(&top(&name.local), what, |direction| {
            match direction.orient(ids).0 {
                Some(id) => Proof::unless(!direction.from.schema[id].r#abstract, || {
                    [Place::Element(id).with(Instance::Smallest)]
                }),
                // Under a wildcard, the name was free to hold anything.
                None => within_wildcards(
                    direction,
                    checking_wildcards,
                    Proof::open(elements_likely_refused(name)),
                ),
            }
        });
    }

    fn global_attribute(
        &mut self,
        name: &'a Name,
        ids: [Option<AttributeId>; 2],
        checking_wildcards: &CheckingWildcards<'a>,
    ) {
        let subject = format!("@{}", name.local);
        let rules = (self.sides).map(|side| AttributeRule::global(side, name, Process::Lax));
        if let [Some(old), Some(new)] = ids {
            let attributes = self.each([old, new], |side, id| &side.schema[id]);
            let types = attributes.map(|attribute| attribute.r#type);
            if self.correspond(types) {
                self.queue_types(types, &subject);
                if self
                    .directions()
                    .iter()
                    .all(|direction| direction.admits_alike(name, rules))
                {
                    return;
                }
            }
        }
        self.changed_attributes.push(name);
        self.note(
            &top(&subject),
            self.global_attribute_change(name),
            |direction| {
                let carrier = |value: Option<Value>| {
                    Tag::new(Name::new("", UNDECLARED_NAME))
                        .with_attribute(name.clone(), value.unwrap_or_else(|| Value::new("a")))
                };
                within_wildcards(
                    direction,
                    checking_wildcards,
                    direction.admits(name, rules).map(carrier),
                )
            },
        );
    }

    pub(super) fn global_attribute_change(&self, name: &Name) -> Description {
        let spans = self.sides.map(|side| {
            side.index
                .attributes
                .get(name)
                .map(|&id| side.schema[id].span)
        });
        let (rule, verb) = match spans {
            [None, _] => (Rule::GlobalAttributeAdded, "was added"),
            [_, None] => (Rule::GlobalAttributeRemoved, "was removed"),
            _ => (Rule::GlobalAttributeChanged, "has another type or value"),
        };
        Description(rule, format!("the global attribute `{name}` {verb}"), spans)
    }
}

/// A component that only one version has.
fn lone(
    kind: &str,
    name: &Name,
    [removed, added]: [Rule; 2],
    spans: [Option<Span>; 2],
) -> Description {
    let verb = by_presence(spans, "removed", "added");
    let message = format!("the {kind} `{name}` was {verb}");
    Description(by_presence(spans, removed, added), message, spans)
}

fn top(subject: &str) -> Component {
    Component {
        subject: subject.to_owned(),
        spans: [Span::NOWHERE; 2],
    }
}

/// Puts doubtful elements under the wildcards of `from` that check their content, if it has any.
fn within_wildcards<'a>(
    direction: Direction<'a>,
    checking_wildcards: &CheckingWildcards<'a>,
    tags: Proof<Tag>,
) -> Proof<Candidate<'a>> {
    let (checking_wildcards, _) = direction.orient(checking_wildcards.each_ref());
    let Proof::Open(tags) = tags else {
        return Proof::Holds;
    };
    if direction.from.schema.version.is_1_1()
        && let reached @ Proof::Open(_) = beyond_reach(direction, &tags)
    {
        return reached;
    }
    let place = |&(owner, leaf): &(TypeId, &'a Node<'a>), tag: &Tag| {
        let Kind::Wildcard(any) = leaf.kind else {
            return None;
        };
        let mut tag = tag.clone();
        if any.process == Process::Strict || !any.namespaces.allows(&tag.name.namespace) {
            tag = Tag::new(direction.from.index.undeclared_name(any)?).with_child(tag);
        }
        let tag = if any.process == Process::Strict {
            tag.typed("anyType")
        } else {
            tag
        };
        Some(Place::Type(owner).with(Instance::child(leaf, Child::Made(tag.into()))))
    };
    Proof::unless(!checking_wildcards.is_empty(), || {
        checking_wildcards
            .iter()
            .flat_map(|wildcard| tags.iter().filter_map(move |tag| place(wildcard, tag)))
    })
}
