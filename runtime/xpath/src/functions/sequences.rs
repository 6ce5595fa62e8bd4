//! Functions on sequences, truth values and the focus.

use foldhash::HashMap;

use super::call::{Call, Definition, all, one};
use crate::atomic::Atomic;
use crate::axes::Axis;
use crate::compare::{Relation, compare, is_same};
use crate::forest::Kind;
use crate::index::fingerprint;
use crate::meter::{Outcome, fail};
use crate::node_test::NodeTest;
use crate::sequence::{Item, Node, Sequence};
use crate::types::AtomicType;

pub(super) const FUNCTIONS: &[Definition] = &[
    ("position", "", |call| {
        call.focus.item().and(one(call.focus.position))
    }),
    ("last", "", |call| {
        call.focus.item().and(one(call.focus.size))
    }),
    ("data", "anyAtomicType*", |call| Ok(call.take(0))),
    ("count", "item*", |call| one(call.take(0).len())),
    (
        "distinct-values",
        "anyAtomicType* | collation",
        distinct_values,
    ),
    (
        "index-of",
        "anyAtomicType* anyAtomicType | collation",
        index_of,
    ),
    ("insert-before", "item* integer item*", insert_before),
    ("remove", "item* integer", |call| {
        let (items, removed) = (call.take(0), call.number(1));
        let kept = (items.iter().zip(1_u64..)).filter(|(_, place)| Some(*place as f64) != removed);
        all(kept.map(|(item, _)| item.clone()))
    }),
    ("subsequence", "item* double | double", |call| {
        let (window, items) = (call.window(), call.take(0));
        let place = |number: f64| ((number - 1.0) as usize).min(items.len());
        let kept = (!window.is_empty()).then(|| &items[place(window.start)..place(window.end)]);
        all(kept.unwrap_or_default().iter().cloned())
    }),
    ("reverse", "item*", |call| {
        all(call.take(0).iter().rev().cloned())
    }),
    ("unordered", "item*", |call| Ok(call.take(0))),
    ("zero-or-one", "item?", |call| Ok(call.take(0))),
    ("one-or-more", "item+", |call| Ok(call.take(0))),
    ("exactly-one", "item", |call| Ok(call.take(0))),
    ("deep-equal", "item* item* | collation", deep_equal),
    ("trace", "item* string", |call| Ok(call.take(0))),
    ("error", "| QName? string item*", |call| {
        match call.text(1) {
            "" => fail("FOER0000", "it calls `error`"),
            description => fail("FOER0000", description),
        }
    }),
];

fn insert_before(call: &mut Call) -> Outcome<Sequence> {
    let (items, inserted) = (call.take(0), call.take(2));
    let place = (call.number(1).unwrap_or(1.0) - 1.0) as usize;
    let (before, after) = items.split_at(place.min(items.len()));
    all(before.iter().chain(&*inserted).chain(after).cloned())
}

fn index_of(call: &mut Call) -> Outcome<Sequence> {
    let is_it = |value| {
        call.atomic(1)
            .is_some_and(|wanted| compare(value, Relation::Equal, wanted).unwrap_or(false))
    };
    let numbered = call.arguments[0].atomics().zip(1_usize..);
    all(numbered
        .filter(|(value, _)| is_it(value))
        .map(|(_, place)| place))
}

fn distinct_values(call: &mut Call) -> Outcome<Sequence> {
    let (values, mut distinct) = (call.take(0), Sequence::Empty);
    let is_present = |ty: &AtomicType| values.atomics().any(|value| value.ty == *ty);
    let coarsest = [AtomicType::Float, AtomicType::Double]
        .into_iter()
        .find(is_present);
    let numbers = coarsest.unwrap_or(AtomicType::Decimal);
    let mut buckets: HashMap<_, Vec<&Atomic>> = HashMap::default();
    call.meter.reserve(2 * size_of_val::<[Item]>(&values))?;
    for value in values.atomics() {
        let earlier = buckets.entry(fingerprint(value, numbers)).or_default();
        call.meter.spend(earlier.len())?;
        if !earlier.iter().any(|earlier| is_same(earlier, value)) {
            earlier.push(value);
            distinct.push(value.clone());
        }
    }
    Ok(distinct)
}

fn deep_equal(call: &mut Call) -> Outcome<Sequence> {
    let mut pending = vec![[call.take(0), call.take(1)]];
    while let Some([left, right]) = pending.pop() {
        if left.len() != right.len() {
            return one(false);
        }
        call.meter.spend(left.len())?;
        for pair in left.iter().zip(right.iter()) {
            let identity = |node| (call.forest.kind(node), expanded_name(call, node));
            match pair {
                (Item::Text(left), Item::Text(right)) if left == right => {}
                (Item::Atomic(left), Item::Atomic(right)) if is_same(left, right) => {}
                (&Item::Node(left), &Item::Node(right)) if identity(left) == identity(right) => {
                    let (left, right) = (parts(call, left)?, parts(call, right)?);
                    pending.extend(left.into_iter().zip(right).map(<[Sequence; 2]>::from));
                }
                _ => return one(false),
            }
        }
    }
    one(true)
}

fn expanded_name<'e>(call: &Call<'_, 'e>, node: Node) -> (&'e str, &'e str) {
    let [namespace, _, local] = call.forest.name(node);
    (namespace, local)
}

/// What `deep-equal` compares of a node: its attributes by name, and its value or else its children.
fn parts(call: &mut Call, node: Node) -> Outcome<[Sequence; 2]> {
    let forest = call.forest;
    let [mut attributes, children] = [Axis::Attribute, Axis::Child].map(|axis| {
        let mut nodes = Vec::new();
        forest.walk(node, axis, &NodeTest::Any, &mut |own| {
            let counts = !matches!(forest.kind(own), Some(Kind::Comment | Kind::Instruction));
            nodes.extend(counts.then_some(own));
            true
        });
        nodes
    });
    attributes.sort_by_key(|&own| expanded_name(call, own));
    let content = match (forest.typed_value(node), forest.kind(node)) {
        (Some(Ok(value)), _) => value,
        (_, Some(Kind::Element | Kind::Document)) => children.into_iter().collect(),
        _ => (&*forest.string_value(node, call.meter)?).into(),
    };
    let parts = [attributes.into_iter().collect(), content];
    call.meter
        .reserve(parts.iter().map(Sequence::weight).sum())?;
    Ok(parts)
}
