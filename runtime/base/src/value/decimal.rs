//! `xs:decimal`.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use smol_str::format_smolstr;

use super::exact::{Exact, Rounding};
use super::number::Number;
use super::numeral::{Numeral, Spelling};
use super::tidy::point_of_tidy;
use super::{does_not_fit, misspelt};
use crate::value::Lexical;
use crate::{Error, chars};

/// An `xs:decimal` of any size and precision.
///
/// It keeps its scale, so `1.50` is written back as `1.50`, but it compares and hashes by value.
/// Up to 24 characters need no allocation. It adds, subtracts, multiplies and sums exactly, and
/// `{:.2}` prints it rounded. To divide, enable the feature `rust_decimal`.
///
/// ```
/// # use xsdc_base as xsdc_runtime;
/// use xsdc_runtime::Decimal;
///
/// let price: Decimal = "1.50".parse()?;
/// assert_eq!(price, Decimal::new(15, 1));
/// assert_eq!(price.to_string(), "1.50");
/// assert_eq!((price * Decimal::from(3)).to_string(), "4.50");
/// # Ok::<(), xsdc_runtime::Error>(())
/// ```
#[derive(Clone)]
pub struct Decimal(
    /// No plus sign, no needless zero in front, and digits on both sides of any point.
    Numeral,
);

impl Decimal {
    /// The number `units` × 10<sup>−`scale`</sup>: `Decimal::new(150, 2)` is `1.50`.
    pub fn new(units: i128, scale: u8) -> Self {
        Self::with_scale(&Exact::new(units, scale.into()), scale.into())
    }

    /// `scale` must not be less than the number's own.
    pub(super) fn with_scale(number: &Exact, scale: usize) -> Self {
        let point = if number.scale() == 0 && scale > 0 {
            "."
        } else {
            ""
        };
        let zeros = "0".repeat(scale - number.scale());
        Self::tidy(&format_smolstr!("{number}{point}{zeros}"))
    }

    pub(super) fn exact(&self) -> Exact {
        number(&self.spelling()).into()
    }

    /// How many digits are written after the point.
    pub fn scale(&self) -> usize {
        self.spelling()
            .split_once('.')
            .map_or(0, |(_, fraction)| fraction.len())
    }

    /// Whether the number is less than zero.
    pub fn is_negative(&self) -> bool {
        self.spelling().starts_with('-')
    }

    /// The nearest number with this many places; of two, the one whose last digit is even.
    fn with_places(&self, places: usize) -> Self {
        let rounded = self.exact().round(places as i64, Rounding::HalfToEven);
        Self::with_scale(&rounded, places)
    }

    /// The nearest `f64`; infinite when the number is too large for one.
    pub fn to_f64(&self) -> f64 {
        self.spelling().parse().unwrap_or(f64::NAN)
    }

    #[doc(hidden)]
    #[inline]
    pub fn write_to(&self, out: &mut String) {
        out.push_str(&self.spelling());
    }

    /// The value of a text that is spelt as a `Decimal` keeps it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn tidy(text: &str) -> Self {
        Self(Numeral::new(text))
    }

    pub(super) fn spelling(&self) -> Spelling<'_> {
        self.0.spelling()
    }

    #[inline(never)]
    fn from_any_spelling(text: &str) -> Result<Self, Error> {
        let text = chars::trim(text);
        let number = Number::decimal(text).ok_or_else(|| misspelt(Lexical::Decimal, text))?;
        Ok(Self::spelt(text, number))
    }

    /// The value of `text`, which spells `number`.
    #[inline]
    pub(super) fn spelt(text: &str, number: Number<'_>) -> Self {
        let bytes = text.as_bytes();
        let point = usize::from(number.negative) + number.whole.len().max(1);
        let starts_tidily = number.negative || bytes.first().is_some_and(u8::is_ascii_digit);
        let ends_tidily = match bytes.get(point..) {
            Some([] | [b'.', _, ..]) => bytes[point - 1].is_ascii_digit(),
            _ => false,
        };
        if starts_tidily && ends_tidily {
            return Self::tidy(text);
        }
        let mut tidy = String::new();
        number.write_whole(&mut tidy);
        if let Some((_, fraction)) = text.split_once('.').filter(|(_, rest)| !rest.is_empty()) {
            tidy.push('.');
            tidy.push_str(fraction);
        }
        Self::tidy(&tidy)
    }
}

fn number(spelling: &str) -> Number<'_> {
    Number::decimal(spelling).unwrap_or_default()
}

impl FromStr for Decimal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match point_of_tidy(text.as_bytes()) {
            Some(_) => Ok(Self::tidy(text)),
            None => Self::from_any_spelling(text),
        }
    }
}

impl Default for Decimal {
    fn default() -> Self {
        Self::tidy("0")
    }
}

/// With a precision, writes that many places. A half goes to the even digit, as with `f64`.
impl fmt::Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded = out.precision().map(|places| self.with_places(places));
        let shown = rounded.as_ref().unwrap_or(self);
        let spelling = shown.spelling();
        out.pad_integral(!shown.is_negative(), "", spelling.trim_start_matches('-'))
    }
}

impl fmt::Debug for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl PartialEq for Decimal {
    fn eq(&self, other: &Self) -> bool {
        number(&self.spelling()) == number(&other.spelling())
    }
}

impl Eq for Decimal {}

impl Hash for Decimal {
    fn hash<H: Hasher>(&self, state: &mut H) {
        number(&self.spelling()).hash(state);
    }
}

impl Ord for Decimal {
    fn cmp(&self, other: &Self) -> Ordering {
        number(&self.spelling()).cmp(&number(&other.spelling()))
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

macro_rules! from_floats {
    ($($float:ty),*) => {$(
        /// The shortest decimal that reads back as the same float. Fails unless it is finite.
        impl TryFrom<$float> for Decimal {
            type Error = Error;

            fn try_from(float: $float) -> Result<Self, Error> {
                float.to_string().parse().map_err(|_| does_not_fit(&float, "xs:decimal"))
            }
        }
    )*};
}
from_floats!(f32, f64);

#[cfg(test)]
mod tests {
    use super::Decimal;

    #[test]
    fn a_precision_rounds_as_it_does_for_a_float() {
        // Sixty-fourths are exact in both types, and have many halves.
        for float in (-700..700).map(|steps| f64::from(steps) / 64.0) {
            let decimal = Decimal::try_from(float).unwrap();
            for places in 0..8 {
                let expected: Decimal = format!("{float:.places$}").parse().unwrap();
                assert_eq!(format!("{decimal:.places$}"), expected.to_string());
            }
        }
        let large: Decimal = "99999999999999999999.9950".parse().unwrap();
        assert_eq!(format!("{large:.2}"), "100000000000000000000.00");
        assert_eq!(format!("{:+08.2}", Decimal::from(100)), "+0100.00");
    }
}
