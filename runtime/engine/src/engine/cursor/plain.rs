//! A short cut for the commonest elements: declared by their parent, valid and plainly written.
//!
//! A leaf, which has no children, is checked where it stands and passed in one step, without being
//! opened. Anything else, and anything with a fault, goes the general way, which alone reports errors.
//! The cursor answers for a leaf as if it were open, so its users cannot tell the difference.

use super::Cursor;
use super::start_tag::expand;
use crate::Error;
use crate::engine::values::Normalised;
use crate::engine::{Event, Holds, Site};

use crate::tables::{Counting, ShortCut, Type};
use crate::xml::{Mark, Markup, PlainName, TagEnd};

/// A valid leaf that has been neither passed nor opened.
pub(super) struct Leaf {
    pub(super) element: u32,
    tag: TagEnd,
    /// Its value in the reader's window; none if its type has no content.
    pub(super) text: Option<Normalised>,
    pub(super) after: usize,
}

/// How far the short cut has gone.
pub(super) enum Progress {
    Leaf(Leaf),
    Opened,
    Closed,
}

impl Cursor<'_> {
    /// Like [`Cursor::next`], but by the short cut where it can.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn next_quickly(&mut self) -> Result<Event, Error> {
        self.value = None;
        if self.leaf.is_some() && self.pass_empty_leaf() {
            return Ok(Event::End);
        }
        let event = match self.plain_step::<true>() {
            Some(Progress::Leaf(leaf)) => {
                self.leaf = Some(leaf);
                return Ok(Event::Start);
            }
            Some(Progress::Opened) => Event::Start,
            Some(Progress::Closed) => Event::End,
            None => return self.next(),
        };
        self.engine.verdict().map(|()| event)
    }

    /// Moves past the leaf that has just started if it has no content, or else opens it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pass_empty_leaf(&mut self) -> bool {
        let empty = self.leaf.take_if(|leaf| leaf.text.is_none());
        self.open_leaf();
        empty
            .map(|leaf| self.reader.pass_plain(leaf.after))
            .is_some()
    }

    /// Turns the start of a leaf into an ordinary start.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn open_leaf(&mut self) {
        if let Some(Leaf { element, tag, .. }) = self.leaf {
            self.leaf = None;
            self.open_plain::<true>(element, tag, true);
        }
    }

    /// Passes any leaves that come next, and then a tag if that is plain.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn pass_leaves(&mut self) -> Option<Event> {
        loop {
            match self.plain_step::<false>()? {
                Progress::Leaf(leaf) => self.reader.pass_plain(leaf.after),
                Progress::Opened => return Some(Event::Start),
                Progress::Closed => return Some(Event::End),
            }
        }
    }

    /// `None` if nothing but white space has been passed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn plain_step<const KEEP: bool>(&mut self) -> Option<Progress> {
        let holds = self.engine.frames.last()?.holds;
        if !matches!(holds, Holds::Elements | Holds::Mixed) {
            return None;
        }
        match self.reader.plain_markup(holds == Holds::Elements)? {
            Markup::Start(name) => self.plain_start::<KEEP>(name),
            Markup::End => {
                self.engine.end(&Site::Read(&self.reader, Mark::StartTag));
                Some(Progress::Closed)
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn plain_start<const KEEP: bool>(&mut self, name: PlainName) -> Option<Progress> {
        let tables = self.engine.tables;
        let model = &*self.engine.frames.last()?.r#type.model.automaton;
        // Only ambiguous counting can run out of budget, which is an error.
        if model.counting == Counting::Ambiguous {
            return None;
        }
        let (namespace, local) = self.reader.plain_parts(name);
        let named = model.named.get_bytes(namespace, local)?;
        let ty = tables.r#type(named.r#type);
        let (tag, are_settled) = self.plain_tag::<KEEP>(name, ty)?;

        // The parent moves on here, so there is no way back.
        let (engine, leaves) = (&mut self.engine, named.leaves());
        let parent = engine.frames.last_mut()?;
        engine.particle = (engine.counters).step(model, &mut parent.state, leaves, |_| true)?;
        parent.recovering = false;
        engine.siblings.add(parent.children, engine.particle);
        let id = model.leaves[engine.particle as usize].element()?;
        let is_settled = are_settled
            & (named.short_cut != ShortCut::None)
            & !engine.observer.follows_children(engine.frames.len());
        #[cfg(feature = "xsd11")]
        if engine.watch.is_at(engine.frames.len())
            && engine
                .watch
                .wants_leaf(tables.name(tables.element(id).name))
        {
            self.open_plain::<KEEP>(id, tag, is_settled);
            return Some(Progress::Opened);
        }
        if is_settled && let Some(leaf) = self.check_leaf(tag, id, named.short_cut) {
            return Some(Progress::Leaf(leaf));
        }
        self.open_plain::<KEEP>(id, tag, is_settled);
        Some(Progress::Opened)
    }

    /// Reads a start tag whose attributes `ty` all declares. True if they leave the engine nothing
    /// to report or remember.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn plain_tag<const KEEP: bool>(
        &mut self,
        name: PlainName,
        ty: &Type,
    ) -> Option<(TagEnd, bool)> {
        let (simple, scratch) = (&self.engine.tables.simple, &mut self.engine.scratch);
        let kept = &mut self.attributes;
        if KEEP {
            kept.clear();
            self.has_xsi = false;
        }
        let (mut seen, mut required, mut are_settled) = (0_u64, 0, true);
        let tag = self.reader.plain_tag(
            name,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |given| {
                let numbers = &ty.attribute_index.numbers;
                let &number = numbers.get_bytes(given.namespace, given.local)?;
                let (declared, bit) = (&ty.attributes[number as usize], 1 << (number % 64));
                if seen & bit != 0 {
                    return None;
                }
                seen |= bit;
                required += usize::from(declared.required);

                match simple.check(declared.r#type, given.value, given.prefixes, scratch) {
                    Ok(text) if KEEP => kept.push(kept.len(), Some(number), text, given.window),
                    Ok(_) => {}
                    Err(_) => are_settled = false,
                }
                Some(())
            },
        )?;
        let index = &ty.attribute_index;
        Some((
            tag,
            are_settled & (required == index.required) & (seen & index.not_plain == 0),
        ))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check_leaf(&mut self, tag: TagEnd, id: u32, short_cut: ShortCut) -> Option<Leaf> {
        let simple = &self.engine.tables.simple;
        let value_type = match short_cut {
            ShortCut::Value(ty) => Some(ty),
            ShortCut::Empty => None,
            ShortCut::None | ShortCut::Attributes => return None,
        };
        let (content, window) = (self.reader.plain_content(tag)?, self.reader.window());
        let text = match value_type {
            Some(own) => {
                let (raw, prefixes) = (window.get(content.text)?, self.reader.namespaces());
                let text = simple.check(own, raw, prefixes, &mut self.engine.scratch);
                Some(Normalised::of(text.ok()?, window))
            }
            None if content.text.is_empty() => None,
            None => return None,
        };
        Some(Leaf {
            element: id,
            tag,
            text,
            after: content.after,
        })
    }

    /// Opens the element of the last start tag.
    #[inline(never)]
    fn open_plain<const KEEP: bool>(&mut self, element: u32, tag: TagEnd, is_settled: bool) {
        self.reader.open_plain(tag);
        let reader = &self.reader;
        let site = Site::Read(reader, Mark::StartTag);
        (self.engine).start_declared(element, || expand(reader, reader.name()), None, &site);
        if !is_settled | self.engine.watches_attributes() {
            self.attributes.clear();
            self.finish_start::<KEEP>();
        }
    }
}
