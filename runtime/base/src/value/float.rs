//! XSD's spellings of `xs:float` and `xs:double`.

use std::fmt::{Display, UpperExp, Write};
use std::str::FromStr;

use super::misspelt;
use super::number::{split_digits, split_sign};
use crate::value::Lexical;
use crate::{Error, chars};

/// Whether `text` spells a float. Rust's parser also takes `inf`, `+INF` and `nan`.
#[inline]
pub fn is_float(text: &str) -> bool {
    let (whole, rest) = split_digits(split_sign(text.as_bytes()).1);
    let (fraction, rest) = match rest {
        [b'.', rest @ ..] => split_digits(rest),
        _ => (&rest[..0], rest),
    };
    match rest {
        _ if whole.is_empty() && fraction.is_empty() => matches!(text, "INF" | "-INF" | "NaN"),
        [] => true,
        [b'e' | b'E', exponent @ ..] => {
            matches!(split_digits(split_sign(exponent).1), ([_, ..], []))
        }
        _ => false,
    }
}

/// It also reads `+INF`, which the check of a type refuses in XSD 1.0.
#[inline]
pub fn scan<F: FromStr>(text: &str) -> Option<F> {
    (is_float(text) || text == "+INF").then(|| text.parse().ok())?
}

/// Reads an `xs:float`.
#[inline]
pub fn parse_f32(text: &str) -> Result<f32, Error> {
    scan(chars::trim(text)).ok_or_else(|| misspelt(Lexical::Float, text))
}

/// Reads an `xs:double`.
#[inline]
pub fn parse_f64(text: &str) -> Result<f64, Error> {
    scan(chars::trim(text)).ok_or_else(|| misspelt(Lexical::Double, text))
}

/// Appends the shortest `xs:float` that reads back as `value`.
pub fn write_f32(value: f32, out: &mut String) {
    write(value, out);
}

/// Appends the shortest `xs:double` that reads back as `value`.
pub fn write_f64(value: f64, out: &mut String) {
    write(value, out);
}

fn write<F: Copy + Into<f64> + Display + UpperExp>(value: F, out: &mut String) {
    // Writing to a `String` cannot fail.
    let _ = match value.into() {
        f64::INFINITY => out.write_str("INF"),
        f64::NEG_INFINITY => out.write_str("-INF"),
        wide if wide == 0.0 || (1e-7..1e21).contains(&wide.abs()) => write!(out, "{value}"),
        _ => write!(out, "{value:E}"),
    };
}
