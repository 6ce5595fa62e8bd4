//! Remembers where each part of a piece of code was written.

use xsdc_compiler::Span;
use xsdc_xpath::rules::model::Code;

use crate::markup::Attribute;

/// Code that is being put together.
#[derive(Default)]
pub struct Draft {
    text: String,
    parts: Vec<Part>,
}

/// The text of one attribute in a piece of code.
struct Part {
    start: usize,
    length: usize,
    span: Span,
}

/// For each piece of code: its element, and its parts.
#[derive(Default)]
pub struct Origins(Vec<(Span, Vec<Part>)>);

impl Draft {
    pub fn push(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    pub fn attribute(&mut self, attribute: &Attribute) -> &mut Self {
        self.parts.push(Part {
            start: self.text.len(),
            length: attribute.value.len(),
            span: attribute.span,
        });
        self.push(&attribute.value)
    }

    pub fn bracketed(&mut self, attribute: &Attribute) -> &mut Self {
        self.push("(").attribute(attribute).push(")")
    }

    /// Adds a string literal.
    pub fn quoted(&mut self, text: &str) -> &mut Self {
        self.push("'").push(&text.replace('\'', "''")).push("'")
    }
}

impl Origins {
    pub fn code(&mut self, draft: Draft, element: Span) -> Code {
        self.0.push((element, draft.parts));
        Code {
            text: draft.text,
            origin: self.0.len() - 1,
        }
    }

    /// The place of a byte of some code.
    pub fn span(&self, origin: usize, offset: usize) -> Span {
        let Some((element, parts)) = self.0.get(origin) else {
            return Span::NOWHERE;
        };
        let Some(Part {
            start,
            length,
            span,
        }) = parts.iter().rfind(|own| own.start <= offset)
        else {
            return *element;
        };
        // Escapes and parameters make a value differ from what is written.
        if *length != (span.end - span.start) as usize {
            return *span;
        }
        let start = span.start + (offset - start).min(*length) as u32;
        Span {
            start,
            end: start,
            ..*span
        }
    }
}
