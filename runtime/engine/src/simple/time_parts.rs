//! What XSD 1.1 lets a type say about the parts of a date, time or duration.

/// The facet `explicitTimezone`, and the two kinds of duration.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TimeParts {
    /// A time zone is required.
    Zoned,
    /// A time zone is prohibited.
    Unzoned,
    /// `xs:dayTimeDuration`
    DayTime,
    /// `xs:yearMonthDuration`
    YearMonth,
}

impl TimeParts {
    /// Its word in the records.
    pub fn name(self) -> &'static str {
        match self {
            Self::Zoned => "zoned",
            Self::Unzoned => "unzoned",
            Self::DayTime => "dayTime",
            Self::YearMonth => "yearMonth",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        let all = [Self::Zoned, Self::Unzoned, Self::DayTime, Self::YearMonth];
        all.into_iter().find(|parts| parts.name() == name)
    }

    /// Whether a date, time or duration that is spelt correctly has the right parts.
    pub fn allows(self, text: &str) -> bool {
        let has_zone = matches!(
            text.as_bytes(),
            [.., b'Z'] | [.., b'+' | b'-', _, _, b':', _, _]
        );
        let date = text.split('T').next().unwrap_or(text);
        match self {
            Self::Zoned => has_zone,
            Self::Unzoned => !has_zone,
            Self::DayTime => !date.contains(['Y', 'M']),
            Self::YearMonth => !text.contains(['D', 'T']),
        }
    }

    /// The broken rule, what is wrong, and what was expected.
    pub(super) fn reason(self) -> (&'static str, String, String) {
        const ZONE: (&str, &str) = ("cvc-explicitTimezone-valid", "facet explicitTimezone");
        const DURATION: (&str, &str) = ("cvc-datatype-valid.1.2.1", "");
        let ((rule, problem), expected) = match self {
            Self::Zoned => (ZONE, "a time zone, such as Z or +01:00"),
            Self::Unzoned => (ZONE, "no time zone"),
            Self::DayTime => (
                DURATION,
                "a duration without years and months, such as P3DT4H",
            ),
            Self::YearMonth => (
                DURATION,
                "a duration of only years and months, such as P1Y2M",
            ),
        };
        (rule, problem.to_owned(), expected.to_owned())
    }
}
