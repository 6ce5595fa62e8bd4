//! Changes to identity constraints.

use xsdc_compiler::identity::{Role, parse};
use xsdc_compiler::model::{ElementId, IdentityConstraint, IdentityKind, Name};
use xsdc_runtime::internal::identity::PathStep;

use super::{Site, Walk, What};
use crate::proof::Proof;
use crate::side::{Side, Way};
use crate::witness::{Place, Twist};

/// What a constraint asks, whatever its name and spelling.
#[derive(PartialEq)]
struct Meaning<'a> {
    kind: &'static str,
    /// The selector, then the fields.
    paths: Vec<Vec<Vec<PathStep>>>,
    refers_to: Option<&'a Name>,
}

fn meaning<'a>(side: &Side<'a>, constraint: &IdentityConstraint) -> Meaning<'a> {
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
    Meaning {
        kind,
        paths: paths.map(Result::unwrap_or_default).collect(),
        refers_to,
    }
}

impl<'a> Walk<'a> {
    pub(super) fn identity_constraints(&mut self, site: &Site, elements: [ElementId; 2]) {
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
                [Some(old), None] => ("identity-constraint-removed", old.kind, "was removed"),
                [None, Some(new)] => ("identity-constraint-added", new.kind, "was added"),
                _ => (
                    "identity-constraint-changed",
                    "identity constraint",
                    "changed",
                ),
            };
            let what = What(
                rule,
                format!("the {kind} `{}` {verb}", name.local),
                pair.map(|constraint| Some(constraint?.span)),
            );
            self.note(site, what, |way| {
                let (ours, theirs) = way.orient(meanings.each_ref());
                let implied = theirs.as_ref().is_none_or(|wanted| {
                    way.orient(lists.each_ref())
                        .0
                        .iter()
                        .any(|known| implies(&meaning(way.from, known), wanted))
                });
                let same_keys = ours.as_ref().map(|ours| &ours.paths)
                    == theirs.as_ref().map(|theirs| &theirs.paths);
                let clash = || [Place::Element(way.orient(elements).0).with(Twist::Clash)];
                Proof::unless(!implied || (!same_keys && is_referred_to(way, name)), clash)
            });
        }
    }
}

fn implies(known: &Meaning<'_>, wanted: &Meaning<'_>) -> bool {
    known == wanted
        || (known.kind == "key" && wanted.refers_to.is_none() && known.paths == wanted.paths)
}

fn is_referred_to(way: Way<'_>, name: &Name) -> bool {
    let schema = way.to.schema;
    let refers = |constraint: &IdentityConstraint| matches!(constraint.kind, IdentityKind::KeyRef(key) if schema[key].name == *name);
    schema.identity_constraints.iter().any(refers)
}
