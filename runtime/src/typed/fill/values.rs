//! Reads attributes and simple content.
//!
//! What is generic here is compiled again for each simple type of a schema, so it is kept small.

use crate::Error;
use crate::names::Prefixes;
use crate::typed::read::untyped::Respell;
use crate::typed::read::{CLOSED, Reader};
use crate::typed::{Result, Value};

impl Reader<'_> {
    #[inline]
    fn attribute_text(&self, number: u32) -> Option<&str> {
        let place = self.cursor.attribute_place(number)?;
        Some(self.cursor.attribute_value(place).1)
    }

    pub fn attribute<T: Value>(&self, number: u32) -> Result<T> {
        match self.attribute_text(number) {
            Some(text) => self.converted_attribute(number, text),
            None => Err(self.misfit()),
        }
    }

    /// Most are absent, and then cost a test of one bit.
    #[inline]
    pub fn optional_attribute<T: Value>(&self, number: u32) -> Result<Option<T>> {
        match self.cursor.attribute_numbers() & 1 << (number % 64) {
            0 => Ok(None),
            _ => self.likely_attribute(number),
        }
    }

    #[inline(never)]
    fn likely_attribute<T: Value>(&self, number: u32) -> Result<Option<T>> {
        match self.attribute_text(number) {
            Some(text) => self.converted_attribute(number, text).map(Some),
            None => Ok(None),
        }
    }

    #[inline]
    fn converted_attribute<T: Value>(&self, number: u32, text: &str) -> Result<T> {
        let value = T::from_text(text, self.cursor.namespaces());
        value.map_err(|error| self.refused_attribute(number, error))
    }

    #[cold]
    fn refused_attribute(&self, number: u32, error: Error) -> Error {
        let place = self.cursor.attribute_place(number).unwrap_or_default();
        let (line, column) = self.cursor.attribute_position(place);
        let (path, name) = (self.cursor.path(), self.cursor.attribute(place).local);
        error.at(line, column).with_path(format!("{path}/@{name}"))
    }

    /// The simple content of the element that was entered.
    pub fn content<T: Value>(&mut self) -> Result<T> {
        let value = self.simple(None);
        self.next = CLOSED;
        value
    }

    /// Reads the element that was peeked at as a simple type.
    pub fn value<T: Value>(&mut self) -> Result<T> {
        self.consume();
        self.simple(Some(|text, prefixes, out| {
            T::from_text(text, prefixes)?.write_text(out)
        }))
    }

    /// With `respell`, the element's `xsi:` attributes are still to be kept.
    #[inline(never)]
    fn simple<T: Value>(&mut self, respell: Option<Respell>) -> Result<T> {
        let retyped;
        let (text, prefixes) = match respell.filter(|_| self.cursor.has_xsi()) {
            Some(respell) => {
                let xsi_type = self.read_value_with_xsi(respell)?;
                retyped = self.retyped(xsi_type);
                (self.cursor.text(), &retyped as &dyn Prefixes)
            }
            None => self.read_value()?,
        };
        T::from_text(text, prefixes).map_err(|error| self.refused(error))
    }

    #[inline(never)]
    fn read_value(&mut self) -> Result<(&str, &dyn Prefixes)> {
        self.cursor.read_value()?;
        Ok((self.cursor.text(), self.cursor.value_prefixes()))
    }
}
