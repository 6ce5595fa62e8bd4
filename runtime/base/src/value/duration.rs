//! `xs:duration`.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::io::Write;
use std::ops::Neg;
use std::str::FromStr;

use smol_str::{SmolStr, format_smolstr};

use super::calendar::nanoseconds;
use super::civil::{CYCLE_DAYS, CYCLE_MONTHS, DAY_SECONDS, days_before};
use super::exact::Exact;
use super::number::{Number, split_digits, without_trailing_zeros};
use super::{Decimal, Integer, does_not_fit, misspelt};
use crate::value::Lexical;
use crate::{Error, chars};

/// The years and months from whose first days XSD measures durations to order them.
const STARTS: [(i64, i64); 4] = [(1696, 9), (1697, 2), (1903, 3), (1903, 7)];

/// An `xs:duration`, such as `P1Y2M3DT4H5M6.7S`, whose fields may have any size.
///
/// It keeps its fields, so `PT90M` is written back as `PT90M`, but it equals `PT1H30M`. Months
/// differ in length, so the order is partial: `P1M` is neither more nor less than `P30D`.
///
/// ```
/// # mod xsdc_runtime { pub use xsdc_base::{Error, value::*}; }
/// use xsdc_runtime::Duration;
///
/// let match_length: Duration = "PT90M".parse()?;
/// assert_eq!(match_length.minutes(), 90);
/// assert_eq!(std::time::Duration::try_from(&match_length)?.as_secs(), 5400);
/// # Ok::<(), xsdc_runtime::Error>(())
/// ```
#[derive(Clone)]
pub struct Duration(SmolStr);

/// The digits of each field; none where a field is left out.
#[derive(Debug, Default)]
pub struct Fields<'a> {
    negative: bool,
    /// Years, months, days, hours, minutes and whole seconds.
    digits: [&'a [u8]; 6],
    fraction: &'a [u8],
}

/// The value of a duration: its seconds when measured from each of `STARTS`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Extent([Exact; 4]);

impl<'a> Fields<'a> {
    pub fn scan(text: &'a str) -> Option<Self> {
        let unsigned = text.strip_prefix('-');
        let mut rest = unsigned.unwrap_or(text).strip_prefix('P')?.as_bytes();
        let mut fields = Self {
            negative: unsigned.is_some(),
            ..Self::default()
        };
        for (place, letter) in b"YMDHMS".iter().enumerate() {
            if *letter == b'H' && !rest.is_empty() {
                rest = rest.strip_prefix(b"T").filter(|time| !time.is_empty())?;
            }
            let (digits, mut after) = split_digits(rest);
            if let (b'S', [b'.', fraction @ ..]) = (letter, after) {
                (fields.fraction, after) = split_digits(fraction);
                fields.fraction.first()?;
            }
            if let Some(next) = after
                .strip_prefix(&[*letter])
                .filter(|_| !digits.is_empty())
            {
                (fields.digits[place], rest) = (digits, next);
            }
        }
        (rest.is_empty() && fields.digits.iter().any(|digits| !digits.is_empty())).then_some(fields)
    }

    /// The sum of the fields from `first` on, each counted in its unit, with the sign.
    fn total(&self, first: usize, units: &[i64]) -> Exact {
        let fields = self.digits[first..].iter().zip(units);
        fields.fold(Exact::ZERO, |sum, (digits, &unit)| {
            &sum + &(&Exact::from(Number::new(self.negative, digits, &[])) * &Exact::Whole(unit))
        })
    }

    /// The years and months together.
    pub fn months(&self) -> Exact {
        self.total(0, &[12, 1])
    }

    /// The other fields together.
    pub fn seconds(&self) -> Exact {
        let fraction = Number::new(self.negative, &[], self.fraction);
        &self.total(2, &[DAY_SECONDS, 3600, 60, 1]) + &fraction.into()
    }

    pub fn extent(&self) -> Extent {
        let (cycles, months) = self.months().div_rem(&Exact::Whole(CYCLE_MONTHS));
        let fixed = &(&cycles * &Exact::Whole(CYCLE_DAYS * DAY_SECONDS)) + &self.seconds();
        let months = months.to_i64().unwrap_or_default();
        Extent(STARTS.map(|(year, month)| {
            let days = days_before(year, month + months) - days_before(year, month);
            &fixed + &Exact::Whole(days * DAY_SECONDS)
        }))
    }
}

impl Extent {
    /// Appends text that differs for every value.
    pub fn write_key(&self, out: &mut Vec<u8>) {
        let [a, b, c, d] = &self.0;
        // Writing to a `Vec` cannot fail.
        let _ = write!(out, "{a},{b},{c},{d}");
    }
}

impl PartialOrd for Extent {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let mut orders = (self.0.iter().zip(&other.0)).map(|(this, that)| this.cmp(that));
        let first = orders.next()?;
        orders.all(|order| order == first).then_some(first)
    }
}

macro_rules! whole_fields {
    ($($name:ident at $place:literal),*) => {$(
        #[doc = concat!("The ", stringify!($name), " as written, without the sign.")]
        pub fn $name(&self) -> Integer {
            String::from_utf8_lossy(self.fields().digits[$place]).parse().unwrap_or_default()
        }
    )*};
}

impl Duration {
    /// A duration of these fields. Negate it with `-`.
    pub fn new(years: u64, months: u64, days: u64, hours: u64, minutes: u64, seconds: u64) -> Self {
        let fields = [years, months, days, hours, minutes, seconds];
        Self::from_fields(fields.map(|field| i128::from(field).into()))
    }

    /// From the years to the seconds, none of which may be negative.
    #[doc(hidden)]
    pub fn from_fields(fields: [Exact; 6]) -> Self {
        let spell = |fields: &[Exact], letters: &str| -> String {
            let all = fields.iter().zip(letters.chars());
            let given = all.filter(|(count, _)| !count.is_zero());
            given
                .map(|(count, letter)| format!("{count}{letter}"))
                .collect()
        };
        match (spell(&fields[..3], "YMD"), spell(&fields[3..], "HMS")) {
            (date, time) if !time.is_empty() => Self(format_smolstr!("P{date}T{time}")),
            (date, _) if !date.is_empty() => Self(format_smolstr!("P{date}")),
            _ => Self::default(),
        }
    }

    /// Whether the duration is less than zero.
    pub fn is_negative(&self) -> bool {
        self.0.starts_with('-') && self.0.contains(|character| matches!(character, '1'..='9'))
    }

    whole_fields!(years at 0, months at 1, days at 2, hours at 3, minutes at 4);

    /// The seconds as written, with their fraction and without the sign.
    pub fn seconds(&self) -> Decimal {
        let Fields {
            digits: [.., whole],
            fraction,
            ..
        } = self.fields();
        String::from_utf8_lossy(&[whole, b".", fraction].concat())
            .parse()
            .unwrap_or_default()
    }

    #[doc(hidden)]
    pub fn write_to(&self, out: &mut String) {
        out.push_str(&self.0);
    }

    fn fields(&self) -> Fields<'_> {
        Fields::scan(&self.0).unwrap_or_default()
    }

    /// The fraction of the seconds, unless it is finer than nanoseconds.
    pub(super) fn exact_nanoseconds(&self) -> Option<u32> {
        let fraction = without_trailing_zeros(self.fields().fraction);
        (fraction.len() <= 9).then(|| nanoseconds(fraction))
    }

    /// The size without the sign, unless it has months or does not fit.
    pub(super) fn fixed_size(&self) -> Option<std::time::Duration> {
        let unsigned = Fields {
            negative: false,
            fraction: &[],
            ..self.fields()
        };
        let seconds = unsigned.seconds().to_string().parse().ok()?;
        (unsigned.months().is_zero())
            .then_some(std::time::Duration::new(seconds, self.exact_nanoseconds()?))
    }
}

impl FromStr for Duration {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = chars::trim(text);
        Fields::scan(text).ok_or_else(|| misspelt(Lexical::Duration, text))?;
        Ok(Self(text.into()))
    }
}

impl Default for Duration {
    fn default() -> Self {
        Self(SmolStr::new_inline("PT0S"))
    }
}

impl Neg for Duration {
    type Output = Self;

    fn neg(self) -> Self {
        match self.0.strip_prefix('-') {
            Some(unsigned) => Self(unsigned.into()),
            None => Self(format_smolstr!("-{}", self.0)),
        }
    }
}

impl PartialEq for Duration {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 || self.fields().extent() == other.fields().extent()
    }
}

impl Eq for Duration {}

impl Hash for Duration {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fields().extent().hash(state);
    }
}

impl PartialOrd for Duration {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.fields().extent().partial_cmp(&other.fields().extent())
    }
}

display_as_written!(Duration);

impl From<std::time::Duration> for Duration {
    fn from(duration: std::time::Duration) -> Self {
        let mut fields = [Exact::ZERO; 6];
        fields[5] = Exact::new(duration.as_nanos() as i128, 9);
        Self::from_fields(fields)
    }
}

/// Fails for a duration that is negative, has years or months, or is finer than nanoseconds.
impl TryFrom<&Duration> for std::time::Duration {
    type Error = Error;

    fn try_from(duration: &Duration) -> Result<Self, Error> {
        (duration.fixed_size().filter(|_| !duration.is_negative()))
            .ok_or_else(|| does_not_fit(duration, "std::time::Duration"))
    }
}

/// Fails for a duration that is negative, has years or months, or is finer than nanoseconds.
impl TryFrom<Duration> for std::time::Duration {
    type Error = Error;

    fn try_from(duration: Duration) -> Result<Self, Error> {
        Self::try_from(&duration)
    }
}
