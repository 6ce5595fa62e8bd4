//! Exact conversions to and from `jiff`.

use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Span, Timestamp, ZonedDateTime, civil};

use super::exact::Exact;
use super::foreign::{LocalFields, exact_conversions, offset_seconds, with_sign};
use super::moment::Moment;
use super::{Date, DateTime, Duration, Integer, Time};

fn to_civil(fields: LocalFields) -> Option<civil::DateTime> {
    let year = fields.year.try_into().ok()?;
    let date = civil::Date::new(year, fields.month as i8, fields.day as i8).ok()?;
    let [hour, minute, second] = [fields.hour, fields.minute, fields.second].map(|n| n as i8);
    let time = civil::Time::new(hour, minute, second, fields.nanosecond as i32).ok()?;
    Some(date.to_datetime(time))
}

fn fields_of(value: civil::DateTime) -> LocalFields {
    LocalFields {
        year: value.year().into(),
        month: value.month() as u8,
        day: value.day() as u8,
        hour: value.hour() as u8,
        minute: value.minute() as u8,
        second: value.second() as u8,
        nanosecond: value.subsec_nanosecond() as u32,
    }
}

fn to_zoned(value: &DateTime) -> Option<ZonedDateTime> {
    let offset = Offset::from_seconds(offset_seconds(value)?).ok()?;
    let local = to_civil(LocalFields::of(&value.0)?)?;
    local.to_zoned_datetime(TimeZone::fixed(offset)).ok()
}

fn from_zoned(value: &ZonedDateTime) -> Option<DateTime> {
    fields_of(value.datetime()).zoned(value.offset().seconds())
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
    Some(with_sign(span, value.is_negative()))
}

fn signed_duration(value: &Duration) -> Option<SignedDuration> {
    let size = SignedDuration::try_from(value.fixed_size()?).ok()?;
    Some(with_sign(size, value.is_negative()))
}

exact_conversions! {
    "{}";
    /// Fails if there is a time zone; [`DateTime::without_offset`] drops it.
    DateTime => civil::DateTime as "jiff::civil::DateTime",
        |value| to_civil(LocalFields::of_unzoned(&value.0)?);
    /// Fails if there is a time zone; [`Date::without_offset`] drops it.
    Date => civil::Date as "jiff::civil::Date",
        |value| Some(to_civil(LocalFields::of_unzoned(&value.0)?)?.date());
    /// Fails if there is a time zone; [`Time::without_offset`] drops it.
    Time => civil::Time as "jiff::civil::Time",
        |value| Some(to_civil(LocalFields::of_unzoned(&value.0)?)?.time());
    /// Fails if there is no time zone; [`DateTime::with_offset_minutes`] gives one.
    DateTime => ZonedDateTime as "jiff::ZonedDateTime", to_zoned;
    /// Fails if there is no time zone; [`DateTime::with_offset_minutes`] gives one.
    DateTime => Timestamp as "jiff::Timestamp", |value| Some(to_zoned(value)?.timestamp());
    /// Keeps the fields.
    Duration => Span as "jiff::Span", span;
    /// Fails if there are years or months.
    Duration => SignedDuration as "jiff::SignedDuration", signed_duration;

    /// Fails before the year 1.
    civil::DateTime => DateTime as "xs:dateTime", |value| fields_of(*value).unzoned();
    /// Fails before the year 1.
    civil::Date => Date as "xs:date", |value| Some(fields_of((*value).into()).unzoned()?.date());
    /// Keeps the offset, not the zone's name. Fails unless that is whole minutes, up to 14 hours.
    ZonedDateTime => DateTime as "xs:dateTime", from_zoned;
    /// In UTC.
    Timestamp => DateTime as "xs:dateTime",
        |value| from_zoned(&value.to_zoned_datetime(TimeZone::UTC));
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
        with_sign(unsigned, span.is_negative())
    }
}

impl From<SignedDuration> for Duration {
    fn from(value: SignedDuration) -> Self {
        with_sign(value.unsigned_abs().into(), value.is_negative())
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
