//! Functions on numbers, and those that sum up a sequence.

use super::call::{Call, Definition, all, half_up, one};
use crate::arithmetic::{Operator, calculate};
use crate::atomic::{Atomic, Value};
use crate::cast::{binary_value, cast, to_number, typed_as};
use crate::compare::{Relation, compare};
use crate::exact::{Bounded, Rounding};
use crate::meter::{Outcome, fail};
use crate::names::NoPrefixes;
use crate::sequence::Sequence;
use crate::types::AtomicType as Type;

pub(super) const FUNCTIONS: &[Definition] = &[
    ("number", "anyAtomicType?=.", number),
    ("abs", "numeric?", abs),
    ("ceiling", "numeric?", |call| round(call, Rounding::Up)),
    ("floor", "numeric?", |call| round(call, Rounding::Down)),
    ("round", "numeric?", |call| round(call, Rounding::HalfUp)),
    ("round-half-to-even", "numeric? | integer", |call| {
        round(call, Rounding::HalfToEven)
    }),
    ("sum", "anyAtomicType* | anyAtomicType?", sum),
    ("avg", "anyAtomicType*", average),
    ("max", "anyAtomicType* | collation", |call| {
        extreme(call, Relation::Greater)
    }),
    ("min", "anyAtomicType* | collation", |call| {
        extreme(call, Relation::Less)
    }),
];

fn number(call: &mut Call) -> Outcome<Sequence> {
    one(Atomic::float(
        Type::Double,
        call.atomic(0).map_or(f64::NAN, to_number),
    ))
}

fn abs(call: &mut Call) -> Outcome<Sequence> {
    match call.atomic(0).cloned() {
        Some(Atomic {
            ty,
            value: Value::Float(float),
        }) => one(Atomic::float(ty, float.abs())),
        Some(exact) => {
            let sign: i64 = if compare(&exact, Relation::Less, &0_i64.into())? {
                -1
            } else {
                1
            };
            one(calculate(
                exact,
                Operator::Multiply,
                sign.into(),
                call.meter,
            )?)
        }
        None => Ok(Sequence::Empty),
    }
}

pub(super) fn round(call: &mut Call, rounding: Rounding) -> Outcome<Sequence> {
    let (places, Some(number)) = (
        call.number(1).unwrap_or(0.0) as i64,
        call.atomic(0).cloned(),
    ) else {
        return Ok(Sequence::Empty);
    };
    call.meter
        .spend(4 * number.weight() + places.unsigned_abs().min(10_000) as usize)?;
    one(match &number.value {
        Value::Exact(exact) => {
            let ty = if number.ty == Type::Decimal {
                Type::Decimal
            } else {
                Type::Integer
            };
            Atomic::new(ty, Value::Exact(exact.rounded(places, rounding)?))
        }
        Value::Float(float) if float.is_finite() => {
            let rounded = match (places, rounding) {
                (0, Rounding::Down) => float.floor(),
                (0, Rounding::Up) => float.ceil(),
                (0, Rounding::HalfUp) => half_up(*float),
                _ => binary_value(*float)?.rounded(places, rounding)?.to_f64(),
            };
            Atomic::float(number.ty, rounded.copysign(*float))
        }
        _ => number,
    })
}

/// The values of the first argument, of which those without a type are numbers.
fn operands(call: &mut Call) -> Outcome<Vec<Atomic>> {
    call.take(0)
        .atomics()
        .map(|value| typed_as(value.clone(), Type::Double))
        .collect()
}

fn total(call: &mut Call) -> Outcome<Option<Atomic>> {
    let mut total = None;
    for value in operands(call)? {
        if !value.is_numeric()
            && !matches!(value.ty, Type::YearMonthDuration | Type::DayTimeDuration)
        {
            return fail(
                "FORG0006",
                format!("values of xs:{} cannot be added up", value.ty.name()),
            );
        }
        total = Some(match total {
            Some(total) => calculate(total, Operator::Add, value, call.meter)?,
            None => value,
        });
    }
    Ok(total)
}

fn sum(call: &mut Call) -> Outcome<Sequence> {
    match total(call)? {
        Some(total) => one(total),
        None if call.arguments.len() == 1 => one(0_i64),
        None => Ok(call.take(1)),
    }
}

fn average(call: &mut Call) -> Outcome<Sequence> {
    let count = call.arguments[0].len();
    let average = total(call)?.map(|total| {
        calculate(
            total,
            Operator::division(call.has_xslt),
            count.into(),
            call.meter,
        )
    });
    all(average.transpose()?)
}

fn extreme(call: &mut Call, beats: Relation) -> Outcome<Sequence> {
    let values = operands(call)?;
    let Some(mut best) = values.first() else {
        return Ok(Sequence::Empty);
    };
    for value in &values {
        if compare(value, beats, best)? || value.is_nan() {
            best = value;
        }
    }
    let mut wider = [Type::Double, Type::Float].into_iter();
    let ty = wider.find(|&ty| values.iter().any(|value| value.ty == ty));
    let is_mixed = best.ty == Type::AnyUri && values.iter().any(|value| value.ty != best.ty);
    let ty = ty.or(is_mixed.then_some(Type::String));
    one(cast(best, ty.unwrap_or(best.ty), &NoPrefixes)?)
}
