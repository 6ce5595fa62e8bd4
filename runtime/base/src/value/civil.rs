//! The one calendar: the Gregorian, continued backwards through a year zero.

/// The calendar repeats every 400 years, which have so many months and days.
pub const CYCLE_MONTHS: i64 = 4800;
pub const CYCLE_DAYS: i64 = 146_097;
pub const DAY_SECONDS: i64 = 86_400;
/// From 0000-03-01 to 1970-01-01.
const EPOCH_DAYS: i64 = 719_468;

/// The days from 1970 to the first day of a month. A thirteenth month is the next January.
#[inline]
pub fn days_before(year: i64, month: i64) -> i64 {
    // Years are counted from March, so that a leap day comes last.
    let months = year * 12 + month - 3;
    let (year, month) = (months.div_euclid(12), months.rem_euclid(12));
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    year * 365 + leap_days + (153 * month + 2) / 5 - EPOCH_DAYS
}

pub fn month_length(year: i64, month: i64) -> i64 {
    days_before(year, month + 1) - days_before(year, month)
}

/// The year, month and day that lie so many days after 1970-01-01.
pub fn date_of(days: i64) -> (i64, i64, i64) {
    // The estimate is at most one year off, either way.
    let estimate = 1970 + (days * 400).div_euclid(CYCLE_DAYS);
    let has_begun = |year, month| days_before(year, month) <= days;
    let year = (estimate..=estimate + 1).rfind(|&year| has_begun(year, 1));
    let year = year.unwrap_or(estimate - 1);
    let month = (1..=12).rfind(|&month| has_begun(year, month)).unwrap_or(1);
    (year, month, days - days_before(year, month) + 1)
}
