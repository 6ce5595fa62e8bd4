//! What tells the eight date and time types apart.

/// Which fields a date or time type has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Form {
    pub year: bool,
    pub month: bool,
    pub day: bool,
    pub time: bool,
    /// Whether a year lies between −1 and 1, as in XSD 1.1.
    pub(super) year_zero: bool,
}

impl Form {
    pub const DATE_TIME: Self = Self::with(true, true, true, true);
    pub const DATE: Self = Self::with(true, true, true, false);
    pub const TIME: Self = Self::with(false, false, false, true);
    pub const YEAR_MONTH: Self = Self::with(true, true, false, false);
    pub const YEAR: Self = Self::with(true, false, false, false);
    pub const MONTH_DAY: Self = Self::with(false, true, true, false);
    pub const MONTH: Self = Self::with(false, true, false, false);
    pub const DAY: Self = Self::with(false, false, true, false);

    const fn with(year: bool, month: bool, day: bool, time: bool) -> Self {
        Self {
            year,
            month,
            day,
            time,
            year_zero: false,
        }
    }

    pub fn with_year_zero(self, year_zero: bool) -> Self {
        Self { year_zero, ..self }
    }
}
