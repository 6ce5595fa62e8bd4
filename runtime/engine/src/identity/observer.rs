//! Follows selectors and fields through a document.
//!
//! Only elements that some path has reached get a frame. The `wants_*` tests compare depths, so a
//! subtree that no path enters costs nothing more.

use super::keys::{Digester, Key};
use super::scopes::{Faults, Position, Scopes};
use super::table::{IdentityTable, Kind, PathStep};
use crate::Error;

/// More of a value than a message shows.
const KEPT_BYTES: usize = 400;
/// The depth of no element, nor of the parent of one.
const NOWHERE: usize = usize::MAX - 1;

/// A start tag.
pub struct Start<'t> {
    /// The root has depth 1.
    pub depth: usize,
    pub element: Option<u32>,
    pub namespace: &'t str,
    pub local: &'t str,
    pub nillable: bool,
}

/// A path that has been followed as far as a step.
#[derive(Clone, Copy)]
struct Thread {
    step: u32,
    goal: Goal,
}

#[derive(Clone, Copy)]
enum Goal {
    /// The selector of a scope.
    Target(usize),
    /// A field of a selected node.
    Slot(usize),
}

/// An element, and where its entries begin on each stack.
struct Frame {
    depth: usize,
    threads: usize,
    targets: usize,
}

/// A node that a selector has selected. Its slots, one for each field, follow one another.
struct Target {
    scope: usize,
    first_slot: usize,
    position: Position,
}

#[derive(Default)]
struct Slot {
    found: Found,
    /// The number of the last node found: two paths of one field may reach the same node.
    node: u64,
    nillable: bool,
    text: String,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Found {
    #[default]
    Nothing,
    /// An element that has shown no simple value so far.
    Element,
    /// An element that is nil, or whose value has been refused.
    NoValue,
    Value(Key),
    Several,
}

/// Checks the identity constraints of one document.
pub struct Observer<'a> {
    table: &'a IdentityTable,
    /// The depth of the last frame.
    depth: usize,
    frames: Vec<Frame>,
    threads: Vec<Thread>,
    targets: Vec<Target>,
    /// Never shrinks, so that the texts keep their room.
    slots: Vec<Slot>,
    slots_used: usize,
    /// What waits for the attributes and the value of the element just started.
    attribute_readers: Vec<(u32, usize)>,
    value_readers: Vec<usize>,
    /// Counts elements and attributes.
    node: u64,
    scopes: Scopes<'a>,
    digester: Digester,
    faults: Faults,
}

impl<'a> Observer<'a> {
    /// One call of [`Observer::end`] reports at most `max_errors` errors.
    pub fn new(table: &'a IdentityTable, max_errors: usize) -> Self {
        Self {
            table,
            depth: NOWHERE,
            frames: Vec::new(),
            threads: Vec::new(),
            targets: Vec::new(),
            slots: Vec::new(),
            slots_used: 0,
            attribute_readers: Vec::new(),
            value_readers: Vec::new(),
            node: 0,
            scopes: Scopes::new(&table.constraints),
            digester: Digester::default(),
            faults: Faults {
                found: Vec::new(),
                limit: max_errors.max(1),
            },
        }
    }

    #[inline]
    pub fn wants_start(&self, depth: usize, element: Option<u32>) -> bool {
        self.follows_children(depth - 1)
            || element.is_some_and(|element| self.table.declares(element))
    }

    /// Whether a path may go on from the element at `depth` to its children.
    #[inline]
    pub fn follows_children(&self, depth: usize) -> bool {
        depth == self.depth
    }

    #[inline]
    pub fn wants_attributes(&self, depth: usize) -> bool {
        depth == self.depth && !self.attribute_readers.is_empty()
    }

    #[inline]
    pub fn wants_value(&self, depth: usize) -> bool {
        depth == self.depth && !self.value_readers.is_empty()
    }

    #[inline]
    pub fn wants_end(&self, depth: usize) -> bool {
        depth == self.depth
    }

    /// `position` is asked for only if a selector selects the element.
    pub fn start(&mut self, tag: Start<'_>, position: impl FnOnce() -> Position) {
        let first_target = self.targets.len();
        self.follow_paths(&tag);
        if let new @ [_, ..] = &mut self.targets[first_target..] {
            let position = position();
            new.iter_mut().for_each(|target| target.position = position);
        }
    }

    fn follow_paths(&mut self, tag: &Start<'_>) {
        let frame = self.frame(tag.depth);
        self.node += 1;
        self.attribute_readers.clear();
        self.value_readers.clear();
        if let Some(parent) = self
            .frames
            .last()
            .filter(|parent| parent.depth + 1 == tag.depth)
        {
            for place in parent.threads..frame.threads {
                let Thread { step, goal } = self.threads[place];
                match &self.table.steps[step as usize] {
                    PathStep::Descend => self.arrive(step, goal, tag, &frame),
                    PathStep::Child(test) if test.matches(tag.namespace, tag.local) => {
                        self.arrive(step + 1, goal, tag, &frame);
                    }
                    _ => {}
                }
            }
        }
        let declaring = tag.element.filter(|&element| self.table.declares(element));
        if let Some(element) = declaring {
            for scope in self.scopes.open(tag.depth, self.table.declared(element)) {
                for &path in &self.scopes.constraint(scope).selector {
                    self.arrive(path, Goal::Target(scope), tag, &frame);
                }
            }
        }
        if declaring.is_some()
            || self.threads.len() > frame.threads
            || self.targets.len() > frame.targets
            || !self.attribute_readers.is_empty()
            || !self.value_readers.is_empty()
        {
            self.depth = frame.depth;
            self.frames.push(frame);
        }
    }

    fn frame(&self, depth: usize) -> Frame {
        Frame {
            depth,
            threads: self.threads.len(),
            targets: self.targets.len(),
        }
    }

    /// A path has reached the new element, and goes on with `step`.
    fn arrive(&mut self, step: u32, goal: Goal, tag: &Start<'_>, frame: &Frame) {
        match (&self.table.steps[step as usize], goal) {
            (PathStep::Descend, _) => {
                self.threads.push(Thread { step, goal });
                self.arrive(step + 1, goal, tag, frame);
            }
            (PathStep::Child(_), _) => self.threads.push(Thread { step, goal }),
            (PathStep::Attribute(_), Goal::Slot(slot)) => self.attribute_readers.push((step, slot)),
            (PathStep::Element, Goal::Slot(slot)) => {
                if self.slots[slot].find(self.node) {
                    self.slots[slot].nillable = tag.nillable;
                    self.value_readers.push(slot);
                }
            }
            (_, Goal::Target(scope)) => self.select(scope, tag, frame),
        }
    }

    fn select(&mut self, scope: usize, tag: &Start<'_>, frame: &Frame) {
        // The threads of one scope lie together, so a second path to this node comes next.
        if self.targets[frame.targets..]
            .last()
            .is_some_and(|last| last.scope == scope)
        {
            return;
        }
        let first_slot = self.slots_used;
        self.targets.push(Target {
            scope,
            first_slot,
            position: None,
        });
        for field in &self.scopes.constraint(scope).fields {
            let slot = self.slots_used;
            self.slots_used += 1;
            match self.slots.get_mut(slot) {
                Some(old) => (old.found, old.nillable) = (Found::Nothing, false),
                None => self.slots.push(Slot::default()),
            }
            for &path in &field.paths {
                self.arrive(path, Goal::Slot(slot), tag, frame);
            }
        }
    }

    /// `key` writes bytes that are equal for equal values.
    pub fn attribute(
        &mut self,
        namespace: &str,
        local: &str,
        text: &str,
        key: impl FnOnce(&mut Vec<u8>),
    ) {
        self.node += 1;
        let mut readers = self.attribute_readers.iter().filter(|(step, _)| {
            matches!(&self.table.steps[*step as usize], PathStep::Attribute(test) if test.matches(namespace, local))
        });
        let Some(first) = readers.next() else { return };
        let key = self.digester.digest(key);
        for &(_, slot) in std::iter::once(first).chain(readers) {
            if self.slots[slot].find(self.node) {
                self.slots[slot].fill(key, text);
            }
        }
    }

    /// The simple value of the element just started. `key` is as for an attribute.
    pub fn value(&mut self, text: &str, key: impl FnOnce(&mut Vec<u8>)) {
        let key = self.digester.digest(key);
        for slot in self.value_readers.drain(..) {
            self.slots[slot].fill(key, text);
        }
    }

    /// The element just started is nil, or its value has been refused.
    pub fn no_value(&mut self) {
        for slot in self.value_readers.drain(..) {
            if self.slots[slot].found == Found::Element {
                self.slots[slot].found = Found::NoValue;
            }
        }
    }

    /// Reports all that the element's end settles. The walk may go on after an error.
    pub fn end(&mut self) -> Result<(), Error> {
        let Some(frame) = self.frames.pop() else {
            return Ok(());
        };
        self.threads.truncate(frame.threads);
        self.attribute_readers.clear();
        self.value_readers.clear();
        if let Some(first) = self.targets.get(frame.targets) {
            self.slots_used = first.first_slot;
            (frame.targets..self.targets.len()).for_each(|target| self.settle(target));
            self.targets.truncate(frame.targets);
        }
        self.depth = self.frames.last().map_or(NOWHERE, |frame| frame.depth);
        if self.scopes.close(frame.depth, &mut self.faults) && self.depth != frame.depth - 1 {
            self.depth = frame.depth - 1;
            self.frames.push(self.frame(self.depth));
        }
        self.faults
            .found
            .drain(..)
            .reduce(Error::followed_by)
            .map_or(Ok(()), Err)
    }

    /// Hands the key of a finished target to its scope.
    fn settle(&mut self, target: usize) {
        let Target {
            scope,
            first_slot,
            position,
        } = self.targets[target];
        let constraint = self.scopes.constraint(scope);
        let slots = &self.slots[first_slot..][..constraint.fields.len()];
        for (slot, field) in slots.iter().zip(&constraint.fields) {
            if let Some((rule, fault)) = slot.fault(constraint.kind) {
                let (field, name) = (&field.source, &constraint.name);
                return self.faults.add(position, || {
                    Error::invalid(rule, format!("the field `{field}` of `{name}` {fault}"))
                        .with_expected("one attribute or element with a simple value")
                });
            }
        }
        let key = match slots {
            [only] => only.key(),
            _ if slots.iter().any(|slot| slot.key().is_none()) => None,
            _ => Some(self.digester.digest(|out| {
                let halves = slots
                    .iter()
                    .filter_map(Slot::key)
                    .flat_map(<[u64; 2]>::from);
                out.extend(halves.flat_map(u64::to_le_bytes));
            })),
        };
        if let Some(key) = key {
            let shown = || Vec::from_iter(slots.iter().map(|slot| &*slot.text)).join(", ");
            self.scopes
                .add(scope, key, position, shown, &mut self.faults);
        }
    }
}

impl Slot {
    /// Notes that the field has reached `node`, and says whether that is its first.
    fn find(&mut self, node: u64) -> bool {
        let first = self.found == Found::Nothing;
        if first {
            self.found = Found::Element;
        } else if self.node != node {
            self.found = Found::Several;
        }
        self.node = node;
        first
    }

    fn fill(&mut self, key: Key, text: &str) {
        if self.found == Found::Element {
            self.found = Found::Value(key);
            self.text.clear();
            let kept = (0..=KEPT_BYTES.min(text.len()))
                .rev()
                .find_map(|end| text.get(..end));
            self.text.push_str(kept.unwrap_or_default());
        }
    }

    fn key(&self) -> Option<Key> {
        match self.found {
            Found::Value(key) => Some(key),
            _ => None,
        }
    }

    fn fault(&self, kind: Kind) -> Option<(&'static str, &'static str)> {
        match (self.found, kind) {
            (Found::Several, _) => {
                Some(("cvc-identity-constraint.3", "matches more than one node"))
            }
            (Found::Element, _) => Some((
                "cvc-identity-constraint.3",
                "matches an element without a simple type",
            )),
            (Found::Nothing, Kind::Key) => {
                Some(("cvc-identity-constraint.4.2.1", "matches nothing"))
            }
            (_, Kind::Key) if self.nillable => Some((
                "cvc-identity-constraint.4.2.3",
                "matches a nillable element",
            )),
            _ => None,
        }
    }
}
