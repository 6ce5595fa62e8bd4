//! Words, signs, names and literals. XPath has no reserved words, so the parser asks for what it
//! can use next.

use super::{Parsed, Parser, SyntaxError};
use crate::atomic::Atomic;
use crate::chars;
use crate::names::{PrefixList, resolve_prefix};
use crate::types::AtomicType;

/// The name without a colon that `text` starts with, or nothing.
fn nc_name(text: &str) -> &str {
    let continues = |character| character != ':' && chars::is_name_char(character);
    let name = &text[..text
        .find(|character| !continues(character))
        .unwrap_or(text.len())];
    if name.starts_with(chars::is_name_start) {
        name
    } else {
        ""
    }
}

/// What follows the comment that `text` starts with. Comments nest.
fn after_comment(text: &str) -> Option<&str> {
    let (mut rest, mut depth) = (text.strip_prefix("(:")?, 1);
    while depth > 0 {
        let (length, change) = match rest.as_bytes() {
            [b'(', b':', ..] => (2, 1),
            [b':', b')', ..] => (2, -1),
            _ => (rest.chars().next()?.len_utf8(), 0),
        };
        (rest, depth) = (&rest[length..], depth + change);
    }
    Some(rest)
}

impl<'p> Parser<'p> {
    pub(super) fn rest(&self) -> &'p str {
        &self.text[self.place..]
    }

    /// Passes `length` bytes, and the white space and comments after them.
    pub(super) fn advance(&mut self, length: usize) {
        let mut rest = &self.rest()[length..];
        loop {
            rest = rest.trim_start_matches([' ', '\t', '\n', '\r']);
            let Some(after) = after_comment(rest) else {
                break;
            };
            rest = after;
        }
        self.place = self.text.len() - rest.len();
    }

    pub(super) fn sees(&self, token: &str) -> bool {
        let is_word = || token.starts_with(|first: char| first.is_ascii_alphabetic());
        self.rest().starts_with(token) && (!is_word() || nc_name(self.rest()) == token)
    }

    pub(super) fn eat(&mut self, token: &str) -> bool {
        let is_next = self.sees(token);
        if is_next {
            self.advance(token.len());
        }
        is_next
    }

    /// Takes `token` only if `following` comes after it.
    pub(super) fn eat_before(&mut self, token: &str, following: &str) -> bool {
        let start = self.place;
        let is_next = self.eat(token) && self.sees(following);
        if !is_next {
            self.place = start;
        }
        is_next
    }

    /// Takes the first of `choices` that comes next, and gives its meaning.
    pub(super) fn eat_one_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        choices
            .iter()
            .find(|(token, _)| self.eat(token))
            .map(|&(_, meaning)| meaning)
    }

    pub(super) fn expect(&mut self, token: &str) -> Parsed<()> {
        match self.eat(token) {
            true => Ok(()),
            false => self.expected(&format!("`{token}`")),
        }
    }

    pub(super) fn expected<T>(&self, what: &str) -> Parsed<T> {
        let found = match (nc_name(self.rest()), self.rest().chars().next()) {
            (_, None) => "the end".to_owned(),
            ("", Some(sign)) => format!("`{sign}`"),
            (word, _) => format!("`{word}`"),
        };
        self.fail_at(self.place, format!("expected {what}, found {found}"))
    }

    pub(super) fn fail_at<T>(&self, offset: usize, message: String) -> Parsed<T> {
        Err(SyntaxError { offset, message })
    }

    /// Takes a prefix, which may be empty, and a local name. Either may be `*`.
    pub(super) fn name_or_wildcard(&mut self) -> Option<(&'p str, &'p str)> {
        let part = |text: &'p str| {
            if text.starts_with('*') {
                "*"
            } else {
                nc_name(text)
            }
        };
        let first = Some(part(self.rest())).filter(|first| !first.is_empty())?;
        let second = self.rest()[first.len()..]
            .strip_prefix(':')
            .map_or("", part);
        if second.is_empty() || (first, second) == ("*", "*") {
            self.advance(first.len());
            return Some(("", first));
        }
        self.advance(first.len() + 1 + second.len());
        Some((first, second))
    }

    /// The namespace of a prefix in the name that starts at `offset`.
    pub(super) fn namespace(&self, prefix: &str, offset: usize) -> Parsed<&'p str> {
        let declared = self
            .program
            .namespaces
            .iter()
            .rfind(|(own, _)| own == prefix);
        let built_in = || resolve_prefix(&PrefixList(&[]), prefix);
        match declared
            .map(|(_, namespace)| namespace.as_str())
            .or_else(built_in)
        {
            Some(namespace) => Ok(namespace),
            None => self.fail_at(offset, format!("the prefix `{prefix}` is not declared")),
        }
    }

    /// Takes a name, which is in the namespace `default` unless it has a prefix.
    pub(super) fn expanded_name(&mut self, default: &'p str) -> Parsed<(&'p str, &'p str)> {
        let start = self.place;
        match self
            .name_or_wildcard()
            .filter(|&(prefix, local)| prefix != "*" && local != "*")
        {
            Some(("", local)) => Ok((default, local)),
            Some((prefix, local)) => Ok((self.namespace(prefix, start)?, local)),
            None => {
                self.place = start;
                self.expected("a name")
            }
        }
    }

    /// Takes a string or a number, if one comes next.
    pub(super) fn literal(&mut self) -> Parsed<Option<Atomic>> {
        match self.rest().as_bytes() {
            [quote @ (b'"' | b'\''), ..] => self.string(char::from(*quote)).map(Some),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => self.number().map(Some),
            _ => Ok(None),
        }
    }

    /// A quote that is doubled stands for itself.
    fn string(&mut self, quote: char) -> Parsed<Atomic> {
        let (mut rest, mut parts) = (self.rest(), Vec::new());
        while let Some(inside) = rest.strip_prefix(quote) {
            let Some((part, after)) = inside.split_once(quote) else {
                return self.fail_at(self.place, "this string does not end".to_owned());
            };
            parts.push(part);
            rest = after;
        }
        self.advance(self.rest().len() - rest.len());
        Ok(parts.join(&quote.to_string()).into())
    }

    fn number(&mut self) -> Parsed<Atomic> {
        let digits = |text: &'p str| text.trim_start_matches(|own: char| own.is_ascii_digit());
        let (mut rest, mut ty) = (digits(self.rest()), AtomicType::Integer);
        if let Some(fraction) = rest.strip_prefix('.') {
            (rest, ty) = (digits(fraction), AtomicType::Decimal);
        }
        if let Some(exponent) = rest.strip_prefix(['e', 'E']) {
            let unsigned = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
            (rest, ty) = (digits(unsigned), AtomicType::Double);
        }
        let text = &self.rest()[..self.rest().len() - rest.len()];
        match Atomic::parse(ty, text, &PrefixList(&[])) {
            Ok(number) if nc_name(rest).is_empty() => {
                self.advance(text.len());
                Ok(number)
            }
            _ => self.fail_at(
                self.place,
                format!("`{text}{}` is not a number", nc_name(rest)),
            ),
        }
    }
}
