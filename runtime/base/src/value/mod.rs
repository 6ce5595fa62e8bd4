//! XSD's datatypes as exact Rust values.

/// Implements `Display` and `Debug` by way of `write_to`.
macro_rules! display_as_written {
    ($name:ident) => {
        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let mut text = String::new();
                self.write_to(&mut text);
                out.pad(&text)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(out, "{}({self})", stringify!($name))
            }
        }
    };
}

mod arithmetic;
#[doc(hidden)]
pub mod binary;
mod calendar;
#[doc(hidden)]
pub mod civil;
mod decimal;
#[doc(hidden)]
pub mod duration;
#[doc(hidden)]
pub mod exact;
#[doc(hidden)]
pub mod float;
#[cfg(any(feature = "chrono", feature = "jiff"))]
mod foreign;
#[doc(hidden)]
pub mod form;
mod integer;
#[doc(hidden)]
pub mod lexical;
#[doc(hidden)]
pub mod moment;
mod natural;
#[doc(hidden)]
pub mod number;
mod numeral;
mod qname;
mod small_bytes;
mod system_time;
#[cfg(test)]
mod tests;
mod tidy;
#[cfg(feature = "chrono")]
mod with_chrono;
#[cfg(feature = "jiff")]
mod with_jiff;
#[cfg(feature = "rust_decimal")]
mod with_rust_decimal;
#[cfg(feature = "serde")]
mod with_serde;
mod year;

pub use binary::{Base64Binary, HexBinary};
pub use calendar::{Date, DateTime, GDay, GMonth, GMonthDay, GYear, GYearMonth, Time};
pub use decimal::Decimal;
pub use duration::Duration;
pub use float::{parse_f32, parse_f64, write_f32, write_f64};
pub use integer::Integer;
pub use qname::QName;

use self::lexical::Lexical;
use crate::{Error, chars};

/// Reads an `xs:boolean`: `true`, `false`, `1` or `0`.
#[inline]
pub fn parse_bool(text: &str) -> Result<bool, Error> {
    scan_bool(chars::trim(text)).ok_or_else(|| misspelt(Lexical::Boolean, text))
}

#[inline]
#[doc(hidden)]
pub fn scan_bool(text: &str) -> Option<bool> {
    match text {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}

/// The error for text that does not spell a value of a built-in type.
#[cold]
fn misspelt(lexical: Lexical, text: &str) -> Error {
    let message = format!("not a valid xs:{}", lexical.name());
    Error::invalid("cvc-datatype-valid.1.2.1", message)
        .with_value(text)
        .with_expected(lexical.description())
}

/// The error for a value that the type it is converted to cannot hold exactly.
#[cold]
fn does_not_fit(value: &dyn std::fmt::Display, target: &str) -> Error {
    Error::invalid(
        "conversion",
        format!("{target} cannot hold this value exactly"),
    )
    .with_value(value.to_string())
}
