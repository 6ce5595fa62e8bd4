//! What a content model says about the keys of an object: which are there, and with how many items.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::{Value, json};
use xsdc_engine::tables::json_keys::{ANY, Keys, Part};
use xsdc_engine::tables::{Model, Node, Tables, Term};

use crate::keywords::{all_of, choice};

/// The node of the whole model.
const WHOLE: u32 = 1;

/// The least and the most children of one key; `u64::MAX` is unbounded.
pub type Counts = BTreeMap<usize, (u64, u64)>;

pub struct Presence<'t> {
    tables: &'t Tables,
    model: &'t Model,
    keys: &'t Keys,
    /// The places of the keys that each leaf can take.
    places: Vec<Vec<usize>>,
    /// For the place of each key, the leaves from the first to the last that can take it.
    spans: BTreeMap<usize, Range<u32>>,
    pub counts: Counts,
}

impl<'t> Presence<'t> {
    pub fn of(tables: &'t Tables, ty: u32) -> Self {
        let (model, keys) = (&tables.r#type(ty).model, tables.json_keys(ty));
        let places_of = |term| match term {
            Term::Element(head) => {
                let elements = [head]
                    .into_iter()
                    .chain(tables.element(head).substitutes.iter().copied());
                let elements = elements
                    .map(|id| tables.element(id))
                    .filter(|own| !own.r#abstract);
                Vec::from_iter(elements.map(|own| keys.children[&own.name]))
            }
            _ => Vec::from_iter(keys.place(ANY)),
        };
        let places = Vec::from_iter(model.leaves().iter().map(|leaf| places_of(leaf.term)));
        let mut spans = BTreeMap::new();
        for (leaf, own) in (0..).zip(&places) {
            for &place in own {
                spans.entry(place).or_insert(leaf..leaf).end = leaf + 1;
            }
        }
        let mut presence = Self {
            tables,
            model,
            keys,
            places,
            spans,
            counts: Counts::new(),
        };
        if !model.particles.is_empty() {
            presence.counts = presence.count(WHOLE);
        }
        if let Some(place) = keys.place(ANY).filter(|_| model.open.is_some()) {
            presence.spans.insert(place, 0..u32::MAX);
            presence.counts.entry(place).or_default().1 = u64::MAX;
        }
        presence
    }

    /// What must hold beyond the counts.
    pub fn rules(&self) -> Vec<Value> {
        match self.model.particles.is_empty() {
            true => Vec::new(),
            false => self.demands(WHOLE, true),
        }
    }

    /// Whether children can come in another order than key by key.
    pub fn can_interleave(&self) -> bool {
        let mixes = |node: &Node| {
            (node.max > 1 || matches!(node.term, Term::All(_)))
                && self.within(node).nth(1).is_some()
        };
        self.spans.values().any(|span| span.len() > 1) || self.model.nodes().iter().any(mixes)
    }

    /// Whether the counts and the rules say all that the model does.
    pub fn is_exact(&self) -> bool {
        let counts_items = |node: &Node| {
            let is_required = |place| self.counts[&place].0 >= node.min;
            node.min <= 1 || self.within(node).all(is_required)
        };
        !self.can_interleave() && self.model.nodes().iter().all(counts_items)
    }

    fn node(&self, id: u32) -> &'t Node {
        &self.model.nodes()[id as usize]
    }

    fn within(&self, node: &Node) -> impl Iterator<Item = usize> + use<'_> {
        let leaves = node.leaves.start as usize..node.leaves.end as usize;
        self.places[leaves].iter().flatten().copied()
    }

    /// Whether no other part of the model has its keys, so that they show whether it occurs.
    fn owns_its_keys(&self, node: &Node) -> bool {
        let mut spans = self.within(node).map(|place| &self.spans[&place]);
        spans.all(|span| node.leaves.start <= span.start && span.end <= node.leaves.end)
    }

    fn count(&self, id: u32) -> Counts {
        let (node, mut counts) = (self.node(id), Counts::new());
        let members = self
            .model
            .children(id)
            .into_iter()
            .map(|member| self.count(member));
        match node.term {
            Term::Element(_) | Term::Wildcard(_) => {
                let least = u64::from(self.within(node).count() == 1);
                counts.extend(self.within(node).map(|place| (place, (least, 1))));
            }
            Term::Choice(_) => {
                let members = Vec::from_iter(members);
                for (&place, &(min, max)) in members.iter().flatten() {
                    let is_in_all = || members.iter().all(|member| member.contains_key(&place));
                    let own = counts
                        .entry(place)
                        .or_insert_with(|| (min * u64::from(is_in_all()), max));
                    *own = (own.0.min(min), own.1.max(max));
                }
            }
            _ => {
                for (place, (min, max)) in members.flatten() {
                    let own = counts.entry(place).or_default();
                    *own = (own.0.saturating_add(min), own.1.saturating_add(max));
                }
            }
        }
        for (min, max) in counts.values_mut() {
            (*min, *max) = (min.saturating_mul(node.min), max.saturating_mul(node.max));
        }
        counts
    }

    /// The rules of a particle whose parent occurs. `is_once` says that nothing around it repeats.
    fn demands(&self, id: u32, is_once: bool) -> Vec<Value> {
        match self.node(id).min {
            0 => Vec::from_iter(self.if_present(id, is_once)),
            _ => self.if_occurring(id, is_once),
        }
    }

    fn if_present(&self, id: u32, is_once: bool) -> Option<Value> {
        let node = self.node(id);
        self.within(node)
            .nth(1)
            .filter(|_| self.owns_its_keys(node))?;
        let (condition, rules) = (self.any_key(node), self.if_occurring(id, is_once));
        let rules = Vec::from_iter(rules.into_iter().filter(|rule| *rule != condition));
        (!rules.is_empty()).then(|| json!({"if": condition, "then": all_of(rules)}))
    }

    fn if_occurring(&self, id: u32, is_once: bool) -> Vec<Value> {
        let (node, members) = (self.node(id), self.model.children(id));
        let is_once = is_once && node.max == 1;
        match node.term {
            Term::Element(_) | Term::Wildcard(_) => {
                let is_single = is_once && self.owns_its_keys(node);
                let keys = Vec::from_iter(self.within(node).map(|place| self.key(place)));
                let is_implied =
                    keys.len() == 1 && self.within(node).all(|place| self.counts[&place].0 > 0);
                Vec::from_iter(
                    (!is_implied).then(|| choice(if is_single { "oneOf" } else { "anyOf" }, keys)),
                )
            }
            Term::Choice(_)
                if members
                    .iter()
                    .all(|&member| self.owns_its_keys(self.node(member))) =>
            {
                let branches = members
                    .iter()
                    .map(|&member| self.any_key(self.node(member)));
                let taken = choice(if is_once { "oneOf" } else { "anyOf" }, branches.collect());
                let within = members
                    .iter()
                    .filter_map(|&member| self.if_present(member, is_once));
                [taken].into_iter().chain(within).collect()
            }
            Term::Choice(_) => {
                let branches =
                    Vec::from_iter(members.iter().map(|&member| self.demands(member, is_once)));
                let is_free = branches.iter().any(Vec::is_empty);
                Vec::from_iter(
                    (!is_free).then(|| choice("anyOf", branches.into_iter().map(all_of).collect())),
                )
            }
            _ => members
                .iter()
                .flat_map(|&member| self.demands(member, is_once))
                .collect(),
        }
    }

    fn any_key(&self, node: &Node) -> Value {
        choice(
            "anyOf",
            self.within(node).map(|place| self.key(place)).collect(),
        )
    }

    /// Holds if the key stands for at least one child.
    fn key(&self, place: usize) -> Value {
        let (key, part) = &self.keys.parts[place];
        let value = match part {
            Part::Child(child) if !child.repeats && child.is_nillable(self.tables) => {
                return json!({"required": [key]});
            }
            Part::Child(child) if !child.repeats => json!({"not": {"type": "null"}}),
            _ => json!({"type": "array", "minItems": 1}),
        };
        json!({"required": [key], "properties": {key: value}})
    }
}
