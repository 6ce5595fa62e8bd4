//! Simple types in serde's storage form, where each is a string that is checked on the way in.
//!
//! The value of a union is its text too. Where that text would read back as another member, it is
//! preceded by `MEMBER`, the member's place from 1, and a space. Nested unions give `2.1`.

use std::cell::Cell;

use serde::{Deserialize, Deserializer, Serializer, de, ser};

use super::{Result, Schema, Text, Value};
use crate::Error;
use crate::names::{PrefixList, Prefixes};

/// No valid text starts with this, since XML has no such character.
const MEMBER: char = '\u{FFFF}';

pub fn serialize<T: Value, S: Serializer>(
    schema: &Schema,
    key: &str,
    value: &T,
    out: S,
) -> std::result::Result<S::Ok, S::Error> {
    out.serialize_str(&store(schema, key, value).map_err(ser::Error::custom)?)
}

pub fn deserialize<'de, T: Value, D: Deserializer<'de>>(
    schema: &Schema,
    key: &str,
    input: D,
) -> std::result::Result<T, D::Error> {
    restore(schema, key, &String::deserialize(input)?).map_err(de::Error::custom)
}

/// The places of a value's member, and its text.
fn spelling(value: &impl Value) -> Result<(Vec<usize>, String)> {
    let mut text = Text::default();
    value.write_text(&mut text)?;
    Ok((text.member_places().collect(), text.detached()))
}

fn store<T: Value>(schema: &Schema, key: &str, value: &T) -> Result<String> {
    let own = spelling(value)?;
    let reads_back = |stored: &str| Ok(spelling(&restore::<T>(schema, key, stored)?)? == own);
    if own.0.is_empty() || reads_back(&own.1).unwrap_or(false) {
        return Ok(own.1);
    }
    let places: Vec<String> = own.0.iter().map(|place| (place + 1).to_string()).collect();
    let marked = format!("{MEMBER}{} {}", places.join("."), own.1);
    match reads_back(&marked) {
        Ok(true) => Ok(marked),
        Ok(false) => Err(
            Error::invalid("round-trip", "the value would read back as another").with_value(own.1),
        ),
        Err(invalid) => Err(invalid),
    }
}

fn restore<T: Value>(schema: &Schema, key: &str, stored: &str) -> Result<T> {
    let Some((places, text)) = stored
        .strip_prefix(MEMBER)
        .and_then(|rest| rest.split_once(' '))
    else {
        return schema.parse(key, stored);
    };
    let (simple, mut ty) = (&schema.tables().simple, schema.type_id(key));
    let mut members = Vec::new();
    for place in places.split('.') {
        schema.normalised(ty, text)?;
        let ids = simple.member_ids(simple.rule(ty));
        let place = (1..=ids.len()).position(|own| place.parse() == Ok(own));
        let place = place.ok_or_else(|| {
            Error::invalid("cvc-datatype-valid", "the union has no such member").with_value(places)
        })?;
        members.push(place);
        ty = ids[place];
    }
    let (text, prefixes) = schema.normalised(ty, text)?;
    let chosen = Chosen {
        prefixes: PrefixList(&prefixes),
        members: Cell::new(&members),
    };
    T::from_text(&text, &chosen)
}

/// Tells each union in turn which of its members a text belongs to.
struct Chosen<'a> {
    prefixes: PrefixList<'a>,
    members: Cell<&'a [usize]>,
}

impl Prefixes for Chosen<'_> {
    fn namespace(&self, prefix: &str) -> Option<&str> {
        self.prefixes.namespace(prefix)
    }

    fn take_member(&self) -> Option<usize> {
        let (&first, rest) = self.members.get().split_first()?;
        self.members.set(rest);
        Some(first)
    }
}
