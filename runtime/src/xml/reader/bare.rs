//! Start tags that hold only a name, as most do.
//!
//! Such a name is not checked here: the engine takes it only if the schema has it. Nothing here
//! reports an error. Whatever is unusual stays unread, for the general loop.

use std::ops::Range;

use super::{Reader, State};
use crate::xml::bytes::{end_of_name_part, end_of_space, end_of_text, same};
use crate::xml::scanner::NameSpan;

/// A start tag without attributes that has been seen and not yet passed.
#[derive(Clone, Copy)]
pub(crate) struct BareTag {
    name: NameSpan,
    binding: usize,
    is_empty: bool,
}

/// The text of an element that has no markup in it, and the offset after the element.
#[derive(Clone, Default)]
pub(crate) struct BareContent {
    text: Range<usize>,
    after: usize,
}

impl Reader<'_> {
    /// Passes white space, and looks for a bare tag. Gives its namespace's number and local name.
    #[inline(always)]
    pub(crate) fn bare_tag(&mut self) -> Option<(BareTag, u32, &[u8])> {
        if self.state != State::Content {
            return None;
        }
        let bytes = self.window.as_bytes();
        self.at = end_of_space(bytes, self.at);
        if !matches!(bytes.get(self.at..)?, [b'<', b'A'..=u8::MAX, ..]) {
            return None;
        }
        let start = self.at + 1;
        let (mut local, mut end) = (start, end_of_name_part(bytes, start)?);
        if bytes[end] == b':' {
            local = end + 1;
            end = end_of_name_part(bytes, local)?;
        }
        let is_empty = match bytes[end..] {
            [b'>', ..] => false,
            [b'/', b'>', ..] => true,
            _ => return None,
        };
        if end - start > self.limits.name_size
            || self.open.depth() >= self.limits.depth
            || !self.doctype.attribute_lists.is_empty()
        {
            return None;
        }
        let name = NameSpan { start, local, end };
        self.namespaces.move_to(self.open.depth());
        let binding = match name.has_prefix() {
            true => self.namespaces.binding(&self.window[name.prefix()])?,
            false => self.namespaces.default_binding(),
        };
        let tag = BareTag {
            name,
            binding,
            is_empty,
        };
        Some((tag, self.namespaces.number(binding), &bytes[local..end]))
    }

    /// Makes `tag` the last start tag.
    #[inline(always)]
    pub(crate) fn take_bare(&mut self, tag: BareTag) {
        (self.tag.name, self.tag.binding, self.tag.qualified) = (tag.name, tag.binding, false);
        self.tag.attributes.clear();
    }

    /// The content of the element that `tag` begins, if it is all plain text and all at hand.
    #[inline(always)]
    pub(crate) fn bare_content(&self, tag: BareTag) -> Option<BareContent> {
        if tag.is_empty {
            let after = tag.name.end + "/>".len();
            return Some(BareContent { text: 0..0, after });
        }
        let (bytes, start) = (self.window.as_bytes(), tag.name.end + ">".len());
        let (name, end) = (&bytes[tag.name.whole()], end_of_text(bytes, start));
        let after = end + name.len() + "</>".len();
        let [b'<', b'/', found @ .., b'>'] = bytes.get(end..after)? else {
            return None;
        };
        let text = start..end;
        same(found, name).then_some(BareContent { text, after })
    }

    #[inline(always)]
    pub(crate) fn bare_text(&self, content: &BareContent) -> &str {
        &self.window[content.text.clone()]
    }

    /// Passes the whole element of the bare tag that was taken.
    #[inline(always)]
    pub(crate) fn pass_bare(&mut self, content: &BareContent) {
        self.at = content.after;
    }

    /// Passes the bare tag that was taken, as [`Reader::next`] would have.
    #[inline(always)]
    pub(crate) fn open_bare(&mut self) {
        let name = self.tag.name;
        self.namespaces.push_scope();
        self.open.push(name.whole());
        self.token_start = self.at;
        (self.at, self.state) = match self.window.as_bytes()[name.end] {
            b'/' => (name.end + "/>".len(), State::EmptyElement),
            _ => (name.end + ">".len(), State::Content),
        };
    }
}
