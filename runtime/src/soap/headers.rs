//! The header of an envelope.

use super::block::Block;
use crate::typed::{ElementContent, Result};
use crate::{AnyElement, Document, Element, ReadOptions};

/// The elements in the header of a message. `Debug` shows only their names.
#[derive(Debug, Clone, Default)]
pub struct Headers(#[doc(hidden)] pub Vec<Block>);

impl Headers {
    /// No headers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Validates a value and adds it. The documentation of each operation names its headers.
    pub fn with<T: ElementContent>(mut self, element: Element<T>, value: &T) -> Result<Self> {
        self.0.push(Block::of_value(element, value)?);
        Ok(self)
    }

    /// Adds an element that the schema need not declare.
    pub fn with_any(mut self, element: &AnyElement) -> Result<Self> {
        self.0.push(Block::of_any(element)?);
        Ok(self)
    }

    /// Tells the receiver to refuse the message unless it knows the header that was added last.
    #[must_use]
    pub fn must_understand(mut self) -> Self {
        if let Some(last) = self.0.last_mut() {
            last.must_be_understood = true;
        }
        self
    }

    /// Validates and reads the first header that is this `element`.
    pub fn get<T: ElementContent>(&self, element: Element<T>) -> Result<Option<T>> {
        self.get_with(element, &ReadOptions::new())?
            .map(Document::into_part)
            .transpose()
    }

    /// Like [`Headers::get`], with options. The document has the notes on what they skip or mend.
    pub fn get_with<T: ElementContent>(
        &self,
        element: Element<T>,
        options: &ReadOptions,
    ) -> Result<Option<Document<T>>> {
        Block::find(&self.0, element, options)
    }

    /// All of them, untyped.
    pub fn to_any(&self) -> Result<Vec<AnyElement>> {
        self.0.iter().map(Block::to_any).collect()
    }
}
