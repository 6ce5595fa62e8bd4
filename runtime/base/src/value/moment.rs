//! The one model behind XSD's eight date and time types: spelling, range checks and order.

use std::cmp::Ordering;

use super::civil::{DAY_SECONDS, date_of, days_before, month_length};
use super::exact::{Exact, Rounding};
pub use super::form::Form;
use super::number::{Number, push_ascii, split_digits, without_trailing_zeros};
use super::year::Year;

/// Years of at most this size, either way, can be counted in seconds.
pub const LAST_YEAR: i64 = 99_999_999_999;
/// How far a time zone may be from UTC.
const MAX_OFFSET_MINUTES: i16 = 14 * 60;

/// A time zone as written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Zone {
    Absent,
    Utc,
    Minutes(i16),
}

/// A date and time; the fields that its form lacks are those of `Moment::START`.
///
/// The digits of the fraction of a second are borrowed, owned or absent, as `F` has it.
#[derive(Debug, Clone)]
pub struct Moment<F> {
    pub(super) year: Year,
    pub(super) month: u8,
    pub(super) day: u8,
    pub(super) hour: u8,
    pub(super) minute: u8,
    pub(super) second: u8,
    pub(super) zone: Zone,
    pub(super) fraction: F,
}

/// A place on the time line, with the zone applied.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instant<'a> {
    year: Year,
    second_of_year: i64,
    fraction: &'a [u8],
}

/// Takes `separator` and two digits off the front of `input`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn field(input: &mut &[u8], separator: &[u8]) -> Option<u8> {
    let ([tens, ones], rest) = input.strip_prefix(separator)?.split_first_chunk()?;
    *input = rest;
    let (tens, ones) = (tens.wrapping_sub(b'0'), ones.wrapping_sub(b'0'));
    (tens < 10 && ones < 10).then(|| tens * 10 + ones)
}

/// Takes `hh:mm:ss` off the front of `input`, as one word.
#[cfg_attr(not(debug_assertions), inline(always))]
fn clock(input: &mut &[u8]) -> Option<[u8; 3]> {
    let word = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes);
    let (text, rest) = input.split_first_chunk()?;
    *input = rest;
    // A digit becomes its value, and a colon 0. The sum sets the high bit of any byte above that.
    let values = word(text) ^ word(b"00:00:00");
    let excess = values.wrapping_add(word(b"\x76\x76\x7F\x76\x76\x7F\x76\x76")) | values;
    let [hour, _, _, minute, _, _, second, _] =
        (values.wrapping_mul(10).wrapping_add(values >> 8)).to_le_bytes();
    (excess & word(&[0x80; 8]) == 0).then_some([hour, minute, second])
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn push_field(out: &mut String, separator: &str, value: u8) {
    out.push_str(separator);
    push_ascii(out, &[b'0' + value / 10, b'0' + value % 10]);
}

impl Zone {
    pub(super) fn new(minutes: i16) -> Self {
        if minutes == 0 {
            Self::Utc
        } else {
            Self::Minutes(minutes)
        }
    }

    #[inline]
    fn scan(input: &[u8]) -> Option<Self> {
        let (sign, mut rest) = match input {
            [] => return Some(Self::Absent),
            [b'Z'] => return Some(Self::Utc),
            [b'+', rest @ ..] => (1, rest),
            [b'-', rest @ ..] => (-1, rest),
            _ => return None,
        };
        let (hours, minutes) = (field(&mut rest, b"")?, field(&mut rest, b":")?);
        (rest.is_empty() && minutes < 60)
            .then(|| Self::Minutes(sign * (i16::from(hours) * 60 + i16::from(minutes))))
    }

    #[inline]
    pub(super) fn minutes(self) -> Option<i16> {
        match self {
            Self::Absent => None,
            Self::Utc => Some(0),
            Self::Minutes(minutes) => Some(minutes),
        }
    }

    fn write_to(self, out: &mut String) {
        match self {
            Self::Absent => {}
            Self::Utc => out.push('Z'),
            Self::Minutes(minutes) => {
                let size = minutes.unsigned_abs();
                push_field(out, if minutes < 0 { "-" } else { "+" }, (size / 60) as u8);
                push_field(out, ":", (size % 60) as u8);
            }
        }
    }
}

impl<'a> Moment<&'a [u8]> {
    /// In a leap year and a long month, so that every `gMonthDay` and `gDay` has a place.
    pub(super) const START: Self = Self {
        year: Year::Near(1972),
        month: 1,
        day: 1,
        hour: 0,
        minute: 0,
        second: 0,
        zone: Zone::Absent,
        fraction: &[],
    };

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn scan(text: &'a str, form: Form) -> Option<Self> {
        let (mut moment, input) = (Self::START, &mut text.as_bytes());
        if form.year {
            moment.year = Year::scan(input)?;
        }
        if form.month {
            moment.month = if form.year {
                field(input, b"-")?
            } else {
                field(input, b"--")?
            };
        }
        if form.day {
            moment.day = if form.month {
                field(input, b"-")?
            } else {
                field(input, b"---")?
            };
        }
        if form.time {
            if form.day {
                *input = input.strip_prefix(b"T")?;
            }
            [moment.hour, moment.minute, moment.second] = clock(input)?;
            if let [b'.', rest @ ..] = *input {
                (moment.fraction, *input) = split_digits(rest);
                moment.fraction.first()?;
            }
        }
        moment.zone = Zone::scan(input)?;
        moment.is_in_range().then_some(moment)
    }
}

impl Moment<Vec<u8>> {
    /// The reverse of [`Moment::seconds`].
    pub fn at(seconds: &Exact, offset_minutes: Option<i16>) -> Option<Self> {
        let floor = seconds.round(0, Rounding::Down);
        let whole = floor.to_i64()?;
        let (year, month, day) = date_of(whole.div_euclid(DAY_SECONDS));
        let clock = whole.rem_euclid(DAY_SECONDS);
        let fraction = (seconds - &floor).to_string();
        (year.abs() <= LAST_YEAR).then(|| Self {
            year: Year::new(year),
            month: month as u8,
            day: day as u8,
            hour: (clock / 3600) as u8,
            minute: (clock / 60 % 60) as u8,
            second: (clock % 60) as u8,
            zone: offset_minutes.map_or(Zone::Absent, Zone::new),
            fraction: fraction.strip_prefix("0.").unwrap_or_default().into(),
        })
    }
}

impl<F: AsRef<[u8]>> Moment<F> {
    #[inline]
    pub fn map_fraction<G>(self, convert: impl FnOnce(F) -> G) -> Moment<G> {
        Moment {
            year: self.year,
            month: self.month,
            day: self.day,
            hour: self.hour,
            minute: self.minute,
            second: self.second,
            zone: self.zone,
            fraction: convert(self.fraction),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_in_range(&self) -> bool {
        let is_end_of_day = || {
            (self.hour, self.minute, self.second) == (24, 0, 0)
                && self.significant_fraction().is_empty()
        };
        (1..=12).contains(&self.month)
            && self.day >= 1
            && (self.day <= 28
                || i64::from(self.day) <= month_length(self.year.like(), self.month.into()))
            && ((self.hour < 24 && self.minute < 60 && self.second < 60) || is_end_of_day())
            && (-MAX_OFFSET_MINUTES..=MAX_OFFSET_MINUTES)
                .contains(&self.zone.minutes().unwrap_or(0))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_in_year_zero(&self) -> bool {
        matches!(self.year, Year::Near(0))
    }

    pub fn offset_minutes(&self) -> Option<i16> {
        self.zone.minutes()
    }

    /// The seconds since 1970 on the clock of its own zone, unless the year is too large.
    pub fn seconds(&self, form: Form) -> Option<Exact> {
        let year = self
            .year
            .to_i64()
            .filter(|year| year.unsigned_abs() <= LAST_YEAR as u64)?;
        let whole = days_before(year, 1) * DAY_SECONDS + self.second_of_year(form);
        Some(&Exact::Whole(whole) + &Number::new(false, &[], self.fraction.as_ref()).into())
    }

    #[inline]
    fn second_of_year(&self, form: Form) -> i64 {
        let year = self.year.like();
        let days =
            days_before(year, self.month.into()) - days_before(year, 1) + i64::from(self.day) - 1;
        // Without a date, 24:00:00 has no next day to fall on.
        let hour = if form.day { self.hour } else { self.hour % 24 };
        let minutes = i64::from(hour) * 60 + i64::from(self.minute);
        days * DAY_SECONDS + minutes * 60 + i64::from(self.second)
    }

    pub(super) fn significant_fraction(&self) -> &[u8] {
        without_trailing_zeros(self.fraction.as_ref())
    }

    /// The instant at which clocks that are `offset_minutes` ahead of UTC show this.
    fn instant(&self, form: Form, offset_minutes: i16) -> Instant<'_> {
        let length = |year: &Year| {
            (days_before(year.like(), 13) - days_before(year.like(), 1)) * DAY_SECONDS
        };
        let mut second_of_year = self.second_of_year(form) - i64::from(offset_minutes) * 60;
        let mut year = self.year.clone();
        if second_of_year < 0 {
            year = year.neighbour(false, form.year_zero);
            second_of_year += length(&year);
        } else if second_of_year >= length(&year) {
            second_of_year -= length(&year);
            year = year.neighbour(true, form.year_zero);
        }
        Instant {
            year,
            second_of_year,
            fraction: self.significant_fraction(),
        }
    }

    /// What equal values share: whether they have a zone, and their instant.
    pub fn identity(&self, form: Form) -> (bool, Instant<'_>) {
        let offset = self.zone.minutes();
        (offset.is_some(), self.instant(form, offset.unwrap_or(0)))
    }

    /// XSD's partial order: a value without a zone might be in any zone.
    pub fn compare<G: AsRef<[u8]>>(&self, other: &Moment<G>, form: Form) -> Option<Ordering> {
        let form = form
            .with_year_zero(form.year_zero || self.is_in_year_zero() || other.is_in_year_zero());
        let offsets = (self.zone.minutes(), other.zone.minutes());
        let assuming = |zone: i16| {
            let (this, that) = (offsets.0.unwrap_or(zone), offsets.1.unwrap_or(zone));
            self.instant(form, this).cmp(&other.instant(form, that))
        };
        let order = assuming(MAX_OFFSET_MINUTES);
        (offsets.0.is_some() == offsets.1.is_some() || order == assuming(-MAX_OFFSET_MINUTES))
            .then_some(order)
    }

    #[inline]
    pub fn write_to(&self, form: Form, out: &mut String) {
        if form.year {
            self.year.write_to(out);
        }
        if form.month {
            push_field(out, if form.year { "-" } else { "--" }, self.month);
        }
        if form.day {
            push_field(out, if form.month { "-" } else { "---" }, self.day);
        }
        if form.time {
            push_field(out, if form.day { "T" } else { "" }, self.hour);
            push_field(out, ":", self.minute);
            push_field(out, ":", self.second);
            if !self.fraction.as_ref().is_empty() {
                out.push('.');
                push_ascii(out, self.fraction.as_ref());
            }
        }
        self.zone.write_to(out);
    }
}

impl Instant<'_> {
    /// Appends text that differs for every instant.
    pub fn write_key(&self, out: &mut Vec<u8>) {
        use std::io::Write;
        // Writing to a `Vec` cannot fail.
        let _ = match &self.year {
            Year::Near(year) => write!(out, "{year}+{}.", self.second_of_year),
            Year::Far(year) => write!(out, "{year}+{}.", self.second_of_year),
        };
        out.extend_from_slice(self.fraction);
    }
}
