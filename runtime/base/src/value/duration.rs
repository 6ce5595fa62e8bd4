//! `xs:duration`.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::io::Write;
use std::ops::Neg;
use std::str::FromStr;

use smol_str::{SmolStr, format_smolstr};

use super::calendar::nanoseconds;
use super::natural::Natural;
use super::number::{split_digits, without_trailing_zeros};
use super::year::{days_in_months, is_leap};
use super::{Decimal, Integer, does_not_fit, misspelt};
use crate::value::Lexical;
use crate::{Error, chars};

/// The years and months from whose first days XSD measures durations to order them.
const STARTS: [(u32, u32); 4] = [(1696, 9), (1697, 2), (1903, 3), (1903, 7)];
/// The calendar repeats every 400 years.
const CYCLE_MONTHS: u32 = 4800;
const CYCLE_DAYS: u32 = 146_097;

/// An `xs:duration`, such as `P1Y2M3DT4H5M6.7S`, whose fields may have any size.
///
/// It keeps its fields, so `PT90M` is written back as `PT90M`, but it equals `PT1H30M`. Months
/// differ in length, so the order is partial: `P1M` is neither more nor less than `P30D`.
///
/// ```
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

/// The value of a duration: its seconds when measured from each of [`STARTS`].
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Extent {
    negative: bool,
    seconds: [Natural; 4],
    fraction: Vec<u8>,
}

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

    pub fn extent(&self) -> Extent {
        let [years, months, days, hours, minutes, seconds] = self.digits.map(Natural::from_digits);
        let (cycles, months) = years.mul_add(12, &months).div_rem(CYCLE_MONTHS);
        let days = cycles.mul_add(CYCLE_DAYS, &days);
        let seconds = STARTS.map(|(year, month)| {
            let start = year * 12 + month - 1;
            let end = if self.negative {
                start - months
            } else {
                start + months
            };
            let more = Natural::from_small(days_before(end).abs_diff(days_before(start)));
            let days = days.clone().mul_add(1, &more);
            days.mul_add(24, &hours)
                .mul_add(60, &minutes)
                .mul_add(60, &seconds)
        });
        let fraction = without_trailing_zeros(self.fraction).to_vec();
        let negative = self.negative && !(seconds[0].is_zero() && fraction.is_empty());
        Extent {
            negative,
            seconds,
            fraction,
        }
    }
}

/// The days before a month, where both are counted from the start of a 400-year cycle.
fn days_before(month: u32) -> u32 {
    let year = month / 12;
    let leap_days = year.div_ceil(4) - year.div_ceil(100) + year.div_ceil(400);
    year * 365 + leap_days + days_in_months((month % 12) as u8, is_leap(year))
}

impl Extent {
    /// Appends text that differs for every value.
    pub fn write_key(&self, out: &mut Vec<u8>) {
        let [a, b, c, d] = &self.seconds;
        // Writing to a `Vec` cannot fail.
        let _ = write!(
            out,
            "{}{a},{b},{c},{d}.",
            if self.negative { "-" } else { "" }
        );
        out.extend_from_slice(&self.fraction);
    }
}

impl PartialOrd for Extent {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        if self.negative != other.negative {
            return Some(other.negative.cmp(&self.negative));
        }
        let mut orders = (self.seconds.iter().zip(&other.seconds))
            .map(|(this, that)| (this, &self.fraction).cmp(&(that, &other.fraction)));
        let first = orders.next()?;
        let order = if self.negative {
            first.reverse()
        } else {
            first
        };
        orders.all(|order| order == first).then_some(order)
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
        Self::from_fields([years, months, days, hours, minutes], seconds.into(), 0)
    }

    pub(super) fn from_fields(larger: [u64; 5], seconds: u128, nanoseconds: u32) -> Self {
        let field = |place: usize, letter| match larger[place] {
            0 => String::new(),
            count => format!("{count}{letter}"),
        };
        let date = field(0, 'Y') + &field(1, 'M') + &field(2, 'D');
        let mut time = field(3, 'H') + &field(4, 'M');
        if seconds > 0 || nanoseconds > 0 || larger == [0; 5] {
            let exact = format!("{seconds}.{nanoseconds:09}");
            time = time + exact.trim_end_matches('0').trim_end_matches('.') + "S";
        }
        Self(format_smolstr!(
            "P{date}{}{time}",
            if time.is_empty() { "" } else { "T" }
        ))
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
        let seconds = self.fields().extent().seconds[0].to_string().parse().ok()?;
        (self.years() == 0 && self.months() == 0)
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
        Self::from_fields([0; 5], duration.as_secs().into(), duration.subsec_nanos())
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
