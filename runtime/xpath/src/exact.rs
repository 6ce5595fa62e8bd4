//! Arithmetic on decimal numbers, without rounding errors.

use std::cmp::Ordering;
use std::fmt;

use num_bigint::{BigInt, Sign};

use super::meter::{Outcome, fail};
use crate::value::Decimal;
use crate::value::number::Number;

/// The most digits in the result of a calculation.
const MOST_DIGITS: usize = 10_000;
/// A quotient that does not end is cut off after at least this many significant digits.
const QUOTIENT_DIGITS: usize = 34;

#[derive(Debug, Clone)]
pub(super) enum Exact {
    /// The common case, which needs no digits.
    Whole(i64),
    Other(Decimal),
}

#[derive(Clone, Copy)]
pub(super) enum Rounding {
    Down,
    Up,
    TowardsZero,
    HalfUp,
    HalfToEven,
}

fn power_of_ten(exponent: usize) -> BigInt {
    BigInt::from(10).pow(exponent as u32)
}

impl Exact {
    pub const ZERO: Self = Self::Whole(0);

    pub fn parse(text: &str) -> Option<Self> {
        let number = Number::decimal(text)?;
        if !number.fraction.is_empty() || number.whole.len() > 18 {
            return text.parse().ok().map(Self::Other);
        }
        let digits = number.whole.iter();
        let size = digits.fold(0, |sum, digit| sum * 10 + i64::from(digit - b'0'));
        Some(Self::Whole(if number.negative { -size } else { size }))
    }

    pub fn from_f64(float: f64) -> Outcome<Self> {
        match Self::parse(&float.to_string()) {
            Some(exact) => Ok(exact),
            None => fail("FOCA0002", format!("{float} is no decimal number")),
        }
    }

    pub fn to_f64(&self) -> f64 {
        match self {
            Self::Whole(whole) => *whole as f64,
            Self::Other(decimal) => decimal.to_f64(),
        }
    }

    pub fn to_i64(&self) -> Option<i64> {
        match self {
            Self::Whole(whole) => Some(*whole),
            Self::Other(decimal) => decimal.try_into().ok(),
        }
    }

    /// How many characters a calculation has to go through.
    pub fn length(&self) -> usize {
        match self {
            Self::Whole(_) => 0,
            Self::Other(decimal) => decimal.spelling().len(),
        }
    }

    pub fn is_zero(&self) -> bool {
        matches!(self, Self::Whole(0))
    }

    /// The digits as a whole number, and how many of them stand after the point.
    fn scaled(&self) -> Outcome<(BigInt, usize)> {
        if self.length() > MOST_DIGITS {
            return too_long();
        }
        let text = self.to_string();
        let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
        let digits = [whole, fraction].concat().parse().unwrap_or_default();
        Ok((digits, fraction.len()))
    }

    fn unscaled(digits: &BigInt, scale: usize) -> Outcome<Self> {
        let sign = if digits.sign() == Sign::Minus {
            "-"
        } else {
            ""
        };
        let text = format!("{:0>1$}", digits.magnitude().to_string(), scale + 1);
        let (whole, fraction) = text.split_at(text.len() - scale);
        Self::result(&format!("{sign}{whole}.{fraction}"))
    }

    /// The result of a calculation, without zeros at the end of its fraction.
    fn result(text: &str) -> Outcome<Self> {
        let text = if text.contains('.') {
            text.trim_end_matches('0')
        } else {
            text
        };
        let exact = Self::parse(text).filter(|_| text.len() <= MOST_DIGITS);
        exact.map_or_else(too_long, Ok)
    }

    fn with_wholes(&self, other: &Self, quick: fn(i64, i64) -> Option<i64>) -> Option<Self> {
        match (self, other) {
            (Self::Whole(left), Self::Whole(right)) => quick(*left, *right).map(Self::Whole),
            _ => None,
        }
    }

    /// Calculates with `quick` if it can. Otherwise `general` gets the digits of both numbers at
    /// one scale, and gives the digits and scale of the result.
    fn combine(
        &self,
        other: &Self,
        quick: fn(i64, i64) -> Option<i64>,
        general: fn(BigInt, BigInt, usize) -> (BigInt, usize),
    ) -> Outcome<Self> {
        if let Some(result) = self.with_wholes(other, quick) {
            return Ok(result);
        }
        let (left, right) = (self.scaled()?, other.scaled()?);
        let scale = left.1.max(right.1);
        let widen = |(digits, own): (BigInt, usize)| digits * power_of_ten(scale - own);
        let (digits, scale) = general(widen(left), widen(right), scale);
        Self::unscaled(&digits, scale)
    }

    /// Like [`Self::combine`], for what `Decimal` can do itself.
    fn with_decimals(
        &self,
        other: &Self,
        quick: fn(i64, i64) -> Option<i64>,
        general: fn(Decimal, Decimal) -> Decimal,
    ) -> Outcome<Self> {
        if let Some(result) = self.with_wholes(other, quick) {
            return Ok(result);
        }
        if self.length().max(other.length()) > MOST_DIGITS {
            return too_long();
        }
        let [left, right] = [self, other].map(|number| match number {
            Self::Whole(whole) => Decimal::from(*whole),
            Self::Other(decimal) => decimal.clone(),
        });
        Self::result(&general(left, right).spelling())
    }

    pub fn plus(&self, other: &Self) -> Outcome<Self> {
        self.with_decimals(other, i64::checked_add, |left, right| left + right)
    }

    pub fn minus(&self, other: &Self) -> Outcome<Self> {
        self.with_decimals(other, i64::checked_sub, |left, right| left - right)
    }

    pub fn times(&self, other: &Self) -> Outcome<Self> {
        self.with_decimals(other, i64::checked_mul, |left, right| left * right)
    }

    pub fn divided_by(&self, other: &Self) -> Outcome<Self> {
        let quick = |left: i64, right| (left.checked_rem(right)? == 0).then(|| left / right);
        self.combine(other.as_divisor()?, quick, |left, right, _| {
            // A quotient that ends has no more digits after the point than the divisor has bits.
            let scale = QUOTIENT_DIGITS + right.bits() as usize;
            let (long, mut kept) = (&left * power_of_ten(scale), scale);
            if (&long % &right).sign() != Sign::NoSign {
                kept = QUOTIENT_DIGITS + right.bits().saturating_sub(left.bits()) as usize / 3 + 1;
            }
            (left * power_of_ten(kept) / right, kept)
        })
    }

    /// The quotient without its fraction.
    pub fn whole_quotient(&self, other: &Self) -> Outcome<Self> {
        self.combine(other.as_divisor()?, i64::checked_div, |left, right, _| {
            (left / right, 0)
        })
    }

    pub fn remainder(&self, other: &Self) -> Outcome<Self> {
        let divisor = other.as_divisor()?;
        self.combine(divisor, i64::checked_rem, |left, right, scale| {
            (left % right, scale)
        })
    }

    fn as_divisor(&self) -> Outcome<&Self> {
        match self.is_zero() {
            true => fail("FOAR0001", "division by zero"),
            false => Ok(self),
        }
    }

    /// Keeps `places` digits after the point. A negative number of places reaches before it.
    pub fn rounded(&self, places: i64, rounding: Rounding) -> Outcome<Self> {
        if matches!(self, Self::Whole(_)) && places >= 0 {
            return Ok(self.clone());
        }
        let most = MOST_DIGITS as i64;
        let ((digits, scale), places) = (self.scaled()?, places.clamp(-most, most));
        let unit = power_of_ten((scale as i64 - places).max(0) as usize);
        let rest = (&digits % &unit + &unit) % &unit;
        let (below, half) = (&digits - &rest, (&rest * 2_u8).cmp(&unit));
        let goes_up = match rounding {
            _ if rest.sign() == Sign::NoSign => false,
            Rounding::Down => false,
            Rounding::Up => true,
            Rounding::TowardsZero => digits.sign() == Sign::Minus,
            Rounding::HalfUp => half.is_ge(),
            Rounding::HalfToEven => half.is_gt() || (half.is_eq() && (&below / &unit).bit(0)),
        };
        Self::unscaled(&if goes_up { below + unit } else { below }, scale)
    }
}

fn too_long<T>() -> Outcome<T> {
    fail(
        "FOAR0002",
        format!("a calculation has more than {MOST_DIGITS} digits"),
    )
}

impl From<i128> for Exact {
    fn from(whole: i128) -> Self {
        i64::try_from(whole).map_or_else(|_| Self::Other(whole.into()), Self::Whole)
    }
}

/// The canonical spelling, which has no zeros at the end of its fraction.
impl fmt::Display for Exact {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(whole) => write!(out, "{whole}"),
            Self::Other(decimal) if decimal.scale() == 0 => write!(out, "{decimal}"),
            Self::Other(decimal) => out.write_str(
                decimal
                    .spelling()
                    .trim_end_matches('0')
                    .trim_end_matches('.'),
            ),
        }
    }
}

impl Ord for Exact {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Whole(left), Self::Whole(right)) => left.cmp(right),
            (Self::Whole(left), Self::Other(right)) => Decimal::from(*left).cmp(right),
            (Self::Other(left), Self::Whole(right)) => left.cmp(&(*right).into()),
            (Self::Other(left), Self::Other(right)) => left.cmp(right),
        }
    }
}

impl PartialOrd for Exact {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Exact {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Exact {}
