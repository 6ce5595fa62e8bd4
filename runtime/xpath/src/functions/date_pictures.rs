//! The functions `format-date`, `format-dateTime` and `format-time`, in English.

use super::call::{Call, one};
use crate::atomic::Value;
use crate::calendar::{Clock, Fields};
use crate::exact::{Bounded, Exact, Rounding};
use crate::meter::{Outcome, fail};
use crate::sequence::Sequence;
use crate::types::AtomicType;
use crate::value::civil::DAY_SECONDS as DAY;

const MONTHS: &str =
    "January February March April May June July August September October November December";
const WEEKDAYS: &str = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday";
/// The widest that a picture may make one component.
const WIDEST: usize = 100;

/// What stands between the brackets of `[MNn,*-3]`.
struct Marker<'m> {
    component: char,
    form: &'m str,
    /// `o` for an ordinal number, or `t` for a `Z` in place of a time zone of zero.
    variant: Option<char>,
    least: Option<usize>,
    most: Option<usize>,
}

impl<'m> Marker<'m> {
    fn parse(text: &'m str) -> Option<Self> {
        let component = text.chars().next().filter(char::is_ascii)?;
        let (form, width) = text[1..].rsplit_once(',').unwrap_or((&text[1..], "*"));
        let (least, most) = width.split_once('-').unwrap_or((width, "*"));
        let bound = |text: &str| match text {
            "*" => Some(None),
            _ => text
                .parse()
                .ok()
                .filter(|width| (1..=WIDEST).contains(width))
                .map(Some),
        };
        let plain = form
            .strip_suffix(['o', 't', 'c', 'a'])
            .filter(|plain| !plain.is_empty());
        Some(Self {
            component,
            form: match (plain.unwrap_or(form), component) {
                ("", 'm' | 's') => "01",
                ("", 'F') => "Nn",
                ("", 'P') => "n",
                ("", 'Z' | 'z') => "01:01",
                ("", _) => "1",
                (form, _) => form,
            },
            variant: plain.and(form.chars().last()),
            least: bound(least)?,
            most: bound(most)?,
        })
    }

    /// The least and the most digits, if the form is made of digits.
    fn digits(&self) -> Option<(usize, usize)> {
        let given = self.form.chars().filter(char::is_ascii_digit).count();
        let most = if self.form.len() > 1 {
            self.form.len()
        } else {
            usize::MAX
        };
        let is_number = given > 0
            && self
                .form
                .chars()
                .all(|own| own.is_ascii_digit() || own == '#');
        is_number.then(|| {
            (
                self.least.unwrap_or(given.min(WIDEST)),
                self.most.unwrap_or(most.max(self.least.unwrap_or(0))),
            )
        })
    }

    fn number(&self, number: i64) -> Option<String> {
        let (least, most) = self.digits()?;
        let mut text = format!("{:0least$}", number.abs());
        if self.component == 'Y' {
            text.drain(..text.len().saturating_sub(most));
        }
        Some(match (self.variant, number % 100, number % 10) {
            (Some('o'), 11..=13, _) | (Some('o'), _, 0 | 4..) => text + "th",
            (Some('o'), _, 1) => text + "st",
            (Some('o'), _, 2) => text + "nd",
            (Some('o'), ..) => text + "rd",
            _ => text,
        })
    }

    fn name(&self, name: &str) -> Option<String> {
        let name = format!(
            "{name:0$.1$}",
            self.least.unwrap_or(0),
            self.most.unwrap_or(WIDEST)
        );
        match self.form {
            "N" => Some(name.to_uppercase()),
            "n" => Some(name.to_lowercase()),
            "Nn" => Some(name),
            _ => None,
        }
    }

    /// `number` counts the `names` from 1.
    fn number_or_name(&self, number: i64, names: &str) -> Option<String> {
        self.number(number)
            .or_else(|| self.name(names.split(' ').nth(number as usize - 1)?))
    }

    fn fraction(&self, seconds: &Exact) -> Option<String> {
        let ((least, most), text) = (self.digits()?, seconds.to_string());
        let digits = text.split_once('.').map_or("", |own| own.1);
        Some(format!(
            "{:0<least$}",
            digits[..digits.len().min(most)].trim_end_matches('0')
        ))
    }

    fn zone(&self, zone: Option<i16>) -> Option<String> {
        let Some(zone) = zone.filter(|zone| *zone != 0 || self.variant != Some('t')) else {
            return Some(zone.map_or("", |_| "Z").to_owned());
        };
        let (hours, minutes) = (zone.abs() / 60, zone.abs() % 60);
        let digits = match self
            .form
            .replace(|own: char| own.is_ascii_digit(), "0")
            .as_str()
        {
            form @ ("0" | "00") if minutes == 0 => format!("{hours:0width$}", width = form.len()),
            "0" | "0:00" => format!("{hours}:{minutes:02}"),
            "00" | "00:00" => format!("{hours:02}:{minutes:02}"),
            "000" => format!("{hours}{minutes:02}"),
            "0000" => format!("{hours:02}{minutes:02}"),
            _ => return None,
        };
        let (prefix, sign) = (
            if self.component == 'z' { "GMT" } else { "" },
            if zone < 0 { '-' } else { '+' },
        );
        Some(format!("{prefix}{sign}{digits}"))
    }

    /// `None` if the component or its form is unknown.
    fn show(&self, clock: &Clock) -> Outcome<Option<String>> {
        let whole = |seconds: &Exact| {
            seconds
                .rounded(0, Rounding::Down)
                .map(|own| own.to_i64().unwrap_or(0))
        };
        let (fields, day) = (clock.fields()?, whole(&clock.seconds)?.div_euclid(DAY));
        let (second, weekday) = (whole(&fields.seconds)?, (day + 3).rem_euclid(7) + 1);
        // A week belongs to the year and the month of its Thursday.
        let thursday = Clock {
            seconds: Exact::Whole((day + 4 - weekday).saturating_mul(DAY)),
            zone: None,
        };
        let day_of_year = |clock: &Clock| {
            let first = Fields {
                month: 1,
                day: 1,
                seconds: Exact::ZERO,
                ..clock.fields()?
            }
            .in_zone(None)?;
            Ok::<_, crate::Error>((whole(&clock.seconds)? - whole(&first.seconds)?) / DAY + 1)
        };
        Ok(match self.component {
            'Y' => self.number(fields.year),
            'M' => self.number_or_name(fields.month, MONTHS),
            'D' => self.number(fields.day),
            'd' => self.number(day_of_year(clock)?),
            'F' => self.number_or_name(weekday, WEEKDAYS),
            'W' => self.number((day_of_year(&thursday)? + 6) / 7),
            'w' => self.number((thursday.fields()?.day + 6) / 7),
            'H' => self.number(second / 3600),
            'h' => self.number((second / 3600 + 11) % 12 + 1),
            'P' if self.most.is_some_and(|most| most < 4) => {
                self.name(if second < DAY / 2 { "Am" } else { "Pm" })
            }
            'P' => self.name(if second < DAY / 2 { "A.M." } else { "P.M." }),
            'm' => self.number(second / 60 % 60),
            's' => self.number(second % 60),
            'f' => self.fraction(&fields.seconds),
            'Z' | 'z' => self.zone(clock.zone),
            _ => None,
        })
    }
}

pub(super) fn format(call: &mut Call) -> Outcome<Sequence> {
    call.meter
        .reserve(call.text(1).len().saturating_mul(WIDEST))?;
    let Some((value, Value::Clock(clock))) = call.atomic(0).zip(call.value(0)) else {
        return Ok(Sequence::Empty);
    };
    let is_english = matches!(call.text(2).split('-').next(), Some("" | "en"));
    if !is_english || !matches!(call.text(3), "" | "AD" | "ISO") || !call.text(4).is_empty() {
        return fail(
            "FOFD1340",
            "dates are formatted only in English, in the Gregorian calendar, and for no place",
        );
    }
    let lacking = match value.ty {
        AtomicType::Date => "HhPmsf",
        AtomicType::Time => "YMDdFWw",
        _ => "",
    };
    let (mut rest, mut text) = (call.text(1), String::new());
    while let Some(bracket) = rest.find(['[', ']']) {
        text.push_str(&rest[..bracket]);
        rest = &rest[bracket..];
        if rest.starts_with("[[") || rest.starts_with("]]") {
            text.push_str(&rest[..1]);
            rest = &rest[2..];
            continue;
        }
        let Some((inner, after)) = rest.strip_prefix('[').and_then(|own| own.split_once(']'))
        else {
            return fail(
                "FOFD1340",
                "a bracket in the picture of a date has no partner",
            );
        };
        let inner: String = inner.split_ascii_whitespace().collect();
        let marker = Marker::parse(&inner).filter(|own| !lacking.contains(own.component));
        match marker.map(|own| own.show(clock)).transpose()?.flatten() {
            Some(shown) => text.push_str(&shown),
            None => {
                return fail(
                    "FOFD1340",
                    format!("`[{inner}]` is not supported for an xs:{}", value.ty.name()),
                );
            }
        }
        rest = after;
    }
    one(text + rest)
}
