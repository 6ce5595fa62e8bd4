//! Functions on dates, times and durations.

use super::call::{Call, Definition, all, one};
use crate::atomic::{Atomic, Value};
use crate::calendar::{Clock, Period, split_seconds};
use crate::exact::{Bounded, Exact};
use crate::meter::{Outcome, fail};
use crate::sequence::Sequence;
use crate::types::AtomicType as Type;

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Years,
    Months,
    Days,
    Hours,
    Minutes,
    Seconds,
}

pub(super) const FUNCTIONS: &[Definition] = &[
    ("years-from-duration", "duration?", |call| {
        part(call, Part::Years)
    }),
    ("months-from-duration", "duration?", |call| {
        part(call, Part::Months)
    }),
    ("days-from-duration", "duration?", |call| {
        part(call, Part::Days)
    }),
    ("hours-from-duration", "duration?", |call| {
        part(call, Part::Hours)
    }),
    ("minutes-from-duration", "duration?", |call| {
        part(call, Part::Minutes)
    }),
    ("seconds-from-duration", "duration?", |call| {
        part(call, Part::Seconds)
    }),
    ("year-from-dateTime", "dateTime?", |call| {
        part(call, Part::Years)
    }),
    ("month-from-dateTime", "dateTime?", |call| {
        part(call, Part::Months)
    }),
    ("day-from-dateTime", "dateTime?", |call| {
        part(call, Part::Days)
    }),
    ("hours-from-dateTime", "dateTime?", |call| {
        part(call, Part::Hours)
    }),
    ("minutes-from-dateTime", "dateTime?", |call| {
        part(call, Part::Minutes)
    }),
    ("seconds-from-dateTime", "dateTime?", |call| {
        part(call, Part::Seconds)
    }),
    ("year-from-date", "date?", |call| part(call, Part::Years)),
    ("month-from-date", "date?", |call| part(call, Part::Months)),
    ("day-from-date", "date?", |call| part(call, Part::Days)),
    ("hours-from-time", "time?", |call| part(call, Part::Hours)),
    ("minutes-from-time", "time?", |call| {
        part(call, Part::Minutes)
    }),
    ("seconds-from-time", "time?", |call| {
        part(call, Part::Seconds)
    }),
    ("timezone-from-dateTime", "dateTime?", timezone),
    ("timezone-from-date", "date?", timezone),
    ("timezone-from-time", "time?", timezone),
    (
        "adjust-dateTime-to-timezone",
        "dateTime? | dayTimeDuration?",
        |call| adjust(call, Type::DateTime),
    ),
    (
        "adjust-date-to-timezone",
        "date? | dayTimeDuration?",
        |call| adjust(call, Type::Date),
    ),
    (
        "adjust-time-to-timezone",
        "time? | dayTimeDuration?",
        |call| adjust(call, Type::Time),
    ),
    ("dateTime", "date? time?", date_time),
    ("current-dateTime", "", |call| {
        as_type(
            call.session.now.get_or_init(Clock::now),
            Type::DateTimeStamp,
        )
    }),
    ("current-date", "", |call| {
        as_type(call.session.now.get_or_init(Clock::now), Type::Date)
    }),
    ("current-time", "", |call| {
        as_type(call.session.now.get_or_init(Clock::now), Type::Time)
    }),
    ("implicit-timezone", "", |_| one(offset(0))),
];

fn clock<'c>(call: &'c Call, place: usize) -> Option<&'c Clock> {
    match call.value(place)? {
        Value::Clock(clock) => Some(clock),
        _ => None,
    }
}

fn as_type(clock: &Clock, ty: Type) -> Outcome<Sequence> {
    let narrowed = ty.form().map(|form| clock.narrowed(form)).transpose()?;
    all(narrowed.map(|clock| Atomic::new(ty, Value::Clock(clock))))
}

fn part(call: &mut Call, part: Part) -> Outcome<Sequence> {
    let (year, month, days, seconds) = match call.value(0) {
        Some(Value::Period(period)) => (
            period.months / 12,
            period.months % 12,
            None,
            period.seconds.clone(),
        ),
        Some(Value::Clock(clock)) => {
            let fields = clock.fields()?;
            (
                fields.year,
                fields.month,
                Some(Exact::Whole(fields.day)),
                fields.seconds,
            )
        }
        _ => return Ok(Sequence::Empty),
    };
    let [whole_days, hours, minutes, seconds] = split_seconds(&seconds)?;
    let parts = [
        Exact::Whole(year),
        Exact::Whole(month),
        days.unwrap_or(whole_days),
        hours,
        minutes,
        seconds,
    ];
    let ty = if part == Part::Seconds {
        Type::Decimal
    } else {
        Type::Integer
    };
    one(Atomic::new(ty, Value::Exact(parts[part as usize].clone())))
}

fn offset(minutes: i16) -> Atomic {
    let period = Period::of_seconds(Exact::Whole(i64::from(minutes) * 60));
    Atomic::new(Type::DayTimeDuration, Value::Period(period))
}

fn timezone(call: &mut Call) -> Outcome<Sequence> {
    all(clock(call, 0).and_then(|clock| clock.zone).map(offset))
}

fn adjust(call: &mut Call, ty: Type) -> Outcome<Sequence> {
    let Some(clock) = clock(call, 0) else {
        return Ok(Sequence::Empty);
    };
    let zone = match call.value(1) {
        Some(Value::Period(period)) => match period.seconds.to_i64() {
            Some(seconds @ -50_400..=50_400) if seconds % 60 == 0 => Some((seconds / 60) as i16),
            _ => {
                return fail(
                    "FODT0003",
                    "a time zone has whole minutes, and 14 hours at most",
                );
            }
        },
        _ => (call.arguments.len() == 1).then_some(0),
    };
    let shift = zone
        .zip(clock.zone)
        .map_or(0, |(new, old)| i64::from(new - old) * 60);
    as_type(
        &Clock {
            seconds: clock.seconds.plus(&Exact::Whole(shift))?,
            zone,
        },
        ty,
    )
}

fn date_time(call: &mut Call) -> Outcome<Sequence> {
    let (Some(date), Some(time)) = (clock(call, 0), clock(call, 1)) else {
        return Ok(Sequence::Empty);
    };
    if date
        .zone
        .zip(time.zone)
        .is_some_and(|(this, that)| this != that)
    {
        return fail(
            "FORG0008",
            "the date and the time have different time zones",
        );
    }
    let seconds = date.seconds.plus(&time.fields()?.seconds)?;
    as_type(
        &Clock {
            seconds,
            zone: date.zone.or(time.zone),
        },
        Type::DateTime,
    )
}
