//! Writes roots, lists, attributes and simple content.

use crate::tree::Tree;
use crate::typed::{Result, Term, Value, WriteTerm, Writer};

impl Writer<'_> {
    /// Writes the root and finishes; gives the text if it went to no output.
    pub(crate) fn write_root(&mut self, root: &dyn WriteTerm) -> Result<String> {
        if let Some(mut rehearsal) = self.rehearsal.take() {
            let tree = rehearsal.writer.write_tree(root);
            self.check_rules(rehearsal.rules, tree)?;
        }
        root.write_to(self, 0);
        self.finish()
    }

    /// Like [`Writer::write_root`], for an output that is a tree.
    pub(crate) fn write_tree(&mut self, root: &dyn WriteTerm) -> Result<Tree> {
        self.write_root(root)?;
        Ok(self.recorder.take().unwrap_or_default().tree)
    }

    pub fn many<T: Term>(&mut self, at: u32, values: &[T]) {
        values.iter().for_each(|value| value.write(self, at));
    }

    pub fn mixed<T: Term>(&mut self, items: &[T]) {
        self.many(0, items);
    }

    pub fn value<T: Value>(&mut self, at: u32, value: &T) {
        if self.open(at) {
            self.content(value);
            self.close();
        }
    }

    pub fn attribute<T: Value>(&mut self, number: u32, value: &T) {
        let written = value.write_text(&mut self.tag.text);
        self.end_attribute(number, T::CHECKED, written);
    }

    #[inline]
    pub fn optional_attribute<T: Value>(&mut self, number: u32, value: &Option<T>) {
        if let Some(value) = value {
            self.attribute(number, value);
        }
    }

    /// The simple content of the open element.
    pub fn content<T: Value>(&mut self, value: &T) {
        self.tag.text.members = 0;
        let written = value.write_text(&mut self.tag.text);
        self.tag.end_value(T::CHECKED, written);
        self.adjust_value();
    }
}
