//! XSD's date and time types.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use super::moment::{Form, Moment, Zone};
use super::small_bytes::SmallBytes;
use super::year::Year;
use super::{Decimal, Integer, misspelt};
use crate::value::Lexical;
use crate::{Error, chars};

const NANOSECOND_DIGITS: usize = 9;

/// The fraction of the types that have no time of day.
#[derive(Debug, Clone, Copy)]
pub(super) struct NoFraction;

impl AsRef<[u8]> for NoFraction {
    fn as_ref(&self) -> &[u8] {
        &[]
    }
}

impl From<&[u8]> for NoFraction {
    fn from(_: &[u8]) -> Self {
        Self
    }
}

/// The first nine digits of a fraction of a second, as nanoseconds.
pub(super) fn nanoseconds(fraction: &[u8]) -> u32 {
    let digit = |place| {
        fraction
            .get(place)
            .map_or(0, |digit| u32::from(digit - b'0'))
    };
    (0..NANOSECOND_DIGITS).fold(0, |sum, place| sum * 10 + digit(place))
}

#[cold]
fn out_of_range(what: &str) -> Error {
    Error::invalid(
        "cvc-datatype-valid.1.2.1",
        format!("there is no such {what}"),
    )
}

macro_rules! accessor {
    (year) => {
        /// The year, which may have any number of digits. The year before 1 is −1 in XSD 1.0,
        /// and 0 in XSD 1.1.
        pub fn year(&self) -> Integer {
            self.0.year.to_integer()
        }
    };
    (month) => {
        /// The month, from 1 to 12.
        pub fn month(&self) -> u8 {
            self.0.month
        }
    };
    (day) => {
        /// The day of the month, from 1 to 31.
        pub fn day(&self) -> u8 {
            self.0.day
        }
    };
    (hour) => {
        /// The hour, from 0 to 23, or 24 in `24:00:00`, the end of the day.
        pub fn hour(&self) -> u8 {
            self.0.hour
        }
    };
    (minute) => {
        /// The minute, from 0 to 59.
        pub fn minute(&self) -> u8 {
            self.0.minute
        }
    };
    (second) => {
        /// The whole second, from 0 to 59.
        pub fn second(&self) -> u8 {
            self.0.second
        }

        /// The fraction of the second in nanoseconds, rounded down.
        pub fn nanosecond(&self) -> u32 {
            nanoseconds(self.0.fraction.as_ref())
        }

        /// The exact fraction of the second.
        pub fn fraction(&self) -> Decimal {
            let digits = String::from_utf8_lossy(self.0.fraction.as_ref());
            format!("0.{digits}").parse().unwrap_or_default()
        }

        /// Replaces the fraction of the second.
        ///
        /// # Errors
        /// If `nanosecond` is a whole second or more, or the time would pass `24:00:00`.
        pub fn with_nanosecond(mut self, nanosecond: u32) -> Result<Self, Error> {
            let digits = format!("{nanosecond:09}");
            self.0.fraction = digits.trim_end_matches('0').as_bytes().into();
            match digits.len() == NANOSECOND_DIGITS && self.0.is_in_range() {
                true => Ok(self),
                false => {
                    Err(out_of_range("fraction of a second").with_value(nanosecond.to_string()))
                }
            }
        }
    };
}

macro_rules! field_value {
    (year, $value:expr) => {
        Year::new($value.into())
    };
    ($other:ident, $value:expr) => {
        $value
    };
}

macro_rules! calendar_type {
    ($(#[$doc:meta])* $name:ident($fraction:ty) as $form:ident { $($field:ident: $type:ty),* }) => {
        $(#[$doc])*
        ///
        /// It keeps its time zone, or the absence of one. Values compare as XSD has it: by the
        /// instant they start at. One with a zone never equals one without, and the two are
        /// unordered when they are within 14 hours of each other.
        #[derive(Clone)]
        pub struct $name(pub(super) Moment<$fraction>);

        impl $name {
            /// A value without a time zone.
            ///
            /// # Errors
            /// If a field is out of range.
            pub fn new($($field: $type),*) -> Result<Self, Error> {
                let moment = Moment { $($field: field_value!($field, $field),)* ..Moment::START };
                if !moment.is_in_range() {
                    let fields = [$(format!("{} {}", stringify!($field), $field)),*];
                    let what = format!("xs:{}", Lexical::$name.name());
                    return Err(out_of_range(&what).with_value(fields.join(", ")));
                }
                Ok(Self(moment.map_fraction(Into::into)))
            }

            $(accessor!($field);)*

            /// How many minutes the time zone is ahead of UTC, if there is one.
            pub fn offset_minutes(&self) -> Option<i16> {
                self.0.zone.minutes()
            }

            /// The same fields in the time zone that is `minutes` ahead of UTC.
            ///
            /// # Errors
            /// If that is more than 14 hours either way.
            pub fn with_offset_minutes(mut self, minutes: i16) -> Result<Self, Error> {
                self.0.zone = Zone::new(minutes);
                match self.0.is_in_range() {
                    true => Ok(self),
                    false => Err(out_of_range("time zone").with_value(format!("{minutes} minutes"))),
                }
            }

            /// The same fields without a time zone.
            #[must_use]
            pub fn without_offset(mut self) -> Self {
                self.0.zone = Zone::Absent;
                self
            }

            #[doc(hidden)]
            pub fn write_to(&self, out: &mut String) {
                self.0.write_to(Form::$form, out);
            }
        }

        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                match Moment::scan(chars::trim(text), Form::$form) {
                    Some(moment) => Ok(Self(moment.map_fraction(Into::into))),
                    None => Err(misspelt(Lexical::$name, text)),
                }
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.0.identity(Form::$form) == other.0.identity(Form::$form)
            }
        }

        impl Eq for $name {}

        impl Hash for $name {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.0.identity(Form::$form).hash(state);
            }
        }

        impl PartialOrd for $name {
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                self.0.compare(&other.0, Form::$form)
            }
        }

        display_as_written!($name);
    };
}

calendar_type! {
    /// An `xs:dateTime`, such as `2024-02-29T13:20:00.5+01:00`, with any year and precision.
    ///
    /// ```
    /// # mod xsdc_runtime { pub use xsdc_base::{Error, value::*}; }
    /// use xsdc_runtime::DateTime;
    ///
    /// let noon = DateTime::new(2024, 2, 29, 12, 0, 0)?.with_offset_minutes(60)?;
    /// assert_eq!(noon.to_string(), "2024-02-29T12:00:00+01:00");
    /// assert_eq!(noon, "2024-02-29T11:00:00Z".parse()?);
    /// # Ok::<(), xsdc_runtime::Error>(())
    /// ```
    DateTime(SmallBytes) as DATE_TIME { year: i32, month: u8, day: u8, hour: u8, minute: u8, second: u8 }
}

calendar_type! {
    /// An `xs:date`, such as `2024-02-29`, with any year.
    Date(NoFraction) as DATE { year: i32, month: u8, day: u8 }
}

calendar_type! {
    /// An `xs:time`, such as `13:20:00.5Z`, with any precision.
    Time(SmallBytes) as TIME { hour: u8, minute: u8, second: u8 }
}

calendar_type! {
    /// An `xs:gYearMonth`, such as `2024-02`.
    GYearMonth(NoFraction) as YEAR_MONTH { year: i32, month: u8 }
}

calendar_type! {
    /// An `xs:gYear`, such as `2024`.
    GYear(NoFraction) as YEAR { year: i32 }
}

calendar_type! {
    /// An `xs:gMonthDay`, such as `--02-29`: a day of every year.
    GMonthDay(NoFraction) as MONTH_DAY { month: u8, day: u8 }
}

calendar_type! {
    /// An `xs:gMonth`, such as `--02`: a month of every year.
    GMonth(NoFraction) as MONTH { month: u8 }
}

calendar_type! {
    /// An `xs:gDay`, such as `---29`: a day of every month.
    GDay(NoFraction) as DAY { day: u8 }
}

impl DateTime {
    /// The date as written, with the time zone.
    pub fn date(&self) -> Date {
        let midnight = Moment {
            hour: 0,
            minute: 0,
            second: 0,
            ..self.0.clone()
        };
        Date(midnight.map_fraction(|_| NoFraction))
    }

    /// The time of day, with the time zone.
    pub fn time(&self) -> Time {
        let Moment {
            year, month, day, ..
        } = Moment::START;
        Time(Moment {
            year,
            month,
            day,
            ..self.0.clone()
        })
    }
}
