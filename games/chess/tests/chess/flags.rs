//! The rules for the flags, above all where CIF's page is silent.

use cif_chess::{Flag, Game, GameBuilder};

use crate::{assert_round_trips, game};

fn from_fen(variant: &str, fen: &str, moves: &str) -> Game {
    game(format!(
        "[Variant \"{variant}\"]\n[FEN \"{fen}\"]\n\n{moves} *"
    ))
}

#[test]
fn the_last_move_is_judged_and_spelled() {
    #[rustfmt::skip]
    let cases = [
        ("", "4k3/8/8/8/8/8/8/R3K2R w KQ", "O-O", "e1g1,h1f1"),
        ("", "4k3/8/8/8/8/8/8/R3K2R w KQ", "e1c1", "e1c1,a1d1"),
        ("", "4k3/8/8/8/8/8/8/R3K2R w KQ", "e1h1", "e1g1,h1f1"),
        ("", "4k3/8/8/8/8/8/8/R3K2R w KQ", "Rh2 Kd8 Rh1 Ke8 O-O", "e1g1,h1f1:illegal"),
        ("", "4k3/8/8/8/8/8/8/RN2K3 w Q", "O-O-O", "e1c1,a1d1:invalid"),
        ("", "4k3/8/8/8/8/8/4K3/7R w -", "O-O", "e2g1,h1f1:illegal"),
        ("", "4k3/8/8/8/8/8/8/4K3 w -", "O-O", "e1g1,-:illegal"),
        ("", "4r1k1/8/8/8/8/8/8/4K3 w Q", "O-O-O", "e1c1,-:handicap"),
        ("", "4k3/8/8/8/8/1N6/8/4K3 w Q", "Na1 Kd8 Nb3 Ke8 O-O-O", "e1c1,-:handicap"),
        ("", "4k3/8/8/8/8/8/R7/4K3 w Q", "Ra1 Kf8 O-O-O", "e1c1,a1d1:illegal"),
        ("", "4k3/8/8/8/8/8/8/4K3 w Q", "Ke2 Kd8 Ke1 Ke8 O-O-O", "e1c1,-:illegal"),
        ("wild/0", "3k4/8/8/8/8/8/8/R2K3R w KQ", "d1f1", "d1f1,h1e1:mirrored"),
        ("wildcastle", "2rk4/8/8/8/8/8/8/R2K4 w Q", "O-O", "d1b1,a1c1:mirrored"),
        ("wild/1", "3k4/8/8/8/8/8/8/3K4 w Q", "O-O", "d1b1,-:handicap:mirrored"),
        ("wild/1", "3k4/8/8/8/8/8/8/3K4 w -", "O-O", "d1b1,-:illegal"),
        ("", "r2k3r/8/8/8/8/8/8/R3K2R b KQkq", "O-O", "d8b8,a8c8:mirrored"),
        ("Chess960", "4k3/8/8/8/8/8/8/6KR w K", "O-O", "g1g1,h1f1"),
        ("Chess960", "4k3/8/8/8/8/8/8/5K1R w K", "f1g1", "f1g1"),
        ("", "4k3/8/8/8/8/8/8/1R1K4 w B", "O-O-O", "d1c1,b1d1"),
        ("", "4k3/8/8/8/8/8/8/K3R3 w -", "Rxe8", "e1e8:invalid"),
        ("", "k7/4P3/8/8/8/8/8/K7 w -", "e8=N", "e7e8n"),
        ("", "k7/4P3/8/8/8/8/8/K7 w -", "e8", "e7e8:invalid"),
        ("", "k7/4P3/8/8/8/8/8/K7 w -", "e8=K", "e7e8k:invalid"),
        ("", "k7/8/4P3/8/8/8/8/K7 w -", "e7=Q", "e6e7q:invalid"),
        ("", "k7/8/8/3pP3/8/8/8/K7 w - d6", "exd6", "e5d6"),
        ("", "k7/8/8/3pP3/8/8/8/K7 w - -", "exd6", "e5d6:invalid"),
        ("", "k7/8/8/K2pP2r/8/8/8/8 w - d6", "exd6", "e5d6:illegal"),
        ("", "k7/8/8/8/8/8/P7/KR6 w -", "Rb1xa2", "b1a2:invalid"),
        ("", "k7/8/8/8/8/8/8/K7 w -", "Ka3", "a1a3:invalid"),
        ("", "k7/8/8/8/8/8/8/K6r w -", "--", "--:illegal"),
    ];
    for (variant, fen, moves, spelling) in cases {
        let game = from_fen(variant, fen, moves);
        let last = game.main_line().last().unwrap();
        assert_eq!(last.to_string(), spelling, "{moves} from {fen}");
        assert_eq!(game.flags(), last.flags(), "{moves} from {fen}");
        assert_round_trips(&game);
    }
}

#[test]
fn each_flag_names_the_first_move_that_earns_it() {
    let game = game("1. e4 f5 (1... -- 2. d4 {!}) 2. Qh5+ -- 3. Nb1-b3 a6 4. -- *");
    let causes: Vec<_> = Flag::ALL
        .iter()
        .filter_map(|&flag| Some(format!("{flag} {}", game.cause(flag)?)))
        .collect();
    let expected = [
        "annotated 2. d4",
        "illegalMove 2... --",
        "invalidMove 3. Nb1-b3+",
        "nullMove 2... --",
        "recursive 1... f5",
    ];
    assert_eq!(causes, expected);
}

#[test]
fn any_comment_is_an_annotation() {
    for (pgn, cause) in [
        ("{} 1. e4 *", "start"),
        ("1. e4 e5 {[%clk 0:01:00]} *", "1... e5"),
        ("1. e4 ; why not\n*", "1. e4"),
        ("1. e4 e5 ({or} 1... c5) *", "1... e5"),
        ("1. e4 (1. d4 d5) $14 e5 *", "1. e4"),
    ] {
        assert_eq!(
            game(pgn).cause(Flag::Annotated).unwrap().to_string(),
            cause,
            "{pgn}"
        );
    }
}

#[test]
fn marks_must_be_the_ones_a_move_earns() {
    let mut builder = GameBuilder::new(Vec::new()).unwrap();
    for (word, right) in [("b1b3", "`b1b3:invalid`"), ("e2e4:illegal", "`e2e4`")] {
        let error = builder.play_coordinates(word).unwrap_err();
        assert!(error.message().ends_with(right), "{error}");
    }
    assert!(builder.play_coordinates("e1g1,a1f1").is_err());
    assert_eq!(builder.finish(None).unwrap().plies(), 0);
}

#[test]
fn flags_parse_from_their_names() {
    assert!(Flag::ALL.is_sorted_by_key(|flag| flag.as_str()));
    for &flag in Flag::ALL {
        assert_eq!(flag.as_str().parse(), Ok(flag));
    }
    assert!("bestGame".parse::<Flag>().is_err());
}
