//! How a line of play ends: a word in the place of a move, or a sentence such as まで85手で先手の勝ち.

use shogi_core::Color;

use super::kanji;
use crate::Ending;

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

/// What follows まで85手で. It never names another winner than `winner`.
pub(super) fn sentence(
    ending: Ending,
    mover: Color,
    winner: Option<Color>,
    is_handicap: bool,
) -> String {
    let name = |side| kanji::player(side, is_handicap);
    let is_as_usual = winner == ending.winner(mover);
    match (ending, winner) {
        (Ending::Timeup, Some(winner)) => format!("時間切れにより{}の勝ち", name(winner)),
        (_, Some(winner)) if !is_as_usual => {
            format!("{}により{}の勝ち", word(ending), name(winner))
        }
        (Ending::Resigns, Some(winner)) => format!("{}の勝ち", name(winner)),
        (Ending::IllegalMove | Ending::IllegalAction, Some(_)) => {
            format!("{}の{}", name(mover), word(ending))
        }
        _ => word(ending).to_owned(),
    }
}

/// The ending that a closing sentence names, and the winner if it names a player.
pub(super) fn read_sentence(text: &str, mover: Color) -> (Option<Ending>, Option<Color>) {
    let starts = text.char_indices().rev();
    let mut players = starts.filter_map(|(index, _)| kanji::split_player(&text[index..]));
    let Some((winner, said)) = players.find_map(|(side, said)| Some((verdict(side, said)?, said)))
    else {
        return (ending_in(text), None);
    };
    // An ending speaks of the mover, and the sentence may speak of the other player.
    let for_mover = |win, loss| Some(if winner == mover { win } else { loss });
    let ending = match (ending_in(said), ending_in(text)) {
        (Some(Ending::DefaultWin | Ending::DefaultLoss), _) => {
            for_mover(Ending::DefaultWin, Ending::DefaultLoss)
        }
        (Some(Ending::IllegalMove | Ending::IllegalAction), _) => {
            for_mover(Ending::IllegalAction, Ending::IllegalMove)
        }
        (_, None) if text.contains("反則") => {
            for_mover(Ending::IllegalAction, Ending::IllegalMove)
        }
        (_, None) if winner != mover => Some(Ending::Resigns),
        (_, named) => named,
    };
    (ending, Some(winner))
}

/// The winner, if the words after the name of `side` say how that player fared.
fn verdict(side: Color, said: &str) -> Option<Color> {
    const WINS: [&str; 2] = ["勝", "宣言"];
    const LOSES: [&str; 8] = [
        "負",
        "敗",
        "反則",
        "投了",
        "切れ",
        "Time-up",
        "連続王手",
        "詰み",
    ];
    let says = |words: &[&str]| words.iter().any(|word| said.contains(word));
    (says(&WINS).then_some(side)).or_else(|| says(&LOSES).then(|| side.flip()))
}

fn ending_in(text: &str) -> Option<Ending> {
    let mut rows = WORDS.iter();
    let row = rows.find(|row| row.1.iter().any(|word| text.contains(word)));
    row.map(|row| row.0)
}
