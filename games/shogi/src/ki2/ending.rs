//! How a line of play ends: a word in the place of a move, or a sentence such as まで85手で先手の勝ち.

use shogi_core::Color;

use super::kanji;
use crate::{Ending, Outcome};

/// The first word of each is written. A word comes before any that is part of it.
const WORDS: [(Ending, &[&str]); 16] = [
    (Ending::Resigns, &["投了"]),
    (Ending::NoMate, &["不詰"]),
    (Ending::Mate, &["詰み", "詰"]),
    (Ending::Interrupt, &["中断"]),
    (Ending::Timeup, &["切れ負け", "時間切れ", "Time-up"]),
    (Ending::RepetitionWin, &["連続王手の千日手"]),
    (Ending::Sennichite, &["千日手"]),
    (Ending::Jishogi, &["持将棋"]),
    (Ending::IllegalMove, &["反則負け"]),
    (Ending::IllegalAction, &["反則勝ち"]),
    (
        Ending::DeclarationWin,
        &["入玉勝ち", "入玉宣言", "宣言勝ち"],
    ),
    (Ending::MaxMovesDraw, &["最大手数"]),
    (Ending::Draw, &["引き分け"]),
    (Ending::Sealed, &["封じ手"]),
    (Ending::DefaultWin, &["不戦勝"]),
    (Ending::DefaultLoss, &["不戦敗"]),
];

pub(super) fn word(ending: Ending) -> &'static str {
    let row = WORDS.iter().find(|row| row.0 == ending);
    row.expect("every ending has a word").1[0]
}

pub(super) fn from_word(word: &str) -> Option<Ending> {
    WORDS
        .iter()
        .find(|row| row.1.contains(&word))
        .map(|row| row.0)
}

/// What follows まで85手で.
pub(super) fn sentence(ending: Ending, mover: Color, is_handicap: bool) -> String {
    let name = |side| kanji::player(side, is_handicap);
    match ending {
        Ending::Resigns => format!("{}の勝ち", name(mover.flip())),
        Ending::Timeup => format!("時間切れにより{}の勝ち", name(mover.flip())),
        Ending::IllegalMove | Ending::IllegalAction => format!("{}の{}", name(mover), word(ending)),
        _ => word(ending).to_owned(),
    }
}

/// The ending that a closing sentence names, and the winner if it names one.
pub(super) fn read_sentence(text: &str, mover: Color) -> (Option<Ending>, Option<Outcome>) {
    let players = text.char_indices().rev();
    let winner = players
        .filter_map(|(index, _)| kanji::split_player(&text[index..]))
        .find_map(|(side, rest)| match rest.trim_start_matches('の') {
            "勝ち" | "勝" | "反則勝ち" => Some(side),
            "負け" | "反則負け" => Some(side.flip()),
            _ => None,
        });
    let named = WORDS
        .iter()
        .find(|row| row.1.iter().any(|word| text.contains(word)));
    let ending = match (named.map(|row| row.0), winner) {
        (Some(Ending::IllegalMove | Ending::IllegalAction), Some(winner)) => {
            match winner == mover {
                true => Some(Ending::IllegalAction),
                false => Some(Ending::IllegalMove),
            }
        }
        (None, Some(winner)) if winner != mover => Some(Ending::Resigns),
        (named, _) => named,
    };
    let outcome = winner.map(|winner| match winner {
        Color::Black => Outcome::SenteWins,
        Color::White => Outcome::GoteWins,
    });
    (ending, outcome)
}
