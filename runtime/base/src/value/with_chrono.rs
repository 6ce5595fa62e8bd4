//! Exact conversions to and from `chrono`.

use chrono::{
    Datelike, FixedOffset, Months, NaiveDate, NaiveDateTime, NaiveTime, Offset, TimeDelta,
    TimeZone, Timelike, Utc,
};

use super::foreign::{LocalFields, exact_conversions, offset_seconds, with_sign};
use super::{Date, DateTime, Duration, Time};

fn to_naive(fields: LocalFields) -> Option<NaiveDateTime> {
    let date = NaiveDate::from_ymd_opt(fields.year, fields.month.into(), fields.day.into())?;
    let [hour, minute, second] = [fields.hour, fields.minute, fields.second].map(u32::from);
    date.and_hms_nano_opt(hour, minute, second, fields.nanosecond)
}

/// chrono holds a leap second as a fraction of a second or more, which our types then refuse.
fn fields_of(value: NaiveDateTime) -> LocalFields {
    LocalFields {
        year: value.year(),
        month: value.month() as u8,
        day: value.day() as u8,
        hour: value.hour() as u8,
        minute: value.minute() as u8,
        second: value.second() as u8,
        nanosecond: value.nanosecond(),
    }
}

fn to_zoned(value: &DateTime) -> Option<chrono::DateTime<FixedOffset>> {
    let offset = FixedOffset::east_opt(offset_seconds(value)?)?;
    let local = to_naive(LocalFields::of(&value.0)?)?;
    local.and_local_timezone(offset).single()
}

fn from_zoned<Tz: TimeZone>(value: &chrono::DateTime<Tz>) -> Option<DateTime> {
    let offset = value.offset().fix();
    // `naive_local` would panic at the ends of chrono's range.
    let local = value.naive_utc().checked_add_offset(offset)?;
    fields_of(local).zoned(offset.local_minus_utc())
}

fn time_delta(value: &Duration) -> Option<TimeDelta> {
    let size = TimeDelta::from_std(value.fixed_size()?).ok()?;
    Some(with_sign(size, value.is_negative()))
}

fn months(value: &Duration) -> Option<Months> {
    let years = u32::try_from(value.years()).ok()?;
    let count = (years.checked_mul(12)?).checked_add(value.months().try_into().ok()?)?;
    Some(Months::new(count)).filter(|&months| Duration::from(months) == *value)
}

exact_conversions! {
    "{}";
    /// Fails if there is a time zone; [`DateTime::without_offset`] drops it.
    DateTime => NaiveDateTime as "chrono::NaiveDateTime",
        |value| to_naive(LocalFields::of_unzoned(&value.0)?);
    /// Fails if there is a time zone; [`Date::without_offset`] drops it.
    Date => NaiveDate as "chrono::NaiveDate",
        |value| Some(to_naive(LocalFields::of_unzoned(&value.0)?)?.date());
    /// Fails if there is a time zone; [`Time::without_offset`] drops it.
    Time => NaiveTime as "chrono::NaiveTime",
        |value| Some(to_naive(LocalFields::of_unzoned(&value.0)?)?.time());
    /// Fails if there is no time zone; [`DateTime::with_offset_minutes`] gives one.
    DateTime => chrono::DateTime<FixedOffset> as "chrono::DateTime<FixedOffset>", to_zoned;
    /// The same instant. Fails if there is no time zone; [`DateTime::with_offset_minutes`] gives one.
    DateTime => chrono::DateTime<Utc> as "chrono::DateTime<Utc>",
        |value| Some(to_zoned(value)?.to_utc());
    /// Fails if there are years or months.
    Duration => TimeDelta as "chrono::TimeDelta", time_delta;
    /// Fails if the duration is negative, or has more than years and months.
    Duration => Months as "chrono::Months", months;
}

exact_conversions! {
    "{:?}";
    /// Fails before the year 1, and in a leap second.
    NaiveDateTime => DateTime as "xs:dateTime", |value| fields_of(*value).unzoned();
    /// Fails before the year 1.
    NaiveDate => Date as "xs:date",
        |value| Some(fields_of(value.and_time(NaiveTime::MIN)).unzoned()?.date());
    /// Fails in a leap second.
    NaiveTime => Time as "xs:time",
        |value| Some(fields_of(NaiveDate::default().and_time(*value)).unzoned()?.time());
    /// Keeps the offset, not the zone's name. Fails unless that is whole minutes, up to 14 hours.
    /// Also fails before the year 1, and in a leap second.
    chrono::DateTime<Tz> where Tz: TimeZone => DateTime as "xs:dateTime", from_zoned;
}

/// In seconds, such as `PT5400S`.
impl From<TimeDelta> for Duration {
    fn from(value: TimeDelta) -> Self {
        let size = std::time::Duration::new(
            value.num_seconds().unsigned_abs(),
            value.subsec_nanos().unsigned_abs(),
        );
        with_sign(size.into(), value < TimeDelta::zero())
    }
}

impl From<Months> for Duration {
    fn from(value: Months) -> Self {
        Self::new(0, value.as_u32().into(), 0, 0, 0, 0)
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::{Debug, Display};
    use std::str::FromStr;

    use super::*;

    type Zoned = chrono::DateTime<FixedOffset>;

    /// What `text` is after a trip to chrono's type and back. `None` if chrono's cannot hold it.
    fn trip<Ours, Theirs>(text: &str) -> Option<String>
    where
        Ours: FromStr<Err: Debug> + TryFrom<Theirs, Error: Debug> + Display + PartialEq + Clone,
        Theirs: TryFrom<Ours>,
    {
        let ours: Ours = text.parse().unwrap();
        let back = Ours::try_from(Theirs::try_from(ours.clone()).ok()?).unwrap();
        assert!(back == ours, "{text} became {back}");
        Some(back.to_string())
    }

    #[test]
    fn values_come_back_unchanged() {
        for text in [
            "0001-03-04T05:06:07.089-03:30",
            "12345-12-31T23:59:59.999999999+14:00",
        ] {
            assert_eq!(trip::<DateTime, Zoned>(text).unwrap(), text);
        }
        assert_eq!(trip::<Date, NaiveDate>("2024-02-29").unwrap(), "2024-02-29");
        assert_eq!(trip::<Time, NaiveTime>("05:06:07.5").unwrap(), "05:06:07.5");
        assert_eq!(
            trip::<Duration, TimeDelta>("-P1DT0.25S").unwrap(),
            "-PT86400.25S"
        );
        assert_eq!(trip::<Duration, Months>("P1Y2M").unwrap(), "P14M");
    }

    #[test]
    fn instants_agree_with_the_parser_of_chrono() {
        let text = "2024-02-29T23:20:00.5-09:30";
        let ours = Zoned::try_from(text.parse::<DateTime>().unwrap()).unwrap();
        let theirs = Zoned::parse_from_rfc3339(text).unwrap();
        assert_eq!((ours, ours.offset()), (theirs, theirs.offset()));
        let in_utc = trip::<DateTime, chrono::DateTime<Utc>>(text);
        assert_eq!(in_utc.unwrap(), "2024-03-01T08:50:00.5Z");
    }

    #[test]
    fn the_end_of_a_day_is_the_start_of_the_next() {
        for (day, next) in [
            ("2024-02-28", "2024-02-29"),
            ("2023-02-28", "2023-03-01"),
            ("2024-04-30", "2024-05-01"),
            ("2024-12-31", "2025-01-01"),
        ] {
            let back = trip::<DateTime, NaiveDateTime>(&format!("{day}T24:00:00"));
            assert_eq!(back.unwrap(), format!("{next}T00:00:00"));
        }
        assert_eq!(trip::<Time, NaiveTime>("24:00:00").unwrap(), "00:00:00");
    }

    #[test]
    fn zones_are_neither_dropped_nor_assumed() {
        assert_eq!(
            trip::<DateTime, NaiveDateTime>("2024-01-01T00:00:00Z"),
            None
        );
        assert_eq!(trip::<Date, NaiveDate>("2024-01-01+01:00"), None);
        assert_eq!(trip::<Time, NaiveTime>("12:00:00Z"), None);
        assert_eq!(trip::<DateTime, Zoned>("2024-01-01T00:00:00"), None);
    }

    #[test]
    fn what_chrono_would_change_is_refused() {
        assert_eq!(trip::<Time, NaiveTime>("00:00:00.0000000001"), None);
        assert!(trip::<Time, NaiveTime>("00:00:00.1000000000").is_some());
        for text in [
            "0000-06-01",
            "-0001-06-01",
            "300000-01-01",
            "4294969320-01-01",
        ] {
            assert_eq!(trip::<Date, NaiveDate>(text), None);
        }
        for text in ["P1M", "PT0.0000000001S", "PT9223372036854776S"] {
            assert_eq!(trip::<Duration, TimeDelta>(text), None);
        }
        for text in ["-P1M", "P1M1D", "P146097D", "P400000000Y"] {
            assert_eq!(trip::<Duration, Months>(text), None);
        }
    }

    #[test]
    fn what_xsd_lacks_is_refused() {
        let leap = Zoned::parse_from_rfc3339("2016-12-31T23:59:60Z").unwrap();
        let error = Time::try_from(leap.time()).unwrap_err();
        assert_eq!(error.value(), Some("23:59:60"));
        assert!(DateTime::try_from(leap).is_err());
        assert!(DateTime::try_from(leap.naive_utc()).is_err());
        assert!(Date::try_from(NaiveDate::from_ymd_opt(0, 6, 1).unwrap()).is_err());

        let east = |seconds| FixedOffset::east_opt(seconds).unwrap();
        for seconds in [30, 15 * 3600] {
            let zoned = chrono::DateTime::UNIX_EPOCH.with_timezone(&east(seconds));
            assert!(DateTime::try_from(zoned).is_err());
        }
        let past_the_end = chrono::DateTime::<Utc>::MAX_UTC.with_timezone(&east(3600));
        assert!(DateTime::try_from(past_the_end).is_err());
    }

    #[test]
    fn the_longest_deltas_fit() {
        for delta in [TimeDelta::MIN, TimeDelta::MAX] {
            assert_eq!(TimeDelta::try_from(Duration::from(delta)).unwrap(), delta);
        }
    }
}
