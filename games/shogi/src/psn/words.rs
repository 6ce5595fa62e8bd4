//! Tells moves from other words, before a board is asked.

use super::notation::ParsedMove;
use super::piece_list;
use crate::Position;
use crate::input::is_blank;

pub(super) fn is_separator(character: char) -> bool {
    is_blank(character) || matches!(character, '.' | ',' | '…')
}

pub(super) fn ends_word(character: char) -> bool {
    is_separator(character)
        || matches!(
            character,
            '{' | '}' | '(' | ')' | '[' | ']' | ';' | '$' | '!' | '?'
        )
}

/// Whether at least half of the first words on a line are moves.
pub(super) fn looks_like_moves(line: &str) -> bool {
    // One line can hold many games, so only its start is looked at.
    let is_past_moves = |&(index, c): &(usize, char)| index >= 200 || matches!(c, '{' | '[' | ';');
    let end = line
        .char_indices()
        .find(is_past_moves)
        .map_or(line.len(), |(index, _)| index);
    let words = line[..end].split(ends_word);
    let (mut moves, mut others) = (0, 0);
    for word in words
        .filter(|word| word.contains(char::is_alphabetic))
        .take(8)
    {
        if ParsedMove::parse(word).is_some() || piece_list::is_item(word) {
            moves += 1;
        } else if crate::Ending::from_word(word).is_none() {
            others += 1;
        }
    }
    moves > 0 && moves >= others
}

/// Whether the word is a legal first move of an even game.
pub(super) fn could_open_game(word: &str) -> bool {
    let start = Position::default();
    let played = ParsedMove::parse(word).and_then(|it| it.resolve(&start).ok());
    played.is_some_and(|it| it.0.destination().is_some() && start.allows(it.0))
}
