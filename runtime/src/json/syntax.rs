//! Takes JSON apart one level at a time, so that a number keeps its digits and each value its place.

use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::typed::Result;
use crate::xml::Position;
use crate::{Error, ErrorKind};

/// A value within the text of a whole document.
#[derive(Clone, Copy)]
pub(super) struct Node<'j> {
    whole: &'j str,
    text: &'j str,
}

impl<'j> Node<'j> {
    pub fn root(whole: &'j str) -> Result<Self> {
        let whole = whole.trim_start_matches('\u{FEFF}');
        let raw: &RawValue = serde_json::from_str(whole)
            .map_err(|error| Error::new(ErrorKind::Syntax, "json", error.to_string()))?;
        Ok(Self {
            whole,
            text: raw.get(),
        })
    }

    pub fn is_null(self) -> bool {
        self.text == "null"
    }

    pub fn is_number(self) -> bool {
        self.text
            .starts_with(|first| matches!(first, '-' | '0'..='9'))
    }

    pub fn is_array(self) -> bool {
        self.text.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    pub fn items(self) -> Result<Vec<Self>> {
        let items: Vec<&RawValue> = self.parse("an array")?;
        Ok(items.into_iter().map(|item| self.inner(item)).collect())
    }

    /// The entries of an object, in order.
    pub fn entries(self) -> Result<Vec<(String, Self)>> {
        let Entries(entries) = self.parse("an object")?;
        let mut seen = foldhash::HashSet::default();
        if let Some((key, value)) = entries.iter().find(|(key, _)| !seen.insert(key)) {
            return Err(self
                .inner(value)
                .refuse("this key is given twice")
                .with_value(key));
        }
        drop(seen);
        Ok(entries
            .into_iter()
            .map(|(key, value)| (key, self.inner(value)))
            .collect())
    }

    /// A string's text, or the spelling of a number or boolean.
    pub fn scalar(self) -> Result<String> {
        match self.text.starts_with(['"', '[', '{', 'n']) {
            true => self.parse("a string, a number or a boolean"),
            false => Ok(self.text.into()),
        }
    }

    pub fn refuse(self, message: &str) -> Error {
        let offset = self.text.as_ptr().addr() - self.whole.as_ptr().addr();
        Position::START
            .after(&self.whole[..offset])
            .locate(Error::invalid("json", message))
    }

    fn inner(self, raw: &'j RawValue) -> Self {
        Self {
            text: raw.get(),
            ..self
        }
    }

    fn parse<T: Deserialize<'j>>(self, expected: &str) -> Result<T> {
        let misfit = |_| {
            self.refuse("the value has the wrong shape")
                .with_value(self.text)
        };
        serde_json::from_str(self.text).map_err(|error| misfit(error).with_expected(expected))
    }
}

/// A map would hide a key that comes twice.
struct Entries<'j>(Vec<(String, &'j RawValue)>);

impl<'j> Deserialize<'j> for Entries<'j> {
    fn deserialize<D: Deserializer<'j>>(input: D) -> std::result::Result<Self, D::Error> {
        input.deserialize_map(Self(Vec::new()))
    }
}

impl<'j> Visitor<'j> for Entries<'j> {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'j>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
