//! Cuts JSON text into tokens. serde_json would give neither the digits of a number nor its place.

use std::borrow::Cow;

use super::numbers::json_length;
use super::tokens::{Kind, Token};
use crate::limits::too_deep;
use crate::typed::Result;
use crate::xml::Position;
use crate::{Error, ErrorKind, Limits};

/// The ASCII characters that stand for themselves in a string.
const IS_PLAIN: [bool; 256] = {
    let (mut plain, mut byte) = ([false; 256], b' ');
    while byte.is_ascii() {
        plain[byte as usize] = !matches!(byte, b'"' | b'\\');
        byte += 1;
    }
    plain
};

struct Scanner<'j> {
    text: &'j str,
    at: usize,
    line: u64,
    /// Where the line would start if each of its characters so far were one byte long.
    line_start: usize,
    tokens: Vec<Token<'j>>,
}

/// How deep arrays and objects may nest: each level of elements can take one of both.
pub(super) fn deepest(limits: &Limits) -> usize {
    limits.depth.saturating_add(1).saturating_mul(2)
}

pub(crate) fn scan<'j>(text: &'j str, limits: &Limits) -> Result<Vec<Token<'j>>> {
    let mut scanner = Scanner {
        text: text.strip_prefix('\u{FEFF}').unwrap_or(text),
        at: 0,
        line: 1,
        line_start: 0,
        tokens: Vec::with_capacity(text.len() / 16),
    };
    let scanned = scanner.document(limits);
    scanned.map_err(|error| scanner.position().locate(error))?;
    Ok(scanner.tokens)
}

impl<'j> Scanner<'j> {
    fn document(&mut self, limits: &Limits) -> Result<()> {
        // The token of each open array and object, and the byte that ends it.
        let mut open: Vec<(usize, u8)> = Vec::new();
        loop {
            let mut is_first = false;
            match self.peek() {
                Some(b'[' | b'{') if open.len() >= deepest(limits) => return Err(too_deep(limits)),
                Some(bracket @ (b'[' | b'{')) => {
                    let (kind, end) = match bracket {
                        b'[' => (Kind::Array, b']'),
                        _ => (Kind::Object, b'}'),
                    };
                    open.push((self.tokens.len(), end));
                    self.push(kind, "".into(), 1);
                    is_first = true;
                }
                Some(b'"') => self.string()?,
                _ => self.word()?,
            }
            while let Some((token, _)) = open.pop_if(|(_, end)| self.eat(*end)) {
                self.tokens[token].size = self.tokens.len() - token;
                is_first = false;
            }
            match open.last() {
                None if self.peek().is_none() => return Ok(()),
                None => return Err(self.unexpected("the end of the text")),
                Some(&(_, end)) if !is_first && !self.eat(b',') => {
                    return Err(self.unexpected(&format!("`,` or `{}`", char::from(end))));
                }
                Some((_, b'}')) => self.key()?,
                Some(_) => {}
            }
        }
    }

    fn key(&mut self) -> Result<()> {
        if self.peek() != Some(b'"') {
            return Err(self.unexpected("a key in quotes"));
        }
        self.string()?;
        match self.eat(b':') {
            true => Ok(()),
            false => Err(self.unexpected("`:`")),
        }
    }

    fn string(&mut self) -> Result<()> {
        let rest = &self.text[self.at..];
        let end = 1 + rest[1..]
            .bytes()
            .take_while(|&byte| IS_PLAIN[usize::from(byte)])
            .count();
        if rest.as_bytes().get(end) == Some(&b'"') {
            self.push(Kind::String, rest[1..end].into(), end + 1);
            return Ok(());
        }
        let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
        let Some(Ok(text)) = strings.next() else {
            let expected = "a string that ends on its line, with only the escapes of JSON";
            return Err(self.unexpected(expected));
        };
        let length = strings.byte_offset();
        self.push(Kind::String, text.into(), length);
        self.line_start += length - rest[..length].chars().count();
        Ok(())
    }

    /// A number, a boolean or `null`.
    fn word(&mut self) -> Result<()> {
        let rest = &self.text[self.at..];
        let (kind, length) = match rest.as_bytes() {
            [b'n', b'u', b'l', b'l', ..] => (Kind::Null, 4),
            [b't', b'r', b'u', b'e', ..] => (Kind::Boolean, 4),
            [b'f', b'a', b'l', b's', b'e', ..] => (Kind::Boolean, 5),
            _ => (
                Kind::Number,
                json_length(rest).ok_or_else(|| self.unexpected("a value"))?,
            ),
        };
        self.push(kind, rest[..length].into(), length);
        Ok(())
    }

    #[inline]
    fn push(&mut self, kind: Kind, text: Cow<'j, str>, length: usize) {
        let Position { line, column } = self.position();
        let narrow = |number| u32::try_from(number).unwrap_or(u32::MAX);
        self.tokens.push(Token {
            kind,
            text,
            size: 1,
            position: (narrow(line), narrow(column)),
        });
        self.at += length;
    }

    /// Passes white space, and gives the next byte.
    #[inline]
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.at)? {
                b' ' | b'\t' | b'\r' => {}
                b'\n' => (self.line, self.line_start) = (self.line + 1, self.at + 1),
                byte => return Some(byte),
            }
            self.at += 1;
        }
    }

    #[inline]
    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    fn position(&self) -> Position {
        Position {
            line: self.line,
            column: (self.at - self.line_start + 1) as u64,
        }
    }

    #[cold]
    fn unexpected(&self, expected: &str) -> Error {
        let error =
            |message| Error::new(ErrorKind::Syntax, "json", message).with_expected(expected);
        match self.text[self.at..].lines().next() {
            Some(line) => {
                error("this is no JSON").with_value(String::from_iter(line.chars().take(20)))
            }
            None => error("the JSON ends too early"),
        }
    }
}
