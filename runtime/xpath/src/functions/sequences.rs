//! Functions on sequences, truth values and the focus.

use std::hash::BuildHasher;

use foldhash::HashMap;

use super::call::{Call, Definition, all, one};
use crate::atomic::{Atomic, Value};
use crate::compare::{Relation, compare, is_same};
use crate::meter::{Outcome, fail};
use crate::sequence::{Item, Sequence};
use crate::tree::{Axis, Kind};
use crate::types::AtomicType;

pub(super) const FUNCTIONS: &[Definition] = &[
    ("true", "", |_| one(true)),
    ("false", "", |_| one(false)),
    ("boolean", "item*", |call| one(call.take(0).is_true()?)),
    ("not", "item*", |call| one(!call.take(0).is_true()?)),
    ("position", "", |call| {
        call.focus.item().and(one(call.focus.position))
    }),
    ("last", "", |call| {
        call.focus.item().and(one(call.focus.size))
    }),
    ("data", "anyAtomicType*", |call| Ok(call.take(0))),
    ("count", "item*", |call| one(call.take(0).len())),
    ("empty", "item*", |call| one(call.take(0).is_empty())),
    ("exists", "item*", |call| one(!call.take(0).is_empty())),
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
        keep(call, |call, place| Some(place) != call.number(1))
    }),
    ("subsequence", "item* double | double", |call| {
        keep(call, |call, place| call.window().contains(&place))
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

fn keep(call: &mut Call, is_kept: fn(&Call, f64) -> bool) -> Outcome<Sequence> {
    let items = call.take(0);
    let kept = items
        .iter()
        .zip(1_u64..)
        .filter(|(_, place)| is_kept(call, *place as f64));
    all(kept.map(|(item, _)| item.clone()))
}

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

/// A number that equal values share. Beside an `xs:float`, numbers are compared as floats.
fn bucket(value: &Atomic, has_floats: bool) -> Outcome<u64> {
    let hasher = foldhash::fast::FixedState::default();
    let number = match &value.value {
        Value::Text(text) => return Ok(hasher.hash_one(text)),
        Value::Binary(bytes) => return Ok(hasher.hash_one(bytes)),
        Value::Name(name) => return Ok(hasher.hash_one(&name.0)),
        Value::Boolean(boolean) => return Ok((*boolean).into()),
        Value::Period(period) => period.months as f64 + period.seconds.to_f64(),
        Value::Clock(clock) => clock.instant()?.to_f64(),
        Value::Exact(exact) => exact.to_f64(),
        Value::Float(float) if float.is_nan() => 0.0,
        Value::Float(float) => *float,
    };
    // Adding zero turns −0 into 0.
    Ok((if has_floats {
        f64::from(number as f32)
    } else {
        number
    } + 0.0)
        .to_bits())
}

fn distinct_values(call: &mut Call) -> Outcome<Sequence> {
    let (values, mut distinct) = (call.take(0), Sequence::Empty);
    let has_floats = values.atomics().any(|value| value.ty == AtomicType::Float);
    let mut buckets: HashMap<u64, Vec<&Atomic>> = HashMap::default();
    call.meter.reserve(2 * values.weight())?;
    for value in values.atomics() {
        let earlier = buckets.entry(bucket(value, has_floats)?).or_default();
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
        for pair in left.iter().zip(right.iter()) {
            let tree = call.tree;
            match pair {
                (Item::Atomic(left), Item::Atomic(right)) if is_same(left, right) => {}
                (&Item::Node(left), &Item::Node(right))
                    if (tree.kind(left), tree.name(left))
                        == (tree.kind(right), tree.name(right)) =>
                {
                    let (left, right) = (parts(call, left)?, parts(call, right)?);
                    pending.extend(left.into_iter().zip(right).map(<[Sequence; 2]>::from));
                }
                _ => return one(false),
            }
        }
    }
    one(true)
}

/// What `deep-equal` compares of a node: its attributes by name, and its value or else its children.
fn parts(call: &mut Call, node: u32) -> Outcome<[Sequence; 2]> {
    let tree = call.tree;
    let [mut attributes, children] = [Axis::Attribute, Axis::Child].map(|axis| {
        let mut nodes = Vec::new();
        tree.walk(node, axis, |own| {
            nodes.push(own);
            true
        });
        nodes
    });
    attributes.sort_by_key(|&own| tree.name(own));
    let content = match tree.typed_value(node) {
        Some(Ok(value)) => value,
        _ if tree.kind(node) == Kind::Element => children.into_iter().map(Item::Node).collect(),
        _ => tree.text(node).into(),
    };
    let parts = [attributes.into_iter().map(Item::Node).collect(), content];
    call.meter
        .reserve(parts.iter().map(Sequence::weight).sum())?;
    Ok(parts)
}
