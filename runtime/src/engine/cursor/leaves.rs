//! A short cut for the commonest element: declared, valid, and with only plain text in it.
//!
//! Such a leaf is checked where it stands and passed in one step, without being opened. Any
//! other element, and any leaf with a fault, goes the general way, which alone reports errors.

use super::Cursor;
use super::start_tag::expand;
use crate::Error;
use crate::engine::values::Normalised;
use crate::engine::{Engine, Event, Holds, Site};
use crate::tables::{Content, Counting};
use crate::xml::{BareContent, BareTag, Mark};

/// A valid leaf that has been neither passed nor opened.
pub(super) struct Leaf {
    element: u32,
    content: BareContent,
    text: Normalised,
}

impl Engine<'_> {
    /// Advances the parent past a child that it declares by this name, if that may come next.
    #[inline(always)]
    fn admit_named(&mut self, namespace: u32, local: &[u8]) -> Option<u32> {
        let parent = self.frames.last_mut()?;
        let model = &*parent.r#type.model.automaton;
        // Only ambiguous counting can run out of budget, which is an error.
        if model.counting == Counting::Ambiguous {
            return None;
        }
        let leaves = model.named.get_bytes(namespace, local)?.as_slice();
        self.particle = (self.memory).step(model, &mut parent.state, leaves, |_| true)?;
        parent.recovering = false;
        model.leaves[self.particle as usize].element()
    }
}

impl Cursor<'_> {
    /// Like [`Cursor::next`], but after the start of a leaf only [`Cursor::particle`] holds. One of
    /// [`Cursor::pass_leaf`] and [`Cursor::open_leaf`] must then come before anything else.
    #[inline(always)]
    pub(crate) fn next_or_leaf(&mut self) -> Result<Event, Error> {
        let Some((tag, element)) = self.bare_child() else {
            return self.next();
        };
        self.leaf = self.check_leaf::<true>(tag, element);
        if self.leaf.is_none() {
            self.open_bare(element);
            self.engine.verdict()?;
        }
        Ok(Event::Start)
    }

    /// The normalised text of the leaf that has just started, if it is a leaf.
    #[inline(always)]
    pub(crate) fn leaf_text(&self) -> Option<&str> {
        let leaf = self.leaf.as_ref()?;
        Some(match &leaf.text {
            Normalised::Given(range) => &self.reader.bare_text(&leaf.content)[range.clone()],
            Normalised::Scratch => &self.engine.scratch,
        })
    }

    /// Moves past the end of the leaf that has just started; false if it is no leaf.
    #[inline(always)]
    pub(crate) fn pass_leaf(&mut self) -> bool {
        let leaf = self.leaf.take();
        leaf.map(|leaf| self.reader.pass_bare(&leaf.content))
            .is_some()
    }

    /// Turns the start of a leaf into an ordinary start.
    #[inline(always)]
    pub(crate) fn open_leaf(&mut self) {
        if let Some(Leaf { element, .. }) = self.leaf {
            self.leaf = None;
            self.open_bare(element);
        }
    }

    /// Passes any leaves that come next. True if it then opens another element with a bare tag.
    #[inline(always)]
    pub(super) fn pass_leaves(&mut self) -> bool {
        while let Some((tag, element)) = self.bare_child() {
            let Some(leaf) = self.check_leaf::<false>(tag, element) else {
                self.open_bare(element);
                return true;
            };
            self.reader.pass_bare(&leaf.content);
        }
        false
    }

    /// Takes the next tag if it is bare and its parent's model admits it; gives its declaration.
    #[inline(always)]
    fn bare_child(&mut self) -> Option<(BareTag, u32)> {
        if self.engine.holds() != Holds::Elements {
            return None;
        }
        let (tag, namespace, local) = self.reader.bare_tag()?;
        let element = self.engine.admit_named(namespace, local)?;
        self.reader.take_bare(tag);
        Some((tag, element))
    }

    /// With `TYPED`, a type that could have attributes is no leaf, since a struct stands for it.
    #[inline(always)]
    fn check_leaf<const TYPED: bool>(&mut self, tag: BareTag, id: u32) -> Option<Leaf> {
        let (tables, engine) = (self.engine.tables, &mut self.engine);
        let element = tables.element(id);
        let ty = tables.r#type(element.r#type);
        let simple = match ty.content {
            Content::Value(simple) if !tables.simple.has_references(simple) => Some(simple),
            Content::Empty if ty.model.particles.is_empty() => None,
            _ => return None,
        };
        let asks_more = element.r#abstract
            | ty.r#abstract
            | element.constraint.is_some()
            | (ty.attribute_index.required > 0)
            | ty.attribute_index.defaults_refer
            | (TYPED && !ty.attributes.is_empty());
        if asks_more || (engine.observer).wants_start(engine.frames.len() + 1, Some(id)) {
            return None;
        }
        let content = self.reader.bare_content(tag)?;
        let raw = self.reader.bare_text(&content);
        let text = match simple {
            Some(simple) if raw.len() <= engine.limits.digits.min(engine.limits.text_size) => {
                let prefixes = self.reader.namespaces();
                let text = (tables.simple).check(simple, raw, prefixes, &mut engine.scratch);
                Normalised::of(text.ok()?, raw)
            }
            None if raw.is_empty() => Normalised::Given(0..0),
            _ => return None,
        };
        Some(Leaf {
            element: id,
            content,
            text,
        })
    }

    /// Opens the element of the bare tag that was taken.
    #[inline(never)]
    fn open_bare(&mut self, element: u32) {
        self.attributes.clear();
        (self.has_xsi, self.value) = (false, None);
        self.reader.open_bare();
        let reader = &self.reader;
        let site = Site::Read(reader, Mark::StartTag);
        (self.engine).start_declared(element, || expand(reader, reader.name()), None, &site);
        self.engine.end_attributes(&site);
    }
}
