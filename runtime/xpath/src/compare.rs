//! Comparisons of atomic values.

use std::cmp::Ordering;

use super::atomic::{Atomic, Value};
use super::cast::cast;
use super::meter::{Outcome, fail};
use super::types::AtomicType as Type;
use crate::names::Prefixes;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Relation {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Relation {
    /// The same, with its sides swapped.
    pub fn reversed(self) -> Self {
        match self {
            Self::Equal | Self::NotEqual => self,
            Self::Less => Self::Greater,
            Self::LessOrEqual => Self::GreaterOrEqual,
            Self::Greater => Self::Less,
            Self::GreaterOrEqual => Self::LessOrEqual,
        }
    }

    /// `order` is `None` for NaN.
    pub fn holds(self, order: Option<Ordering>) -> bool {
        order.map_or(self == Self::NotEqual, |order| match self {
            Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::LessOrEqual => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::GreaterOrEqual => order.is_ge(),
        })
    }
}

/// The type in which two numbers, not both exact, are combined.
pub(super) fn float_type(left: &Atomic, right: &Atomic) -> Type {
    match left.ty == Type::Double || right.ty == Type::Double {
        true => Type::Double,
        false => Type::Float,
    }
}

/// Two numbers, rounded to their [`float_type`].
pub(super) fn floats(left: &Atomic, right: &Atomic) -> Option<(f64, f64)> {
    let round = |own: &Atomic| Atomic::float(float_type(left, right), own.to_f64()?).to_f64();
    round(left).zip(round(right))
}

/// As `eq`, `lt` and their siblings have it: a value without a type is a string.
pub(super) fn compare(left: &Atomic, relation: Relation, right: &Atomic) -> Outcome<bool> {
    let is_equality = matches!(relation, Relation::Equal | Relation::NotEqual);
    let is_alike = || left.ty.primitive() == right.ty.primitive();
    let order = match (&left.value, &right.value) {
        (Value::Text(left), Value::Text(right)) => left.cmp(right),
        (Value::Exact(left), Value::Exact(right)) => left.cmp(right),
        (Value::Boolean(left), Value::Boolean(right)) => left.cmp(right),
        (Value::Period(this), Value::Period(that))
            if is_equality || (left.ty == right.ty && left.ty != Type::Duration) =>
        {
            this.cmp(that)
        }
        (Value::Clock(this), Value::Clock(that))
            if is_alike()
                && (is_equality
                    || matches!(
                        left.ty.primitive(),
                        Type::DateTime | Type::Date | Type::Time
                    )) =>
        {
            this.instant()?.cmp(&that.instant()?)
        }
        (Value::Binary(this), Value::Binary(that)) if is_equality && is_alike() => this.cmp(that),
        (Value::Name(this), Value::Name(that)) if is_equality && is_alike() => this.0.cmp(&that.0),
        _ => {
            let Some((left, right)) = floats(left, right) else {
                let (left, right) = (left.ty.name(), right.ty.name());
                return fail(
                    "XPTY0004",
                    format!("an xs:{left} cannot be compared with an xs:{right}"),
                );
            };
            return Ok(relation.holds(left.partial_cmp(&right)));
        }
    };
    Ok(relation.holds(Some(order)))
}

/// As `=`, `<` and their siblings have it: a value without a type takes that of the other.
pub(super) fn compare_generally(
    left: &Atomic,
    relation: Relation,
    right: &Atomic,
    prefixes: &dyn Prefixes,
) -> Outcome<bool> {
    let like = |untyped, other: &Atomic| match other.value {
        Value::Exact(_) | Value::Float(_) => cast(untyped, Type::Double, prefixes),
        Value::Period(_) => cast(untyped, other.ty, prefixes),
        _ => cast(untyped, other.ty.primitive(), prefixes),
    };
    match (left.ty, right.ty) {
        (Type::Untyped, _) => compare(&like(left, right)?, relation, right),
        (_, Type::Untyped) => compare(left, relation, &like(right, left)?),
        _ => compare(left, relation, right),
    }
}

/// As `distinct-values` has it: NaN is itself, and values that cannot be compared differ.
pub(super) fn is_same(left: &Atomic, right: &Atomic) -> bool {
    (left.is_nan() && right.is_nan()) || compare(left, Relation::Equal, right).unwrap_or(false)
}
