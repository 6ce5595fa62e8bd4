//! Decimal numbers as borrowed digits, so that any size compares exactly and in linear time.

use std::cmp::Ordering;

use super::tidy::point_of_tidy;

/// A decimal number without the zeros that do not count. Zero is not negative.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Number<'a> {
    pub negative: bool,
    pub whole: &'a [u8],
    pub fraction: &'a [u8],
}

/// The ASCII digits at the start of `bytes`, and what follows them.
#[inline]
pub(crate) fn split_digits(bytes: &[u8]) -> (&[u8], &[u8]) {
    let count = bytes
        .iter()
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    bytes.split_at(count)
}

/// Whether `bytes` starts with a minus sign, and what follows any sign.
#[inline]
pub(crate) fn split_sign(bytes: &[u8]) -> (bool, &[u8]) {
    match bytes {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] => (false, rest),
        _ => (false, bytes),
    }
}

#[inline]
pub(crate) fn without_leading_zeros(mut digits: &[u8]) -> &[u8] {
    while let [b'0', rest @ ..] = digits {
        digits = rest;
    }
    digits
}

#[inline]
pub(crate) fn without_trailing_zeros(mut digits: &[u8]) -> &[u8] {
    while let [rest @ .., b'0'] = digits {
        digits = rest;
    }
    digits
}

/// Appends ASCII bytes.
#[inline]
pub(crate) fn push_ascii(out: &mut String, bytes: &[u8]) {
    out.extend(bytes.iter().map(|&byte| char::from(byte & 0x7F)));
}

impl<'a> Number<'a> {
    #[inline]
    pub(super) fn new(negative: bool, whole: &'a [u8], fraction: &'a [u8]) -> Self {
        let (whole, fraction) = (
            without_leading_zeros(whole),
            without_trailing_zeros(fraction),
        );
        Self {
            negative: negative && !(whole.is_empty() && fraction.is_empty()),
            whole,
            fraction,
        }
    }

    /// Reads an `xs:decimal`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn decimal(text: &'a str) -> Option<Self> {
        let bytes = text.as_bytes();
        let Some(point) = point_of_tidy(bytes) else {
            return Self::untidy_decimal(text);
        };
        let negative = bytes[0] == b'-';
        Some(Self {
            negative,
            whole: &bytes[usize::from(negative | (bytes[0] == b'0'))..point],
            fraction: without_trailing_zeros(bytes.get(point + 1..).unwrap_or(&[])),
        })
    }

    #[inline(never)]
    fn untidy_decimal(text: &'a str) -> Option<Self> {
        let (negative, unsigned) = split_sign(text.as_bytes());
        let (whole, rest) = split_digits(unsigned);
        let fraction = match rest {
            [] => rest,
            [b'.', fraction @ ..] if fraction.iter().all(u8::is_ascii_digit) => fraction,
            _ => return None,
        };
        (whole.len() + fraction.len() > 0).then(|| Self::new(negative, whole, fraction))
    }

    /// Reads an `xs:integer`.
    #[inline]
    pub fn integer(text: &'a str) -> Option<Self> {
        let (negative, digits) = split_sign(text.as_bytes());
        (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
            .then(|| Self::new(negative, digits, &[]))
    }

    /// The count that `totalDigits` bounds.
    pub fn total_digits(&self) -> usize {
        self.whole.len() + self.fraction.len()
    }

    /// Appends the sign and the part before the point.
    pub fn write_whole(&self, out: &mut String) {
        if self.negative {
            out.push('-');
        }
        push_ascii(
            out,
            if self.whole.is_empty() {
                b"0"
            } else {
                self.whole
            },
        );
    }
}

impl Ord for Number<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cmp(&self, other: &Self) -> Ordering {
        if self.negative != other.negative {
            return other.negative.cmp(&self.negative);
        }
        // The runs are a few bytes long, where a loop beats a call to `memcmp`.
        let magnitude = (self.whole.len().cmp(&other.whole.len()))
            .then_with(|| self.whole.iter().cmp(other.whole))
            .then_with(|| self.fraction.iter().cmp(other.fraction));
        if self.negative {
            magnitude.reverse()
        } else {
            magnitude
        }
    }
}

impl PartialOrd for Number<'_> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
