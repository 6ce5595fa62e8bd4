//! Copies a document as the engine takes it.

use super::Cursor;
use crate::Error;
use crate::engine::Event;
use crate::tree::{DOCUMENT, Tree};
use crate::xml::Mark;

impl Cursor<'_> {
    /// Reads to the end. The tree lacks any envelope and what is skipped, and has the mended names.
    pub fn accepted_tree(&mut self) -> Result<Tree, Error> {
        let mut tree = Tree::new();
        self.keep_asides(true);
        loop {
            let event = self.next()?;
            let is_inside = tree.innermost() != DOCUMENT;
            self.take_asides()
                .filter(|_| is_inside)
                .for_each(|aside| _ = tree.push_aside(&aside));
            match event {
                Event::Start => self.copy_start_tag(&mut tree),
                Event::Text => tree.push_text(self.text()),
                Event::End => tree.close_element(),
                Event::Eof => break,
            }
        }
        tree.prolog = self.prolog();
        Ok(tree)
    }

    fn copy_start_tag(&self, tree: &mut Tree) {
        let (namespace, prefix, local) = self.name();
        let name = tree.intern(namespace, prefix, local);
        let element = tree.open_element(name);
        let position = self.reader.position(Mark::StartTag);
        if position.line > 0 {
            tree.set_position(element, position);
        }
        if tree.parent(element) == Some(DOCUMENT) {
            let inherited = crate::names::Prefixes::bindings(self.namespaces());
            inherited
                .iter()
                .for_each(|(prefix, own)| tree.declare(prefix, own));
        } else {
            self.declarations()
                .for_each(|(prefix, own)| tree.declare(prefix, own));
        }
        for (place, kept) in self.attributes.iter().enumerate() {
            let checked = self.attribute(place);
            let name = tree.intern(checked.namespace, checked.prefix, checked.local);
            tree.push_attribute(name, self.reader.attribute(kept.index).1);
        }
    }
}
