//! Tags as most are written: without references or spaces around `=`, and with any declarations of
//! namespaces before the other attributes.
//!
//! Their names are not checked here: the engine takes one only if the schema has it. Nothing here
//! reports an error. Whatever is unusual stays unread, for the general loop.

use std::ops::Range;

use super::plain_attributes::{
    InTag, PlainAttributes, PlainText, TagEnd, in_tag, name_at, value_after,
};
use super::{Reader, State};
use crate::chars::is_nc_name;
use crate::xml::bytes::{
    NameBytes, after_end_tag, before_colon, end_of_blanks, end_of_name_part, end_of_text,
    end_of_word, starts_alike,
};
use crate::xml::scanner::NameSpan;
use crate::xml::tag::check_declaration;
use crate::xml::window::Window;

/// What [`Reader::plain_markup`] has found, and not yet passed.
pub enum Markup {
    StartTag,
    EndTag,
}

impl Reader {
    /// Looks for a tag, after any white space if `skip_space`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn plain_markup(&mut self, skip_space: bool) -> Option<Markup> {
        if self.state != State::Content || !self.suspended.is_empty() {
            return None;
        }
        let ahead = self.window.ahead(self.at)?;
        let start = match skip_space {
            true => end_of_blanks(ahead, 0)?,
            false => 0,
        };
        self.at += start;
        match ahead.get(start..)? {
            [b'<', b'/', ..] => Some(Markup::EndTag),
            [b'<', b'A'..=u8::MAX, ..] if self.open.depth() < self.plain_depth => {
                self.namespaces.move_to(self.open.depth());
                self.namespaces.push_scope();
                Some(Markup::StartTag)
            }
            _ => None,
        }
    }

    /// Passes the end tag that has been found, if it is that of the open element.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pass_end_tag(&mut self) -> Option<()> {
        let ahead = self.window.ahead(self.at)?;
        let length = match self.open.innermost_in_window() {
            Some(name) => end_tag_length(&self.window, name, ahead)?,
            None => after_end_tag(ahead, 0, self.open.innermost(""))?,
        };
        (self.token_start, self.at) = (self.at, self.at + length);
        self.close();
        Some(())
    }

    /// Begins the start tag that has been found, if `recognise` knows its name. That spares looking
    /// for the name's end. It gets the number of the namespace and the bytes from the local part on,
    /// and gives the length of that part. The result has the offset after the name.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn expected_name<T>(
        &mut self,
        recognise: impl FnOnce(u32, &NameBytes) -> Option<(usize, T)>,
    ) -> Option<(usize, T)> {
        let (start, namespaces) = (self.at + 1, &self.namespaces);
        let ahead = &self.window.ahead(self.at)?[1..];
        // A colon may also belong to what follows the name, and then ends no declared prefix.
        let prefix = before_colon(ahead);
        let (skipped, binding) = prefix
            .and_then(|(word, length)| Some((length + 1, namespaces.recent_binding(word)?)))
            .unwrap_or((0, namespaces.default_binding()));
        let bytes = ahead.get(skipped..)?.first_chunk()?;
        let (length, found) = recognise(namespaces.number(binding), bytes)?;
        let (local, end) = (start + skipped, start + skipped + length);
        self.begin_tag(NameSpan { start, local, end }, binding);
        Some((end, found))
    }

    /// Begins the start tag whatever its name, and takes the declarations that follow that. Gives
    /// the offset after them, the `number` of the name's namespace, and its local part.
    pub fn any_name(&mut self, number: impl Fn(&str) -> u32) -> Option<(usize, u32, &str)> {
        let name = name_at::<false>(self.window.padded().as_bytes(), self.at + 1)?;
        let mut end = name.end;
        while let Some(start) = self.declaration_after(end) {
            end = self.plain_declaration(start)?;
        }
        if end > name.end {
            self.namespaces.number_scope(number);
        }
        let prefix = self.window.padded().get(name.prefix())?;
        let binding = self.namespaces.binding(prefix)?;
        self.begin_tag(name, binding);
        let local = self.window.padded().get(name.local..name.end)?;
        Some((end, self.namespaces.number(binding), local))
    }

    /// The start of what seems to declare a namespace, if that follows `at` in a start tag.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn declaration_after(&self, at: usize) -> Option<usize> {
        match in_tag(&self.window, at)? {
            InTag::Name(start) if self.window.ahead(start)?.starts_with(b"xmlns") => Some(start),
            _ => None,
        }
    }

    /// Takes the declaration at `start`, and gives the offset after it.
    fn plain_declaration(&mut self, start: usize) -> Option<usize> {
        let (window, ahead) = (self.window.padded(), self.window.ahead(start)?);
        let (prefix, length) = match ahead["xmlns".len()] {
            b':' => {
                let length = end_of_name_part::<true>(ahead, "xmlns:".len())?;
                let prefix = window.get(start + "xmlns:".len()..start + length)?;
                (is_nc_name(prefix).then_some(prefix)?, length)
            }
            _ => ("", "xmlns".len()),
        };
        let value = value_after(ahead, start, length)?.range;
        let (after, namespace) = (value.end + 1, window.get(value)?);
        let is_usual = after - self.at <= self.plain_size
            && !namespace.is_empty()
            && !self.namespaces.has_just_declared(prefix)
            && check_declaration(prefix, namespace, self.xml_1_1, &self.limits).is_ok();
        is_usual.then(|| self.namespaces.declare(prefix, namespace))?;
        Some(after)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_tag(&mut self, name: NameSpan, binding: usize) {
        (self.tag.name, self.tag.binding, self.tag.qualified) = (name, binding, false);
        self.tag.attributes.clear();
    }

    /// The end of the start tag, if that stands at `at`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn plain_tag_end(&self, at: usize) -> Option<TagEnd> {
        let (after, is_empty) = match self.window.padded().as_bytes().get(at..)?.first_chunk()? {
            [b'>', _] => (at + 1, false),
            [b'/', b'>'] => (at + 2, true),
            _ => return None,
        };
        Some(TagEnd { after, is_empty })
    }

    /// The attributes of the start tag.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn plain_attributes(&mut self) -> PlainAttributes<'_> {
        PlainAttributes {
            window: &self.window,
            namespaces: &self.namespaces,
            tag: &mut self.tag,
        }
    }

    /// Whether a start tag that ends so is within every limit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_small(&self, tag: TagEnd) -> bool {
        tag.after - self.at <= self.plain_size
    }

    /// The content of the last start tag's element and the offset after the element, if that content
    /// is a short plain text.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn plain_content(&self, tag: TagEnd) -> Option<(PlainText, usize)> {
        let (mut length, mut after, mut is_word) = (0, 0, true);
        if !tag.is_empty {
            let ahead = self.window.ahead(tag.after)?;
            length = end_of_word(ahead, 0)?;
            is_word = *ahead.get(length)? == b'<';
            if !is_word {
                // The word may end in the `]]` of a `]]>`.
                length = end_of_text(ahead, length.saturating_sub(2));
            }
            let closing = ahead.get(length..).filter(|_| length <= self.plain_size)?;
            after = length + end_tag_length(&self.window, self.tag.name.whole(), closing)?;
        }
        let range = tag.after..tag.after + length;
        Some((PlainText { range, is_word }, tag.after + after))
    }

    /// Passes the whole element of the last start tag, which ends at `after`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pass_plain(&mut self, after: usize) {
        self.at = after;
    }

    /// Passes the last start tag, as [`Reader::next`] would have.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn open_plain(&mut self, tag: TagEnd) {
        self.open.push(self.tag.name.whole());
        (self.token_start, self.at) = (self.at, tag.after);
        if tag.is_empty {
            self.state = State::EmptyElement;
        }
    }
}

/// The length of the end tag that `bytes` begin with, if it repeats the `name` in the window.
#[cfg_attr(not(debug_assertions), inline(always))]
fn end_tag_length(window: &Window, name: Range<usize>, bytes: &[u8]) -> Option<usize> {
    let [b'<', b'/', closing @ ..] = bytes else {
        return None;
    };
    let (opening, length) = (window.ahead(name.start)?, name.end - name.start);
    let is_same = match length {
        ..=32 => starts_alike(closing.first_chunk()?, opening.first_chunk()?, length),
        _ => closing.starts_with(opening.get(..length)?),
    };
    (is_same && *closing.get(length)? == b'>').then_some(length + "</>".len())
}
