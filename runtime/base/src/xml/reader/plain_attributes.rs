//! What follows the name in a plainly written start tag.

use std::ops::Range;

use crate::names::{XSI_NAMESPACE, is_xsi_instruction};
use crate::xml::Namespaces;
use crate::xml::bytes::{
    NameBytes, end_of_blanks, end_of_name_part, end_of_plain_value, end_of_word,
};
use crate::xml::namespaces::NO_NAMESPACE;
use crate::xml::scanner::NameSpan;
use crate::xml::tag::{RawAttribute, Tag};
use crate::xml::window::{Ahead, Window};

/// The value of an attribute, or the text of an element, in the reader's window.
pub struct PlainText {
    pub range: Range<usize>,
    /// If so it has no white space, and normalising it changes nothing.
    pub is_word: bool,
}

/// The name of an attribute.
pub enum PlainName<'r> {
    /// One of the four `xsi:` attributes, which the tag has not had before.
    Instruction,
    /// The number of its namespace, and its local part.
    Other(u32, &'r str),
}

/// How the last start tag ends, while it has not been passed.
#[derive(Clone, Copy)]
pub struct TagEnd {
    pub(super) after: usize,
    pub(super) is_empty: bool,
}

/// What follows a name or a value in a start tag.
pub enum InTag {
    End(TagEnd),
    /// An attribute or a declaration, which starts at this offset.
    Name(usize),
}

pub(super) fn name_at<const OF_ATTRIBUTE: bool>(bytes: &[u8], start: usize) -> Option<NameSpan> {
    let (mut local, mut end) = (start, end_of_name_part::<OF_ATTRIBUTE>(bytes, start)?);
    if *bytes.get(end)? == b':' {
        local = end + 1;
        end = end_of_name_part::<OF_ATTRIBUTE>(bytes, local)?;
    }
    Some(NameSpan { start, local, end })
}

/// The value that follows `length` bytes of an attribute's name, which stands at `start`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn value_after(ahead: &Ahead, start: usize, length: usize) -> Option<PlainText> {
    let &[b'=', quote @ (b'"' | b'\''), ..] = ahead.get(length..)? else {
        return None;
    };
    let mut end = end_of_word(ahead, length + 2)?;
    let is_word = *ahead.get(end)? == quote;
    if !is_word {
        end = end_of_plain_value(ahead, end, quote);
        ahead.get(end).filter(|&&found| found == quote)?;
    }
    let range = start + length + 2..start + end;
    Some(PlainText { range, is_word })
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn in_tag(window: &Window, at: usize) -> Option<InTag> {
    let ahead = window.ahead(at)?;
    let start = match ahead {
        [b' ', b'A'..=u8::MAX, ..] => return Some(InTag::Name(at + 1)),
        [b'>', ..] => 0,
        _ => end_of_blanks(ahead, 0)?,
    };
    let (after, is_empty) = match ahead.get(start..)? {
        [b'>', ..] => (at + start + 1, false),
        [b'/', b'>', ..] => (at + start + 2, true),
        [b'A'..=u8::MAX, ..] if start > 0 => return Some(InTag::Name(at + start)),
        _ => return None,
    };
    Some(InTag::End(TagEnd { after, is_empty }))
}

/// Takes the attributes of a start tag. The engine must refuse a name that it has had already.
pub struct PlainAttributes<'r> {
    pub(super) window: &'r Window,
    pub namespaces: &'r Namespaces,
    pub(super) tag: &'r mut Tag,
}

impl<'r> PlainAttributes<'r> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn window(&self) -> &'r str {
        self.window.padded()
    }

    /// How many have been taken.
    #[inline]
    pub fn count(&self) -> usize {
        self.tag.attributes.len()
    }

    /// What follows the name or the quote that ends at `at`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn after(&self, at: usize) -> Option<InTag> {
        in_tag(self.window, at)
    }

    /// Takes the attribute at `start` if `recognise` knows it for one without a prefix, and gives
    /// the length of its name.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn take_expected<T>(
        &mut self,
        start: usize,
        recognise: impl FnOnce(&NameBytes) -> Option<(usize, T)>,
    ) -> Option<(T, PlainText)> {
        let ahead = self.window.ahead(start)?;
        let (length, found) = recognise(ahead.first_chunk()?)?;
        let value = value_after(ahead, start, length)?;
        let (local, end) = (start, start + length);
        let name = NameSpan { start, local, end };
        let taken = RawAttribute::plain(name, value.range.clone(), NO_NAMESPACE);
        self.tag.attributes.push(taken);
        Some((found, value))
    }

    /// Takes any other attribute.
    #[inline(never)]
    pub fn take_any(&mut self, start: usize) -> Option<(PlainName<'r>, PlainText)> {
        let (window, namespaces) = (self.window.padded(), self.namespaces);
        let name = name_at::<true>(window.as_bytes(), start)?;
        let local = |name: NameSpan| &window[name.local..name.end];
        let binding = match window.get(name.prefix())? {
            "" => NO_NAMESPACE,
            prefix => namespaces.binding(prefix)?,
        };
        let is_namesake = |other: &RawAttribute| local(other.name) == local(name);
        let found = match namespaces.bound(binding) {
            XSI_NAMESPACE => (is_xsi_instruction(XSI_NAMESPACE, local(name))
                && !self.tag.attributes.iter().any(is_namesake))
            .then_some(PlainName::Instruction)?,
            _ => PlainName::Other(namespaces.number(binding), local(name)),
        };
        let value = value_after(self.window.ahead(start)?, start, name.end - start)?;
        self.tag.qualified |= binding != NO_NAMESPACE;
        (self.tag.attributes).push(RawAttribute::plain(name, value.range.clone(), binding));
        Some((found, value))
    }
}
