//! Tags and text: the reader's inner loop.

use std::ops::Range;

use super::{Event, Reader, State};
use crate::Error;
use crate::limits::exceeded;
use crate::xml::bytes::{after_end_tag, end_of_space, end_of_text};
use crate::xml::scanner::{Reference, Scan, Scanner, Stop};
use crate::xml::tag::bind;
use crate::xml::{Supply, ill_formed};

impl Reader {
    /// The next event. With `skip_space`, white space before it is left out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn next(&mut self, input: &mut dyn Supply, skip_space: bool) -> Result<Event, Error> {
        loop {
            let item = match self.state {
                State::Content => self.content(skip_space),
                State::EmptyElement => return Ok(self.close()),
                State::Tree => return self.next_node(skip_space),
                _ => self.outside_root(),
            };
            match item {
                Ok(Some(event)) => return Ok(event),
                Ok(None) => {}
                Err(stop) => {
                    if !self.resume(input, stop)? {
                        return Ok(Event::Eof);
                    }
                }
            }
        }
    }

    /// If nothing but plain text stands before the open element's end tag, passes both and says so.
    /// Most values are read this way.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn text_and_end(&mut self) -> bool {
        if self.state == State::EmptyElement {
            self.text = 0..0;
        } else {
            let end = end_of_text(self.window.as_bytes(), self.at);
            let Some(after) = self.plain_end_tag(end) else {
                return self.state == State::Tree && self.text_node_and_end();
            };
            (self.text, self.token_start, self.at) = (self.at..end, end, after);
        }
        self.character.clear();
        self.close();
        true
    }

    /// Passes the end of an empty-element tag, if that comes next.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn end_of_empty_element(&mut self) -> bool {
        self.state == State::EmptyElement && self.text_and_end()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn content(&mut self, skip_space: bool) -> Scan<Option<Event>> {
        let bytes = self.window.as_bytes();
        if skip_space {
            self.at = end_of_space(bytes, self.at);
        }
        self.token_start = self.at;
        match bytes[self.at..] {
            [b'<', b'/', ..] => self.end_tag().map(Some),
            [b'<', b'!' | b'?', ..] => self.special_markup(),
            [b'<', ..] => self.start_tag().map(Some),
            _ => self.text_or_reference(),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn start_tag(&mut self) -> Scan<Event> {
        let mut scanner = Scanner::new(&self.window, self.at + 1);
        let name = scanner.qualified_name()?;
        self.tag.name = name;
        self.tag.attributes.clear();
        self.tag.qualified = false;
        if !matches!(scanner.peek()?, b'>' | b'/') {
            let mut ahead = scanner;
            (self.tag).read_attributes(&mut ahead, &mut self.doctype, &self.limits)?;
            scanner.at = ahead.at;
            self.check_size(scanner.at)?;
        }
        let (state, length) = match self.window.as_bytes()[scanner.at..] {
            [b'>', ..] => (State::Content, 1),
            [b'/', b'>', ..] => (State::EmptyElement, 2),
            [b'/'] => return Err(Stop::More),
            _ => return Err(scanner.unexpected("`>`, `/>` or a space and an attribute")),
        };
        let end = scanner.at + length;
        if name.whole().len() > self.limits.name_size || self.open.depth() >= self.limits.depth {
            return Err(self.tag_too_large());
        }
        self.bind_tag()?;
        self.open.push(name.whole());
        (self.token_start, self.at, self.state) = (self.at, end, state);
        Ok(Event::Start)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bind_tag(&mut self) -> Scan<()> {
        let (tag, namespaces) = (&mut self.tag, &mut self.namespaces);
        namespaces.move_to(self.open.depth());
        namespaces.push_scope();
        if !self.doctype.attribute_lists.is_empty() {
            tag.apply_doctype(&self.window, &mut self.doctype)?;
        }
        if tag.qualified {
            tag.bind_attributes(&self.window, namespaces, self.xml_1_1, &self.limits)?;
        }
        tag.binding = match tag.name.has_prefix() {
            true => bind(&self.window[tag.name.prefix()], self.at, namespaces)?,
            false => namespaces.default_binding(),
        };
        Ok(())
    }

    #[cold]
    fn tag_too_large(&self) -> Stop {
        let error = match self.open.depth() >= self.limits.depth {
            true => crate::limits::too_deep(&self.limits),
            false => exceeded("name_size", self.limits.name_size, "the name is too long"),
        };
        Stop::at(self.at, error)
    }

    /// The offset after `</name>`, if exactly that stands at `at` and may close the open element.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn plain_end_tag(&self, at: usize) -> Option<usize> {
        let name = self.open.innermost(&self.window);
        after_end_tag(self.window.as_bytes(), at, name).filter(|_| self.open.depth() > self.floor)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end_tag(&mut self) -> Scan<Event> {
        self.at = match self.plain_end_tag(self.at) {
            Some(after) => after,
            None => self.unusual_end_tag()?,
        };
        Ok(self.close())
    }

    #[cold]
    fn unusual_end_tag(&self) -> Scan<usize> {
        let mut scanner = Scanner::new(&self.window, self.at + "</".len());
        let name = &self.window[scanner.qualified_name()?.whole()];
        scanner.spaces()?;
        scanner.expect(b'>')?;
        let error = if self.open.depth() == self.floor {
            ill_formed("an entity closes an element that it did not open")
        } else if name.as_bytes() != self.open.innermost(&self.window) {
            ill_formed(format!(
                "the end tag `</{name}>` does not match its start tag"
            ))
            .with_expected(self.expected_end_tag())
        } else {
            return Ok(scanner.at);
        };
        Err(Stop::at(self.at, error))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn close(&mut self) -> Event {
        // The element's own scope outlives it until the next tag, for the sake of its value.
        self.namespaces.move_to(self.open.depth());
        self.open.pop();
        self.state = match self.open.depth() {
            0 => State::Epilog,
            _ => State::Content,
        };
        Event::End
    }

    #[inline(never)]
    fn special_markup(&mut self) -> Scan<Option<Event>> {
        let mut scanner = Scanner::new(&self.window, self.at);
        let mut text = 0..0;
        let is_aside = scanner.aside()?;
        if !is_aside {
            if !scanner.eat("<![CDATA[")? {
                scanner.at += "<!".len();
                return Err(scanner.unexpected("`--` or `[CDATA[`"));
            }
            let start = scanner.at;
            text = start..start + scanner.until("]]>")?.len();
        }
        let end = scanner.at;
        self.check_size(end)?;
        if is_aside {
            self.found_aside(end);
        }
        self.at = end;
        Ok(self.give_text(text))
    }

    fn give_text(&mut self, text: Range<usize>) -> Option<Event> {
        // What the element before has declared does not hold here.
        self.namespaces.move_to(self.open.depth());
        self.text = text;
        (!self.text.is_empty()).then_some(Event::Text)
    }

    #[inline(never)]
    fn text_or_reference(&mut self) -> Scan<Option<Event>> {
        let mut scanner = Scanner::new(&self.window, self.at);
        if scanner.peek()? != b'&' {
            let text = self.at..self.end_of_run()?;
            self.at = text.end;
            return self.give_text(text).map(Some).ok_or(Stop::More);
        }
        let Reference::Character(character) = self.doctype.entities.reference(&mut scanner)? else {
            return self.enter_entity(scanner.at).map(|()| None);
        };
        self.at = scanner.at;
        self.character.clear();
        self.character.push(character);
        self.give_text(0..0);
        Ok(Some(Event::Text))
    }

    /// Where the text ends: at markup, at a reference, or where the window cannot tell.
    fn end_of_run(&self) -> Scan<usize> {
        let bytes = self.window.as_bytes();
        let mut end = end_of_text(bytes, self.at);
        loop {
            match bytes[end..] {
                [b']', b']', b'>', ..] => {
                    let error = ill_formed("text holds `]]>`").with_expected("`]]&gt;`");
                    return Err(Stop::at(end, error));
                }
                [b']'] | [b']', b']'] if self.suspended.is_empty() => return Ok(end),
                [b']', ..] => end = end_of_text(bytes, end + 1),
                _ => return Ok(end),
            }
        }
    }
}
