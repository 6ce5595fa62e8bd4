//! Writes the parts of an outline that a kept source does not have yet.

use super::scope::Scope;
use crate::outline::{Holds, Kind, NAMESPACE_MARK, Part};
use crate::typed::Result;
use crate::xml::escape::{self, Place};

/// Spells names with the prefixes in its scope, and declares those that are missing.
pub(super) struct Renderer<'a> {
    pub scope: Scope<'a>,
    pub xml_1_1: bool,
    /// A namespace of the schema, and the one that the source uses for it.
    pub alias: Option<(String, String)>,
    /// One level of indentation.
    pub unit: String,
}

impl Renderer<'_> {
    /// Appends an element. `margin` is a line end and its indentation, or `None` for one line.
    pub fn element(&mut self, out: &mut String, element: Part, margin: Option<&str>) -> Result<()> {
        self.scope.push();
        self.bind(element);
        let (namespace, local) = element.name();
        let namespace = self
            .alias
            .as_ref()
            .filter(|(own, _)| own == namespace)
            .map_or(namespace, |(_, used)| used)
            .to_owned();
        let values = || {
            element
                .parts()
                .filter(|part| !part.is_element())
                .map(Part::value)
        };
        if namespace.is_empty()
            || values().any(|value| {
                value
                    .split(NAMESPACE_MARK)
                    .skip(1)
                    .step_by(2)
                    .any(str::is_empty)
            })
        {
            self.scope.require("", "");
        }
        let name = format!("{}{local}", self.scope.element_qualifier(&namespace));
        let mut attributes = String::new();
        for attribute in element.of_kind(Kind::Attribute) {
            self.attribute(&mut attributes, attribute, '"')?;
        }
        // The texts may need declarations too.
        element
            .of_kind(Kind::Text)
            .for_each(|text| drop(self.qualified(text.value())));
        out.extend(["<", &name, &self.declarations()?, &attributes]);
        let mut content = element
            .parts()
            .filter(|part| part.is_element() || part.kind() == Kind::Text)
            .peekable();
        if content.peek().is_none() {
            out.push_str("/>");
        } else {
            out.push('>');
            let margin =
                margin.filter(|_| matches!(element.kind(), Kind::Element(Holds::Elements, _)));
            let inner = margin.map(|margin| [margin, &self.unit].concat());
            for part in content {
                out.push_str(inner.as_deref().unwrap_or(""));
                self.content(out, part, inner.as_deref())?;
            }
            out.extend([margin.unwrap_or(""), "</", &name, ">"]);
        }
        self.scope.pop();
        Ok(())
    }

    /// Appends a text or a child.
    fn content(&mut self, out: &mut String, part: Part, margin: Option<&str>) -> Result<()> {
        match part.is_element() {
            true => self.element(out, part, margin),
            false => escape::push(
                out,
                &self.qualified(part.value()),
                Place::Text,
                self.xml_1_1,
            ),
        }
    }

    /// Declares the prefixes that an element's untyped text may rely on.
    pub fn bind(&mut self, element: Part) {
        for binding in element.of_kind(Kind::Binding) {
            self.scope.require(binding.name().1, binding.value());
        }
    }

    pub fn attribute(&mut self, out: &mut String, attribute: Part, quote: char) -> Result<()> {
        let (namespace, local) = attribute.name();
        let (qualifier, value) = (
            self.scope.attribute_qualifier(namespace),
            self.value(attribute, quote)?,
        );
        out.push_str(&format!(" {qualifier}{local}={quote}{value}{quote}"));
        Ok(())
    }

    /// An attribute's value, to stand between these quotes.
    pub fn value(&mut self, attribute: Part, quote: char) -> Result<String> {
        let mut value = String::new();
        escape::push(
            &mut value,
            &self.qualified(attribute.value()),
            Place::Attribute,
            self.xml_1_1,
        )?;
        Ok(if quote == '\'' {
            value.replace('\'', "&apos;")
        } else {
            value
        })
    }

    /// `text` with a prefix in place of the namespace of each QName.
    pub fn qualified(&mut self, text: &str) -> String {
        let mut out = String::new();
        for (place, piece) in text.split(NAMESPACE_MARK).enumerate() {
            match place % 2 {
                0 => out.push_str(piece),
                _ => out.push_str(&self.scope.element_qualifier(piece)),
            }
        }
        out
    }

    /// The `xmlns` attributes of the innermost scope.
    pub fn declarations(&self) -> Result<String> {
        let mut out = String::new();
        self.scope
            .write_declarations(&mut out, self.xml_1_1)
            .map(|()| out)
    }
}
