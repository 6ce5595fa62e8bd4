//! The arithmetic operators, on numbers, dates and durations.

use super::atomic::{Atomic, Value};
use super::calendar::{Clock, Period};
use super::cast::{exact_float, typed_as};
use super::compare::{float_type, floats};
use super::exact::{Bounded, Exact, Rounding};
use super::meter::{Meter, Outcome, fail};
use super::types::AtomicType as Type;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    /// `div` in rules, whose quotients have as many digits as Saxon gives them.
    DivideRounded,
    DivideWhole,
    Remainder,
}

/// The digits after the point that Saxon keeps of a quotient, at the least.
const SAXON_PLACES: i64 = 18;

impl Operator {
    pub fn division(is_rounded: bool) -> Self {
        if is_rounded {
            Self::DivideRounded
        } else {
            Self::Divide
        }
    }
}

pub(super) fn calculate(
    left: Atomic,
    operator: Operator,
    right: Atomic,
    meter: &mut Meter,
) -> Outcome<Atomic> {
    let (left, right) = (
        typed_as(left, Type::Double)?,
        typed_as(right, Type::Double)?,
    );
    // A long division goes over the divisor once for each part of the quotient.
    let digits = left.weight() + right.weight();
    meter.spend(digits.saturating_mul(4 + right.weight() / 256))?;
    if let (Value::Exact(this), Value::Exact(that)) = (&left.value, &right.value) {
        let is_whole = match operator {
            Operator::DivideWhole => true,
            Operator::Divide | Operator::DivideRounded => false,
            _ => left.ty != Type::Decimal && right.ty != Type::Decimal,
        };
        let ty = if is_whole {
            Type::Integer
        } else {
            Type::Decimal
        };
        return Ok(Atomic::new(
            ty,
            Value::Exact(exactly(this, operator, that)?),
        ));
    }
    if let Some((this, that)) = floats(&left, &right) {
        return with_floats(this, operator, that, float_type(&left, &right));
    }
    let commutes = matches!(operator, Operator::Add | Operator::Multiply);
    let result = with_time(&left, operator, &right)
        .or_else(|| with_time(&right, operator, &left).filter(|_| commutes));
    result.unwrap_or_else(|| {
        let (left, right) = (left.ty.name(), right.ty.name());
        fail(
            "XPTY0004",
            format!("this operator does not take an xs:{left} and an xs:{right}"),
        )
    })
}

fn exactly(left: &Exact, operator: Operator, right: &Exact) -> Outcome<Exact> {
    match operator {
        Operator::Add => left.plus(right),
        Operator::Subtract => left.minus(right),
        Operator::Multiply => left.times(right),
        Operator::Divide => left.divided_by(right),
        Operator::DivideRounded => rounded_quotient(left, right),
        Operator::DivideWhole => left.whole_quotient(right),
        Operator::Remainder => left.remainder(right),
    }
}

fn rounded_quotient(left: &Exact, right: &Exact) -> Outcome<Exact> {
    let quotient = left.divided_by(right)?;
    let places = SAXON_PLACES + (left.scale() as i64 - right.scale() as i64).max(0);
    match quotient.scale() as i64 <= places {
        true => Ok(quotient),
        false => quotient.rounded(places, Rounding::HalfToEven),
    }
}

fn with_floats(left: f64, operator: Operator, right: f64, ty: Type) -> Outcome<Atomic> {
    let result = match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        Operator::Divide | Operator::DivideRounded => left / right,
        Operator::Remainder => left % right,
        Operator::DivideWhole if right == 0.0 => return fail("FOAR0001", "division by zero"),
        Operator::DivideWhole => {
            let whole = Exact::from_f64((left / right).trunc())?;
            return Ok(Atomic::new(Type::Integer, Value::Exact(whole)));
        }
    };
    Ok(Atomic::float(ty, result))
}

/// What a duration of one of the two ordered kinds counts: months, or else seconds.
fn amount(duration: &Atomic) -> Option<Exact> {
    match (&duration.value, duration.ty) {
        (Value::Period(period), Type::YearMonthDuration) => Some(Exact::Whole(period.months)),
        (Value::Period(period), Type::DayTimeDuration) => Some(period.seconds.clone()),
        _ => None,
    }
}

fn duration(ty: Type, amount: Outcome<Exact>) -> Outcome<Atomic> {
    let period = match ty {
        Type::YearMonthDuration => Period::of_months(&amount?.rounded(0, Rounding::HalfUp)?)?,
        _ => Period::of_seconds(amount?),
    };
    Ok(Atomic::new(ty, Value::Period(period)))
}

/// `None` if the operator does not take these types in this order.
fn with_time(left: &Atomic, operator: Operator, right: &Atomic) -> Option<Outcome<Atomic>> {
    use Operator::{Add, Divide, DivideRounded, Multiply, Subtract};
    let operator = if operator == DivideRounded {
        Divide
    } else {
        operator
    };
    if let Value::Clock(clock) = &left.value {
        return with_clock(clock, left.ty.primitive(), operator, right);
    }
    let (ty, this) = (left.ty, amount(left)?);
    Some(match (operator, &right.value) {
        (Add | Subtract, _) if ty == right.ty => {
            duration(ty, exactly(&this, operator, &amount(right)?))
        }
        (Divide, _) if ty == right.ty => {
            let ratio = this.divided_by(&amount(right)?);
            ratio.map(|ratio| Atomic::new(Type::Decimal, Value::Exact(ratio)))
        }
        (Multiply | Divide, Value::Exact(factor)) => duration(ty, exactly(&this, operator, factor)),
        (Divide, Value::Float(float)) if float.is_infinite() => duration(ty, Ok(Exact::ZERO)),
        (Multiply | Divide, Value::Float(float)) => {
            let factor = exact_float(*float, right.ty);
            duration(
                ty,
                factor.and_then(|factor| exactly(&this, operator, &factor)),
            )
        }
        _ => return None,
    })
}

fn with_clock(
    clock: &Clock,
    ty: Type,
    operator: Operator,
    right: &Atomic,
) -> Option<Outcome<Atomic>> {
    let form = ty
        .form()
        .filter(|_| matches!(ty, Type::DateTime | Type::Date | Type::Time))?;
    let shift = |period: &Period| {
        Ok(Atomic::new(
            ty,
            Value::Clock(clock.plus(period)?.narrowed(form)?),
        ))
    };
    let can_shift =
        right.ty == Type::DayTimeDuration || (right.ty == Type::YearMonthDuration && form.day);
    Some(match (operator, &right.value) {
        (Operator::Add, Value::Period(period)) if can_shift => shift(period),
        (Operator::Subtract, Value::Period(period)) if can_shift => {
            period.negated().and_then(|period| shift(&period))
        }
        (Operator::Subtract, Value::Clock(other)) if right.ty.primitive() == ty => {
            let between = || clock.instant()?.minus(&other.instant()?);
            duration(Type::DayTimeDuration, between())
        }
        _ => return None,
    })
}
