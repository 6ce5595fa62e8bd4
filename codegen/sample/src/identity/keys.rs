//! `xs:unique`, `xs:key` and `xs:keyref`.

use foldhash::HashSet;
use xsdc_compiler::identity::{Role, parse};
use xsdc_compiler::model::{IdentityId, IdentityKind, Name};
use xsdc_engine::identity::{NameTest, PathStep};

use super::DRAWS;
use super::slot::{Editor, Slot};
use crate::values::Value;

/// The fields of one element that a constraint selects.
type Row<'a> = Vec<Slot<'a>>;

impl<'a> Editor<'a, '_> {
    pub fn settle_keys(&mut self) {
        let schema = self.index.schema;
        let mut scopes = Vec::new();
        for (path, tag) in self.root.descendants(&[]) {
            let declared = tag
                .declaration
                .iter()
                .flat_map(|&id| &schema[id].identity_constraints);
            scopes.extend(declared.map(|&id| (path.clone(), id)));
        }
        for (path, id) in &scopes {
            if !matches!(schema[*id].kind, IdentityKind::KeyRef(_)) {
                self.make_distinct(path, *id);
            }
        }
        for (path, id) in &scopes {
            let IdentityKind::KeyRef(key) = schema[*id].kind else {
                continue;
            };
            // A reference also sees the keys of the elements below its own.
            let within = scopes
                .iter()
                .filter(|(inner, id)| *id == key && inner.starts_with(path));
            let targets = Vec::from_iter(within.flat_map(|(inner, _)| self.rows(inner, key)));
            let rows = self.rows(path, *id);
            self.link(&rows, targets);
        }
    }

    fn make_distinct(&mut self, scope: &[usize], id: IdentityId) {
        let mut rows = self.rows(scope, id);
        // Values that cannot change come first, so that the others give way.
        rows.sort_by_key(|row| row.iter().any(|slot| self.is_free(slot)));
        let mut taken = HashSet::default();
        for row in rows {
            for rejected in 1..=DRAWS {
                match taken.insert(self.key(&row)) {
                    true => break,
                    false if rejected < DRAWS => {
                        row.iter().for_each(|slot| self.redraw(slot, rejected))
                    }
                    false => self.drop_one(&row),
                }
            }
        }
    }

    /// Makes each of `rows` equal to one of `targets`.
    fn link(&mut self, rows: &[Row<'a>], mut targets: Vec<Row<'a>>) {
        self.values.random.shuffle(&mut targets);
        let known = HashSet::from_iter(targets.iter().map(|target| self.key(target)));
        let wanted = HashSet::from_iter(rows.iter().map(|row| self.key(row)));
        // Unused targets go first. The references may have to differ too, and such a target can
        // take a reference's value if the reference's type refuses its own.
        let mut unused =
            Vec::from_iter(targets.iter().filter(|it| !wanted.contains(&self.key(it))));
        for row in rows {
            if known.contains(&self.key(row)) {
                continue;
            }
            let matches =
                |target: &&Row<'a>| self.copy(target, row, true) || self.copy(row, target, false);
            if let Some(place) = unused.iter().take(DRAWS as usize).position(matches) {
                unused.swap_remove(place);
                continue;
            }
            let start = self.values.random.usize(..=targets.len());
            let mut used = targets[start..].iter().chain(&targets).take(DRAWS as usize);
            if !used.any(|target| self.copy(target, row, true)) {
                self.drop_one(row);
            }
        }
    }

    /// Makes the row `to` equal to `from`, if its types allow that. `stays_free` says whether the
    /// copies may be changed again.
    fn copy(&mut self, from: &[Slot<'a>], to: &[Slot<'a>], stays_free: bool) -> bool {
        let simple = &self.index.simple;
        let copied = |(from, to): (&Slot<'a>, &Slot<'a>)| {
            let (value, own) = (self.get(from)?, self.get(to)?);
            let equals = |other| simple.key(to.ty, other) == simple.key(from.ty, value);
            let copy = Value {
                is_free: stays_free,
                ..value.clone()
            };
            match equals(own) {
                true => Some(own.clone()),
                false => (self.takes(to, value) && equals(value)).then_some(copy),
            }
        };
        let Some(values) = from.iter().zip(to).map(copied).collect::<Option<Vec<_>>>() else {
            return false;
        };
        for (slot, value) in to.iter().zip(values) {
            self.set(slot, Some(value));
        }
        true
    }

    /// Bytes that are equal for rows of equal values.
    fn key(&self, row: &[Slot<'_>]) -> Vec<Option<Vec<u8>>> {
        let key = |slot: &Slot<'_>| Some(self.index.simple.key(slot.ty, self.get(slot)?));
        row.iter().map(key).collect()
    }

    /// The selected elements that have all of a constraint's fields.
    fn rows(&mut self, scope: &[usize], id: IdentityId) -> Vec<Row<'a>> {
        let constraint = &self.index.schema[id];
        let paths = |xpath, role| parse(xpath, role).unwrap_or_default();
        let fields = Vec::from_iter(constraint.fields.iter().map(|it| paths(it, Role::Field)));
        let selector = paths(&constraint.selector, Role::Selector).into_iter();
        let mut selected = Vec::from_iter(selector.flat_map(|steps| self.follow(scope, &steps)));
        selected.sort();
        selected.dedup();
        let is_key = constraint.kind == IdentityKind::Key;
        let row = |path: Vec<usize>| {
            fields
                .iter()
                .map(|field| self.field(&path, field, is_key))
                .collect()
        };
        selected.into_iter().filter_map(row).collect()
    }

    /// The one slot that holds a field. An attribute is added if the field `is_required`, or if its
    /// default would count anyway; attributes that give the field a second value are taken off.
    fn field(
        &mut self,
        at: &[usize],
        paths: &[Vec<PathStep>],
        is_required: bool,
    ) -> Option<Slot<'a>> {
        let mut slots: Vec<Slot<'a>> = Vec::new();
        for steps in paths {
            let is_wanted = |slot: &Slot<'_>| match (steps.last(), &slot.attribute) {
                (Some(PathStep::Attribute(test)), Some(name)) => passes(test, name),
                (last, attribute) => last == Some(&PathStep::Element) && attribute.is_none(),
            };
            let reached = self.follow(at, steps).into_iter();
            for slot in reached.flat_map(|path| self.slots(&path)).filter(is_wanted) {
                let is_same = |known: &Slot<'_>| {
                    (&known.path, &known.attribute) == (&slot.path, &slot.attribute)
                };
                if !slots.iter().any(is_same) {
                    slots.push(slot);
                }
            }
        }
        slots.sort_by_key(|slot| {
            (
                slot.preset.is_none(),
                slot.is_optional,
                self.get(slot).is_none(),
            )
        });
        let (first, others) = slots.split_first()?;
        for other in others {
            if self.get(other).is_some() {
                self.drop_one(std::slice::from_ref(other));
            }
        }
        if self.get(first).is_none() && (is_required || first.preset.is_some()) {
            self.redraw(first, 0);
        }
        self.get(first).map(|_| first.clone())
    }

    /// The paths of the elements that the steps lead to.
    fn follow(&self, start: &[usize], steps: &[PathStep]) -> Vec<Vec<usize>> {
        let step = |path: Vec<usize>, step: &PathStep| match step {
            PathStep::Descend => self.root.descendants(&path).map(|(path, _)| path).collect(),
            PathStep::Child(test) => {
                let children = self.root.at(&path).children.iter().enumerate();
                let matching = children.filter(|(_, child)| passes(test, &child.name));
                matching
                    .map(|(place, _)| [&path[..], &[place]].concat())
                    .collect()
            }
            PathStep::Attribute(_) | PathStep::Element => vec![path],
        };
        steps.iter().fold(vec![start.to_vec()], |paths, next| {
            paths
                .into_iter()
                .flat_map(|path| step(path, next))
                .collect()
        })
    }
}

fn passes(test: &NameTest, name: &Name) -> bool {
    test.matches(&name.namespace, &name.local)
}
