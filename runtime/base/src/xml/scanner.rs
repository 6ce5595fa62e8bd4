//! XML's small productions: names, literals, references, comments and processing instructions.

use std::ops::Range;

use super::ill_formed;
use crate::Error;
use crate::chars::{
    is_name_char, is_name_start, is_nc_name_byte, is_nc_name_start_byte, is_space, is_xml_char,
};

/// Why a token could not be read.
pub(super) enum Stop {
    /// The text ends within it. The reader gets more and starts the token again.
    More,
    /// The error, and its offset in the text.
    Fault(Box<(usize, Error)>),
}

pub(super) type Scan<T> = Result<T, Stop>;

impl Stop {
    #[cold]
    pub(super) fn at(offset: usize, error: Error) -> Self {
        Self::Fault(Box::new((offset, error)))
    }

    /// Turns a stop in the text of entity `name` into a fault at its reference.
    #[cold]
    pub(super) fn in_entity(self, name: &str, reference: usize) -> Self {
        match self {
            Self::More => Self::at(reference, cut_entity(name)),
            Self::Fault(fault) => Self::at(reference, fault.1),
        }
    }
}

pub(super) fn cut_entity(name: &str) -> Error {
    ill_formed(format!("the entity `{name}` ends in the middle of markup"))
}

/// The offsets of a qualified name. Without a prefix, `local` is `start`.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct NameSpan {
    pub(super) start: usize,
    pub(super) local: usize,
    pub(super) end: usize,
}

impl NameSpan {
    #[inline]
    pub(super) fn whole(self) -> Range<usize> {
        self.start..self.end
    }

    #[inline]
    pub(super) fn has_prefix(self) -> bool {
        self.local != self.start
    }

    #[inline]
    pub(super) fn prefix(self) -> Range<usize> {
        self.start..self.local - usize::from(self.has_prefix())
    }
}

pub(super) enum Reference<'t> {
    Character(char),
    Entity(&'t str),
}

#[derive(Clone, Copy)]
pub(super) struct Scanner<'t> {
    pub(super) text: &'t str,
    pub(super) at: usize,
}

impl<'t> Scanner<'t> {
    #[inline]
    pub(super) fn new(text: &'t str, at: usize) -> Self {
        Self { text, at }
    }

    #[inline]
    fn rest(&self) -> &'t [u8] {
        &self.text.as_bytes()[self.at..]
    }

    #[inline]
    pub(super) fn peek(&self) -> Scan<u8> {
        match self.text.as_bytes().get(self.at) {
            Some(&byte) => Ok(byte),
            None => Err(Stop::More),
        }
    }

    /// The fault of finding the next character where `expected` belongs.
    #[cold]
    pub(super) fn unexpected(self, expected: &str) -> Stop {
        let Some(found) = self.text[self.at..].chars().next() else {
            return Stop::More;
        };
        let error = ill_formed("unexpected character").with_value(found);
        Stop::at(self.at, error.with_expected(expected))
    }

    /// Passes `word` if it comes next.
    #[inline]
    pub(super) fn eat(&mut self, word: &str) -> Scan<bool> {
        if self.rest().starts_with(word.as_bytes()) {
            self.at += word.len();
            return Ok(true);
        }
        match word.as_bytes().starts_with(self.rest()) {
            true => Err(Stop::More),
            false => Ok(false),
        }
    }

    /// Passes the first of `words` that comes next.
    pub(super) fn eat_any(&mut self, words: &[&str]) -> Scan<bool> {
        for word in words {
            if self.eat(word)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline]
    pub(super) fn expect(&mut self, byte: u8) -> Scan<()> {
        if self.peek()? != byte {
            return Err(self.missing(byte));
        }
        self.at += 1;
        Ok(())
    }

    #[cold]
    fn missing(self, byte: u8) -> Stop {
        self.unexpected(&format!("`{}`", char::from(byte)))
    }

    /// Passes white space, and says whether there was any.
    #[inline]
    pub(super) fn spaces(&mut self) -> Scan<bool> {
        let start = self.at;
        while is_space(self.peek()?) {
            self.at += 1;
        }
        Ok(self.at > start)
    }

    pub(super) fn required_spaces(&mut self) -> Scan<()> {
        match self.spaces()? {
            true => Ok(()),
            false => Err(self.unexpected("a space")),
        }
    }

    /// Passes `=` and the space around it.
    #[inline]
    pub(super) fn equals(&mut self) -> Scan<()> {
        if self.peek()? != b'=' {
            self.spaces()?;
        }
        self.expect(b'=')?;
        self.spaces().map(drop)
    }

    /// Passes an opening quote and gives it.
    #[inline]
    pub(super) fn quote(&mut self) -> Scan<u8> {
        let quote = self.peek()?;
        if quote != b'"' && quote != b'\'' {
            return Err(self.unexpected("a quoted value"));
        }
        self.at += 1;
        Ok(quote)
    }

    /// Passes quoted text and gives it without its quotes.
    pub(super) fn literal(&mut self) -> Scan<&'t str> {
        match self.quote()? {
            b'"' => self.until("\""),
            _ => self.until("'"),
        }
    }

    /// Passes everything through `end`, and gives what came before it.
    pub(super) fn until(&mut self, end: &str) -> Scan<&'t str> {
        let length = match end.as_bytes() {
            &[only] => memchr::memchr(only, self.rest()),
            several => memchr::memmem::find(self.rest(), several),
        };
        let length = length.ok_or(Stop::More)?;
        let text = &self.text[self.at..self.at + length];
        self.at += length + end.len();
        Ok(text)
    }

    /// Passes a name without a colon.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn skip_nc_name(&mut self) -> Scan<()> {
        let start = self.at;
        if is_nc_name_start_byte(self.peek()?) {
            let length = self.rest().iter().position(|&byte| !is_nc_name_byte(byte));
            self.at += length.ok_or(Stop::More)?;
            if self.peek()?.is_ascii() {
                return Ok(());
            }
        }
        self.at = Self::new(self.text, start).end_of_unicode_name()?;
        Ok(())
    }

    #[cold]
    fn end_of_unicode_name(self) -> Scan<usize> {
        let rest = &self.text[self.at..];
        if !rest.starts_with(|first| first != ':' && is_name_start(first)) {
            return Err(self.unexpected("a name"));
        }
        let length = rest.find(|next| next == ':' || !is_name_char(next));
        Ok(self.at + length.ok_or(Stop::More)?)
    }

    /// Refuses what cannot begin a name.
    pub(super) fn name_start(self) -> Scan<()> {
        match is_nc_name_start_byte(self.peek()?) {
            true => Ok(()),
            false => self.end_of_unicode_name().map(drop),
        }
    }

    pub(super) fn nc_name(&mut self) -> Scan<&'t str> {
        let start = self.at;
        self.skip_nc_name()?;
        Ok(&self.text[start..self.at])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn qualified_name(&mut self) -> Scan<NameSpan> {
        let (start, mut local) = (self.at, self.at);
        self.skip_nc_name()?;
        if self.peek()? == b':' {
            self.at += 1;
            local = self.at;
            self.skip_nc_name()?;
        }
        let end = self.at;
        Ok(NameSpan { start, local, end })
    }

    pub(super) fn name_token(&mut self) -> Scan<()> {
        match self.text[self.at..].find(|next| !is_name_char(next)) {
            None => return Err(Stop::More),
            Some(0) => return Err(self.unexpected("a name token")),
            Some(length) => self.at += length,
        }
        Ok(())
    }

    /// Passes the reference that starts at the next `&`. Predefined entities come as characters.
    pub(super) fn reference(&mut self, xml_1_1: bool) -> Scan<Reference<'t>> {
        let start = self.at;
        self.at += 1;
        if self.peek()? == b'#' {
            return self.character(start, xml_1_1).map(Reference::Character);
        }
        let name = self
            .nc_name()
            .and_then(|name| self.expect(b';').map(|()| name));
        Ok(Reference::Character(match name {
            Ok("amp") => '&',
            Ok("lt") => '<',
            Ok("gt") => '>',
            Ok("quot") => '"',
            Ok("apos") => '\'',
            Ok(name) => return Ok(Reference::Entity(name)),
            Err(Stop::More) => return Err(Stop::More),
            Err(Stop::Fault(_)) => {
                let error = ill_formed("`&` starts no reference");
                return Err(Stop::at(start, error.with_expected("`&amp;` or `&name;`")));
            }
        }))
    }

    fn character(&mut self, start: usize, xml_1_1: bool) -> Scan<char> {
        self.at += 1;
        let radix = if self.eat("x")? { 16 } else { 10 };
        let (first, mut code) = (self.at, 0u32);
        while let Some(digit) = char::from(self.peek()?).to_digit(radix) {
            code = code.saturating_mul(radix).saturating_add(digit);
            self.at += 1;
        }
        if self.at == first {
            return Err(self.unexpected("a digit"));
        }
        self.expect(b';')?;
        let allowed =
            |&found: &char| is_xml_char(found) || (xml_1_1 && matches!(found, '\u{1}'..' '));
        char::from_u32(code).filter(allowed).ok_or_else(|| {
            let error = ill_formed("XML does not allow this character");
            Stop::at(start, error.with_value(&self.text[start..self.at]))
        })
    }

    /// Passes a comment or a processing instruction if one comes next.
    pub(super) fn aside(&mut self) -> Scan<bool> {
        let start = self.at;
        if self.eat("<!--")? {
            self.until("--")?;
            if !self.eat(">")? {
                return Err(Stop::at(self.at - 2, ill_formed("a comment holds `--`")));
            }
        } else if self.eat("<?")? {
            if self.nc_name()?.eq_ignore_ascii_case("xml") {
                let message = "`<?xml` is only for the XML declaration, which nothing may precede";
                return Err(Stop::at(start, ill_formed(message)));
            }
            if !self.eat("?>")? {
                self.required_spaces()?;
                self.until("?>")?;
            }
        }
        Ok(self.at > start)
    }
}
