//! Casts between atomic types, by section 17 of Functions and Operators.

use super::atomic::{Atomic, Value};
use super::calendar::Period;
use super::exact::{Bounded, Exact, Rounding};
use super::meter::{Outcome, fail};
use super::types::AtomicType as Type;
use crate::names::{NoPrefixes, Prefixes};

/// `prefixes` serves a cast from text to `xs:QName`.
pub(super) fn cast(from: &Atomic, to: Type, prefixes: &dyn Prefixes) -> Outcome<Atomic> {
    let (source, target) = (from.ty.primitive(), to.primitive());
    let is_text = |ty| matches!(ty, Type::String | Type::Untyped);
    if from.ty == to {
        return Ok(from.clone());
    }
    if is_text(source) || is_text(target) {
        return Atomic::parse(to, &from.spell()?, prefixes);
    }
    let value = match (&from.value, target, to.form()) {
        (Value::Boolean(boolean), Type::Decimal | Type::Float | Type::Double, _) => {
            return cast(&i64::from(*boolean).into(), to, prefixes);
        }
        (Value::Exact(exact), Type::Boolean, _) => Value::Boolean(!exact.is_zero()),
        (Value::Float(float), Type::Boolean, _) => Value::Boolean(float.abs() > 0.0),
        (Value::Exact(exact), Type::Float | Type::Double, _) => {
            return Ok(Atomic::float(to, exact.to_f64()));
        }
        (Value::Float(float), Type::Float | Type::Double, _) => {
            return Ok(Atomic::float(to, *float));
        }
        (Value::Exact(exact), Type::Decimal, _) => to_decimal(exact.clone(), to)?,
        (Value::Float(float), Type::Decimal, _) => to_decimal(binary_value(*float)?, to)?,
        (Value::Period(Period { months, seconds }), Type::Duration, _) => Value::Period(Period {
            months: if to == Type::DayTimeDuration {
                0
            } else {
                *months
            },
            seconds: if to == Type::YearMonthDuration {
                Exact::ZERO
            } else {
                seconds.clone()
            },
        }),
        (Value::Clock(clock), _, Some(form))
            if source == Type::DateTime || (source == Type::Date && to != Type::Time) =>
        {
            Value::Clock(clock.narrowed(form)?)
        }
        (Value::Binary(_), Type::HexBinary | Type::Base64Binary, _) => from.value.clone(),
        _ => {
            let (from, to) = (from.ty.name(), to.name());
            return fail(
                "XPTY0004",
                format!("an xs:{from} cannot be cast to xs:{to}"),
            );
        }
    };
    Atomic::new(to, value).within_its_type()
}

/// The shortest decimal that stands for a float of the type `ty`.
pub(super) fn exact_float(float: f64, ty: Type) -> Outcome<Exact> {
    let single = (ty == Type::Float).then(|| Exact::parse(&(float as f32).to_string()));
    single.flatten().map_or_else(|| Exact::from_f64(float), Ok)
}

/// The decimal that a float is exactly. For the double `0.1` it has 55 digits after the point.
pub(super) fn binary_value(float: f64) -> Outcome<Exact> {
    let exponent = (float.to_bits() >> 52 & 0x7FF) as usize;
    let digits = format!("{float:.*}", 1076_usize.saturating_sub(exponent).max(1));
    Exact::parse(digits.trim_end_matches('0')).map_or_else(|| Exact::from_f64(float), Ok)
}

/// As the function `number` has it: what is no number is NaN.
pub(super) fn to_number(value: &Atomic) -> f64 {
    let converted = || cast(value, Type::Double, &NoPrefixes).ok()?.to_f64();
    value.to_f64().or_else(converted).unwrap_or(f64::NAN)
}

fn to_decimal(exact: Exact, to: Type) -> Outcome<Value> {
    Ok(Value::Exact(match to {
        Type::Decimal => exact,
        _ => exact.rounded(0, Rounding::TowardsZero)?,
    }))
}

/// Gives a value without a type the type `to`, and leaves any other alone.
pub(super) fn typed_as(value: Atomic, to: Type) -> Outcome<Atomic> {
    match value.ty {
        Type::Untyped => cast(&value, to, &NoPrefixes),
        _ => Ok(value),
    }
}
