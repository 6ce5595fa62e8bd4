//! Dates, times and durations as numbers that can be added. The implicit time zone is UTC.

use super::exact::{Bounded, Exact, Rounding};
use super::meter::{Outcome, fail};
use crate::value::civil::{DAY_SECONDS as DAY, date_of, days_before, month_length};
use crate::value::moment::{Form, LAST_YEAR, Moment};
use crate::value::{Duration, duration};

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
        let zone = moment.offset_minutes();
        let clock = moment.seconds(form).map(|seconds| Self { seconds, zone });
        Some(clock.map_or_else(out_of_range, Ok))
    }

    pub fn now() -> Self {
        let passed = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
        Self {
            seconds: Exact::new(passed.as_millis() as i128, 3),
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
        let (year, month, day) = date_of(days);
        if year.abs() > LAST_YEAR {
            return out_of_range();
        }
        let seconds = self.seconds.minus(&Exact::Whole(days * DAY))?;
        Ok(Fields {
            year,
            month,
            day,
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
        fields.day = fields.day.min(month_length(year, month));
        (fields.year, fields.month) = (year, month);
        fields.seconds = fields.seconds.plus(&period.seconds)?;
        fields.in_zone(self.zone)
    }

    pub fn spell(&self, form: Form) -> Outcome<String> {
        let moment = Moment::at(&self.seconds, self.zone).map_or_else(out_of_range, Ok)?;
        let mut text = String::new();
        moment.write_to(form, &mut text);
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

    pub fn parse(text: &str) -> Option<Outcome<Self>> {
        let fields = duration::Fields::scan(text)?;
        let seconds = fields.seconds();
        Some(Self::of_months(&fields.months()).map(|period| Self { seconds, ..period }))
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
        Ok(match self.months == 0 && self.seconds.is_zero() {
            true => zero.to_owned(),
            false => {
                Duration::from_fields([years, months, days, hours, minutes, seconds]).to_string()
            }
        })
    }
}
