//! Tags as most are written: without references, declarations or spaces around `=`.
//!
//! Their names are not checked here: the engine takes one only if the schema has it. Nothing here
//! reports an error. Whatever is unusual stays unread, for the general loop.

use std::ops::Range;

use super::{Reader, State};
use crate::names::XSI_NAMESPACE;
use crate::xml::Namespaces;
use crate::xml::bytes::{
    after_end_tag, end_of_name_part, end_of_plain_value, end_of_space, end_of_text, short_word,
};
use crate::xml::namespaces::NO_NAMESPACE;
use crate::xml::scanner::NameSpan;
use crate::xml::tag::RawAttribute;

/// What [`Reader::plain_markup`] has found.
pub enum Markup {
    /// The name in a start tag, which has not been passed.
    Start(PlainName),
    /// The end of the open element, which has.
    End,
}

#[derive(Clone, Copy)]
pub struct PlainName {
    span: NameSpan,
    binding: usize,
}

/// An attribute, for the engine to take or leave.
pub struct PlainAttribute<'r> {
    /// The schema's number for it.
    pub namespace: u32,
    pub local: &'r [u8],
    pub value: &'r str,
    pub prefixes: &'r Namespaces,
    pub window: &'r str,
}

/// How the last start tag ends, while it has not been passed.
#[derive(Clone, Copy)]
pub struct TagEnd {
    after: usize,
    is_empty: bool,
}

/// The text of an element that has no markup in it, and the offset after the element.
pub struct PlainContent {
    pub text: Range<usize>,
    pub after: usize,
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn name_at<const OF_ATTRIBUTE: bool>(bytes: &[u8], start: usize) -> Option<NameSpan> {
    let (mut local, mut end) = (start, end_of_name_part::<OF_ATTRIBUTE>(bytes, start)?);
    if *bytes.get(end)? == b':' {
        local = end + 1;
        end = end_of_name_part::<OF_ATTRIBUTE>(bytes, local)?;
    }
    Some(NameSpan { start, local, end })
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn prefix_binding(namespaces: &mut Namespaces, window: &str, name: NameSpan) -> Option<usize> {
    let length = name.local - 1 - name.start;
    let word = short_word(window.as_bytes(), name.start, length)?;
    namespaces.short_binding(word, || &window[name.prefix()])
}

impl Reader {
    /// Looks for a tag, after any white space if `skip_space`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn plain_markup(&mut self, skip_space: bool) -> Option<Markup> {
        if self.state != State::Content {
            return None;
        }
        let bytes = self.window.as_bytes();
        if skip_space {
            self.at = end_of_space(bytes, self.at);
        }
        match bytes.get(self.at..)? {
            [b'<', b'A'..=u8::MAX, ..] => self.plain_name().map(Markup::Start),
            [b'<', b'/', ..] => {
                (self.token_start, self.at) = (self.at, self.plain_end_tag(self.at)?);
                self.close();
                Some(Markup::End)
            }
            _ => None,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn plain_name(&mut self) -> Option<PlainName> {
        if self.open.depth() >= self.limits.depth || !self.doctype.attribute_lists.is_empty() {
            return None;
        }
        let span = name_at::<false>(self.window.as_bytes(), self.at + 1)?;
        self.namespaces.move_to(self.open.depth());
        let binding = match span.has_prefix() {
            true => prefix_binding(&mut self.namespaces, &self.window, span)?,
            false => self.namespaces.default_binding(),
        };
        Some(PlainName { span, binding })
    }

    /// The number of the name's namespace, and its local part.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn plain_parts(&self, name: PlainName) -> (u32, &[u8]) {
        let local = &self.window.as_bytes()[name.span.local..name.span.end];
        (self.namespaces.number(name.binding), local)
    }

    /// Makes the tag that begins with `name` the last start tag, if `take` takes each attribute.
    /// It must refuse one that it has had already.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn plain_tag(
        &mut self,
        name: PlainName,
        take: impl FnMut(PlainAttribute) -> Option<()>,
    ) -> Option<TagEnd> {
        (self.tag.name, self.tag.binding, self.tag.qualified) = (name.span, name.binding, false);
        self.tag.attributes.clear();
        let end = match self.tag_end(name.span.end) {
            Some(end) => end,
            None => self.plain_attributes(name.span.end, take)?,
        };
        (end.after - self.at <= self.plain_size).then_some(end)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn tag_end(&self, at: usize) -> Option<TagEnd> {
        let (after, is_empty) = match self.window.as_bytes().get(at..)? {
            [b'>', ..] => (at + 1, false),
            [b'/', b'>', ..] => (at + 2, true),
            _ => return None,
        };
        Some(TagEnd { after, is_empty })
    }

    #[inline(never)]
    fn plain_attributes(
        &mut self,
        mut at: usize,
        mut take: impl FnMut(PlainAttribute) -> Option<()>,
    ) -> Option<TagEnd> {
        let (window, bytes) = (self.window.as_str(), self.window.as_bytes());
        loop {
            let start = match bytes.get(at..)? {
                [b' ', b'A'..=u8::MAX, ..] => at + 1,
                _ => match end_of_space(bytes, at) {
                    start if start > at && *bytes.get(start)? >= b'A' => start,
                    end => return self.tag_end(end),
                },
            };
            let name = name_at::<true>(bytes, start)?;
            let &[b'=', quote @ (b'"' | b'\''), ..] = bytes.get(name.end..)? else {
                return None;
            };
            let value = name.end + 2..end_of_plain_value(bytes, name.end + 2, quote);
            if *bytes.get(value.end)? != quote {
                return None;
            }
            let binding = match name.has_prefix() {
                true => prefix_binding(&mut self.namespaces, window, name)
                    .filter(|&binding| self.namespaces.bound(binding) != XSI_NAMESPACE)?,
                false => NO_NAMESPACE,
            };
            take(PlainAttribute {
                namespace: self.namespaces.number(binding),
                local: &bytes[name.local..name.end],
                value: window.get(value.clone())?,
                prefixes: &self.namespaces,
                window,
            })?;
            at = value.end + 1;
            (self.tag.attributes).push(RawAttribute::plain(name, value, binding));
        }
    }

    /// The content of the last start tag's element, if it is all plain text and all at hand.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn plain_content(&self, tag: TagEnd) -> Option<PlainContent> {
        if tag.is_empty {
            let (text, after) = (0..0, tag.after);
            return Some(PlainContent { text, after });
        }
        let bytes = self.window.as_bytes();
        let (name, end) = (&bytes[self.tag.name.whole()], end_of_text(bytes, tag.after));
        let (text, after) = (tag.after..end, after_end_tag(bytes, end, name)?);
        (text.len() <= self.plain_size).then_some(PlainContent { text, after })
    }

    /// Passes the whole element of the last start tag, which ends at `after`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pass_plain(&mut self, after: usize) {
        self.at = after;
    }

    /// Passes the last start tag, as [`Reader::next`] would have.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn open_plain(&mut self, tag: TagEnd) {
        self.namespaces.push_scope();
        self.open.push(self.tag.name.whole());
        (self.token_start, self.at) = (self.at, tag.after);
        if tag.is_empty {
            self.state = State::EmptyElement;
        }
    }
}
