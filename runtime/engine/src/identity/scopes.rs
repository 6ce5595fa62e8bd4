//! The open scopes of identity constraints, and what each has collected.

use foldhash::{HashMap, HashSet};

use super::keys::{Inherited, Key, merge};
use super::table::{Constraint, Kind};
use crate::Error;

pub(super) type Position = Option<(u64, u64)>;

/// One constraint on one element.
struct Scope {
    depth: usize,
    constraint: u32,
    keys: HashSet<Key>,
    /// For a keyref, the scope of its key on the same element.
    key_scope: Option<usize>,
    /// The first use of each reference that is not known to be satisfied.
    pending: HashMap<Key, Reference>,
}

struct Reference {
    order: usize,
    position: Position,
    shown: Box<str>,
}

pub(super) struct Scopes<'a> {
    constraints: &'a [Constraint],
    open: Vec<Scope>,
    /// Ascending by depth.
    inherited: Vec<Inherited>,
    /// For each constraint, how many open keyrefs refer to it.
    referrers: Vec<u32>,
}

/// The errors found since the engine last asked, up to a limit.
pub(super) struct Faults {
    pub(super) found: Vec<Error>,
    pub(super) limit: usize,
}

impl Faults {
    #[cold]
    pub(super) fn add(&mut self, position: Position, error: impl FnOnce() -> Error) {
        if self.found.len() < self.limit {
            self.found.push(match position {
                Some((line, column)) => error().at(line, column),
                None => error(),
            });
        }
    }
}

impl<'a> Scopes<'a> {
    pub(super) fn new(constraints: &'a [Constraint]) -> Self {
        Self {
            constraints,
            open: Vec::new(),
            inherited: Vec::new(),
            referrers: Vec::new(),
        }
    }

    pub(super) fn constraint(&self, scope: usize) -> &'a Constraint {
        &self.constraints[self.open[scope].constraint as usize]
    }

    /// Opens the scopes of one element, and gives their numbers.
    pub(super) fn open(&mut self, depth: usize, declared: &[u32]) -> std::ops::Range<usize> {
        self.referrers.resize(self.constraints.len(), 0);
        let first = self.open.len();
        for &constraint in declared {
            let mut key_scope = None;
            if let Kind::KeyRef(key) = self.constraints[constraint as usize].kind {
                self.referrers[key as usize] += 1;
                key_scope = declared.iter().position(|&other| other == key);
            }
            self.open.push(Scope {
                depth,
                constraint,
                keys: HashSet::default(),
                key_scope: key_scope.map(|place| first + place),
                pending: HashMap::default(),
            });
        }
        first..self.open.len()
    }

    /// Records the key of a selected node.
    pub(super) fn add(
        &mut self,
        scope: usize,
        key: Key,
        position: Position,
        shown: impl FnOnce() -> String,
        faults: &mut Faults,
    ) {
        let Constraint { name, kind, .. } = self.constraint(scope);
        let rule = match kind {
            Kind::Unique => "cvc-identity-constraint.4.1",
            Kind::Key => "cvc-identity-constraint.4.2.2",
            Kind::KeyRef(_) => return self.refer(scope, key, position, shown),
        };
        if !self.open[scope].keys.insert(key) {
            faults.add(position, || {
                Error::invalid(rule, format!("a value of `{name}` is used twice"))
                    .with_value(shown())
                    .with_expected("a value not used before")
            });
        }
    }

    fn refer(
        &mut self,
        scope: usize,
        key: Key,
        position: Position,
        shown: impl FnOnce() -> String,
    ) {
        // Only the element's own keys are final: one from a child may yet meet a conflict.
        let key_scope = self.open[scope].key_scope;
        if key_scope.is_some_and(|own| self.open[own].keys.contains(&key)) {
            return;
        }
        let pending = &mut self.open[scope].pending;
        let order = pending.len();
        pending.entry(key).or_insert_with(|| Reference {
            order,
            position,
            shown: shown().into(),
        });
    }

    /// Closes the element at `depth`. Says whether it passed keys up to its parent.
    #[inline]
    pub(super) fn close(&mut self, depth: usize, faults: &mut Faults) -> bool {
        let involved = self.open.last().is_some_and(|scope| scope.depth == depth)
            || self
                .inherited
                .last()
                .is_some_and(|table| table.depth == depth);
        involved && self.close_scopes(depth, faults)
    }

    fn close_scopes(&mut self, depth: usize, faults: &mut Faults) -> bool {
        let first = self.open.partition_point(|scope| scope.depth < depth);
        let mut tables = self.tables(depth, first);
        for scope in self.open.drain(first..) {
            let keyref = &self.constraints[scope.constraint as usize];
            let Kind::KeyRef(key) = keyref.kind else {
                continue;
            };
            self.referrers[key as usize] -= 1;
            let table = tables.iter().find(|table| table.0 == key);
            let mut pending = scope.pending;
            pending.retain(|key, _| !table.is_some_and(|table| table.1.contains(key)));
            report_dangling(pending, keyref, &self.constraints[key as usize], faults);
        }
        tables.retain(|(key, keys)| self.referrers[*key as usize] > 0 && !keys.is_empty());
        let passes = !tables.is_empty();
        for (constraint, keys) in tables {
            self.pass_up(depth - 1, constraint, keys);
        }
        passes
    }

    /// Takes the node tables of the element at `depth`, whose scopes begin at `first`.
    fn tables(&mut self, depth: usize, first: usize) -> Vec<(u32, HashSet<Key>)> {
        let own = self.open[first..].iter_mut();
        let mut tables: Vec<_> = own
            .filter(|scope| self.referrers[scope.constraint as usize] > 0)
            .map(|scope| (scope.constraint, std::mem::take(&mut scope.keys)))
            .collect();
        while let Some(inherited) = self.inherited.pop_if(|table| table.depth == depth) {
            let constraint = inherited.constraint;
            let place = tables.iter().position(|table| table.0 == constraint);
            let own = place.map(|place| tables.swap_remove(place).1);
            tables.push((constraint, inherited.settle(own.unwrap_or_default())));
        }
        tables
    }

    fn pass_up(&mut self, depth: usize, constraint: u32, keys: HashSet<Key>) {
        let mut parents = self
            .inherited
            .iter_mut()
            .rev()
            .take_while(|table| table.depth == depth);
        match parents.find(|table| table.constraint == constraint) {
            Some(table) => merge(&mut table.keys, keys, |key| table.conflicts.push(key)),
            None => self.inherited.push(Inherited {
                depth,
                constraint,
                keys,
                conflicts: Vec::new(),
            }),
        }
    }
}

fn report_dangling(
    dangling: HashMap<Key, Reference>,
    keyref: &Constraint,
    key: &Constraint,
    faults: &mut Faults,
) {
    let mut dangling: Vec<Reference> = dangling.into_values().collect();
    dangling.sort_unstable_by_key(|reference| reference.order);
    for reference in dangling {
        faults.add(reference.position, || {
            let message = format!("the reference `{}` finds no key", keyref.name);
            Error::invalid("cvc-identity-constraint.4.3", message)
                .with_value(reference.shown)
                .with_expected(format!(
                    "a value that `{}` has for exactly one element",
                    key.name
                ))
        });
    }
}
