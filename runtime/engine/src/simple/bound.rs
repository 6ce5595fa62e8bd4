//! The value of a minimum or maximum facet.

use std::cmp::Ordering;

use super::Lexical;
use crate::value::duration::{Extent, Fields};
use crate::value::float;
use crate::value::moment::Moment;
use crate::value::number::Number;

/// One end of the range of an ordered type.
#[derive(Debug, Clone)]
pub struct Bound {
    lexical: Lexical,
    text: String,
    inclusive: bool,
    value: Value,
}

#[derive(Debug, Clone)]
enum Value {
    Number {
        negative: bool,
        whole: Vec<u8>,
        fraction: Vec<u8>,
    },
    Float(f64),
    Moment(Moment<Vec<u8>>),
    Duration(Box<Extent>),
}

/// The value of an `xs:float` or `xs:double`.
#[inline]
pub(super) fn float_value(lexical: Lexical, text: &str) -> Option<f64> {
    match lexical {
        Lexical::Float => float::scan::<f32>(text).map(f64::from),
        _ => float::scan(text),
    }
}

impl Bound {
    /// `None` unless the normalised `text` spells a value of an ordered type.
    pub fn new(lexical: Lexical, text: &str, inclusive: bool) -> Option<Self> {
        let value = match lexical {
            Lexical::Decimal | Lexical::Integer => {
                let Number {
                    negative,
                    whole,
                    fraction,
                } = match lexical {
                    Lexical::Integer => Number::integer(text)?,
                    _ => Number::decimal(text)?,
                };
                Value::Number {
                    negative,
                    whole: whole.to_vec(),
                    fraction: fraction.to_vec(),
                }
            }
            Lexical::Float | Lexical::Double => Value::Float(float_value(lexical, text)?),
            Lexical::Duration => Value::Duration(Box::new(Fields::scan(text)?.extent())),
            _ => Value::Moment(Moment::scan(text, lexical.form()?)?.map_fraction(<[u8]>::to_vec)),
        };
        Some(Self {
            lexical,
            text: text.to_owned(),
            inclusive,
            value,
        })
    }

    /// The value as the schema spells it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the value itself is within the range.
    #[inline]
    pub fn is_inclusive(&self) -> bool {
        self.inclusive
    }

    /// Whether a value at `place` is in the range, which lies on the side `inside`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn admits(&self, place: Option<Ordering>, inside: Ordering) -> bool {
        place == Some(inside) || (place == Some(Ordering::Equal) && self.inclusive)
    }

    /// How the value of this bound compares with that of `other`, a bound of the same type.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        match &self.value {
            Value::Number { .. } => other.place_of_number(self.number()?),
            Value::Float(float) => other.place_of_float(*float),
            Value::Moment(moment) => other.place_of_moment(moment, false),
            Value::Duration(extent) => other.place_of_duration(extent),
        }
    }

    #[inline]
    fn number(&self) -> Option<Number<'_>> {
        match &self.value {
            Value::Number {
                negative,
                whole,
                fraction,
            } => Some(Number {
                negative: *negative,
                whole,
                fraction,
            }),
            _ => None,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn place_of_number(&self, number: Number<'_>) -> Option<Ordering> {
        Some(number.cmp(&self.number()?))
    }

    /// In XSD 1.0, NaN equals itself.
    pub(super) fn place_of_float(&self, float: f64) -> Option<Ordering> {
        match self.value {
            Value::Float(bound) if bound.is_nan() && float.is_nan() => Some(Ordering::Equal),
            Value::Float(bound) => float.partial_cmp(&bound),
            _ => None,
        }
    }

    pub(super) fn place_of_moment(
        &self,
        moment: &Moment<impl AsRef<[u8]>>,
        year_zero: bool,
    ) -> Option<Ordering> {
        match &self.value {
            Value::Moment(bound) => {
                moment.compare(bound, self.lexical.form()?.with_year_zero(year_zero))
            }
            _ => None,
        }
    }

    pub(super) fn place_of_duration(&self, extent: &Extent) -> Option<Ordering> {
        match &self.value {
            Value::Duration(bound) => extent.partial_cmp(bound),
            _ => None,
        }
    }

    /// The outermost integer that this allows as an upper, or else lower, bound.
    pub(super) fn nearest_integer(&self, upper: bool) -> Option<i128> {
        let number = self.number()?;
        let mut whole = String::new();
        number.write_whole(&mut whole);
        let step_inwards = match number.fraction {
            [] => !self.inclusive,
            // Dropping the fraction moved the number towards zero.
            _ => number.negative == upper,
        };
        let step = i128::from(step_inwards) * if upper { -1 } else { 1 };
        whole.parse::<i128>().ok()?.checked_add(step)
    }
}
