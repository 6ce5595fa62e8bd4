//! Walks two schemas side by side. Each rule is a small function that notes one kind of change,
//! and tries to prove it harmless in each direction.
//!
//! Arrays of two hold old, then new. A rule may assume that the pairs it queues are compatible,
//! because they get findings of their own.

mod attributes;
mod children;
mod complex;
mod conditions;
mod elements;
mod globals;
mod identity;
mod open_content;
mod rule;
mod simple;
mod wildcards;

use std::collections::VecDeque;
use std::fmt::Display;

use foldhash::{HashMap, HashSet};
use xsdc_compiler::Span;
use xsdc_compiler::model::{ElementId, Name, TypeId};

pub(crate) use self::rule::Rule;
use crate::proof::Proof;
use crate::side::{Direction, Side};
use crate::witness::Candidate;

pub(crate) struct Finding<'a> {
    pub rule: Rule,
    pub subject: String,
    pub message: String,
    /// Where the thing is; where it is missing, the component that would hold it.
    pub spans: [Span; 2],
    /// The declarations whose Rust the change may touch.
    pub anchors: Vec<(usize, Span)>,
    /// The components that hold those.
    pub owners: Vec<(usize, Span)>,
    /// For old documents, and for new ones.
    pub proofs: [Proof<Candidate<'a>>; 2],
}

/// The component that is being compared.
#[derive(Clone)]
struct Component {
    subject: String,
    spans: [Span; 2],
}

impl Component {
    fn inner(&self, step: impl Display, spans: [Span; 2]) -> Self {
        Self {
            subject: format!("{}/{step}", self.subject),
            spans,
        }
    }
}

/// What changed: the rule, a sentence, and the place in each version that has one.
struct Description(Rule, String, [Option<Span>; 2]);

enum Pair {
    Types([TypeId; 2]),
    Elements([ElementId; 2]),
}

struct Walk<'a> {
    sides: [&'a Side<'a>; 2],
    queue: VecDeque<(Pair, String)>,
    seen_types: HashSet<[TypeId; 2]>,
    seen_elements: HashSet<[ElementId; 2]>,
    /// The global attributes that a wildcard would check differently.
    changed_attributes: Vec<&'a Name>,
    lost_xsi_types: HashMap<elements::Declared, [Vec<TypeId>; 2]>,
    findings: Vec<Finding<'a>>,
    /// A declaration that many types inherit is one finding.
    places: HashMap<(String, [Option<Span>; 2]), usize>,
}

pub(crate) fn findings<'a>(sides: [&'a Side<'a>; 2]) -> Vec<Finding<'a>> {
    let mut walk = Walk {
        sides,
        queue: VecDeque::new(),
        seen_types: HashSet::default(),
        seen_elements: HashSet::default(),
        changed_attributes: Vec::new(),
        lost_xsi_types: HashMap::default(),
        findings: Vec::new(),
        places: HashMap::default(),
    };
    walk.xsd_version();
    walk.globals();
    while let Some((pair, subject)) = walk.queue.pop_front() {
        match pair {
            Pair::Types(types) => walk.types(types, subject),
            Pair::Elements(elements) => walk.elements(elements, subject),
        }
    }
    walk.doubt_what_assertions_see();
    walk.findings
}

impl<'a> Walk<'a> {
    fn directions(&self) -> [Direction<'a>; 2] {
        Direction::both(self.sides)
    }

    /// Asks each version about its own half of a pair.
    fn each<T: Copy, U>(&self, pair: [T; 2], ask: impl Fn(&'a Side<'a>, T) -> U) -> [U; 2] {
        [ask(self.sides[0], pair[0]), ask(self.sides[1], pair[1])]
    }

    fn queue_types(&mut self, types: [TypeId; 2], subject: &str) {
        let built_in = types[0] == types[1] && self.sides[0].schema.is_built_in(types[0]);
        if !built_in && self.seen_types.insert(types) {
            self.queue
                .push_back((Pair::Types(types), subject.to_owned()));
        }
    }

    fn queue_elements(&mut self, elements: [ElementId; 2], subject: impl FnOnce() -> String) {
        if self.seen_elements.insert(elements) {
            self.queue.push_back((Pair::Elements(elements), subject()));
        }
    }

    /// Whether two types have one name, or both have none.
    fn correspond(&self, types: [TypeId; 2]) -> bool {
        let [old, new] = self.each(types, |side, ty| &side.schema[ty].name);
        old == new
    }

    fn note(
        &mut self,
        component: &Component,
        what: Description,
        prove: impl Fn(Direction<'a>) -> Proof<Candidate<'a>>,
    ) {
        let proofs = self.directions().map(prove);
        self.note_proven(component, what, proofs);
    }

    fn note_proven(
        &mut self,
        component: &Component,
        Description(rule, message, spans): Description,
        proofs: [Proof<Candidate<'a>>; 2],
    ) {
        let place = *self
            .places
            .entry((message.clone(), spans))
            .or_insert(self.findings.len());
        if place == self.findings.len() {
            self.findings.push(Finding {
                rule,
                subject: component.subject.clone(),
                message,
                spans: [0, 1].map(|side| {
                    spans[side]
                        .filter(|&span| span != Span::NOWHERE)
                        .unwrap_or(component.spans[side])
                }),
                anchors: (0..2)
                    .filter_map(|side| Some((side, spans[side]?)))
                    .collect(),
                owners: Vec::new(),
                proofs: [Proof::Holds, Proof::Holds],
            });
        }
        let finding = &mut self.findings[place];
        finding
            .owners
            .extend(component.spans.into_iter().enumerate());
        for (known, proof) in finding.proofs.iter_mut().zip(proofs) {
            *known = std::mem::replace(known, Proof::Holds).and(proof);
        }
    }
}

/// "`what` changed from `old` to `new`", if they differ.
fn changed<T: PartialEq + Display>(what: &str, [old, new]: [T; 2]) -> Option<String> {
    (old != new).then(|| format!("{what} changed from {old} to {new}"))
}

/// `removed` if the old version has the thing, or else `added`.
fn by_presence<T, U>(pair: [Option<T>; 2], removed: U, added: U) -> U {
    if pair[0].is_some() { removed } else { added }
}

fn type_name(side: &Side<'_>, ty: TypeId) -> String {
    match &side.schema[ty] {
        xsdc_compiler::model::Type {
            name: Some(name),
            span: Span::NOWHERE,
            ..
        } => format!("`xs:{}`", name.local),
        _ => side.schema.describe(ty),
    }
}
