//! Changes to identity constraints.

use xsdc_compiler::identity::{Role, parse};
use xsdc_compiler::model::{ElementId, IdentityConstraint, IdentityKind, Name};
use xsdc_engine::identity::PathStep;

use super::{Component, Description, Rule, Walk};
use crate::proof::Proof;
use crate::side::{Direction, Side};
use crate::witness::{Instance, Place};

/// What a constraint asks, whatever its name and spelling.
#[derive(PartialEq)]
struct Demand<'a> {
    kind: &'static str,
    /// The selector, then the fields.
    paths: Vec<Vec<Vec<PathStep>>>,
    refers_to: Option<&'a Name>,
}

fn meaning<'a>(side: &Side<'a>, constraint: &IdentityConstraint) -> Demand<'a> {
    let fields = constraint
        .fields
        .iter()
        .map(|field| parse(field, Role::Field));
    let paths = std::iter::once(parse(&constraint.selector, Role::Selector)).chain(fields);
    let (kind, refers_to) = match constraint.kind {
        IdentityKind::Unique => ("unique constraint", None),
        IdentityKind::Key => ("key", None),
        IdentityKind::KeyRef(key) => ("keyref", Some(&side.schema[key].name)),
    };
    Demand {
        kind,
        paths: paths.map(Result::unwrap_or_default).collect(),
        refers_to,
    }
}

impl<'a> Walk<'a> {
    pub(super) fn identity_constraints(&mut self, component: &Component, elements: [ElementId; 2]) {
        let lists = self.each(elements, |side, id| {
            side.schema[id]
                .identity_constraints
                .iter()
                .map(|&id| &side.schema[id])
                .collect::<Vec<_>>()
        });
        let mut names: Vec<&Name> = lists
            .iter()
            .flatten()
            .map(|constraint| &constraint.name)
            .collect();
        names.sort();
        names.dedup();
        for name in names {
            let pair = lists.each_ref().map(|list| {
                list.iter()
                    .copied()
                    .find(|constraint| constraint.name == *name)
            });
            let meanings = self.each(pair, |side, constraint| Some(meaning(side, constraint?)));
            let (rule, kind, verb) = match &meanings {
                [old, new] if old == new => continue,
                [Some(old), None] => (Rule::IdentityConstraintRemoved, old.kind, "was removed"),
                [None, Some(new)] => (Rule::IdentityConstraintAdded, new.kind, "was added"),
                _ => (
                    Rule::IdentityConstraintChanged,
                    "identity constraint",
                    "changed",
                ),
            };
            let what = Description(
                rule,
                format!("the {kind} `{}` {verb}", name.local),
                pair.map(|constraint| Some(constraint?.span)),
            );
            self.note(component, what, |direction| {
                let (ours, theirs) = direction.orient(meanings.each_ref());
                let implied = theirs.as_ref().is_none_or(|wanted| {
                    direction
                        .orient(lists.each_ref())
                        .0
                        .iter()
                        .any(|known| implies(&meaning(direction.from, known), wanted))
                });
                let same_keys = ours.as_ref().map(|ours| &ours.paths)
                    == theirs.as_ref().map(|theirs| &theirs.paths);
                let conflict =
                    || [Place::Element(direction.orient(elements).0).with(Instance::Conflicting)];
                Proof::unless(
                    !implied || (!same_keys && is_referred_to(direction, name)),
                    conflict,
                )
            });
        }
    }
}

fn implies(known: &Demand<'_>, wanted: &Demand<'_>) -> bool {
    known == wanted
        || (known.kind == "key" && wanted.refers_to.is_none() && known.paths == wanted.paths)
}

fn is_referred_to(direction: Direction<'_>, name: &Name) -> bool {
    let schema = direction.to.schema;
    let refers = |constraint: &IdentityConstraint| matches!(constraint.kind, IdentityKind::KeyRef(key) if schema[key].name == *name);
    schema.identity_constraints.iter().any(refers)
}
