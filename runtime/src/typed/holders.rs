//! How the runtime's containers are read and written.

use std::fmt::Display;
use std::str::FromStr;

use super::{Reader, Result, TEXT, Term, Text, Value, Writer, from_user_text, is_plain_value};
use crate::holders::{AnyContent, AnyElement, AnyNode, Defaulted, Nillable, Parsed, Spelled};
use crate::names::Prefixes;
use crate::tables::Tables;

impl Term for AnyElement {
    fn read(reader: &mut Reader, _: u32) -> Result<Self> {
        reader.any_element()
    }

    fn write(&self, writer: &mut Writer, _: u32) {
        writer.any_element(self);
    }
}

/// For mixed content in which only wildcards stand.
impl Term for AnyNode {
    fn read(reader: &mut Reader, _: u32) -> Result<Self> {
        match reader.branch(0)? {
            TEXT => reader.text(Self::Text),
            _ => reader.any_element().map(Self::Element),
        }
    }

    fn write(&self, writer: &mut Writer, _: u32) {
        writer.any_node(self);
    }

    fn as_text(&self) -> Option<&str> {
        self.text()
    }
}

impl Term for AnyContent {
    fn read(reader: &mut Reader, _: u32) -> Result<Self> {
        reader.any_content()
    }

    fn write(&self, writer: &mut Writer, at: u32) {
        writer.any_content(at, self);
    }
}

impl<T: Term> Term for Nillable<T> {
    fn read(reader: &mut Reader, at: u32) -> Result<Self> {
        match reader.cursor.is_nil() {
            true => reader.nil().map(Self::Nil),
            false => T::read(reader, at).map(Self::Value),
        }
    }

    fn write(&self, writer: &mut Writer, at: u32) {
        match self {
            Self::Value(value) => value.write(writer, at),
            Self::Nil(attributes) => writer.nil(at, attributes),
        }
    }

    fn fits(tables: &Tables, ty: u32) -> bool {
        T::fits(tables, ty)
    }
}

impl<T: Term> Term for Defaulted<T> {
    fn read(reader: &mut Reader, at: u32) -> Result<Self> {
        T::read(reader, at).map(|value| Self {
            value,
            is_default: reader.cursor.defaulted(),
        })
    }

    fn write(&self, writer: &mut Writer, at: u32) {
        if self.is_default {
            writer.leave_next_empty();
        }
        self.value.write(writer, at);
    }

    fn fits(tables: &Tables, ty: u32) -> bool {
        T::fits(tables, ty)
    }
}

impl<T: Value> Value for Spelled<T> {
    #[inline]
    fn from_text(text: &str, prefixes: &dyn Prefixes) -> Result<Self> {
        Ok(Self {
            value: T::from_text(text, prefixes)?,
            text: Some(text.into()),
        })
    }

    #[inline]
    fn write_text(&self, out: &mut Text) -> Result<()> {
        let Some(text) = &self.text else {
            return self.value.write_text(out);
        };
        // The spelling alone may read back as another member.
        if T::IS_UNION {
            let mut usual = Text::default();
            self.value.write_text(&mut usual)?;
            out.members = usual.members;
        }
        out.push(text)
    }
}

crate::__value_term!([T: Value] Spelled<T>, |tables, ty| T::fits(tables, ty));

impl<T: FromStr<Err: Display> + Display> Value for Parsed<T> {
    fn from_text(text: &str, _: &dyn Prefixes) -> Result<Self> {
        from_user_text(text).map(Self)
    }

    fn write_text(&self, out: &mut Text) -> Result<()> {
        out.push_display(&self.0)
    }
}

crate::__value_term!([T: FromStr<Err: Display> + Display] Parsed<T>, |tables, ty| is_plain_value(tables, ty));
