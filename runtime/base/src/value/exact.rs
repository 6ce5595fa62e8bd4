//! The one exact arithmetic, for decimals, years, durations and XPath.
//!
//! Each operation is done in machine words where its operands fit them, and otherwise on their digits.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

use super::natural::Natural;
use super::number::Number;

/// An `i64` holds every number of this many digits.
const WORD_DIGITS: usize = 18;
/// A quotient that does not end is cut off after at least this many significant digits.
const QUOTIENT_DIGITS: usize = 34;

/// A decimal number of any size. It is always in the first form that holds it, and has no zeros at
/// the end of its fraction, so equal numbers are alike.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Exact {
    Whole(i64),
    /// The digits, and how many of them stand after the point: from 1 to 18.
    Fraction(i64, u8),
    Long(Arc<Digits>),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Digits {
    is_negative: bool,
    size: Natural,
    /// How many stand after the point.
    scale: usize,
}

#[derive(Clone, Copy)]
pub enum Rounding {
    Down,
    Up,
    TowardsZero,
    HalfUp,
    HalfToEven,
}

#[inline]
fn power_of_ten(exponent: usize) -> i64 {
    10_i64.pow(exponent as u32)
}

impl Exact {
    pub const ZERO: Self = Self::Whole(0);

    /// The number `units` × 10<sup>−`scale`</sup>.
    #[inline]
    pub fn new(units: i128, scale: usize) -> Self {
        match i64::try_from(units) {
            Ok(units) if scale <= WORD_DIGITS => Self::from_word(units, scale),
            _ => Self::from_digits(units < 0, Natural::new(units.unsigned_abs()), scale),
        }
    }

    #[inline]
    fn from_word(mut units: i64, mut scale: usize) -> Self {
        while scale > 0 && units % 10 == 0 {
            (units, scale) = (units / 10, scale - 1);
        }
        match scale {
            0 => Self::Whole(units),
            _ => Self::Fraction(units, scale as u8),
        }
    }

    fn from_digits(is_negative: bool, size: Natural, scale: usize) -> Self {
        let zeros = size.trailing_zeros().min(scale);
        let (size, scale) = (size.shortened(zeros), scale - zeros);
        let sign = if is_negative { -1 } else { 1 };
        match size
            .to_u64()
            .map(|size| i64::try_from(sign * i128::from(size)))
        {
            Some(Ok(units)) if scale <= WORD_DIGITS => Self::from_word(units, scale),
            _ => Self::Long(Arc::new(Digits {
                is_negative,
                size,
                scale,
            })),
        }
    }

    /// Reads an `xs:decimal`.
    #[inline]
    pub fn parse(text: &str) -> Option<Self> {
        Number::decimal(text).map(Self::from)
    }

    #[inline]
    fn word(&self) -> Option<(i64, usize)> {
        match *self {
            Self::Whole(units) => Some((units, 0)),
            Self::Fraction(units, scale) => Some((units, scale.into())),
            Self::Long(_) => None,
        }
    }

    /// The digits of both numbers at one scale, and that scale.
    #[inline]
    fn words_with(&self, other: &Self) -> Option<(i128, i128, usize)> {
        let (left, right) = (self.word()?, other.word()?);
        let scale = left.1.max(right.1);
        let widen = |(units, own)| i128::from(units) * i128::from(power_of_ten(scale - own));
        Some((widen(left), widen(right), scale))
    }

    /// Like [`Exact::words_with`], for numbers of any size and without their signs.
    fn sizes_with(&self, other: &Self) -> (Natural, Natural, usize) {
        let scale = self.scale().max(other.scale());
        (self.size_at(scale), other.size_at(scale), scale)
    }

    fn size_at(&self, scale: usize) -> Natural {
        let zeros = scale - self.scale();
        match self {
            Self::Whole(units) | Self::Fraction(units, _) => {
                Natural::new(units.unsigned_abs().into()).lengthened(zeros)
            }
            Self::Long(digits) => digits.size.lengthened(zeros),
        }
    }

    /// How many digits stand after the point.
    pub fn scale(&self) -> usize {
        match self {
            Self::Whole(_) => 0,
            Self::Fraction(_, scale) => usize::from(*scale),
            Self::Long(digits) => digits.scale,
        }
    }

    /// How many digits a calculation has to go through: none if the number fits a word.
    #[inline]
    pub fn length(&self) -> usize {
        match self {
            Self::Long(digits) => digits.size.digit_count().max(digits.scale),
            _ => 0,
        }
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self, Self::Whole(0))
    }

    pub fn is_negative(&self) -> bool {
        match self {
            Self::Whole(units) | Self::Fraction(units, _) => *units < 0,
            Self::Long(digits) => digits.is_negative,
        }
    }

    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self {
            Self::Whole(whole) => Some(*whole),
            _ => None,
        }
    }

    /// The nearest `f64`.
    #[inline]
    pub fn to_f64(&self) -> f64 {
        match *self {
            Self::Whole(whole) => whole as f64,
            // A float holds both of these exactly, so only the division rounds.
            Self::Fraction(units, scale) if units.unsigned_abs() < 1 << f64::MANTISSA_DIGITS => {
                units as f64 / power_of_ten(scale.into()) as f64
            }
            _ => self.to_string().parse().unwrap_or(f64::NAN),
        }
    }

    /// The quotient without its fraction, and the remainder. `divisor` must not be zero.
    pub fn div_rem(&self, divisor: &Self) -> (Self, Self) {
        if let Some((left, right, scale)) = self.words_with(divisor) {
            let quotient = left / right;
            return (quotient.into(), Self::new(left - quotient * right, scale));
        }
        let (left, right, scale) = self.sizes_with(divisor);
        let (quotient, rest) = left.div_rem(&right);
        (
            Self::from_digits(self.is_negative() != divisor.is_negative(), quotient, 0),
            Self::from_digits(self.is_negative(), rest, scale),
        )
    }

    /// The quotient, which is exact if it ends. `divisor` must not be zero.
    pub fn quotient(&self, divisor: &Self) -> Self {
        if let Some((left, right, _)) = self.words_with(divisor) {
            let mut widened = (0..=WORD_DIGITS)
                .map_while(|scale| Some((left.checked_mul(power_of_ten(scale).into())?, scale)));
            if let Some((left, scale)) = widened.find(|(left, _)| left % right == 0) {
                return Self::new(left / right, scale);
            }
        }
        let (left, right, _) = self.sizes_with(divisor);
        let kept = QUOTIENT_DIGITS + 1 + right.digit_count().saturating_sub(left.digit_count());
        // A quotient that ends has no more digits after the point than the divisor has bits.
        let scale = kept.max(4 * right.digit_count());
        let (size, rest) = left.lengthened(scale).div_rem(&right);
        let cut = if rest.is_zero() { 0 } else { scale - kept };
        let is_negative = self.is_negative() != divisor.is_negative();
        Self::from_digits(is_negative, size.shortened(cut), scale - cut)
    }

    /// Keeps `places` digits after the point. A negative number of places reaches before it.
    pub fn round(&self, places: i64, rounding: Rounding) -> Self {
        if places >= self.scale() as i64 {
            return self.clone();
        }
        let unit = match places.unsigned_abs() as usize {
            zeros if places < 0 => Self::from_digits(false, Natural::new(1).lengthened(zeros), 0),
            scale => Self::new(1, scale),
        };
        let (units, rest) = self.div_rem(&unit);
        let is_negative = self.is_negative();
        let away = if is_negative { -&unit } else { unit };
        let against_half = || match (&rest + &rest).cmp(&away) {
            order if is_negative => order.reverse(),
            order => order,
        };
        let is_odd = || !units.div_rem(&Self::Whole(2)).1.is_zero();
        let goes_away_from_zero = match rounding {
            _ if rest.is_zero() => false,
            Rounding::TowardsZero => false,
            Rounding::Down => is_negative,
            Rounding::Up => !is_negative,
            Rounding::HalfUp => against_half().is_gt() || (against_half().is_eq() && !is_negative),
            Rounding::HalfToEven => against_half().is_gt() || (against_half().is_eq() && is_odd()),
        };
        match goes_away_from_zero {
            true => &(self - &rest) + &away,
            false => self - &rest,
        }
    }

    fn long_sum(&self, other: &Self, other_is_negative: bool) -> Self {
        let (left, right, scale) = self.sizes_with(other);
        match left < right {
            _ if self.is_negative() == other_is_negative => {
                Self::from_digits(other_is_negative, left.plus(&right), scale)
            }
            true => Self::from_digits(other_is_negative, right.minus(&left), scale),
            false => Self::from_digits(self.is_negative(), left.minus(&right), scale),
        }
    }
}

impl Add for &Exact {
    type Output = Exact;

    #[inline]
    fn add(self, other: Self) -> Exact {
        match self.words_with(other) {
            Some((left, right, scale)) => Exact::new(left + right, scale),
            None => self.long_sum(other, other.is_negative()),
        }
    }
}

impl Sub for &Exact {
    type Output = Exact;

    #[inline]
    fn sub(self, other: Self) -> Exact {
        match self.words_with(other) {
            Some((left, right, scale)) => Exact::new(left - right, scale),
            None => self.long_sum(other, !other.is_negative()),
        }
    }
}

impl Mul for &Exact {
    type Output = Exact;

    #[inline]
    fn mul(self, other: Self) -> Exact {
        if let (Some(left), Some(right)) = (self.word(), other.word()) {
            return Exact::new(i128::from(left.0) * i128::from(right.0), left.1 + right.1);
        }
        let size = (self.size_at(self.scale())).times(&other.size_at(other.scale()));
        let is_negative = self.is_negative() != other.is_negative();
        Exact::from_digits(is_negative, size, self.scale() + other.scale())
    }
}

impl Neg for &Exact {
    type Output = Exact;

    fn neg(self) -> Exact {
        &Exact::ZERO - self
    }
}

impl From<i128> for Exact {
    #[inline]
    fn from(whole: i128) -> Self {
        Self::new(whole, 0)
    }
}

impl From<Number<'_>> for Exact {
    #[inline]
    fn from(number: Number<'_>) -> Self {
        let Number {
            negative,
            whole,
            fraction,
        } = number;
        if number.total_digits() > WORD_DIGITS {
            let size = Natural::from_digits(&[whole, fraction].concat());
            return Self::from_digits(negative, size, fraction.len());
        }
        let digits = whole.iter().chain(fraction);
        let size = digits.fold(0, |sum, digit| sum * 10 + i64::from(digit - b'0'));
        Self::from_word(if negative { -size } else { size }, fraction.len())
    }
}

impl Ord for Exact {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match self.words_with(other) {
            Some((left, right, _)) => left.cmp(&right),
            None if self == other => Ordering::Equal,
            None if (self - other).is_negative() => Ordering::Less,
            None => Ordering::Greater,
        }
    }
}

impl PartialOrd for Exact {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The canonical spelling of an `xs:decimal` in XPath, which has a point only before a fraction.
impl fmt::Display for Exact {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut buffer, long);
        let digits = match self {
            Self::Whole(units) | Self::Fraction(units, _) => {
                buffer = itoa::Buffer::new();
                buffer.format(units.unsigned_abs())
            }
            Self::Long(digits) => {
                long = digits.size.to_string();
                &long
            }
        };
        let (whole, fraction) = digits.split_at(digits.len().saturating_sub(self.scale()));
        out.write_str(if self.is_negative() { "-" } else { "" })?;
        out.write_str(if whole.is_empty() { "0" } else { whole })?;
        out.write_str(if fraction.is_empty() { "" } else { "." })?;
        (fraction.len()..self.scale()).try_for_each(|_| out.write_str("0"))?;
        out.write_str(fraction)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exact(text: &str) -> Exact {
        Exact::parse(text).unwrap()
    }

    /// Runs of 0 and 9 make for carries, and for the worst guesses of a long division.
    fn any_number(random: &mut fastrand::Rng) -> Exact {
        let alphabet = ["0123456789", "09", "0001"][random.usize(..3)];
        let most = [3, 12, 45][random.usize(..3)];
        let [whole, fraction] = [(); 2].map(|()| -> String {
            let count = random.usize(..most);
            (0..count)
                .filter_map(|_| {
                    random
                        .choice(alphabet.as_bytes())
                        .map(|&digit| char::from(digit))
                })
                .collect()
        });
        let sign = if random.bool() { "-" } else { "" };
        exact(&format!("{sign}0{whole}.{fraction}"))
    }

    #[test]
    fn operations_undo_one_another_at_every_size() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let [a, b] = [(); 2].map(|()| any_number(&mut random));
            assert_eq!(exact(&a.to_string()), a);
            assert_eq!(a.to_f64(), a.to_string().parse::<f64>().unwrap());
            assert_eq!(&(&a + &b) - &b, a);
            let texts = [&a, &b].map(Exact::to_string);
            assert_eq!(
                a.cmp(&b),
                Number::decimal(&texts[0]).cmp(&Number::decimal(&texts[1]))
            );
            if !b.is_zero() {
                assert_eq!((&a * &b).quotient(&b), a, "{a} and {b}");
                let (quotient, rest) = a.div_rem(&b);
                assert_eq!(&(&quotient * &b) + &rest, a, "{a} by {b}");
                assert!(quotient.scale() == 0 && &rest * &rest < &b * &b);
                assert!(rest.is_zero() || rest.is_negative() == a.is_negative());
            }
        }
    }

    #[test]
    fn a_quotient_is_cut_off_only_if_it_does_not_end() {
        let quotient = |left, right| exact(left).quotient(&exact(right)).to_string();
        assert_eq!(quotient("-2", "3"), format!("-0.{}", "6".repeat(35)));
        assert_eq!(
            quotient("1", "1125899906842624"),
            "0.00000000000000088817841970012523233890533447265625"
        );
        assert_eq!(
            quotient("-9223372036854775808", "-1"),
            "9223372036854775808"
        );
    }

    #[test]
    fn rounds_in_each_way() {
        use Rounding::*;
        for (number, places, expected) in [
            ("2.5", 0, "2 3 2 3 2"),
            ("-2.5", 0, "-3 -2 -2 -2 -2"),
            ("-0.351", 1, "-0.4 -0.3 -0.3 -0.4 -0.4"),
            ("350", -2, "300 400 300 400 400"),
            ("300", -2, "300 300 300 300 300"),
            ("0.00000000000000000000015", 0, "0 1 0 0 0"),
        ] {
            let ways = [Down, Up, TowardsZero, HalfUp, HalfToEven];
            let found = ways.map(|way| exact(number).round(places, way).to_string());
            assert_eq!(found.join(" "), expected);
        }
    }
}
