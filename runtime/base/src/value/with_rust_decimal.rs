//! Exact conversions to and from `rust_decimal`.

use super::{Decimal, Integer, does_not_fit};
use crate::Error;

impl From<rust_decimal::Decimal> for Decimal {
    fn from(decimal: rust_decimal::Decimal) -> Self {
        // The scale is at most 28.
        Self::new(decimal.mantissa(), decimal.scale() as u8)
    }
}

/// Keeps the scale where it fits. Fails rather than round.
impl TryFrom<&Decimal> for rust_decimal::Decimal {
    type Error = Error;

    fn try_from(decimal: &Decimal) -> Result<Self, Error> {
        let exact = |text: &str| {
            let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
            let units = [whole, fraction].concat().parse().ok()?;
            Self::try_from_i128_with_scale(units, fraction.len().try_into().ok()?).ok()
        };
        let spelling = decimal.spelling();
        let shortest = match decimal.scale() {
            0 => &spelling,
            _ => spelling.trim_end_matches('0'),
        };
        (exact(&spelling).or_else(|| exact(shortest)))
            .ok_or_else(|| does_not_fit(decimal, "rust_decimal::Decimal"))
    }
}

impl TryFrom<Decimal> for rust_decimal::Decimal {
    type Error = Error;

    fn try_from(decimal: Decimal) -> Result<Self, Error> {
        Self::try_from(&decimal)
    }
}

impl TryFrom<&Integer> for rust_decimal::Decimal {
    type Error = Error;

    fn try_from(integer: &Integer) -> Result<Self, Error> {
        Self::try_from(&integer.0)
    }
}

impl TryFrom<Integer> for rust_decimal::Decimal {
    type Error = Error;

    fn try_from(integer: Integer) -> Result<Self, Error> {
        Self::try_from(&integer)
    }
}

/// Fails unless the number is whole.
impl TryFrom<rust_decimal::Decimal> for Integer {
    type Error = Error;

    fn try_from(decimal: rust_decimal::Decimal) -> Result<Self, Error> {
        Decimal::from(decimal).try_into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn there_and_back(text: &str) -> Option<String> {
        let theirs = rust_decimal::Decimal::try_from(text.parse::<Decimal>().unwrap()).ok()?;
        Some(Decimal::from(theirs).to_string())
    }

    #[test]
    fn converts_exactly_or_not_at_all() {
        assert_eq!(there_and_back("-0.050").unwrap(), "-0.050");
        assert_eq!(
            there_and_back(&format!("10.{}", "0".repeat(40))).unwrap(),
            "10"
        );
        assert_eq!(there_and_back(&format!("0.{}1", "0".repeat(28))), None);
        assert_eq!(there_and_back(&format!("1{}", "0".repeat(29))), None);
    }
}
