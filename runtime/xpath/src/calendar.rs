//! Dates, times and durations as numbers that can be added. The implicit time zone is UTC.

use std::fmt::Write;

use super::exact::{Exact, Rounding};
use super::meter::{Outcome, fail};
use crate::value::Duration;
use crate::value::moment::{Form, Moment};

pub(super) const DAY: i64 = 86_400;
/// Years have at most this size, either way.
const LAST_YEAR: i64 = 99_999_999_999;
/// The calendar repeats every 400 years.
const CYCLE_DAYS: i64 = 146_097;
/// From 0000-03-01 to 1970-01-01.
const EPOCH_DAYS: i64 = 719_468;

/// A date and time. The fields that its type lacks are those of 1972-01-01T00:00:00.
#[derive(Debug, Clone)]
pub(super) struct Clock {
    /// Since 1970, on the clock of its own zone.
    pub seconds: Exact,
    /// In minutes ahead of UTC.
    pub zone: Option<i16>,
}

pub(super) struct Fields {
    pub year: i64,
    pub month: i64,
    pub day: i64,
    /// Since midnight.
    pub seconds: Exact,
}

/// A duration. Its parts never have opposite signs.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Period {
    pub months: i64,
    pub seconds: Exact,
}

/// The days from 1970 to the first day of a month. A thirteenth month is the next January.
fn days_before(year: i64, month: i64) -> i64 {
    // Years are counted from March, so that a leap day comes last.
    let months = year * 12 + month - 3;
    let (year, month) = (months.div_euclid(12), months.rem_euclid(12));
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    year * 365 + leap_days + (153 * month + 2) / 5 - EPOCH_DAYS
}

fn out_of_range<T>() -> Outcome<T> {
    fail(
        "FODT0001",
        "a date or duration is too large to calculate with",
    )
}

/// The whole days, hours and minutes in `seconds`, and the seconds that are left.
pub(super) fn split_seconds(seconds: &Exact) -> Outcome<[Exact; 4]> {
    let (mut parts, mut rest) = ([Exact::ZERO; 4], seconds.clone());
    for (part, unit) in parts.iter_mut().zip([DAY, 3600, 60].map(Exact::Whole)) {
        (*part, rest) = (rest.whole_quotient(&unit)?, rest.remainder(&unit)?);
    }
    parts[3] = rest;
    Ok(parts)
}

impl Fields {
    pub fn in_zone(&self, zone: Option<i16>) -> Outcome<Clock> {
        if !(-LAST_YEAR..=LAST_YEAR).contains(&self.year) {
            return out_of_range();
        }
        let midnight = Exact::Whole((days_before(self.year, self.month) + self.day - 1) * DAY);
        Ok(Clock {
            seconds: midnight.plus(&self.seconds)?,
            zone,
        })
    }
}

impl Clock {
    pub fn parse(text: &str, form: Form) -> Option<Outcome<Self>> {
        let moment = Moment::scan(text, form)?;
        let (year, [month, day, hour, minute, second], fraction, zone) = moment.parts();
        // Without a date, 24:00:00 has no next day to fall on.
        let hour = if form.day { hour } else { hour % 24 };
        let whole = (hour * 60 + minute) * 60 + second;
        let seconds = match fraction {
            [] => Exact::Whole(whole),
            _ => Exact::parse(&format!("{whole}.{}", String::from_utf8_lossy(fraction)))?,
        };
        Some(
            Fields {
                year: year.unwrap_or(i64::MAX),
                month,
                day,
                seconds,
            }
            .in_zone(zone),
        )
    }

    pub fn now() -> Self {
        let passed = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
        let seconds = format!("{}.{:03}", passed.as_secs(), passed.subsec_millis());
        Self {
            seconds: Exact::parse(&seconds).unwrap_or(Exact::ZERO),
            zone: Some(0),
        }
    }

    /// The seconds since 1970 in UTC.
    pub fn instant(&self) -> Outcome<Exact> {
        self.seconds
            .minus(&Exact::Whole(i64::from(self.zone.unwrap_or(0)) * 60))
    }

    pub fn fields(&self) -> Outcome<Fields> {
        let whole = self.seconds.rounded(0, Rounding::Down)?.to_i64();
        let Some(days) = whole.map(|whole| whole.div_euclid(DAY)) else {
            return out_of_range();
        };
        // The estimate is at most one year off, either way.
        let estimate = 1970 + (days * 400).div_euclid(CYCLE_DAYS);
        let started = |year, month| days_before(year, month) <= days;
        let year = (estimate - 1..=estimate + 1).rfind(|&year| started(year, 1));
        let Some(year) = year.filter(|year| year.abs() <= LAST_YEAR) else {
            return out_of_range();
        };
        let month = (1..=12).rfind(|&month| started(year, month)).unwrap_or(1);
        let seconds = self.seconds.minus(&Exact::Whole(days * DAY))?;
        Ok(Fields {
            year,
            month,
            day: days - days_before(year, month) + 1,
            seconds,
        })
    }

    /// Without the fields that `form` lacks.
    pub fn narrowed(&self, form: Form) -> Outcome<Self> {
        let Fields {
            year,
            month,
            day,
            seconds,
        } = self.fields()?;
        let fields = Fields {
            year: if form.year { year } else { 1972 },
            month: if form.month { month } else { 1 },
            day: if form.day { day } else { 1 },
            seconds: if form.time { seconds } else { Exact::ZERO },
        };
        fields.in_zone(self.zone)
    }

    /// A day that the new month lacks becomes its last.
    pub fn plus(&self, period: &Period) -> Outcome<Self> {
        let mut fields = self.fields()?;
        let months = (fields.year * 12 + fields.month - 1).saturating_add(period.months);
        let (year, month) = (months.div_euclid(12), months.rem_euclid(12) + 1);
        if year.abs() > LAST_YEAR {
            return out_of_range();
        }
        fields.day = fields
            .day
            .min(days_before(year, month + 1) - days_before(year, month));
        (fields.year, fields.month) = (year, month);
        fields.seconds = fields.seconds.plus(&period.seconds)?;
        fields.in_zone(self.zone)
    }

    pub fn spell(&self, form: Form) -> Outcome<String> {
        let Fields {
            year,
            month,
            day,
            seconds,
        } = self.fields()?;
        let [_, hour, minute, second] = split_seconds(&seconds)?;
        let pad = |part: Exact| format!("{}{part}", if part < Exact::Whole(10) { "0" } else { "" });
        let year = format!("{}{:04}", if year < 0 { "-" } else { "" }, year.abs());
        let mut text = match (form.year, form.month, form.day) {
            (true, true, true) => format!("{year}-{month:02}-{day:02}"),
            (true, true, false) => format!("{year}-{month:02}"),
            (true, false, _) => year,
            (false, true, true) => format!("--{month:02}-{day:02}"),
            (false, true, false) => format!("--{month:02}"),
            (false, false, true) => format!("---{day:02}"),
            (false, false, false) => String::new(),
        };
        if form.time {
            text += if form.day { "T" } else { "" };
            text += &[hour, minute, second].map(pad).join(":");
        }
        match self
            .zone
            .map(|zone| (if zone < 0 { '-' } else { '+' }, zone.abs()))
        {
            None => {}
            Some((_, 0)) => text.push('Z'),
            Some((sign, size)) => _ = write!(text, "{sign}{:02}:{:02}", size / 60, size % 60),
        }
        Ok(text)
    }
}

impl Period {
    pub fn of_seconds(seconds: Exact) -> Self {
        Self { months: 0, seconds }
    }

    pub fn of_months(months: &Exact) -> Outcome<Self> {
        match months.to_i64().filter(|months| *months != i64::MIN) {
            Some(months) => Ok(Self {
                months,
                seconds: Exact::ZERO,
            }),
            None => out_of_range(),
        }
    }

    pub fn of(duration: &Duration) -> Outcome<Self> {
        let sign = if duration.is_negative() { -1 } else { 1 };
        let sum = |parts: &[(String, i64)]| {
            parts.iter().try_fold(Exact::ZERO, |sum, (count, unit)| {
                let count = Exact::parse(count).unwrap_or(Exact::ZERO);
                sum.plus(&count.times(&Exact::Whole(sign * unit))?)
            })
        };
        let months = sum(&[
            (duration.years().to_string(), 12),
            (duration.months().to_string(), 1),
        ])?;
        let seconds = sum(&[
            (duration.days().to_string(), DAY),
            (duration.hours().to_string(), 3600),
            (duration.minutes().to_string(), 60),
            (duration.seconds().to_string(), 1),
        ])?;
        Ok(Self {
            seconds,
            ..Self::of_months(&months)?
        })
    }

    pub fn negated(&self) -> Outcome<Self> {
        Ok(Self {
            months: -self.months,
            seconds: Exact::ZERO.minus(&self.seconds)?,
        })
    }

    /// `zero` is how the type spells no time at all.
    pub fn spell(&self, zero: &str) -> Outcome<String> {
        if self.months < 0 || self.seconds < Exact::ZERO {
            return Ok(format!("-{}", self.negated()?.spell(zero)?));
        }
        let [days, hours, minutes, seconds] = split_seconds(&self.seconds)?;
        let [years, months] = [self.months / 12, self.months % 12].map(Exact::Whole);
        let join = |parts: [Exact; 3], letters: &str| -> String {
            let given = parts
                .iter()
                .zip(letters.chars())
                .filter(|(part, _)| !part.is_zero());
            given
                .map(|(part, letter)| format!("{part}{letter}"))
                .collect()
        };
        let date = join([years, months, days], "YMD");
        let time = join([hours, minutes, seconds], "HMS");
        Ok(match (date.is_empty(), time.is_empty()) {
            (true, true) => zero.to_owned(),
            (_, true) => format!("P{date}"),
            (_, false) => format!("P{date}T{time}"),
        })
    }
}
