//! Years of any size. Only XSD 1.1 has a year zero.

use std::cmp::Ordering;
use std::fmt::Write;

use super::Integer;
use super::exact::Exact;
use super::number::{push_ascii, split_digits};

/// Years of up to this many digits are `Near`.
const NEAR_DIGITS: usize = 9;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) enum Year {
    Near(i32),
    /// The sign and digits.
    Far(Box<str>),
}

#[inline]
fn value_of(digits: &[u8]) -> u32 {
    digits
        .iter()
        .fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0'))
}

impl Year {
    /// Takes a year off the front of `input`: four digits, or more without a leading zero.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn scan(input: &mut &[u8]) -> Option<Self> {
        if let Some((
            digits @ [b'1'..=b'9', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9'],
            rest @ [b'-', ..],
        )) = input.split_first_chunk()
        {
            *input = rest;
            return Some(Self::Near(value_of(digits) as i32));
        }
        let (year, rest) = Self::scan_unusual(input)?;
        *input = rest;
        Some(year)
    }

    fn scan_unusual(input: &[u8]) -> Option<(Self, &[u8])> {
        let unsigned = input.strip_prefix(b"-");
        let (digits, rest) = split_digits(unsigned.unwrap_or(input));
        match digits {
            [b'0', _, _, _, _, ..] => None,
            [_, _, _, _, ..] => Some((Self::from_digits(unsigned.is_some(), digits), rest)),
            _ => None,
        }
    }

    #[inline]
    fn from_digits(negative: bool, digits: &[u8]) -> Self {
        if digits.len() > NEAR_DIGITS {
            return Self::far(negative, digits);
        }
        let magnitude = value_of(digits) as i32;
        Self::Near(if negative { -magnitude } else { magnitude })
    }

    #[cold]
    fn far(negative: bool, digits: &[u8]) -> Self {
        let mut text = String::from(if negative { "-" } else { "" });
        push_ascii(&mut text, digits);
        Self::Far(text.into())
    }

    pub(super) fn new(year: i64) -> Self {
        match year.unsigned_abs() {
            ..1_000_000_000 => Self::Near(year as i32),
            _ => Self::Far(year.to_string().into()),
        }
    }

    pub(super) fn to_i64(&self) -> Option<i64> {
        match self {
            Self::Near(year) => Some(i64::from(*year)),
            Self::Far(text) => text.parse().ok(),
        }
    }

    /// A small year whose months are as long. By appendix E of the specification, the rule for leap
    /// years applies to negative years as they are written.
    #[inline]
    pub(super) fn like(&self) -> i64 {
        match self {
            Self::Near(year) => i64::from(*year),
            Self::Far(text) => value_of(&text.as_bytes()[text.len() - 4..]).into(),
        }
    }

    /// The next year, or else the previous one.
    #[cold]
    pub(super) fn neighbour(&self, next: bool, year_zero: bool) -> Self {
        let step = if next { 1 } else { -1 };
        match (self, next) {
            (Self::Near(-1), true) if !year_zero => Self::Near(1),
            (Self::Near(1), false) if !year_zero => Self::Near(-1),
            (Self::Near(year), _) => Self::new(i64::from(*year) + step),
            (Self::Far(text), _) => {
                match &Exact::parse(text).unwrap_or(Exact::ZERO) + &Exact::Whole(step) {
                    Exact::Whole(year) => Self::new(year),
                    year => Self::Far(year.to_string().into()),
                }
            }
        }
    }

    pub(super) fn to_integer(&self) -> Integer {
        match self {
            Self::Near(year) => Integer::from(*year),
            Self::Far(text) => text.parse().unwrap_or_default(),
        }
    }

    #[inline]
    pub(super) fn write_to(&self, out: &mut String) {
        match *self {
            Self::Near(year @ 0..=9999) => {
                let digits = [year / 1000, year / 100 % 10, year / 10 % 10, year % 10];
                push_ascii(out, &digits.map(|digit| b'0' + digit as u8));
            }
            // Writing to a `String` cannot fail.
            Self::Near(year @ ..0) => _ = write!(out, "{year:05}"),
            Self::Near(year) => _ = write!(out, "{year}"),
            Self::Far(ref text) => out.push_str(text),
        }
    }
}

impl Ord for Year {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Near(this), Self::Near(other)) => this.cmp(other),
            _ => self.to_integer().cmp(&other.to_integer()),
        }
    }
}

impl PartialOrd for Year {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
