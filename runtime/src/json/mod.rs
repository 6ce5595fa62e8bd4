//! A form of JSON for APIs, which has the schema's names and nothing of the Rust types.
//!
//! A value goes to JSON and back by way of its XML, guided by the tables. So it is validated in both
//! directions, and generated code needs nothing for it.

mod from_xml;
mod keys;
mod syntax;
mod to_xml;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::value::RawValue;

use crate::engine::Root;
use crate::source::Source;
use crate::typed::{Result, Schema, methods};
use crate::{Element, ElementContent, Error, ReadOptions, WriteOptions};

impl<T: ElementContent> Element<T> {
    /// Validates a value, and gives it as JSON with the schema's names. See [`Json`].
    pub fn to_json(&self, value: &T) -> Result<String> {
        from_xml::convert((self.schema)().tables(), self.root(), &self.to_xml(value)?)
    }

    /// Reads and validates what [`Element::to_json`] writes.
    pub fn from_json(&self, json: &str) -> Result<T> {
        read((self.schema)(), self.root(), json)
    }
}

/// Makes serde_json read and write a generated struct with the schema's names.
///
/// Absent parts are left out, unknown keys are refused, and the value is validated in both
/// directions. The code need not have been generated with `serde`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Json<T>(pub T);

impl<T: ElementContent> Serialize for Json<T> {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        let json = methods::complex_type::<T>().and_then(|(schema, ty)| {
            let name = keys::root_name(schema.tables(), Root::Type(ty)).1;
            let xml = schema.write_part(ty, &self.0, name, &WriteOptions::new())?;
            from_xml::convert(schema.tables(), Root::Type(ty), &xml)
        });
        let json = RawValue::from_string(json.map_err(ser::Error::custom)?);
        json.map_err(ser::Error::custom)?.serialize(out)
    }
}

impl<'de, T: ElementContent> Deserialize<'de> for Json<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        let json = Box::<RawValue>::deserialize(input)?;
        let value = methods::complex_type::<T>()
            .and_then(|(schema, ty)| read(schema, Root::Type(ty), json.get()));
        // This text is only a part of the input, so serde_json knows the position better.
        value
            .map(Self)
            .map_err(|error| de::Error::custom(error.without_position()))
    }
}

fn read<T: ElementContent>(schema: &Schema, root: Root, json: &str) -> Result<T> {
    let xml = to_xml::convert(schema.tables(), root, json)?.to_xml()?;
    let document = schema.read_root(Source::Text(xml.into()), root, &ReadOptions::new());
    document.map_err(Error::without_position)?.into_part()
}
