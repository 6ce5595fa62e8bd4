//! Changes to assertions and type alternatives. Their tests are compared as text, so only a
//! document that the engine refuses can show that a change to one breaks.

use std::collections::BTreeSet;

use xsdc_compiler::model::{Element, ElementId, Facet, Schema, TypeId};

use super::{Component, Description, Rule, Walk, changed};
use crate::proof::Proof;
use crate::side::Direction;
use crate::values::missing;
use crate::witness::{Candidate, Instance, Place};

/// The changes that can give a document other values or types, though its text stays valid.
const CHANGES_OF_MEANING: [Rule; 15] = [
    Rule::AlternativesChanged,
    Rule::AttributeAdded,
    Rule::AttributeRemoved,
    Rule::AttributeRetyped,
    Rule::AttributeWildcardChanged,
    Rule::BaseTypeChanged,
    Rule::ContentChanged,
    Rule::DefaultChanged,
    Rule::ElementRetyped,
    Rule::FixedChanged,
    Rule::GlobalAttributeChanged,
    Rule::OpenContentChanged,
    Rule::UnionMembersChanged,
    Rule::WhiteSpaceChanged,
    Rule::WildcardChanged,
];

/// For each direction, the changes that take a declaration away. A child that stays valid then has
/// another one, or none.
const LOSSES: [[Rule; 2]; 2] = [
    [Rule::ParticleRemoved, Rule::SubstituteRemoved],
    [Rule::ParticleAdded, Rule::SubstituteAdded],
];

fn shown(assertion: &Facet) -> String {
    format!("`{}`", assertion.value.on_one_line())
}

/// The tests of the assertions on complex types, which can see into an element.
fn structural_tests(schema: &Schema) -> impl Iterator<Item = &str> {
    let types = schema.type_ids().filter_map(|id| schema.complex(id));
    types
        .flat_map(|complex| &complex.assertions)
        .map(|own| own.value.text.as_str())
}

impl<'a> Walk<'a> {
    /// `prove` is asked about each direction that has an assertion to meet which is new to it.
    pub(super) fn assertions(
        &mut self,
        component: &Component,
        types: [TypeId; 2],
        prove: impl Fn(Direction<'a>) -> Proof<Candidate<'a>>,
    ) {
        let [old, new] = self.each(types, |side, ty| side.schema.assertions(ty));
        let (removed, added) = (missing(&old, &new), missing(&new, &old));
        let changes: Vec<_> = match (&removed[..], &added[..]) {
            ([old], [new]) => vec![[Some(*old), Some(*new)]],
            _ => removed
                .iter()
                .map(|&old| [Some(old), None])
                .chain(added.iter().map(|&new| [None, Some(new)]))
                .collect(),
        };
        for pair in changes {
            let (rule, message) = match pair.map(|own| own.map(shown)) {
                [Some(old), Some(new)] => (
                    Rule::AssertionChanged,
                    format!("the assertion {old} became {new}"),
                ),
                [Some(old), None] => (
                    Rule::AssertionRemoved,
                    format!("the assertion {old} was removed"),
                ),
                [None, new] => (
                    Rule::AssertionAdded,
                    format!("the assertion {} was added", new.unwrap_or_default()),
                ),
            };
            let what = Description(rule, message, pair.map(|own| Some(own?.value.span)));
            self.note(component, what, |direction| {
                match direction.orient(pair).1 {
                    Some(_) => prove(direction),
                    None => Proof::Holds,
                }
            });
        }
    }

    pub(super) fn conditions_of_complex_types(
        &mut self,
        component: &Component,
        types: [TypeId; 2],
    ) {
        let smallest = |direction: Direction<'a>| {
            Proof::open([Place::Type(direction.orient(types).0).with(Instance::Smallest)])
        };
        self.assertions(component, types, smallest);
        let inheritable = self.each(types, |side, ty| {
            let uses = side.index.uses(ty).iter().filter(|used| used.inheritable);
            let names: BTreeSet<_> = uses
                .map(|used| format!("`{}`", side.schema[used.attribute].name))
                .collect();
            if names.is_empty() {
                "none".to_owned()
            } else {
                Vec::from_iter(names).join(", ")
            }
        });
        if let Some(message) = changed("the inheritable attributes", inheritable) {
            let what = Description(Rule::InheritableChanged, message, component.spans.map(Some));
            self.note(component, what, |direction| {
                Proof::unless(direction.to.has_alternatives(), Vec::new)
            });
        }
    }

    pub(super) fn alternatives(&mut self, component: &Component, ids: [ElementId; 2]) {
        let [old, new]: [&Element; 2] = self.each(ids, |side, id| &side.schema[id]);
        let mut are_alike = old.alternatives.len() == new.alternatives.len();
        for ((old, new), place) in old.alternatives.iter().zip(&new.alternatives).zip(1..) {
            let has_same_test = match (&old.test, &new.test) {
                (Some(old), Some(new)) => old.is_same_test(new),
                (old, new) => old.is_none() && new.is_none(),
            };
            let types = [old.r#type, new.r#type];
            match has_same_test && self.correspond(types) {
                true => self.queue_types(
                    types,
                    &format!("{}/alternative({place})", component.subject),
                ),
                false => are_alike = false,
            }
        }
        if !are_alike {
            let message = "the alternatives that select its type changed".to_owned();
            let what = Description(
                Rule::AlternativesChanged,
                message,
                component.spans.map(Some),
            );
            self.note(component, what, |direction| {
                Proof::open([Place::Element(direction.orient(ids).0).with(Instance::Smallest)])
            });
        }
    }

    /// An assertion that has not changed may still judge a document otherwise, if what it sees has.
    pub(super) fn doubt_what_assertions_see(&mut self) {
        for direction in self.directions() {
            let tests: Vec<_> = structural_tests(direction.to.schema).collect();
            let matters = |rule| {
                CHANGES_OF_MEANING.contains(&rule) || LOSSES[direction.index()].contains(&rule)
            };
            for finding in self.findings.iter_mut().filter(|own| matters(own.rule)) {
                // Only a test that names an attribute, or takes any, can see that it comes or goes.
                let name = finding
                    .subject
                    .rsplit_once('@')
                    .and_then(|(_, name)| name.rsplit(['}', ':']).next());
                let may_see = |test: &&str| {
                    name.is_none_or(|name| {
                        [name, "*", "attribute", "deep-equal", "lang", "base-uri"]
                            .iter()
                            .any(|word| test.contains(word))
                    })
                };
                let proof = &mut finding.proofs[direction.index()];
                if proof.holds() && tests.iter().any(may_see) {
                    *proof = Proof::Open(Vec::new());
                }
            }
        }
    }
}
