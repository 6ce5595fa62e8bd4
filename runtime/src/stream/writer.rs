//! Writes a document a child at a time.

use std::fmt;
use std::io::Write;

use super::{is_called, misuse, wrong_type};
use crate::typed::{Result, Writer};
use crate::{AnyAttribute, AnyElement, ElementContent};

/// Writes a document a child at a time, from [`Element::stream_to`](crate::Element::stream_to).
///
/// It stands inside one element, at first the root, and validates as it goes. Names are `local` or
/// `{namespace}local`. The output is complete only after [`finish`](Self::finish).
///
/// It is `Send` when its output `W` is.
pub struct StreamWriter<'a, W = Box<dyn Write + 'a>> {
    writer: Writer<'a, W>,
}

impl<'a, W: Write + 'a> StreamWriter<'a, W> {
    pub(crate) fn new(mut writer: Writer<'a, W>) -> Self {
        writer.trust_nothing_next();
        writer.open(0);
        Self { writer }
    }

    /// Gives the current element an attribute, before any of its children.
    pub fn attribute(&mut self, name: &str, value: impl fmt::Display) -> Result<()> {
        self.step(|writer| {
            let (tables, ty) = (writer.tables(), writer.current_type().unwrap_or_default());
            let mut declared = (0..tables.attribute_count(ty))
                .map(|number| tables.name(tables.attribute(ty, number).name));
            let name = match declared.find(|&declared| is_called(declared, name)) {
                Some((namespace, local)) => crate::QName::new(namespace, local),
                None => name.parse()?,
            };
            Self::add_attributes(writer, &[AnyAttribute::new(name, value.to_string())])
        })
    }

    /// Gives the current element the attributes that a [`StreamReader`](crate::StreamReader) found.
    pub fn attributes(&mut self, attributes: &[AnyAttribute]) -> Result<()> {
        self.step(|writer| Self::add_attributes(writer, attributes))
    }

    fn add_attributes(writer: &mut Writer, attributes: &[AnyAttribute]) -> Result<()> {
        if !writer.is_tag_held() {
            return Err(misuse("attributes must come before an element's content"));
        }
        writer.any_attributes(attributes);
        Ok(())
    }

    /// Writes a child from a `T`, which is the type of its field in the generated code. Where a
    /// wildcard admits the child, `name` is that of a global element.
    pub fn write<T: ElementContent>(&mut self, name: &str, value: &T) -> Result<()> {
        self.step(|writer| {
            let element = child(writer, name)?;
            if !T::fits(writer.tables(), writer.tables().element(element).r#type) {
                return Err(wrong_type::<T>(name));
            }
            writer.choose(element);
            value.write(writer, 0);
            Ok(())
        })
    }

    /// Writes a child that a wildcard admits. For a value of another schema, see
    /// [`Element::to_any`](crate::Element::to_any).
    pub fn write_any(&mut self, element: &AnyElement) -> Result<()> {
        self.step(|writer| {
            writer.any_element(element);
            Ok(())
        })
    }

    /// Writes text into the current element.
    pub fn text(&mut self, text: &str) -> Result<()> {
        self.step(|writer| {
            writer.text(text);
            Ok(())
        })
    }

    /// Opens a child and goes on inside it.
    pub fn enter(&mut self, name: &str) -> Result<()> {
        self.step(|writer| {
            let element = child(writer, name)?;
            writer.choose(element);
            writer.open(0);
            Ok(())
        })
    }

    /// Closes the element that was entered last.
    pub fn leave(&mut self) -> Result<()> {
        self.step(|writer| {
            if writer.depth() <= 1 {
                return Err(misuse("only the root is open, which `finish` closes"));
            }
            writer.close();
            Ok(())
        })
    }

    /// Closes all open elements, checks keys and references, and flushes the output.
    pub fn finish(mut self) -> Result<()> {
        while self.writer.depth() > 0 {
            self.writer.close();
        }
        self.writer.finish().map(drop)
    }

    fn step(&mut self, step: impl FnOnce(&mut Writer) -> Result<()>) -> Result<()> {
        self.writer.verdict()?;
        if let Err(error) = step(&mut self.writer) {
            self.writer.refuse(error);
        }
        self.writer.verdict()
    }
}

/// The declaration of a child of the current element, or of a substitute for one.
fn child(writer: &Writer, name: &str) -> Result<u32> {
    let (tables, ty) = (writer.tables(), writer.current_type().unwrap_or_default());
    let declared = || {
        (0..tables.particle_count(ty)).filter_map(|particle| tables.particle_element(ty, particle))
    };
    let substitutes =
        declared().flat_map(|element| tables.element(element).substitutes.iter().copied());
    let name_of = |element| tables.name(tables.element(element).name);
    let model = &tables.r#type(ty).model;
    let has_wildcard = model.open.is_some() || !model.automaton.wildcards.is_empty();
    let globals =
        (0..tables.elements.len() as u32).filter(|&id| has_wildcard && tables.element(id).global);
    declared()
        .chain(substitutes)
        .chain(globals)
        .find(|&element| is_called(name_of(element), name))
        .ok_or_else(|| {
            let names: Vec<&str> = declared().map(|element| name_of(element).1).collect();
            misuse("the element has no such child")
                .with_value(name)
                .with_expected(format!("one of {}", names.join(", ")))
        })
}

impl<'a, W: Write + 'a> fmt::Debug for StreamWriter<'a, W> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("StreamWriter")
            .field("depth", &self.writer.depth())
            .finish_non_exhaustive()
    }
}
