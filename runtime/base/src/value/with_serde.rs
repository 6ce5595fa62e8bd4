//! With the feature `serde`, every value is a string in its XSD spelling.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

macro_rules! as_strings {
    ($($name:ident),*) => {$(
        impl Serialize for super::$name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> Deserialize<'de> for super::$name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
            }
        }
    )*};
}

as_strings!(Decimal, Integer, Duration, HexBinary, Base64Binary, QName);
as_strings!(
    DateTime, Date, Time, GYearMonth, GYear, GMonthDay, GMonth, GDay
);

#[cfg(test)]
mod tests {
    use crate::{Date, Decimal};

    #[test]
    fn values_are_checked_strings() {
        let json = r#"["1.50","2024-02-29Z"]"#;
        let values: (Decimal, Date) = serde_json::from_str(json).unwrap();
        assert_eq!(serde_json::to_string(&values).unwrap(), json);
        assert!(serde_json::from_str::<Date>(r#""2023-02-29""#).is_err());
    }
}
