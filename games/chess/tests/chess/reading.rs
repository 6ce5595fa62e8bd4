//! PGN as people save it.

use std::error::Error;
use std::io;

use cif_chess::{ErrorKind, Game, PgnReader};

use crate::{assert_round_trips, game, movetext, read_all};

const TIDY: &str = "[Event \"Café\"]\n[Result \"1-0\"]\n\n1. e4 {Très\nbien} e5 1-0\n\n\
                    [Event \"Two\"]\n\n1. d4 *\n";

fn games(pgn: impl AsRef<[u8]>) -> Vec<Game> {
    read_all(pgn).into_iter().map(Result::unwrap).collect()
}

fn warnings(pgn: impl AsRef<[u8]>) -> Vec<String> {
    let mut reader = PgnReader::new(pgn.as_ref());
    let mut all = Vec::new();
    loop {
        let item = reader.next();
        all.extend(reader.warnings().iter().map(ToString::to_string));
        if item.is_none() {
            return all;
        }
    }
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{FEFF}{TIDY}");
    let forms: [Vec<u8>; 8] = [
        TIDY.replace('\n', "\r\n").into(),
        TIDY.replace('\n', "\r").into(),
        TIDY.chars().map(|c| u8::try_from(c).unwrap()).collect(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        TIDY.replace('\n', "\r\r\n").into(),
        marked.replace("\n[Event", "\n\u{FEFF}[Event").into(),
        format!("{TIDY}\u{1A}").into(),
    ];
    assert_eq!(games(TIDY)[0].tag("event"), Some("Café"));
    for form in forms {
        assert_eq!(games(&form), games(TIDY), "{form:?}");
    }
}

#[test]
fn a_guess_other_than_utf_8_is_reported_once() {
    let text = "[White \"Таль, Михаил\"] 1. e4 {Хороший ход} *\n";
    let late = "[Event \"?\"] 1. d4 *\n".repeat(5000) + text;
    let late = encoding_rs::WINDOWS_1251.encode(&late).0;
    assert_eq!(games(&late)[5000], game(text));
    let expected = "the file is not UTF-8, and its encoding is guessed to be windows-1251";
    assert_eq!(warnings(&late), [expected]);
    assert_eq!(warnings(text), [""; 0]);
}

#[test]
fn utf_16_without_a_mark_must_be_named() {
    let bytes: Vec<u8> = TIDY.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let error = read_all(&bytes).remove(0).unwrap_err();
    assert!(error.message().contains("utf-16le"), "{error}");
    let reader = PgnReader::new(&bytes[..]).encoding("utf-16le").unwrap();
    assert!(reader.map(Result::unwrap).eq(games(TIDY)));
}

#[test]
fn a_failed_read_is_the_source_and_is_not_displayed_again() {
    struct Broken;
    impl io::Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::new(io::ErrorKind::TimedOut, "unplugged"))
        }
    }
    let error = PgnReader::new(Broken).next().unwrap().unwrap_err();
    let source: &io::Error = error.source().unwrap().downcast_ref().unwrap();
    assert_eq!(source.kind(), io::ErrorKind::TimedOut);
    assert_eq!(error.to_string(), "the input or output failed");
    assert_eq!(error.message(), "unplugged");
}

#[test]
fn a_named_encoding_is_used() {
    let reader = |label| PgnReader::new(&b"[White \"\xD2\xE0\xEB\xFC\"] *"[..]).encoding(label);
    let game = reader("windows-1251").unwrap().next().unwrap().unwrap();
    assert_eq!(game.tag("White"), Some("Таль"));
    let mut wrong = reader("utf-8").unwrap();
    wrong.next();
    assert!(wrong.warnings()[0].message().contains("U+FFFD"));
    assert!(reader("klingon").is_err());
}

#[test]
fn layout_and_surrounding_text_make_no_difference() {
    for form in [
        TIDY.replace("]\n", "]\n\n\n"),
        TIDY.replace("\n\n", "\n"),
        TIDY.replace("\n\n", " ").replace("]\n", "]"),
        TIDY.replace("\n[", "\n \t[ ").replace("\"]", "\" ] "),
        TIDY.replace(" e5", "\u{A0}e5"),
        TIDY.replace("\n\n1.", "\n% for other programs\n1."),
        TIDY.replace("\n\n[", "\n\n-----\nRound 2 (played later) e4\n; next\n["),
        format!(
            "From: Anna {{club\n\n1. e4 is best, they say.\n2020 games\n{TIDY}\nThe end (really)"
        ),
        format!("{{A collection\n1. d4}}\n; by Anna\n{TIDY}"),
        format!("Games: {TIDY}"),
    ] {
        assert_eq!(games(&form), games(TIDY), "{form}");
    }
}

#[test]
fn untidy_moves_are_understood() {
    let castled = "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. O-O O-O *";
    for (untidy, tidy) in [
        (
            "1.Nf3 Nf6 2 g3 2. ... g6 3.Bg2 3…Bg7 4.0-0 4...0-0 *",
            castled,
        ),
        ("Ng1-f3, g8f6, Pg3 g7–g6 ♗g2 ♝g7 Kg1 OO *", castled),
        ("1.Nf3 nf62.g3 g6 3.Bfg2 Bf8g7 4.e1h1 O–O*", castled),
        (
            "1. e4 d5 2. ed5 e5 3. d:e6 e.p. *",
            "1. e4 d5 2. exd5 e5 3. dxe6 *",
        ),
        (
            "1. e4 a6 2. e5 d5 3. exd6(e.p.) *",
            "1. e4 a6 2. e5 d5 3. exd6 *",
        ),
        (
            "1. f3 e5 2. g4 Qh4 ++ mate 0 - 1",
            "1. f3 e5 2. g4 Qh4# 0-1",
        ),
        ("1. e4 e51-0", "1. e4 e5 1-0"),
        ("1. e4 ½-½", "1. e4 1/2-1/2"),
        ("1. Z0 0000 2. @@@@ -- 1/2", "1. -- -- 2. -- -- 1/2-1/2"),
        (
            "1. e4!? e5 ?? 2. d4N += \\$200 *",
            "1. e4 $5 e5 $4 2. d4 $146 $14 $200 *",
        ),
        ("1. e4 {a {b} e5 } *", "1. e4 {a {b} 1... e5 *"),
        (
            "1. e4 (1. d4 1-0) (mate's near) *",
            "1. e4 (1. d4 {1-0}) ({'s near}) *",
        ),
        (
            "1. e4 e5 White resigns in 2 0-1",
            "1. e4 e5 {White resigns in 2} 0-1",
        ),
        ("1. e4 [%clk 0:01] e5 *", "1. e4 {[%clk 0:01]} 1... e5 *"),
        ("1. e4 1-0 (1. d4)\n\n{late}", "1. e4 (1. d4) {late} 1-0"),
        ("1. e4 e5 1-0 2. Nf3 1-0", "1. e4 e5 2. Nf3 1-0"),
        ("[Result \"0-0\"] 0-0", "*"),
        ("[Result \"0-1\"] 1. e4", "1. e4 0-1"),
    ] {
        let game = game(untidy);
        assert_eq!(movetext(&game), tidy, "{untidy}");
        assert_round_trips(&game);
    }
    for promotion in ["e8=Q", "e8Q", "e8(Q)", "e8/Q", "e7e8q", "e8=q", "e8♕"] {
        let game = game(format!("[FEN \"8/4P3/8/8/8/8/8/k1K5\"] {promotion} *"));
        assert_eq!(movetext(&game), "1. e8=Q *");
    }
}

#[test]
fn damaged_tags_keep_their_values() {
    for (tag, value) in [
        (r#"[A "x \"y\" \\ ]"]"#, r#"x "y" \ ]"#),
        (r#"[A "the "big" one"]"#, r#"the "big" one"#),
        (r#"[A "C:\games\"]"#, r"C:\games\"),
        ("[A \"no quote]", "no quote"),
        ("[A \"no bracket\"", "no bracket"),
        ("[A “curly”]", "curly"),
        ("[A bare]", "bare"),
        ("[A \"wrapped\nline\"]", "wrapped line"),
    ] {
        let game = game(format!("[Event \"?\"]\n{tag}\n[B \"b\"]\n\n1. e4 *"));
        assert_eq!(
            (game.tag("A"), game.tag("B")),
            (Some(value), Some("b")),
            "{tag}"
        );
        assert_round_trips(&game);
    }
}

#[test]
fn games_are_told_apart_without_tags_results_or_moves() {
    for (pgn, plies) in [
        ("", &[][..]),
        ("1. e4 e5 1-0\n1. d4 * 1. c4 c5 2. g3", &[2, 1, 3]),
        ("[Event \"a\"]\n1. e4\n[Event \"b\"]\n1. e4 e5", &[1, 2]),
        ("[Event \"a\"]\n[Event \"b\"]\n1. e4", &[0, 1]),
        ("[White \"a\"]\n\n[White \"b\"]\n1. e4", &[0, 1]),
        (
            "[Event \"a\"]\n1. e4 {as in\n[Event \"b\"]\n1. e4 c5} e5 *",
            &[2],
        ),
    ] {
        let read: Vec<_> = games(pgn).iter().map(Game::plies).collect();
        assert_eq!(read, plies, "{pgn}");
    }
}

#[test]
fn a_bad_game_is_located_and_the_next_one_is_read() {
    #[rustfmt::skip]
    let cases = [
        ("1. Nf3 a6 2. d3 a5 3. Nd2 *", 23, "move `3. Nd2`: ambiguous: it could be the knight on b1 or f3"),
        ("{é} 1. Nd5 *", 8, "move `1. Nd5`: White has no such knight that can go to d5 in rnbq"),
        ("1. e4 Sf6 *", 7, "move `1... Sf6`: expected a move such as"),
        ("1. e4 oops 2. Nf3 *", 7, "move `1... oops`: expected a move such as"),
        ("1. e4 2. d4 *", 10, "move `1... d4`: Black has no such pawn"),
        ("1. e3e4 *", 4, "move `1. e3e4`: e3 is empty"),
        ("1. e7e5 *", 4, "move `1. e7e5`: the piece on e7 is Black's, and White is to move"),
        ("1. Bb1-c3 *", 4, "move `1. Bb1-c3`: the piece on b1 is a knight"),
        ("1. Qh5 Nd4 *", 8, "; earlier, `1. Qh5` broke the rules"),
        ("1. e4 (1. d4 (1. c4) d5 *", 7, "a variation is never closed"),
        ("(1. d4) 1. e4 *", 1, "a variation must follow the move that it replaces"),
        ("1. e4 {oops e5 *", 7, "this comment has no closing `}`"),
        ("1. \u{1b}[32me4 *", 4, "terminal escape codes"),
        ("1. e4 $65536 *", 7, "`$65536` is not a NAG"),
        ("[Variant \"Atomic\"] 1. e4 *", 1, "the variant `Atomic` is not supported"),
        ("[A \"\"] [FEN \"8/8\"] *", 8, "the FEN `8/8` needs 8 ranks"),
    ];
    for (text, column, message) in cases {
        let read = read_all(format!(
            "1. c4 *\n[Event \"bad\"]\n{text}\n\n[Event \"\"]\n1. e4 {{x}} *"
        ));
        let [Ok(_), Err(error), Ok(last)] = &read[..] else {
            panic!("{text}: {read:?}");
        };
        let shown = error.to_string();
        assert!(
            shown.starts_with(&format!("game 2, line 3, column {column}: ")),
            "{shown}"
        );
        assert!(shown.contains(message), "{shown}");
        assert_eq!(movetext(last), "1. e4 {x} *");
    }
}

#[test]
fn repairs_are_reported() {
    assert_eq!(warnings(TIDY), [""; 0]);
    assert_eq!(warnings("\n"), ["the file is empty"]);
    let expected = [
        "line 1, column 1: text that belongs to no game is skipped: `Hi\\u{1b}`",
        "game 1, line 3, column 1: the tag `A` is not of the form [Name \"value\"]; its value is read as `b`",
        "game 1, line 4, column 7: this `)` closes no variation and is ignored",
        "game 1, line 4, column 13: move `1. Nb1-b3` in a variation is invalid",
        "game 1, line 4, column 21: `so good` is not a move; it is kept as a comment",
        "game 1, line 4, column 28: the moves do not end with a result, so they may be cut short",
    ];
    assert_eq!(
        warnings("Hi\u{1b}\nall\n[A \"b]\n1. e4 ) (1. Nb1-b3) so good\n"),
        expected
    );
}

#[test]
fn other_files_are_refused() {
    for (bytes, message) in [
        (&b"Dear Anna,\nno games today."[..], "no PGN game"),
        (b"\x1F\x8B\x08", "gzip"),
    ] {
        let read = read_all(bytes);
        assert!(
            matches!(&read[..], [Err(error)] if error.message().contains(message)),
            "{read:?}"
        );
    }
}

#[test]
fn a_failing_source_ends_the_file() {
    struct Broken;
    impl std::io::Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::Error::other("unplugged"))
        }
    }
    let kinds: Vec<_> = PgnReader::new(Broken)
        .map(|item| item.unwrap_err().kind())
        .collect();
    assert_eq!(kinds, [ErrorKind::Io]);
}

#[test]
fn a_zero_byte_in_a_short_file_is_no_sign_of_utf_16() {
    assert_eq!(game("1. e4 {\0a\0} *").plies(), 1);
}

#[test]
fn a_legal_reading_wins_over_an_impossible_one() {
    let typed = game("1. e4 e5 2. nf3 nc6 3. bc4 bc5 4. bb5 bxf2+ *");
    assert_eq!(
        movetext(&typed),
        "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. Bb5 Bxf2+ *"
    );

    // The pawn is pinned, so its capture is written in a way that no bishop fits.
    let pinned = "[FEN \"1r5k/8/8/8/2p5/1P6/8/1K3B2 w\"]";
    assert_eq!(movetext(&game(format!("{pinned} bxc4 *"))), "1. Bxc4 *");
    assert_round_trips(&game(format!("{pinned} b3c4 *")));
}

#[test]
fn a_move_that_is_in_doubt_is_an_error() {
    let pawn_or_bishop = "1. e4 d5 2. b3 c5 3. Nf3 c4 4. bxc4 *";
    assert!(movetext(&game(pawn_or_bishop)).ends_with("4. bxc4 *"));
    for (pgn, message) in [
        ("1. e4 d5 2. d5 *", "no such pawn"),
        ("1. Qd7 *", "no such queen"),
        ("1. Nbf3 *", "no such knight"),
        (&pawn_or_bishop.replace('N', "n"), "the pawn or a bishop"),
    ] {
        let error = read_all(pgn).remove(0).unwrap_err();
        assert!(error.message().contains(message), "{error}");
    }
}

#[test]
fn two_games_are_never_joined() {
    let second = "1. d4 {x} 1... d5 2. c4 a6 *";
    for first in [
        "1. e4 e5 2. Nf3 Nc6\n\n",
        "1. e4 e5\n",
        "[Event \"a\"] 1. e4 ",
        "1. e4 Sf6 2. Nf3\n\n",
        "1. e4 (1. c4 c5\n\n",
        "1. e4 {cut\n\n",
    ] {
        let read = read_all(format!("{first}{second}"));
        assert!(
            matches!(&read[..], [_, Ok(it)] if movetext(it) == second),
            "{first}: {read:?}"
        );
    }
    let second = "[Round \"2\"]\n[White \"b\"]\n\n1. d4 *";
    let read = games(format!("[Site \"x\"]\n[White \"a\"]\n\n{second}"));
    assert_eq!((read[0].tags().len(), &read[1]), (2, &game(second)));
    assert_eq!(game("1. e4 1. e5 (1. c5) 2. Nf3 *").plies(), 3);
}

#[test]
fn a_game_that_is_cut_anywhere_costs_the_next_nothing() {
    let first = "[Event \"One\"]\n[Site \"There\"]\n\n1. e4 {+0.3/20} e5 (1... c5) 2. Nf3 $1 1-0";
    let second = "[Event \"Two\"]\n[Site \"Here\"]\n\n1. d4 {+0.2/20} d5 0-1";
    for length in 0..first.len() {
        let read = read_all(format!("{}{second}", &first[..length]));
        assert_eq!(read.last(), Some(&Ok(game(second))), "{}", &first[..length]);
    }
}

#[test]
fn a_tag_may_span_lines() {
    let spread = TIDY
        .replace('[', "[\n")
        .replace(" \"", "\n\"")
        .replace(']', "\n]");
    assert_eq!(
        (games(&spread), warnings(&spread)),
        (games(TIDY), Vec::new())
    );
}

#[test]
fn a_game_without_tags_keeps_its_first_comment_and_needs_no_numbers() {
    let read = games("[Event \"a\"] e4 *\n\nd4 d5 1-0\n\n{Third} 1. c4 *\nc4 is best *\n");
    let moves = Vec::from_iter(read.iter().map(movetext));
    assert_eq!(moves, ["1. e4 *", "1. d4 d5 1-0", "{Third} 1. c4 *"]);
}
