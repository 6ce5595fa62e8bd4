//! From the system's clock to `xs:dateTime`.

use std::time::{SystemTime, UNIX_EPOCH};

use super::year::{days_in_months, is_leap};
use super::{DateTime, does_not_fit};
use crate::Error;

const NANOSECONDS: i128 = 1_000_000_000;
const DAY: i128 = 24 * 60 * 60;
/// The calendar repeats after 400 years, which have this many days.
const CYCLE: i128 = 146_097;
const DAYS_FROM_1970_TO_2000: i128 = 10_957;

/// In UTC. Fails before the year 1.
impl TryFrom<SystemTime> for DateTime {
    type Error = Error;

    fn try_from(time: SystemTime) -> Result<Self, Error> {
        let since_1970 = match time.duration_since(UNIX_EPOCH) {
            Ok(after) => after.as_nanos() as i128,
            Err(before) => -(before.duration().as_nanos() as i128),
        };
        let seconds = since_1970.div_euclid(NANOSECONDS);
        let days = seconds.div_euclid(DAY) - DAYS_FROM_1970_TO_2000;
        let (mut year, mut day) = (0, days.rem_euclid(CYCLE) as u32);
        while let Some(rest) = day.checked_sub(365 + u32::from(is_leap(year))) {
            (year, day) = (year + 1, rest);
        }
        let days_before = |month: u8| days_in_months(month - 1, is_leap(year));
        let month = (1..=12)
            .rfind(|&month| days_before(month) <= day)
            .unwrap_or(1);
        let day = (day - days_before(month) + 1) as u8;
        let year = i32::try_from(2000 + 400 * days.div_euclid(CYCLE) + i128::from(year));
        let Ok(year @ 1..) = year else {
            return Err(does_not_fit(&format!("{time:?}"), "xs:dateTime"));
        };
        let clock = seconds.rem_euclid(DAY);
        let [hour, minute, second] =
            [clock / 3600, clock / 60 % 60, clock % 60].map(|part| part as u8);
        Self::new(year, month, day, hour, minute, second)?
            .with_nanosecond(since_1970.rem_euclid(NANOSECONDS) as u32)?
            .with_offset_minutes(0)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn gives_the_calendar_date_on_both_sides_of_1970() {
        let shown = |time: SystemTime| DateTime::try_from(time).unwrap().to_string();
        let seconds = Duration::from_secs;
        assert_eq!(
            shown(UNIX_EPOCH + seconds(951_868_799)),
            "2000-02-29T23:59:59Z"
        );
        assert_eq!(
            shown(UNIX_EPOCH + seconds(4_107_542_400)),
            "2100-03-01T00:00:00Z"
        );
        assert_eq!(
            shown(UNIX_EPOCH - Duration::from_millis(250)),
            "1969-12-31T23:59:59.75Z"
        );
    }
}
