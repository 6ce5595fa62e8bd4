//! The numbers of JSON, beside those of XML Schema and the doubles of other programs.

use std::fmt::Display;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::simple::Lexical;
use crate::{Decimal, Integer};

/// Beyond that of any double, and small enough that a short number cannot fill the memory.
const MAX_EXPONENT: u16 = 400;

/// The text as JSON, if it is a number there.
pub(super) fn as_json(text: &str) -> Option<&RawValue> {
    let is_number = text.starts_with(|first| matches!(first, '-' | '0'..='9'));
    is_number.then(|| serde_json::from_str(text).ok())?
}

/// Whether a double keeps every number with as many digits as this one.
pub(super) fn fits_a_double(number: &str) -> bool {
    let mantissa = number.split(['e', 'E']).next().unwrap_or_default();
    let digits = mantissa.trim_matches(['-', '0', '.']).bytes();
    let size = number.parse().map_or(f64::NAN, f64::abs);
    match digits.filter(u8::is_ascii_digit).count() {
        0 => true,
        count => count <= f64::DIGITS as usize && (f64::MIN_POSITIVE..1e15).contains(&size),
    }
}

/// Respells a JSON number that XML would refuse as it is, such as `1e-7`, or `1.0` for an integer.
pub(super) fn respelled(json: &str, is_integer: bool) -> Option<String> {
    let (digits, exponent) = match json.split_once(['e', 'E']) {
        Some((digits, exponent)) => (digits, exponent.parse::<i16>().ok()?),
        None if is_integer && json.contains('.') => (json, 0),
        None => return None,
    };
    if exponent.unsigned_abs() > MAX_EXPONENT {
        return None;
    }
    let zeros = "0".repeat(exponent.unsigned_abs().into());
    let power = match exponent < 0 {
        true => format!("0.{}1", &zeros[1..]),
        false => format!("1{zeros}"),
    };
    let value = digits.parse::<Decimal>().ok()? * power.parse::<Decimal>().ok()?;
    match is_integer {
        true => Some(Integer::try_from(value).ok()?.to_string()),
        false => Some(value.to_string()),
    }
}

/// Writes a valid number with all its digits. `is_spelled` says that its spelling must stay, so that
/// one which JSON lacks, such as `007`, becomes a string as `INF` does.
pub(super) fn write_exact<S: Serializer>(
    text: &str,
    is_spelled: bool,
    out: S,
) -> Result<S::Ok, S::Error> {
    if let Some(number) = as_json(text) {
        return number.serialize(out);
    }
    let (mantissa, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
    let tidy = mantissa
        .parse::<Decimal>()
        .map(|tidy| format!("{tidy}{exponent}"));
    match tidy
        .as_deref()
        .ok()
        .filter(|_| !is_spelled)
        .and_then(as_json)
    {
        Some(number) => number.serialize(out),
        None => out.serialize_str(text),
    }
}

/// Writes a valid number as an integer or a double, or as a string if a double would change it.
pub(super) fn write_portable<S: Serializer>(
    text: &str,
    kind: Lexical,
    is_spelled: bool,
    out: S,
) -> Result<S::Ok, S::Error> {
    let is_kept = |number: &dyn Display| !is_spelled || number.to_string() == text;
    let is_float = matches!(kind, Lexical::Float | Lexical::Double);
    match (text.parse::<i64>(), text.parse::<f64>()) {
        (Ok(whole), _)
            if !is_float
                && whole.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS
                && is_kept(&whole) =>
        {
            out.serialize_i64(whole)
        }
        (_, Ok(double))
            if double.is_finite() && (is_float || fits_a_double(text)) && is_kept(&double) =>
        {
            out.serialize_f64(double)
        }
        _ => out.serialize_str(text),
    }
}
