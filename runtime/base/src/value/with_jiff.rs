//! Exact conversions to and from `jiff`.
//!
//! A conversion fails rather than round, drop a time zone or assume one. It also fails before the
//! year 1: XSD 1.0 and 1.1 number those years differently, and a value does not know its version.

use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Span, Timestamp, ZonedDateTime, civil};

use super::calendar::nanoseconds;
use super::exact::Exact;
use super::moment::Moment;
use super::year::Year;
use super::{Date, DateTime, Duration, Integer, Time, does_not_fit};
use crate::Error;

fn civil_fields<F: AsRef<[u8]>>(moment: &Moment<F>) -> Option<civil::DateTime> {
    let (&Year::Near(year @ 1..), fraction) = (&moment.year, moment.significant_fraction()) else {
        return None;
    };
    let year = i16::try_from(year).ok()?;
    let date = civil::Date::new(year, moment.month as i8, moment.day as i8).ok()?;
    let date = if moment.hour == 24 {
        date.tomorrow().ok()?
    } else {
        date
    };
    let [hour, minute, second] = [moment.hour % 24, moment.minute, moment.second].map(|n| n as i8);
    let time = civil::Time::new(hour, minute, second, nanoseconds(fraction) as i32).ok()?;
    (fraction.len() <= 9).then(|| date.to_datetime(time))
}

fn unzoned<F: AsRef<[u8]>>(moment: &Moment<F>) -> Option<civil::DateTime> {
    civil_fields(moment).filter(|_| moment.zone.minutes().is_none())
}

fn zoned(value: &DateTime) -> Option<ZonedDateTime> {
    let offset = Offset::from_seconds(i32::from(value.offset_minutes()?) * 60).ok()?;
    civil_fields(&value.0)?
        .to_zoned_datetime(TimeZone::fixed(offset))
        .ok()
}

fn span(value: &Duration) -> Option<Span> {
    let whole = |field: Integer| i64::try_from(field).ok();
    let seconds = value.seconds().to_string();
    let span = (Span::new().try_years(whole(value.years())?).ok()?)
        .try_months(whole(value.months())?)
        .ok()?
        .try_days(whole(value.days())?)
        .ok()?
        .try_hours(whole(value.hours())?)
        .ok()?
        .try_minutes(whole(value.minutes())?)
        .ok()?
        .try_seconds(seconds.split('.').next()?.parse::<i64>().ok()?)
        .ok()?
        .try_nanoseconds(i64::from(value.exact_nanoseconds()?))
        .ok()?;
    Some(if value.is_negative() { -span } else { span })
}

fn signed_duration(value: &Duration) -> Option<SignedDuration> {
    let size = SignedDuration::try_from(value.fixed_size()?).ok()?;
    Some(if value.is_negative() { -size } else { size })
}

macro_rules! to_jiff {
    ($($(#[$doc:meta])* $ours:ident => $theirs:ty, $convert:expr;)*) => {$(
        $(#[$doc])*
        impl TryFrom<&$ours> for $theirs {
            type Error = Error;

            fn try_from(value: &$ours) -> Result<Self, Error> {
                let convert: fn(&$ours) -> Option<Self> = $convert;
                convert(value).ok_or_else(|| does_not_fit(value, concat!("jiff::", stringify!($theirs))))
            }
        }

        $(#[$doc])*
        impl TryFrom<$ours> for $theirs {
            type Error = Error;

            fn try_from(value: $ours) -> Result<Self, Error> {
                Self::try_from(&value)
            }
        }
    )*};
}

to_jiff! {
    /// Fails if there is a time zone; [`DateTime::without_offset`] drops it.
    DateTime => civil::DateTime, |value| unzoned(&value.0);
    /// Fails if there is a time zone; [`Date::without_offset`] drops it.
    Date => civil::Date, |value| Some(unzoned(&value.0)?.date());
    /// Fails if there is a time zone; [`Time::without_offset`] drops it.
    Time => civil::Time, |value| Some(unzoned(&value.0)?.time());
    /// Fails if there is no time zone; [`DateTime::with_offset_minutes`] gives one.
    DateTime => ZonedDateTime, zoned;
    /// Fails if there is no time zone; [`DateTime::with_offset_minutes`] gives one.
    DateTime => Timestamp, |value| Some(zoned(value)?.timestamp());
    /// Keeps the fields.
    Duration => Span, span;
    /// Fails if there are years or months.
    Duration => SignedDuration, signed_duration;
}

/// Fails before the year 1.
impl TryFrom<civil::DateTime> for DateTime {
    type Error = Error;

    fn try_from(value: civil::DateTime) -> Result<Self, Error> {
        let year @ 1.. = i32::from(value.year()) else {
            return Err(does_not_fit(&value, "xs:dateTime"));
        };
        let [month, day, hour, minute, second] = [
            value.month(),
            value.day(),
            value.hour(),
            value.minute(),
            value.second(),
        ]
        .map(|n| n as u8);
        Self::new(year, month, day, hour, minute, second)?
            .with_nanosecond(value.subsec_nanosecond() as u32)
    }
}

/// Fails before the year 1.
impl TryFrom<civil::Date> for Date {
    type Error = Error;

    fn try_from(value: civil::Date) -> Result<Self, Error> {
        Ok(DateTime::try_from(civil::DateTime::from(value))?.date())
    }
}

impl From<civil::Time> for Time {
    fn from(value: civil::Time) -> Self {
        let [hour, minute, second] =
            [value.hour(), value.minute(), value.second()].map(|n| n as u8);
        let fraction = format!("{:09}", value.subsec_nanosecond());
        let fraction = fraction.trim_end_matches('0').as_bytes();
        Self(
            Moment {
                hour,
                minute,
                second,
                fraction,
                ..Moment::START
            }
            .map_fraction(Into::into),
        )
    }
}

/// Keeps the offset, not the zone's name. Fails unless that is whole minutes, up to 14 hours.
impl TryFrom<&ZonedDateTime> for DateTime {
    type Error = Error;

    fn try_from(value: &ZonedDateTime) -> Result<Self, Error> {
        match value.offset().seconds() {
            seconds if seconds % 60 != 0 => Err(does_not_fit(value, "xs:dateTime")),
            seconds => Self::try_from(value.datetime())?.with_offset_minutes((seconds / 60) as i16),
        }
    }
}

/// Keeps the offset, not the zone's name. Fails unless that is whole minutes, up to 14 hours.
impl TryFrom<ZonedDateTime> for DateTime {
    type Error = Error;

    fn try_from(value: ZonedDateTime) -> Result<Self, Error> {
        Self::try_from(&value)
    }
}

/// In UTC.
impl TryFrom<Timestamp> for DateTime {
    type Error = Error;

    fn try_from(value: Timestamp) -> Result<Self, Error> {
        value.to_zoned_datetime(TimeZone::UTC).try_into()
    }
}

/// Weeks become days, and units below the second its fraction.
impl From<Span> for Duration {
    fn from(span: Span) -> Self {
        let size = span.abs();
        let days = size.get_weeks() * 7 + size.get_days();
        let smaller = [
            size.get_seconds(),
            size.get_milliseconds(),
            size.get_microseconds(),
            size.get_nanoseconds(),
        ];
        let nanoseconds = (smaller.iter()).fold(0, |sum, &count| sum * 1000 + i128::from(count));
        let unsigned = Self::from_fields([
            Exact::Whole(size.get_years().into()),
            Exact::Whole(size.get_months().into()),
            Exact::Whole(days.into()),
            Exact::Whole(size.get_hours().into()),
            Exact::Whole(size.get_minutes()),
            Exact::new(nanoseconds, 9),
        ]);
        if span.is_negative() {
            -unsigned
        } else {
            unsigned
        }
    }
}

impl From<SignedDuration> for Duration {
    fn from(value: SignedDuration) -> Self {
        let unsigned = Self::from(value.unsigned_abs());
        if value.is_negative() {
            -unsigned
        } else {
            unsigned
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn date_time(text: &str) -> DateTime {
        text.parse().unwrap()
    }

    #[test]
    fn zones_are_neither_dropped_nor_assumed() {
        let zoned = date_time("2024-02-29T24:00:00+01:00");
        assert_eq!(
            Timestamp::try_from(&zoned).unwrap().to_string(),
            "2024-02-29T23:00:00Z"
        );
        assert!(civil::DateTime::try_from(&zoned).is_err());
        assert!(Timestamp::try_from(zoned.without_offset()).is_err());
    }

    #[test]
    fn values_come_back_unchanged() {
        let text = "0001-03-04T05:06:07.089-03:30";
        let theirs = ZonedDateTime::try_from(date_time(text)).unwrap();
        assert_eq!(theirs.year(), 1);
        assert_eq!(Time::from(theirs.time()).to_string(), "05:06:07.089");
        assert_eq!(DateTime::try_from(theirs).unwrap().to_string(), text);
        let text = "-P1Y14M3DT90M0.25S";
        let span = Span::try_from(text.parse::<Duration>().unwrap()).unwrap();
        assert_eq!(Duration::from(span).to_string(), text);
        assert!(Timestamp::try_from(date_time("2024-01-01T00:00:00.0000000001Z")).is_err());
    }

    #[test]
    fn years_that_the_versions_of_xsd_number_differently_are_refused() {
        for text in ["0000-06-01", "-0001-06-01"] {
            assert!(civil::Date::try_from(text.parse::<Date>().unwrap()).is_err());
        }
        assert!(Date::try_from(civil::date(0, 6, 1)).is_err());
    }

    #[test]
    fn order_agrees_with_jiff() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..2000 {
            let new_year = civil::date(random.i16(2..3000), 1, 1)
                .to_zoned_datetime(TimeZone::UTC)
                .unwrap()
                .timestamp();
            let [a, b] = [(); 2].map(|()| {
                let instant = new_year + SignedDuration::from_hours(random.i64(-20..20));
                instant.to_zoned_datetime(TimeZone::fixed(
                    Offset::from_hours(random.i8(-14..=14)).unwrap(),
                ))
            });
            let ours = DateTime::try_from(&a)
                .unwrap()
                .partial_cmp(&DateTime::try_from(&b).unwrap());
            assert_eq!(ours, Some(a.timestamp().cmp(&b.timestamp())), "{a} {b}");
        }
    }
}
