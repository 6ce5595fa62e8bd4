//! The tokens of movetext.

use memchr::{memchr, memchr3};

use super::comment::{self, End};
use super::symbols;
use super::tag::starts_tag;
use crate::game::Outcome;
use crate::notation::ParsedMove;

/// The longest `[text]` that is read as one stray remark.
const BRACKET_BYTES: usize = 1 << 10;
/// Starts a terminal's colour code. As white space, it would leave the code's letters to mislead.
const ESCAPE: u8 = 0x1B;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Move(ParsedMove),
    /// A move number and how many dots follow it.
    Number {
        value: u32,
        dots: usize,
    },
    Comment(&'a str),
    /// A comment from `;` to the end of the line.
    LineComment(&'a str),
    UnclosedComment,
    Nag(u16),
    StartVariation,
    EndVariation,
    Result(Outcome),
    /// Text outside any comment.
    Prose,
    /// Something that was meant as a move or NAG, and is neither.
    Misspelt,
    StrayBrace,
    /// A comma, a check sign or the like, which means nothing on its own.
    Filler,
    /// A tag is next. It is not consumed.
    Tag,
    End,
}

pub(super) struct Lexer<'a> {
    text: &'a str,
    starts_line: bool,
    /// Where the latest token starts.
    pub(super) start: usize,
    /// Where the latest token ends.
    pub(super) end: usize,
    /// The furthest point that any decision rested on, give or take a token.
    reach: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str, starts_line: bool) -> Self {
        Self {
            text,
            starts_line,
            start: 0,
            end: 0,
            reach: 0,
        }
    }

    pub(super) fn text(&self) -> &'a str {
        self.text
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.end..]
    }

    /// The text of the latest token.
    pub(super) fn word(&self) -> &'a str {
        &self.text[self.start..self.end]
    }

    pub(super) fn reach(&self) -> usize {
        self.reach.max(self.end)
    }

    /// Goes on from `offset`, which may lie before tokens that were read to look ahead.
    pub(super) fn seek(&mut self, offset: usize) {
        self.reach = self.reach();
        self.end = offset;
    }

    /// The next token that is not filler, without consuming it. `None` at a comment, whose end may
    /// be too far away to look for again and again.
    pub(super) fn peek(&mut self) -> Option<Token<'a>> {
        let (start, end) = (self.start, self.end);
        let mut token = Some(Token::Filler);
        while token == Some(Token::Filler) {
            self.skip_blanks();
            token = (!self.rest().starts_with('{')).then(|| self.next());
        }
        self.seek(end);
        self.start = start;
        token
    }

    /// Passes white space, control characters and the lines that `%` escapes.
    #[inline]
    pub(super) fn skip_blanks(&mut self) {
        let bytes = self.text.as_bytes();
        while let Some(&byte) = bytes.get(self.end) {
            self.end += match byte {
                ESCAPE => return,
                ..=b' ' => 1,
                b'%' if self.at_line_start() => line_length(self.rest()),
                0x80.. => match self.rest().chars().next() {
                    Some(character) if is_blank(character) => character.len_utf8(),
                    _ => return,
                },
                _ => return,
            };
        }
    }

    fn at_line_start(&self) -> bool {
        match self.end {
            0 => self.starts_line,
            end => self.text.as_bytes()[end - 1] == b'\n',
        }
    }

    #[inline]
    pub(super) fn next(&mut self) -> Token<'a> {
        self.skip_blanks();
        self.start = self.end;
        let rest = self.rest();
        let (token, length) = match rest.as_bytes().first() {
            None => (Token::End, 0),
            Some(b'{') => self.comment(),
            Some(b'0'..=b'9') => numeral(rest),
            Some(b'a'..=b'z' | b'A'..=b'Z') => scan_move(rest).unwrap_or_else(|| other(rest)),
            Some(_) => punctuation(rest),
        };
        self.end += length;
        token
    }

    fn comment(&mut self) -> (Token<'a>, usize) {
        let text = self.rest();
        match comment::end(text) {
            End::Closed(brace) => (Token::Comment(text[1..brace].trim()), brace + 1),
            End::Cut { next_game, reach } => {
                self.reach = self.reach.max(self.end + reach);
                (Token::UnclosedComment, next_game)
            }
        }
    }
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || character <= ' ' || matches!(character, '\u{FEFF}' | '\u{200B}')
}

fn line_length(text: &str) -> usize {
    memchr(b'\n', text.as_bytes()).unwrap_or(text.len())
}

fn count_while(text: &str, test: impl Fn(&u8) -> bool) -> usize {
    text.bytes().take_while(test).count()
}

/// A move, unless more letters or digits make it part of a longer word.
#[inline]
fn scan_move(text: &str) -> Option<(Token<'static>, usize)> {
    let (written, rest) = ParsedMove::scan(text.as_bytes())?;
    let length = text.len() - rest.len();
    let ends = match rest {
        [b'0'..=b'9', ..] => matches!(
            numeral(&text[length..]).0,
            Token::Result(_) | Token::Number { dots: 1.., .. }
        ),
        [b'N', after @ ..] if !after.first().is_some_and(u8::is_ascii_alphanumeric) => true,
        [b'a'..=b'z' | b'A'..=b'Z', ..] => symbols::redundant(&text[length..]).is_some(),
        // A rule drawn with hyphens is not a row of null moves.
        [b'-' | b'>' | b'+', ..] => written != ParsedMove::Null || rest[0] == b'+',
        _ => true,
    };
    ends.then_some((Token::Move(written), length))
}

#[inline]
fn numeral(text: &str) -> (Token<'static>, usize) {
    let digits = count_while(text, u8::is_ascii_digit);
    let dots = count_while(&text[digits..], |&byte| byte == b'.');
    if dots == 0 || text.starts_with('0') {
        if let Some((outcome, length)) = symbols::result(text) {
            return (Token::Result(outcome), length);
        }
        if let Some((written, rest)) = ParsedMove::scan(text.as_bytes())
            && !rest.first().is_some_and(u8::is_ascii_digit)
        {
            return (Token::Move(written), text.len() - rest.len());
        }
    }
    let value = text[..digits].parse().unwrap_or(u32::MAX);
    (Token::Number { value, dots }, digits + dots)
}

fn punctuation(text: &str) -> (Token<'_>, usize) {
    match text.as_bytes() {
        [b'(', ..] => symbols::redundant(text).map_or((Token::StartVariation, 1), filler),
        [b')', ..] => (Token::EndVariation, 1),
        [b'}', ..] => (Token::StrayBrace, 1),
        [ESCAPE, ..] => (Token::Misspelt, 1),
        [b';', ..] => {
            let length = line_length(text);
            (Token::LineComment(text[1..length].trim()), length)
        }
        [b'$', b'0'..=b'9', ..] => {
            let length = 1 + count_while(&text[1..], u8::is_ascii_digit);
            (
                text[1..length].parse().map_or(Token::Misspelt, Token::Nag),
                length,
            )
        }
        [b'[', ..] if starts_tag(text) => (Token::Tag, 0),
        [b'[', rest @ ..] => {
            let rest = &rest[..rest.len().min(BRACKET_BYTES)];
            let end = memchr3(b']', b'[', b'\n', rest).filter(|&end| rest[end] == b']');
            (Token::Prose, end.map_or(1, |end| end + 2))
        }
        [b'-', b'-', b'-', ..] => filler(count_while(text, |&byte| byte == b'-')),
        [b'+' | b'#', b' ' | b'\n', ..] => filler(1),
        _ => scan_move(text).unwrap_or_else(|| other(text)),
    }
}

fn filler(length: usize) -> (Token<'static>, usize) {
    (Token::Filler, length)
}

/// Whatever is left: rarer signs, and words that do not belong here.
fn other(text: &str) -> (Token<'static>, usize) {
    const NOVELTY: u16 = 146;
    if let Some((nag, length)) = symbols::glyph(text) {
        return (Token::Nag(nag), length);
    }
    if let Some((outcome, length)) = symbols::result(text) {
        return (Token::Result(outcome), length);
    }
    if let Some(length) = symbols::redundant(text) {
        return filler(length);
    }
    let first = text.chars().next().unwrap_or(' ');
    if ".,:+#-\\…†‡".contains(first) {
        return filler(first.len_utf8());
    }
    let ends = |c: char| is_blank(c) || "(){}[;$".contains(c);
    let skipped = first.len_utf8();
    let length = text[skipped..]
        .find(ends)
        .map_or(text.len(), |end| end + skipped);
    let token = match &text[..length] {
        "N" => Token::Nag(NOVELTY),
        word if resembles_move(word) => Token::Misspelt,
        _ => Token::Prose,
    };
    (token, length)
}

/// A short word with a letter before a digit, such as `Nf9`, `Sf3` or `N@f3`.
fn resembles_move(word: &str) -> bool {
    let mut pairs = word.as_bytes().windows(2);
    word.len() <= 10 && pairs.any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit())
}
