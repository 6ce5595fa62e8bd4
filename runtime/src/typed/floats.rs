//! Serde for the fields that hold floats. JSON has no number for `INF`, `-INF` and `NaN`, so formats
//! that people read get those as strings.

use std::fmt;

use serde::de::{self, DeserializeOwned, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::value::{parse_f64, write_f64};
use crate::{Defaulted, Nillable, NonEmpty};

pub fn serialize<T: Floats, S: Serializer>(value: &T, out: S) -> Result<S::Ok, S::Error> {
    value.wrapped().serialize(out)
}

pub fn deserialize<'de, T: Floats, D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
    T::Wrapped::deserialize(input).map(T::unwrapped)
}

/// A float, or containers around floats.
pub trait Floats {
    /// The same containers, around [`Float`]s.
    type Wrapped: Serialize + DeserializeOwned;

    fn wrapped(&self) -> Self::Wrapped;

    fn unwrapped(wrapped: Self::Wrapped) -> Self;
}

pub struct Float<F>(F);

macro_rules! floats {
    ($($float:ty: $narrow:expr),*) => {$(
        impl Floats for $float {
            type Wrapped = Float<Self>;

            fn wrapped(&self) -> Float<Self> {
                Float(*self)
            }

            fn unwrapped(wrapped: Float<Self>) -> Self {
                wrapped.0
            }
        }

        impl Serialize for Float<$float> {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                if self.0.is_finite() || !out.is_human_readable() {
                    return self.0.serialize(out);
                }
                let mut text = String::new();
                write_f64(self.0.into(), &mut text);
                text.serialize(out)
            }
        }

        impl<'de> Deserialize<'de> for Float<$float> {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                match input.is_human_readable() {
                    true => {
                        let wide = input.deserialize_any(NumberOrText)?;
                        $narrow(wide).map(Self).ok_or_else(|| too_large(wide))
                    }
                    false => <$float>::deserialize(input).map(Self),
                }
            }
        }
    )*};
}

floats!(f32: narrowed, f64: Some);

/// Goes by way of the digits that were stored, since rounding them twice can give another `f32`.
fn narrowed(wide: f64) -> Option<f32> {
    let narrow: f32 = format!("{wide:e}").parse().ok()?;
    (narrow.is_finite() == wide.is_finite()).then_some(narrow)
}

fn too_large<E: de::Error>(number: impl fmt::Debug) -> E {
    E::custom(format_args!(
        "{number:?} is too large for its type of float"
    ))
}

struct NumberOrText;

impl<'de> Visitor<'de> for NumberOrText {
    type Value = f64;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a number, \"INF\", \"-INF\" or \"NaN\"")
    }

    fn visit_f64<E>(self, number: f64) -> Result<f64, E> {
        Ok(number)
    }

    fn visit_i64<E>(self, number: i64) -> Result<f64, E> {
        Ok(number as f64)
    }

    fn visit_u64<E>(self, number: u64) -> Result<f64, E> {
        Ok(number as f64)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<f64, E> {
        match parse_f64(text).map_err(E::custom)? {
            number if number.is_infinite() && !text.contains("INF") => Err(too_large(text)),
            number => Ok(number),
        }
    }

    /// How serde_json gives a number when its feature `arbitrary_precision` is on.
    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<f64, A::Error> {
        match map.next_entry::<String, String>()? {
            Some((key, text)) if key.starts_with("$serde_json") => self.visit_str(&text),
            _ => Err(de::Error::invalid_type(de::Unexpected::Map, &self)),
        }
    }
}

/// Each row says how to make the container from `this`, with `convert` applied to what it holds.
macro_rules! containers {
    ($($name:ident, |$this:ident, $convert:ident| $mapped:expr;)*) => {$(
        impl<T: Floats + Clone> Floats for $name<T> {
            type Wrapped = $name<T::Wrapped>;

            fn wrapped(&self) -> Self::Wrapped {
                let ($this, $convert) = (self.clone(), |item: T| item.wrapped());
                $mapped
            }

            fn unwrapped($this: Self::Wrapped) -> Self {
                let $convert = T::unwrapped;
                $mapped
            }
        }
    )*};
}

containers! {
    Box, |this, convert| Box::new(convert(*this));
    Option, |this, convert| this.map(convert);
    Vec, |this, convert| this.into_iter().map(convert).collect();
    NonEmpty, |this, convert| NonEmpty(this.into_iter().map(convert).collect());
    Defaulted, |this, convert| Defaulted { value: convert(this.value), is_default: this.is_default };
    Nillable, |this, convert| match this {
        Nillable::Value(value) => Nillable::Value(convert(value)),
        Nillable::Nil(attributes) => Nillable::Nil(attributes),
    };
}
