//! The numbers of JSON, beside those of XML Schema and the doubles of other programs.

use std::fmt::Display;

use serde::Serializer;
use serde::ser::SerializeStruct;

use crate::simple::Lexical;
use crate::{Decimal, Integer};

/// Beyond that of any double, and small enough that a short number cannot fill the memory.
const MAX_EXPONENT: u16 = 400;

/// The name by which serde_json knows a value that is JSON text already.
pub(super) const RAW_TEXT: &str = "$serde_json::private::RawValue";

/// The length of the JSON number that `text` starts with.
#[inline]
pub(super) fn json_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let after_digits = |start: usize| {
        let count = bytes[start..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        (count > 0).then_some(start + count)
    };
    let start = usize::from(text.starts_with('-'));
    let mut end = after_digits(start).filter(|&end| end == start + 1 || bytes[start] != b'0')?;
    if bytes.get(end) == Some(&b'.') {
        end = after_digits(end + 1)?;
    }
    match bytes[end..] {
        [b'e' | b'E', b'+' | b'-', ..] => after_digits(end + 2),
        [b'e' | b'E', ..] => after_digits(end + 1),
        _ => Some(end),
    }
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
    let is_usual = |byte: u8| byte <= b'9' && (byte != b'.' || !is_integer);
    if json.bytes().all(is_usual) {
        return None;
    }
    let (digits, exponent) = match json.split_once(['e', 'E']) {
        Some((digits, exponent)) => (digits, exponent.parse::<i16>().ok()?),
        None => (json, 0),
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
    if json_length(text) == Some(text.len()) {
        // This is what `RawValue` does, which would first parse the text again.
        let mut raw = out.serialize_struct(RAW_TEXT, 1)?;
        raw.serialize_field(RAW_TEXT, text)?;
        return raw.end();
    }
    let (mantissa, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
    match mantissa.parse::<Decimal>() {
        Ok(tidy) if !is_spelled => write_exact(&format!("{tidy}{exponent}"), true, out),
        _ => out.serialize_str(text),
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
