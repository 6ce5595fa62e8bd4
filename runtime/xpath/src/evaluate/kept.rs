//! The results and indexes that an evaluation keeps, in the slots that the optimizer gave out.

use std::rc::Rc;
use std::sync::Arc;

use super::Evaluator;
use crate::axes::Axis;
use crate::functions::Focus;
use crate::index::{Index, WORTH_AN_INDEX};
use crate::meter::{Outcome, unless_limit};
use crate::sequence::{Item, Node, Sequence, Shared};
use crate::syntax::{Kept, Lookup, Reliance};
use crate::types::AtomicType;

#[derive(Default)]
pub(super) struct Slot {
    content: Content,
    /// The bytes that it holds.
    weight: usize,
}

#[derive(Default)]
enum Content {
    #[default]
    Nothing,
    Result(Circumstances, Sequence),
    /// Items that have been searched once.
    Searched(Arc<Shared>),
    /// Without an index if a key cannot be evaluated.
    Indexed(Arc<Shared>, Option<Rc<Index>>),
}

/// What a kept result depends on: a node, and the serial number of a variable.
type Circumstances = (Option<Node>, u64);

impl<'e> Evaluator<'e> {
    fn content(&self, slot: usize) -> Option<&Content> {
        self.slots.get(slot).map(|own| &own.content)
    }

    fn store(&mut self, slot: usize, content: Content, weight: usize) -> Outcome<()> {
        if self.slots.is_empty() {
            self.slots
                .resize_with(self.program.slots.len(), Slot::default);
        }
        self.meter
            .release(std::mem::take(&mut self.slots[slot]).weight);
        // What is kept only saves time, so it makes way before the memory runs out.
        if self.meter.is_half_full() {
            for other in &mut self.slots {
                self.meter.release(std::mem::take(other).weight);
            }
        }
        self.slots[slot] = Slot { content, weight };
        self.meter.hold(weight)
    }

    /// `None` if the result cannot be kept.
    fn circumstances(&self, kept: &Kept, focus: &Focus) -> Option<Circumstances> {
        let node = match kept.focus {
            Reliance::Position => return None,
            Reliance::Nothing => None,
            Reliance::Root => Some(self.forest.root(focus.item?.node()?)),
            Reliance::Above(levels) => Some(
                (0..levels).try_fold(focus.item?.node()?, |node, _| self.forest.parent(node))?,
            ),
        };
        Some((node, kept.variable.map_or(0, |own| self.serial(own))))
    }

    pub(super) fn kept(&mut self, kept: &'e Kept, focus: &Focus) -> Outcome<Sequence> {
        let Some(now) = self.circumstances(kept, focus) else {
            return self.evaluate(&kept.expr, focus);
        };
        if let Some(Content::Result(then, result)) = self.content(kept.slot)
            && *then == now
        {
            return Ok(result.clone());
        }
        let result = self.evaluate(&kept.expr, focus)?;
        let (weight, result) = (result.weight(), result.shared());
        self.store(kept.slot, Content::Result(now, result.clone()), weight)?;
        Ok(result)
    }

    pub(super) fn each_found(
        &mut self,
        lookup: &'e Lookup,
        focus: &Focus,
        visit: &mut dyn FnMut(&mut Self, &Item) -> Outcome<bool>,
    ) -> Outcome<bool> {
        let items = self.evaluate(&lookup.items, focus)?;
        let origin = lookup
            .axis
            .map(|axis| Ok::<_, crate::Error>((axis, focus.node()?)))
            .transpose()?;
        let within = origin.map_or(0..items.len(), |(axis, from)| {
            self.forest.part_on_axis(&items, axis, from)
        });
        let visit = &mut |evaluator: &mut Self, item: &Item| match (origin, item) {
            (Some((Axis::Preceding, from)), Item::Node(node))
                if evaluator.forest.contains(*node, from) =>
            {
                Ok(true)
            }
            _ => visit(evaluator, item),
        };
        let Some(index) = self.index_of(lookup, &items)? else {
            return self.offer(items[within].iter(), visit);
        };
        // XPath 1.0 compares a boolean with whether there are any nodes, not with their values.
        let wanted = unless_limit(self.atomize(&lookup.wanted, focus))?
            .filter(|wanted| wanted.atomics().all(|own| own.ty != AtomicType::Boolean));
        let numbers = within.start as u32..within.end as u32;
        let places_of = |value| {
            index
                .candidates_within(value, numbers.clone())
                .map(|entry| entry.1 as usize)
        };
        match wanted.as_deref() {
            None => self.offer(items[within].iter(), visit),
            Some([Item::Atomic(only)]) => {
                let mut last = None;
                let places = places_of(only).filter(|&place| last.replace(place) != Some(place));
                self.offer(places.map(|place| &items[place]), visit)
            }
            Some(several) => {
                let mut places = Vec::new();
                for value in several.iter().filter_map(Item::atomic) {
                    let before = places.len();
                    places.extend(places_of(value));
                    self.meter.reserve(size_of_val(&places[before..]))?;
                }
                places.sort_unstable();
                places.dedup();
                self.offer(places.into_iter().map(|place| &items[place]), visit)
            }
        }
    }

    /// The index of the keys of `items`, once it is clear that they are searched more than once.
    fn index_of(&mut self, lookup: &'e Lookup, items: &Sequence) -> Outcome<Option<Rc<Index>>> {
        let shared = match items {
            Sequence::Shared(shared) if items.len() >= WORTH_AN_INDEX => shared,
            _ => return Ok(None),
        };
        let (content, index) = match self.content(lookup.slot) {
            Some(Content::Indexed(known, index)) if Arc::ptr_eq(known, shared) => {
                return Ok(index.clone());
            }
            Some(Content::Searched(known)) if Arc::ptr_eq(known, shared) => {
                let index = unless_limit(self.index_keys(lookup, items))?;
                let index = index.filter(|index| !index.has_booleans()).map(Rc::new);
                (Content::Indexed(shared.clone(), index.clone()), index)
            }
            _ => (Content::Searched(shared.clone()), None),
        };
        self.store(
            lookup.slot,
            content,
            index.as_ref().map_or(0, |own| own.weight()),
        )?;
        Ok(index)
    }

    fn index_keys(&mut self, lookup: &'e Lookup, items: &[Item]) -> Outcome<Index> {
        let (mut entries, memory) = (Vec::with_capacity(items.len()), self.meter.memory);
        for (item, place) in items.iter().zip(0..) {
            if let Some(variable) = lookup.variable {
                self.bind(variable, Sequence::One(item.clone()));
            }
            let keys = self.atomize(&lookup.key, &Focus::on(Some(item)))?;
            entries.extend(keys.atomics().map(|key| (key.clone(), place)));
        }
        self.meter.memory = memory;
        Ok(Index::new(entries))
    }
}
