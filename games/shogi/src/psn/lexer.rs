//! Cuts PSN into tokens.

use std::io::Read;
use std::mem;

use cif_game_common::{Place, quoted};

use super::words::{could_open_game, ends_word, is_separator, looks_like_moves};
use super::{MARKS, comment, tags};
use crate::input::{Lines, is_blank};
use crate::{Clock, Outcome, Tag};

/// How far a comment may run on after a line that looks like the next game's tag.
const COMMENT_LOOKAHEAD: usize = 64 << 10;

const OUTCOMES: [(&str, Option<Outcome>); 14] = [
    ("1-0", Some(Outcome::SenteWins)),
    ("1 - 0", Some(Outcome::SenteWins)),
    ("1–0", Some(Outcome::SenteWins)),
    ("--Black Won--", Some(Outcome::SenteWins)),
    ("--Sente Won--", Some(Outcome::SenteWins)),
    ("0-1", Some(Outcome::GoteWins)),
    ("0 - 1", Some(Outcome::GoteWins)),
    ("0–1", Some(Outcome::GoteWins)),
    ("--White Won--", Some(Outcome::GoteWins)),
    ("--Gote Won--", Some(Outcome::GoteWins)),
    ("1/2-1/2", Some(Outcome::Draw)),
    ("½-½", Some(Outcome::Draw)),
    ("--Draw--", Some(Outcome::Draw)),
    ("*", None),
];

pub(super) enum Token {
    Tag(Tag),
    BadTag(String),
    /// A tag in which the next game starts.
    CutTag(String),
    /// In braces, or after `;`.
    Comment(String),
    /// In square brackets, as in GNU Shogi's games.
    BracketComment(String),
    /// Digits alone in braces.
    Minutes(String),
    Clock(Clock),
    Glyph(u8),
    Open,
    Close,
    Number {
        is_one: bool,
        /// Whether it is 1, and a move that could open a game follows on its line.
        opens_game: bool,
    },
    /// A move, an ending, or something unknown.
    Word(String),
    Outcome(Option<Outcome>),
    Bad(String),
    End,
}

pub(super) struct Lexeme {
    pub token: Token,
    pub place: Place,
    pub end: Place,
    pub after_blank_line: bool,
}

pub(super) struct Lexer<R> {
    pub lines: Lines<R>,
    offset: usize,
    column: u64,
    after_blank_line: bool,
}

impl<R: Read> Lexer<R> {
    pub fn new(lines: Lines<R>) -> Self {
        Self {
            lines,
            offset: 0,
            column: 1,
            after_blank_line: false,
        }
    }

    pub fn next(&mut self) -> Lexeme {
        let has_token = self.skip_space();
        let place = self.lines.place(self.column);
        let after_blank_line = mem::take(&mut self.after_blank_line);
        let token = if has_token { self.token() } else { Token::End };
        Lexeme {
            token,
            place,
            end: self.lines.place(self.column),
            after_blank_line,
        }
    }

    /// Passes over lines that belong to no game, such as a mail's header.
    pub fn skip_prose(&mut self, is_before_first_game: bool) {
        while self.skip_space() {
            let rest = self.rest();
            let is_game = rest.starts_with('{')
                || tags::is_meant(rest, is_before_first_game)
                || self.lines.text() == "*"
                || looks_like_moves(rest);
            if is_game {
                return;
            }
            let place = self.lines.place(self.column);
            self.lines.first_prose.get_or_insert(place);
            self.next_line();
            if is_before_first_game {
                self.lines.skip_to_here();
            }
            self.skip_remark();
        }
    }

    pub fn skip_line(&mut self) {
        self.skip(self.rest().len());
    }

    fn rest(&self) -> &str {
        &self.lines.text()[self.offset..]
    }

    fn skip(&mut self, bytes: usize) {
        self.column += self.rest()[..bytes].chars().count() as u64;
        self.offset += bytes;
    }

    fn take(&mut self, bytes: usize) -> String {
        let text = self.rest()[..bytes].to_owned();
        self.skip(bytes);
        text
    }

    fn length_while(&self, from: usize, holds: impl Fn(char) -> bool) -> usize {
        let rest = self.rest();
        rest.len() - rest[from..].trim_start_matches(holds).len()
    }

    fn next_line(&mut self) -> bool {
        (self.offset, self.column) = (0, 1);
        self.lines.advance()
    }

    /// A line that starts with `#` or `%` is a remark on the file, not on a move.
    fn skip_remark(&mut self) {
        let line = self.lines.text().trim_start_matches(is_blank);
        self.after_blank_line |= line.is_empty();
        if line.starts_with(['#', '%']) {
            self.skip_line();
        }
    }

    fn skip_space(&mut self) -> bool {
        loop {
            self.skip(self.length_while(0, is_separator));
            if !self.rest().is_empty() {
                return true;
            }
            if !self.next_line() {
                return false;
            }
            self.skip_remark();
        }
    }

    fn token(&mut self) -> Token {
        let (token, length) = match self.rest().as_bytes()[0] {
            b'{' => return self.comment(),
            b'[' => return self.bracket(),
            b'!' | b'?' => return self.mark(),
            b'$' => return self.glyph(),
            b';' => (Token::Comment(self.rest()[1..].into()), self.rest().len()),
            b'(' => match Clock::in_parentheses(self.rest()) {
                Some((clock, length)) => (Token::Clock(clock), length),
                None => (Token::Open, 1),
            },
            b')' => (Token::Close, 1),
            b'}' => (Token::Bad("this `}` closes no comment".into()), 1),
            b']' => (Token::Bad("this `]` closes no tag".into()), 1),
            _ => self.outcome().unwrap_or_else(|| self.word()),
        };
        self.skip(length);
        token
    }

    fn outcome(&self) -> Option<(Token, usize)> {
        OUTCOMES.iter().find_map(|&(text, outcome)| {
            let (start, after) = self.rest().split_at_checked(text.len())?;
            let fits = start.eq_ignore_ascii_case(text) && after.chars().take(1).all(ends_word);
            fits.then_some((Token::Outcome(outcome), text.len()))
        })
    }

    fn word(&self) -> (Token, usize) {
        let word = &self.rest()[..self.length_while(0, |c| !ends_word(c))];
        let token = match word.bytes().all(|byte| byte.is_ascii_digit()) {
            true => Token::Number {
                is_one: word == "1",
                opens_game: word == "1" && could_open_game(self.word_after(word.len())),
            },
            false => Token::Word(word.to_owned()),
        };
        (token, word.len())
    }

    fn word_after(&self, offset: usize) -> &str {
        let start = self.length_while(offset, is_separator);
        &self.rest()[start..self.length_while(start, |c| !ends_word(c))]
    }

    fn mark(&mut self) -> Token {
        let mark = self.take(self.length_while(0, |c| matches!(c, '!' | '?')));
        match (1..).zip(MARKS).find(|&(_, known)| known == mark) {
            Some((glyph, _)) => Token::Glyph(glyph),
            None => Token::Comment(mark),
        }
    }

    fn glyph(&mut self) -> Token {
        let text = self.take(self.length_while(1, |c| c.is_ascii_digit()));
        match text[1..].parse() {
            Ok(glyph) => Token::Glyph(glyph),
            Err(_) if text == "$" => Token::Word(text),
            Err(_) => Token::Bad(format!("the glyph {} is above $255", quoted(&text))),
        }
    }

    fn bracket(&mut self) -> Token {
        if let Some(next) = tags::cuts_short(self.rest()) {
            let start = quoted(&self.take(next));
            return Token::CutTag(format!("the tag {start} is cut short"));
        }
        if let Some((tag, length)) = tags::read(self.rest()) {
            self.skip(length);
            return Token::Tag(tag);
        }
        if tags::split_name(self.rest()).is_some() {
            let line = quoted(&self.take(self.rest().len()));
            return Token::BadTag(format!("the tag {line} is not closed by `\"]` on its line"));
        }
        self.skip(1);
        let mut text = String::new();
        loop {
            if let Some(length) = self.rest().find(']') {
                text += &self.take(length);
                self.skip(1);
                return Token::BracketComment(text);
            }
            text.extend([self.rest(), "\n"]);
            if !self.next_line() || tags::split_name(self.rest()).is_some() {
                return Token::Bad("this `[` is never closed".into());
            }
        }
    }

    fn comment(&mut self) -> Token {
        self.skip(1);
        let mut open = comment::Open::new();
        let mut is_known_to_close = false;
        loop {
            if let Some(length) = open.read(self.rest()) {
                self.skip(length);
                return match comment::is_minutes(&open.text) {
                    true => Token::Minutes(open.text),
                    false => Token::Comment(open.text),
                };
            }
            open.text.push('\n');
            // Where a file that was cut short is joined to another, a tag starts in mid-line.
            if let Some(tag) = tags::at_end_of(self.rest())
                && !mem::replace(&mut is_known_to_close, true)
                && !open.closes_in(self.lines.peek(COMMENT_LOOKAHEAD).iter().copied())
            {
                self.skip(tag);
                break;
            }
            if !self.next_line() {
                break;
            }
            if !comment::is_guarded_line(self.rest()) {
                continue;
            }
            if self.rest().starts_with('\\') {
                self.skip(1);
            } else if !mem::replace(&mut is_known_to_close, true) && !self.closes_soon(&open) {
                break;
            }
        }
        Token::Bad("this `{` is never closed; braces inside a comment must pair up".into())
    }

    fn closes_soon(&mut self, open: &comment::Open) -> bool {
        let line = self.rest().as_bytes().to_owned();
        let ahead = self.lines.peek(COMMENT_LOOKAHEAD).iter().copied();
        open.closes_in(line.into_iter().chain(ahead))
    }
}
