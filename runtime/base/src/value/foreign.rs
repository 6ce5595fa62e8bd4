//! What the conversions to and from other crates' dates and times share.
//!
//! A conversion fails rather than round, drop a time zone or assume one. It also fails before the
//! year 1: XSD 1.0 and 1.1 number those years differently, and a value does not know its version.

use std::ops::Neg;

use super::DateTime;
use super::calendar::nanoseconds;
use super::civil::{date_of, days_before};
use super::moment::Moment;
use super::year::Year;

/// A date and a time of day without a zone, as other crates hold them. The hour is never 24.
pub(super) struct LocalFields {
    pub year: i32,
    pub month: u8,
    pub day: u8,
    pub hour: u8,
    pub minute: u8,
    pub second: u8,
    pub nanosecond: u32,
}

impl LocalFields {
    /// The fields of `moment` in its own zone. The end of a day becomes the start of the next.
    pub fn of<F: AsRef<[u8]>>(moment: &Moment<F>) -> Option<Self> {
        let Year::Near(year @ 1..) = moment.year else {
            return None;
        };
        let days_into_month = i64::from(moment.day - 1 + moment.hour / 24);
        let (year, month, day) =
            date_of(days_before(year.into(), moment.month.into()) + days_into_month);
        let fraction = moment.significant_fraction();
        (fraction.len() <= 9).then_some(Self {
            year: year.try_into().ok()?,
            month: month as u8,
            day: day as u8,
            hour: moment.hour % 24,
            minute: moment.minute,
            second: moment.second,
            nanosecond: nanoseconds(fraction),
        })
    }

    /// Like [`Self::of`], for a type that cannot hold a zone.
    pub fn of_unzoned<F: AsRef<[u8]>>(moment: &Moment<F>) -> Option<Self> {
        Self::of(moment).filter(|_| moment.zone.minutes().is_none())
    }

    pub fn unzoned(self) -> Option<DateTime> {
        let year = Some(self.year).filter(|&year| year > 0)?;
        let whole = DateTime::new(
            year,
            self.month,
            self.day,
            self.hour,
            self.minute,
            self.second,
        );
        whole.ok()?.with_nanosecond(self.nanosecond).ok()
    }

    /// XSD's zones are whole minutes, up to 14 hours.
    pub fn zoned(self, offset_seconds: i32) -> Option<DateTime> {
        let minutes = (offset_seconds % 60 == 0).then_some(offset_seconds / 60)?;
        (self
            .unzoned()?
            .with_offset_minutes(minutes.try_into().ok()?))
        .ok()
    }
}

pub(super) fn offset_seconds(value: &DateTime) -> Option<i32> {
    Some(i32::from(value.offset_minutes()?) * 60)
}

pub(super) fn with_sign<T: Neg<Output = T>>(size: T, is_negative: bool) -> T {
    if is_negative { -size } else { size }
}

/// Implements `TryFrom` for a value and for a reference to it, from a function that gives an `Option`.
/// The error shows the value with `$show`, and calls the type that cannot hold it `$name`.
macro_rules! exact_conversions {
    ($show:literal; $(
        $(#[$doc:meta])*
        $from:ty $(where $parameter:ident: $bound:path)? => $to:ty as $name:literal, $convert:expr;
    )*) => {$(
        $(#[$doc])*
        impl$(<$parameter: $bound>)? TryFrom<&$from> for $to {
            type Error = crate::Error;

            fn try_from(value: &$from) -> Result<Self, Self::Error> {
                let convert: fn(&$from) -> Option<Self> = $convert;
                convert(value).ok_or_else(|| super::does_not_fit(&format_args!($show, value), $name))
            }
        }

        $(#[$doc])*
        impl$(<$parameter: $bound>)? TryFrom<$from> for $to {
            type Error = crate::Error;

            fn try_from(value: $from) -> Result<Self, Self::Error> {
                Self::try_from(&value)
            }
        }
    )*};
}

pub(super) use exact_conversions;
