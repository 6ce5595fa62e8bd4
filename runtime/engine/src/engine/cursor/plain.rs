//! A short cut for the commonest elements: declared by their parent, valid and plainly written.
//!
//! A leaf, which has no children, is checked where it stands and passed in one step, without being
//! opened. Anything else, and anything with a fault, goes the general way, which alone reports errors.
//! The cursor answers for a leaf as if it were open, so its users cannot tell the difference.
//!
//! Each step is a function that ends by calling the next. That keeps few values alive at once, which
//! matters more here than the cost of the calls.

use super::plain_attributes::{Left, checked};
use super::start_tag::expand;
use super::{Cursor, Origin};
use crate::Error;
use crate::engine::values::Value;
use crate::engine::{Event, Holds, Root, Site};
use crate::tables::Counting;
use crate::tables::guide::{Child, ShortCut};
use crate::xml::{Mark, Markup, TagEnd};

/// A valid leaf that has been neither passed nor opened. The cursor already has its value.
#[derive(Clone, Copy)]
pub(super) struct Leaf {
    pub(super) element: u32,
    tag: TagEnd,
    has_content: bool,
    pub(super) after: usize,
}

impl Cursor<'_> {
    /// Like [`Cursor::next`], but by the short cut where it can.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn next_quickly(&mut self) -> Result<Event, Error> {
        self.value = None;
        if let Some(leaf) = self.leaf.take_if(|leaf| !leaf.has_content) {
            self.reader.pass_plain(leaf.after);
            return Ok(Event::End);
        }
        self.open_leaf();
        match self.plain_step::<true>() {
            Some(event) => self.engine.verdict().map(|()| event),
            None => self.next(),
        }
    }

    /// Turns the start of a leaf into an ordinary start.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn open_leaf(&mut self) {
        if let Some(Leaf { element, tag, .. }) = self.leaf {
            self.leaf = None;
            self.open_plain::<true>(element, tag, Left::Nothing);
        }
    }

    /// `None` if nothing but white space has been passed. With `KEEP` a leaf waits in the cursor.
    /// Without it, it is passed at once, and its start is its only event.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn plain_step<const KEEP: bool>(&mut self) -> Option<Event> {
        let parent = self.engine.frames.last()?;
        if !matches!(parent.holds, Holds::Elements | Holds::Mixed) {
            return None;
        }
        if let Markup::EndTag = self.reader.plain_markup(parent.holds == Holds::Elements)? {
            return self.plain_end();
        }
        let expected = parent.r#type.guide.get().and_then(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |guide| {
                let among = *guide.expected.get(parent.state.node as usize)?;
                self.reader.expected_name(
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    |namespace, bytes| guide.children.find(namespace, bytes, among),
                )
            },
        );
        let Some((at, child)) = expected else {
            return self.unexpected_start::<KEEP>();
        };
        match self.reader.plain_tag_end(at) {
            Some(tag) if self.reader.is_small(tag) => {
                self.forget_attributes::<KEEP>();
                self.enter::<KEEP>(
                    child,
                    tag,
                    Left::Nothing.only_if(!child.requires_attributes),
                )
            }
            _ => self.start_with_attributes::<KEEP>(child, at),
        }
    }

    #[inline(never)]
    fn plain_end(&mut self) -> Option<Event> {
        self.reader.pass_end_tag()?;
        self.engine.end(&Site::Read(&self.reader, Mark::StartTag));
        Some(Event::End)
    }

    #[inline(never)]
    fn start_with_attributes<const KEEP: bool>(
        &mut self,
        child: &Child,
        at: usize,
    ) -> Option<Event> {
        // A declaration could give the name another namespace.
        if self.reader.declaration_after(at).is_some() {
            return self.unexpected_start::<KEEP>();
        }
        let (tag, left) = self.plain_attributes::<KEEP>(child, at)?;
        self.enter::<KEEP>(child, tag, left)
    }

    /// For a tag that declares a namespace, or whose place in its parent takes counting to find.
    #[inline(never)]
    fn unexpected_start<const KEEP: bool>(&mut self) -> Option<Event> {
        let (tables, parent) = (self.engine.tables, self.engine.frames.last()?.r#type);
        let model = &*parent.model.automaton;
        // Only ambiguous counting can run out of budget, which is an error.
        if model.counting == Counting::Ambiguous {
            return None;
        }
        let (at, namespace, local) = self.reader.any_name(|own| tables.namespace_number(own))?;
        let leaves = model.named.get(namespace, local)?.leaves();
        let children = &tables.guide(parent).children;
        let first = children.at(leaves[0]);
        let (tag, left) = self.other_attributes::<KEEP>(first, at)?;
        let state = &mut self.engine.frames.last_mut()?.state;
        let child = children.at(self.engine.counters.step(model, state, leaves, |_| true)?);
        // Leaves of one name have one type, unless the schema was repaired.
        self.enter::<KEEP>(child, tag, left.only_if(child.r#type == first.r#type))
    }

    /// Opens the root, if its start tag comes next.
    pub(super) fn plain_root<const KEEP: bool>(&mut self) -> Option<Event> {
        let tables = self.engine.tables;
        self.reader.plain_markup(false)?;
        let (at, namespace, local) = self.reader.any_name(|own| tables.namespace_number(own))?;
        let id = tables.find_element(namespace, local)?;
        let is_wanted = [Root::Document, Root::Element(id)].contains(&self.engine.root);
        let root = is_wanted.then(|| Child::of(tables, id))?;
        let (tag, left) = self.other_attributes::<KEEP>(&root, at)?;
        self.open_plain::<KEEP>(id, tag, left.only_if(root.short_cut != ShortCut::None))
    }

    /// Moves the parent on to the `child`, so from here there is no way back.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn enter<const KEEP: bool>(&mut self, child: &Child, tag: TagEnd, left: Left) -> Option<Event> {
        let (depth, engine) = (self.engine.frames.len(), &mut self.engine);
        let parent = engine.frames.last_mut()?;
        (parent.state.node, parent.recovering, engine.particle) = (child.node, false, child.leaf);
        engine.siblings.add(parent.children, child.leaf);
        let is_observed = engine.observer.follows_children(depth);
        let left = left.only_if(!is_observed & !matches!(child.short_cut, ShortCut::None));
        let may_be_leaf = matches!(child.short_cut, ShortCut::Value(_) | ShortCut::Empty);
        match may_be_leaf & matches!(left, Left::Nothing) {
            true => self.leaf_or_open::<KEEP>(child, tag),
            false => self.open_plain::<KEEP>(child.element, tag, left),
        }
    }

    #[inline(never)]
    fn leaf_or_open<const KEEP: bool>(&mut self, child: &Child, tag: TagEnd) -> Option<Event> {
        (self.take_leaf::<KEEP>(child, tag))
            .or_else(|| self.open_plain::<KEEP>(child.element, tag, Left::Nothing))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_leaf<const KEEP: bool>(&mut self, child: &Child, tag: TagEnd) -> Option<Event> {
        #[cfg(feature = "xsd11")]
        if let (watch, tables) = (&mut self.engine.watch, self.engine.tables)
            && watch.is_at(self.engine.frames.len())
            && watch.wants_leaf(tables.name(tables.element(child.element).name))
        {
            return None;
        }
        let (content, after) = self.reader.plain_content(tag)?;
        let (simple, scratch) = (&self.engine.tables.simple, &mut self.engine.scratch);
        let place = (self.reader.window(), self.reader.namespaces());
        let text = match &child.short_cut {
            ShortCut::Value(check) => checked(simple, check, content, place, scratch)?,
            _ => content.range.is_empty().then_some(Value::EMPTY.text)?,
        };
        if KEEP {
            let (element, default) = (child.element, None);
            let has_content = matches!(child.short_cut, ShortCut::Value(_));
            self.leaf = Some(Leaf {
                element,
                tag,
                has_content,
                after,
            });
            self.value = Some(Value { text, default });
            (self.valued, self.origin) = (Some(element), Origin::Window);
        } else {
            self.reader.pass_plain(after);
        }
        Some(Event::Start)
    }

    /// Opens the element of the last start tag.
    #[inline(never)]
    fn open_plain<const KEEP: bool>(
        &mut self,
        element: u32,
        tag: TagEnd,
        left: Left,
    ) -> Option<Event> {
        self.reader.open_plain(tag);
        if left == Left::Everything && self.reader.may_have_qualified_attributes() {
            self.open_qualified(Some(element));
        } else {
            let (reader, site) = (&self.reader, Site::Read(&self.reader, Mark::StartTag));
            (self.engine).start_declared(element, || expand(reader, reader.name()), None, &site);
        }
        let reader = &self.reader;
        if (left == Left::Everything) | self.engine.watches_attributes() {
            self.attributes.clear();
            self.finish_start::<KEEP>();
        } else if let Left::Reference(index, ty) = left {
            let site = Site::Read(reader, Mark::Attribute(index.into()));
            let (_, text) = reader.attribute(index.into());
            (self.engine).note_references(ty, text, reader.namespaces(), &site);
        }
        Some(Event::Start)
    }
}
