//! Takes tokens from any deserializer that describes its own data.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::numbers::RAW_TEXT;
use super::scan::{deepest, scan};
use super::tokens::{Kind, Token};
use crate::Limits;
use crate::limits::too_deep;

/// The key under which serde_json gives a number when its feature `arbitrary_precision` is on.
const RAW_NUMBER: &str = "$serde_json::private::Number";

pub(super) fn tokens<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Token<'de>>, D::Error> {
    let (mut tokens, depth) = (Vec::new(), 0);
    // Asked for this newtype, serde_json gives the text of the next value, with every digit. Other
    // deserializers go on as if there were none.
    input.deserialize_newtype_struct(
        RAW_TEXT,
        Collector {
            tokens: &mut tokens,
            depth,
        },
    )?;
    // The positions within one value would mislead, and the deserializer adds its own.
    tokens.iter_mut().for_each(|token| token.position = (0, 0));
    Ok(tokens)
}

/// Appends the tokens of one value.
struct Collector<'c, 'de> {
    tokens: &'c mut Vec<Token<'de>>,
    depth: usize,
}

impl<'de> Collector<'_, 'de> {
    fn push<E>(&mut self, kind: Kind, text: impl ToString) -> Result<(), E> {
        self.tokens.push(Token {
            kind,
            text: text.to_string().into(),
            size: 1,
            position: (0, 0),
        });
        Ok(())
    }

    fn inner(&mut self) -> Collector<'_, 'de> {
        Collector {
            tokens: self.tokens,
            depth: self.depth + 1,
        }
    }

    /// Appends an array or an object, for which `add_more` appends an item or an entry.
    fn nest<E: de::Error>(
        mut self,
        kind: Kind,
        mut add_more: impl FnMut(&mut Self) -> Result<bool, E>,
    ) -> Result<(), E> {
        if self.depth >= deepest(&Limits::new()) {
            return Err(E::custom(too_deep(&Limits::new())));
        }
        let start = self.tokens.len();
        self.push(kind, "")?;
        while add_more(&mut self)? {}
        self.tokens[start].size = self.tokens.len() - start;
        Ok(())
    }

    /// Takes the value of [`RAW_TEXT`] or [`RAW_NUMBER`].
    fn raw<E: de::Error>(&mut self, raw: Raw<'de>) -> Result<(), E> {
        let scanned =
            |text| scan(text, &Limits::new()).map_err(|error| E::custom(error.without_position()));
        match raw {
            Raw::Source(text) => self.tokens.extend(scanned(text)?),
            // This may have been printed from a `serde_json::Value`, which holds doubles.
            Raw::Copy(text) => {
                let tokens = scan(&text, &Limits::new());
                for token in tokens.map_err(|error| E::custom(error.without_position()))? {
                    let double = token
                        .text
                        .parse()
                        .ok()
                        .and_then(serde_json::Number::from_f64);
                    let is_double = token.kind == Kind::Number
                        && double.is_some_and(|double| double.to_string() == token.text);
                    self.tokens.push(Token {
                        kind: if is_double { Kind::Double } else { token.kind },
                        text: token.text.into_owned().into(),
                        ..token
                    });
                }
            }
        }
        Ok(())
    }
}

/// JSON text, as a part of the deserializer's own input or not.
#[derive(serde::Deserialize)]
#[serde(untagged)]
enum Raw<'j> {
    Source(&'j str),
    Copy(String),
}

impl<'de> DeserializeSeed<'de> for Collector<'_, 'de> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_any(self)
    }
}

macro_rules! visit_as {
    ($($method:ident($given:ty) => $kind:ident,)*) => {$(
        fn $method<E>(mut self, value: $given) -> Result<(), E> {
            self.push(Kind::$kind, value)
        }
    )*};
}

impl<'de> Visitor<'de> for Collector<'_, 'de> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a value that JSON can hold")
    }

    visit_as! {
        visit_bool(bool) => Boolean,
        visit_i64(i64) => Number,
        visit_u64(u64) => Number,
        visit_i128(i128) => Number,
        visit_u128(u128) => Number,
        visit_f32(f32) => Double,
        visit_f64(f64) => Double,
    }

    fn visit_str<E: de::Error>(mut self, text: &str) -> Result<(), E> {
        self.push(Kind::String, text)
    }

    fn visit_unit<E>(mut self) -> Result<(), E> {
        self.push(Kind::Null, "null")
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        self.visit_unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        self.deserialize(input)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        self.deserialize(input)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.nest(Kind::Array, |array| {
            Ok(items.next_element_seed(array.inner())?.is_some())
        })
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        let mut key: Option<String> = entries.next_key()?;
        match key.as_deref() {
            Some(RAW_TEXT) if self.tokens.is_empty() => return self.raw(entries.next_value()?),
            Some(RAW_NUMBER) => return self.push(Kind::Number, entries.next_value::<String>()?),
            _ => {}
        }
        self.nest(Kind::Object, |object| {
            let Some(own) = key.take() else {
                return Ok(false);
            };
            object.inner().visit_str(&own)?;
            entries.next_value_seed(object.inner())?;
            key = entries.next_key()?;
            Ok(true)
        })
    }
}
