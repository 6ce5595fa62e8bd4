//! `xs:integer`, and conversions between exact numbers and Rust's integers.

use std::fmt;
use std::str::FromStr;

use super::number::Number;
use super::tidy::point_of_tidy;
use super::{Decimal, does_not_fit, misspelt};
use crate::value::Lexical;
use crate::{Error, chars};

/// An `xs:integer` of any size. Up to 24 characters need no allocation.
///
/// ```
/// # use xsdc_base as xsdc_runtime;
/// use xsdc_runtime::Integer;
///
/// let count: Integer = "+042".parse()?;
/// assert_eq!(count, 42);
/// assert_eq!(u8::try_from(&count)?, 42);
/// # Ok::<(), xsdc_runtime::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Integer(pub(super) Decimal);

impl Integer {
    /// Whether the number is less than zero.
    pub fn is_negative(&self) -> bool {
        self.0.is_negative()
    }

    /// The nearest `f64`; infinite when the number is too large for one.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64()
    }

    #[doc(hidden)]
    #[inline]
    pub fn write_to(&self, out: &mut String) {
        self.0.write_to(out);
    }
}

impl FromStr for Integer {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if point_of_tidy(text.as_bytes()) == Some(text.len()) {
            return Ok(Self(Decimal::tidy(text)));
        }
        let text = chars::trim(text);
        let number = Number::integer(text).ok_or_else(|| misspelt(Lexical::Integer, text))?;
        Ok(Self(Decimal::spelt(text, number)))
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, out)
    }
}

impl fmt::Debug for Integer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl PartialEq<i64> for Integer {
    fn eq(&self, other: &i64) -> bool {
        self.0.spelling().parse() == Ok(*other)
    }
}

impl From<Integer> for Decimal {
    fn from(integer: Integer) -> Self {
        integer.0
    }
}

/// Fails unless the number is whole.
impl TryFrom<&Decimal> for Integer {
    type Error = Error;

    fn try_from(decimal: &Decimal) -> Result<Self, Error> {
        let spelling = decimal.spelling();
        let (whole, fraction) = spelling.split_once('.').unwrap_or((&spelling, ""));
        match fraction.bytes().all(|digit| digit == b'0') {
            true => Ok(Self(Decimal::tidy(whole))),
            false => Err(does_not_fit(decimal, "an integer")),
        }
    }
}

/// Fails unless the number is whole.
impl TryFrom<Decimal> for Integer {
    type Error = Error;

    fn try_from(decimal: Decimal) -> Result<Self, Error> {
        Self::try_from(&decimal)
    }
}

macro_rules! convert_primitives {
    ($($primitive:ty),*) => {$(
        impl From<$primitive> for Integer {
            fn from(number: $primitive) -> Self {
                Self(number.into())
            }
        }

        impl From<$primitive> for Decimal {
            fn from(number: $primitive) -> Self {
                Self::tidy(itoa::Buffer::new().format(number))
            }
        }

        impl TryFrom<&Integer> for $primitive {
            type Error = Error;

            fn try_from(integer: &Integer) -> Result<Self, Error> {
                integer.0.spelling().parse().map_err(|_| does_not_fit(integer, stringify!($primitive)))
            }
        }

        impl TryFrom<Integer> for $primitive {
            type Error = Error;

            fn try_from(integer: Integer) -> Result<Self, Error> {
                Self::try_from(&integer)
            }
        }

        impl TryFrom<&Decimal> for $primitive {
            type Error = Error;

            fn try_from(decimal: &Decimal) -> Result<Self, Error> {
                Integer::try_from(decimal)?.try_into()
            }
        }

        impl TryFrom<Decimal> for $primitive {
            type Error = Error;

            fn try_from(decimal: Decimal) -> Result<Self, Error> {
                Self::try_from(&decimal)
            }
        }
    )*};
}
convert_primitives!(
    i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize
);
