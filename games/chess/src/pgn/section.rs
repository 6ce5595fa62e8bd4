//! Tells games from the text before, between and after them.

use memchr::memchr2_iter;

use super::header::{Header, TagOffsets};
use super::lexer::{Lexer, Token};
use super::movetext::Movetext;
use super::tag::GAME_START;
use super::warnings::{ErrorAt, Warnings};
use crate::game::Game;

pub(super) enum Section {
    Game {
        game: Result<Box<Game>, ErrorAt>,
        tags: TagOffsets,
        warnings: Warnings,
    },
    /// Text that belongs to no game.
    Text,
    /// Nothing but white space.
    Blank,
}

/// Reads one section. After games with tags, one without must begin with the move number 1, or be
/// sound up to its result.
pub(super) fn read(
    lexer: &mut Lexer<'_>,
    after_tagged_game: bool,
    small_castling: bool,
) -> Section {
    lexer.skip_blanks();
    if lexer.end > 0 || lexer.rest().is_empty() {
        return Section::Blank;
    }
    let mut token = lexer.next();
    let mut after_comments = 0;
    while let Token::Comment(_) | Token::LineComment(_) = token {
        after_comments = lexer.end;
        token = lexer.next();
    }
    if token == Token::UnclosedComment {
        return Section::Text;
    }
    let starts_game = match token {
        Token::Tag => after_comments == 0,
        Token::Number { value, .. } => {
            (value == 1 || !after_tagged_game) && matches!(lexer.peek(), Some(Token::Move(_)))
        }
        Token::Move(_) => true,
        _ => false,
    };
    if starts_game {
        lexer.seek(0);
        let must_be_sound = after_tagged_game && matches!(token, Token::Move(_));
        return read_game(lexer, must_be_sound, small_castling);
    }
    lexer.seek(match after_comments {
        0 => end_of_text_line(lexer.text()),
        _ => after_comments,
    });
    Section::Text
}

fn read_game(lexer: &mut Lexer<'_>, must_be_sound: bool, small_castling: bool) -> Section {
    let mut warnings = Warnings::default();
    let mut header = Header::read(lexer, &mut warnings);
    header.check_set_up(&mut warnings);
    let tags = std::mem::take(&mut header.offsets);
    let mut movetext = Movetext::new(lexer, header.into_builder(), &mut warnings, small_castling);
    movetext.read();
    if (tags.end.is_none() && movetext.reads_as_prose()) || (must_be_sound && !movetext.is_sound())
    {
        return Section::Text;
    }
    Section::Game {
        game: movetext.finish().map(Box::new),
        tags,
        warnings,
    }
}

/// The end of the first line, or where a game starts in it.
fn end_of_text_line(text: &str) -> usize {
    let ends = |&at: &usize| {
        at > 0 && (text[at..].starts_with('\n') || text[at..].starts_with(GAME_START))
    };
    memchr2_iter(b'\n', b'[', text.as_bytes())
        .find(ends)
        .unwrap_or(text.len())
}
