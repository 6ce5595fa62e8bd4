//! A form of JSON for APIs, which has the schema's names and nothing of the Rust types.
//!
//! A value goes to JSON and back by way of its tree, guided by the tables. So it is validated in both
//! directions, and generated code needs nothing for it.

// Each module uses only those in the groups above it.
mod numbers;
mod tokens;

mod from_tree;
mod scan;
mod values;

mod from_serde;
mod to_tree;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::engine::Root;
use crate::source::Source;
use crate::tables::json_keys::Child;
use crate::typed::write::Output;
use crate::typed::{Result, Schema, methods};
use crate::{Document, Element, ElementContent, ReadOptions, WriteOptions};
pub(crate) use from_tree::{Numbers, Printer};
pub(crate) use scan::scan;
pub(crate) use to_tree::to_tree;
use tokens::Token;

impl<T: ElementContent> Element<T> {
    /// Validates a value, and gives it as JSON with the schema's names. See [`Json`].
    pub fn to_json(&self, value: &T) -> Result<String> {
        self.to_json_with(value, &WriteOptions::new())
    }

    /// Like [`Element::to_json`], with options. Those for the spelling of XML do not apply.
    pub fn to_json_with(&self, value: &T, options: &WriteOptions) -> Result<String> {
        let tree = self.writer(Output::Tree, options).write_tree(value)?;
        let (tables, mut json) = ((self.schema)().tables(), Vec::new());
        Printer::new(tables, &tree, Numbers::Exact, &options.limits).print(
            None,
            options.indent,
            &mut json,
        )?;
        Ok(String::from_utf8(json).expect("serde_json writes UTF-8"))
    }

    /// Reads and validates what [`Element::to_json`] writes.
    pub fn from_json(&self, json: &str) -> Result<T> {
        self.from_json_with(json, &ReadOptions::new())?.into_part()
    }

    /// Like [`Element::from_json`], with options. The document has the notes on what they skip or mend.
    pub fn from_json_with(&self, json: &str, options: &ReadOptions) -> Result<Document<T>> {
        read(
            (self.schema)(),
            self.root(),
            scan(json, &options.limits)?,
            options,
        )
    }
}

/// Makes serde read and write a generated struct with the schema's names.
///
/// Absent parts are left out, unknown keys are refused, and the value is validated in both
/// directions. The code need not have been generated with `serde`. A number that a double would
/// change is written as a string, and one that a double may have changed is refused.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Json<T>(pub T);

impl<T: ElementContent> Serialize for Json<T> {
    fn serialize<S: Serializer>(&self, out: S) -> std::result::Result<S::Ok, S::Error> {
        let (schema, ty) = methods::complex_type::<T>().map_err(ser::Error::custom)?;
        let (tables, options) = (schema.tables(), WriteOptions::new());
        let tree = (schema.part_writer(ty, to_tree::part_name(tables, ty), Output::Tree, &options))
            .and_then(|mut writer| writer.write_tree(&self.0))
            .map_err(ser::Error::custom)?;
        let printer = Printer::new(tables, &tree, Numbers::Portable, &options.limits);
        printer.root(&Child::of_type(ty)).serialize(out)
    }
}

impl<'de, T: ElementContent> Deserialize<'de> for Json<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        let tokens = from_serde::tokens(input)?;
        let value = methods::complex_type::<T>().and_then(|(schema, ty)| {
            read(schema, Root::Type(ty), tokens, &ReadOptions::new())?.into_part()
        });
        value.map(Self).map_err(de::Error::custom)
    }
}

fn read<T: ElementContent>(
    schema: &Schema,
    root: Root,
    tokens: Vec<Token>,
    options: &ReadOptions,
) -> Result<Document<T>> {
    let (tree, mut notes) = to_tree(schema.tables(), root, tokens, options)?;
    let mut document = schema.read_editable(Source::Tree(tree), root, options)?;
    if !notes.is_empty() {
        notes.extend_from_slice(document.skipped());
        notes.sort_by_key(|note| (note.line(), note.column()));
        document.extras.skipped = notes;
    }
    Ok(document)
}
