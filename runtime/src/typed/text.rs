//! The text of a value that is being written.

use std::fmt;

use smol_str::SmolStr;

use super::Result;
use crate::Error;

/// Text whose QNames get their prefixes later, when all that a tag needs is known.
#[derive(Debug, Clone, Default)]
pub struct Text {
    pub(crate) text: String,
    /// Where each QName's local name starts, and its namespace.
    pub(crate) names: Vec<(usize, SmolStr)>,
    /// For a union's value, the place of its member from 1, in 16 bits. Those of nested unions follow.
    pub(crate) members: u64,
}

impl Text {
    #[inline]
    pub fn push(&mut self, text: &str) -> Result<()> {
        self.text.push_str(text);
        Ok(())
    }

    pub fn push_display(&mut self, value: &dyn fmt::Display) -> Result<()> {
        fmt::write(&mut self.text, format_args!("{value}"))
            .map_err(|_| Error::invalid("user-type", "the value's `Display` failed"))
    }

    /// The place of a union's member from 0, followed by those within nested unions.
    pub(crate) fn member_places(&self) -> impl Iterator<Item = usize> + use<> {
        let members = self.members;
        (0..4).map_while(move |depth| usize::from((members >> (16 * depth)) as u16).checked_sub(1))
    }

    pub(crate) fn push_name(&mut self, namespace: &str, local: &str) {
        self.names.push((self.text.len(), namespace.into()));
        self.text.push_str(local);
    }

    /// Puts `qualifier(namespace)` before each QName, and moves the sorted `ends` along.
    pub(crate) fn qualify<'e>(
        &mut self,
        ends: impl Iterator<Item = &'e mut usize>,
        mut qualifier: impl FnMut(&str) -> String,
    ) {
        let (mut qualified, mut copied, mut ends) = (String::new(), 0, ends.peekable());
        for (start, namespace) in self.names.drain(..) {
            while let Some(end) = ends.next_if(|end| **end <= start) {
                *end += qualified.len() - copied;
            }
            qualified.push_str(&self.text[copied..start]);
            qualified.push_str(&qualifier(&namespace));
            copied = start;
        }
        ends.for_each(|end| *end += qualified.len() - copied);
        self.text = qualified + &self.text[copied..];
    }

    /// The text for use outside a document, with QNames as `{namespace}local`.
    pub(crate) fn detached(mut self) -> String {
        if !self.names.is_empty() {
            self.qualify(std::iter::empty(), |namespace| match namespace {
                "" => String::new(),
                namespace => format!("{{{namespace}}}"),
            });
        }
        self.text
    }
}
