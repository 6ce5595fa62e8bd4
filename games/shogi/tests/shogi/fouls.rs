//! A foul loses the game, so a record may end with one.

use cif_shogi::{ErrorKind, Flag, Format, Game, Outcome, Style};

use crate::{ki2, only, outline, psn, through};

const START: &str = "[SFEN \"7nk/P8/7G1/9/9/9/9/2S6/1B2K4 b NP 1\"]\n";
const FOULS: [&str; 6] = ["P*9e", "P*1b", "N*5b", "P9b-9a=", "S7h-7g+", "B8i-1c"];

#[test]
fn a_game_that_ends_in_a_foul_keeps_the_move_its_flag_and_the_result() {
    for foul in FOULS {
        let games = [psn(format!("{START}{foul} IllegalAction 0-1"))];
        assert_eq!(games[0].flags(), Flag::InvalidMove.into(), "{foul}");
        assert_eq!(
            (games[0].plies(), games[0].outcome()),
            (1, Some(Outcome::GoteWins))
        );
        for style in [Style::Full, Style::Minimal, Style::Ki2] {
            assert_eq!(through(&games, style), games, "{foul}");
        }
    }
}

#[test]
fn kif_needs_no_sentence_after_a_foul() {
    let moves = "1 ２六歩(27)\n2 ２四歩(23)\n3 ２五歩(26)\n4 ９四歩(93)\n5 ２四歩(25)\n6 ９五歩(94)\n\
                 7 ５五歩打\n8 反則勝ち\n";
    for sentence in ["まで7手で後手の反則勝ち", "まで7手で先手の反則負け", ""]
    {
        let text = ki2(format!("{moves}{sentence}")).to_text(Style::Minimal);
        assert!(text.ends_with("P*5e IllegalAction 0-1\n"), "{text}");
    }
}

#[test]
fn a_foul_after_which_play_goes_on_is_an_error() {
    let rest = |moves: &str| -> Game {
        let error = only(format!("{START}{moves}"), Format::Psn).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidMove);
        assert!(
            error.message().contains("`P*9e`: sente already has"),
            "{error}"
        );
        error.into_record().unwrap()
    };
    assert_eq!(outline(&rest("P*9e N3c")), "");
    assert_eq!(outline(&rest("K5h N3c P*9e (K5i) N4e")), "5i5h 2a3c");
    assert_eq!(
        outline(&rest("K5h (P*9e N3c) (K4h) N3c")),
        "5i5h ( 5i4h ) 2a3c"
    );
    assert_eq!(
        outline(&rest("K5h (K4h) (P*9e N3c) N3c")),
        "5i5h ( 5i4h ) 2a3c"
    );
}

#[test]
fn a_move_that_only_lacks_its_mark_of_promotion_is_no_foul() {
    let error = only(format!("{START}P9a"), Format::Psn).unwrap_err();
    assert!(error.message().contains("must promote"), "{error}");
}
